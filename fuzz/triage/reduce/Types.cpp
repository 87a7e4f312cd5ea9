// Edits that change a type wherever it occurs.

#include "fuzz/triage/reduce/Edits.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/CastInterfaces.h"

using namespace mlir;

namespace lockstep::reduce {
namespace {

using TypeMap = function_ref<Type(Type)>;

llvm::SetVector<Type> collectTypes(Operation *root) {
  llvm::SetVector<Type> types;
  root->walk([&](Block *block) {
    types.insert_range(block->getArgumentTypes());
    for (Operation &op : *block)
      types.insert_range(op.getResultTypes());
  });
  return types;
}

Attribute convertScalar(Attribute value, Type type) {
  if (auto integer = dyn_cast<IntegerAttr>(value);
      integer && type.isIntOrIndex())
    return IntegerAttr::get(
        type, integer.getValue().sextOrTrunc(
                  type.isIndex() ? 64 : type.getIntOrFloatBitWidth()));
  if (auto number = dyn_cast<FloatAttr>(value); number && isa<FloatType>(type))
    return FloatAttr::get(type, number.getValueAsDouble());
  return Builder(type.getContext()).getOneAttr(type);
}

/// The constant `value` in another type: converted, and cropped.
Attribute convertConstant(Attribute value, Type type) {
  auto dense = dyn_cast<DenseElementsAttr>(value);
  if (!dense)
    return convertScalar(value, type);
  auto shaped = dyn_cast<ShapedType>(type);
  if (dense.empty() || !getElementTypeOrSelf(type).isIntOrIndexOrFloat() ||
      (shaped && !shaped.hasStaticShape()))
    return value;
  auto old = dense.getValues<Attribute>();
  if (!shaped)
    return convertScalar(old[0], type);
  SmallVector<int64_t> strides = computeStrides(shaped.getShape());
  SmallVector<int64_t> oldStrides = computeStrides(dense.getType().getShape());
  SmallVector<Attribute> elements;
  int64_t count = dense.isSplat() ? 1 : shaped.getNumElements();
  for (int64_t index = 0; index < count; ++index) {
    int64_t from = strides.size() == oldStrides.size() && index
                       ? linearize(delinearize(index, strides), oldStrides)
                       : index;
    elements.push_back(
        convertScalar(old[from % dense.size()], shaped.getElementType()));
  }
  return DenseElementsAttr::get(shaped, elements);
}

void retypeAttributes(Operation *op, TypeMap map) {
  for (NamedAttribute named : op->getAttrDictionary()) {
    Attribute value = named.getValue();
    if (auto type = dyn_cast<TypeAttr>(value)) {
      Type mapped = map(type.getValue());
      if (auto function = dyn_cast<FunctionType>(mapped))
        mapped =
            function.clone(llvm::map_to_vector(function.getInputs(), map),
                           llvm::map_to_vector(function.getResults(), map));
      op->setAttr(named.getName(), TypeAttr::get(mapped));
    } else if (isa<IntegerAttr, FloatAttr, DenseElementsAttr>(value) &&
               (isConstant(op) || named.getName() == "initial_value")) {
      Type type = cast<TypedAttr>(value).getType();
      if (map(type) != type)
        op->setAttr(named.getName(), convertConstant(value, map(type)));
    }
  }
}

void retype(Operation *root, TypeMap map) {
  root->walk([&](Operation *op) {
    retypeAttributes(op, map);
    for (Value result : op->getResults())
      result.setType(map(result.getType()));
    for (Region &region : op->getRegions())
      for (Block &block : region)
        for (Value argument : block.getArguments())
          argument.setType(map(argument.getType()));
  });
  // A conversion between what is now one type is no longer valid.
  root->walk([](Operation *op) {
    if ((isa<CastOpInterface, vector::BroadcastOp, tensor::SplatOp>(op)) &&
        op->getNumOperands() == 1 && op->getNumResults() == 1 &&
        op->getOperand(0).getType() == op->getResult(0).getType() &&
        op->getOperand(0) != op->getResult(0)) {
      op->replaceAllUsesWith(op->getOperands());
      op->erase();
    }
  });
}

Type mapSizes(Type type, function_ref<int64_t(int64_t)> map) {
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped || !shaped.hasRank())
    return type;
  return shaped.clone(llvm::map_to_vector(shaped.getShape(), map));
}

Type withoutLayout(Type type) {
  auto buffer = dyn_cast<MemRefType>(type);
  return buffer ? MemRefType::get(buffer.getShape(), buffer.getElementType())
                : type;
}

} // namespace

void shrinkElementTypes(Candidate &candidate, Selection &selection) {
  ModuleOp module = candidate.getModule();
  Builder builder(module);
  llvm::SetVector<Type> present;
  for (Type type : collectTypes(module))
    if (Type element = getElementTypeOrSelf(type);
        element.isSignlessIntOrIndexOrFloat())
      present.insert(element);
  llvm::SetVector<Type> targets = present;
  targets.insert_range(ArrayRef<Type>{builder.getI32Type(), builder.getI8Type(),
                                      builder.getF32Type()});

  for (Type from : present)
    for (Type to : targets)
      if (from != to && !to.isInteger(1) &&
          from.isIntOrIndex() == to.isIntOrIndex() && selection.take())
        return retype(module, [&](Type type) -> Type {
          if (getElementTypeOrSelf(type) != from)
            return type;
          auto shaped = dyn_cast<ShapedType>(type);
          return shaped ? shaped.clone(to) : to;
        });
}

void shrinkShapes(Candidate &candidate, Selection &selection) {
  ModuleOp module = candidate.getModule();
  std::set<int64_t> sizes;
  for (Type type : collectTypes(module)) {
    auto shaped = dyn_cast<ShapedType>(type);
    if (!shaped || !shaped.hasRank())
      continue;
    sizes.insert(shaped.getShape().begin(), shaped.getShape().end());
    if (withoutLayout(type) != type && selection.take())
      return retype(module, [&](Type other) {
        return other == type ? withoutLayout(type) : other;
      });
    // Elementwise ops work as well on one element.
    if (!isa<MemRefType>(type) && selection.take())
      return retype(module, [&](Type other) {
        auto alike = dyn_cast<ShapedType>(other);
        return alike && alike.getTypeID() == type.getTypeID() &&
                       alike.getShape() == shaped.getShape()
                   ? alike.getElementType()
                   : other;
      });
  }

  for (int64_t from : sizes) {
    std::set<int64_t> smaller = {1, 2, 4};
    if (ShapedType::isStatic(from))
      smaller.insert({from / 2, from - 1});
    for (int64_t to : smaller)
      if (to > 0 && (to < from || ShapedType::isDynamic(from)) &&
          selection.take())
        return retype(module, [&](Type type) {
          return mapSizes(
              type, [&](int64_t size) { return size == from ? to : size; });
        });
  }
}

} // namespace lockstep::reduce
