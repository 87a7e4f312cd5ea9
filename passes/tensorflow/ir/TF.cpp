// The tf dialect.

#include "passes/tensorflow/ir/TF.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/TypeUtilities.h"

#include "passes/tensorflow/ir/TFDialect.cpp.inc"
#define GET_OP_CLASSES
#include "passes/tensorflow/ir/TFOps.cpp.inc"

using namespace mlir;
using lockstep::tf_type::shapeAlwaysFits;
using lockstep::tf_type::verifyCompatible;

namespace lockstep::tf {

void TFDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "passes/tensorflow/ir/TFOps.cpp.inc"
      >();
  allowUnknownOperations();
}

Operation *TFDialect::materializeConstant(OpBuilder &builder, Attribute value,
                                          Type type, Location location) {
  auto elements = dyn_cast<ElementsAttr>(value);
  if (!elements || !tf_type::areCompatible(elements.getType(), type))
    return nullptr;
  return ConstOp::create(builder, location, type, elements);
}

OpFoldResult ConstOp::fold(FoldAdaptor) { return getValue(); }

LogicalResult ConstOp::verify() {
  if (!tf_type::areCompatible(getValue().getType(), getType()))
    return emitOpError("value of type ")
           << getValue().getType() << " is incompatible with " << getType();
  return success();
}

OpFoldResult CastOp::fold(FoldAdaptor) {
  return getX().getType() == getType() ? getX() : Value();
}

LogicalResult CastOp::verify() {
  if (failed(verifyCompatibleShape(getX().getType(), getType())))
    return emitOpError("cannot cast ")
           << getX().getType() << " to the incompatible shape of " << getType();
  return success();
}

/// A type with the shape of the broadcast, or null if that might fail.
static TensorType getSureBroadcast(TensorType first, TensorType second) {
  if (first.hasRank() &&
      (!second.hasRank() || first.getRank() < second.getRank()))
    std::swap(first, second);
  if (second.hasRank() && second.getRank() == 0)
    return first;
  if (!first.hasRank())
    return {};
  SmallVector<int64_t> sizes(first.getShape());
  for (auto [size, other] :
       llvm::zip(llvm::reverse(sizes), llvm::reverse(second.getShape()))) {
    if (size == 1)
      size = other;
    else if (other != 1 && (other != size || ShapedType::isDynamic(size)))
      return {};
  }
  return first.clone(sizes);
}

Speculation::Speculatability
detail::getElementwiseSpeculatability(Operation *op) {
  auto shape = cast<TensorType>(op->getOperand(0).getType());
  if (op->getNumOperands() == 2)
    shape =
        getSureBroadcast(shape, cast<TensorType>(op->getOperand(1).getType()));
  return shape && shapeAlwaysFits(shape, op->getResult(0).getType())
             ? Speculation::Speculatable
             : Speculation::NotSpeculatable;
}

static YieldOp getYield(Region &region) {
  Block &block = region.front();
  auto yield = block.empty() ? nullptr : dyn_cast<YieldOp>(block.back());
  if (!yield)
    region.getParentOp()->emitOpError("region #")
        << region.getRegionNumber() << " must end in 'tf.Yield'";
  return yield;
}

Speculation::Speculatability IfRegionOp::getSpeculatability() {
  for (Region *region : getRegions())
    if (!llvm::equal(region->front().back().getOperandTypes(), getResultTypes(),
                     shapeAlwaysFits))
      return Speculation::NotSpeculatable;
  return Speculation::RecursivelySpeculatable;
}

LogicalResult IfRegionOp::verifyRegions() {
  for (Region *region : getRegions()) {
    YieldOp yield = getYield(*region);
    StringRef name = region == &getThenBranch() ? "then value" : "else value";
    if (!yield || failed(verifyCompatible(*this, {name, yield.getValues()},
                                          {"result", getOutput()})))
      return failure();
  }
  return success();
}

LogicalResult WhileRegionOp::verifyRegions() {
  YieldOp test = getYield(getCond());
  YieldOp yield = test ? getYield(getBody()) : nullptr;
  if (!yield)
    return failure();
  ValueRange tested = getCond().getArguments();
  Type boolean = RankedTensorType::get({}, IntegerType::get(getContext(), 1));
  if (test.getValues().empty() || test.getOperand(0).getType() != boolean)
    return emitOpError("condition must first yield a tensor<i1>");
  if (ValueRange rest = test.getValues().drop_front();
      !rest.empty() && !llvm::equal(rest, tested))
    return emitOpError("condition may forward only all its own arguments, in "
                       "order");

  enum { Input, Result = 3, Yielded };
  tf_type::NamedTypes lists[] = {
      {"input", getInput()},
      {"condition argument", tested},
      {"body argument", ValueRange(getBody().getArguments())},
      {"result", getOutput()},
      {"yielded value", yield.getValues()}};
  for (unsigned to = 1; to < std::size(lists); ++to)
    for (unsigned from = 0; from < to; ++from) {
      bool exempt = from == Input &&
                    (to == Yielded || (to == Result && getShapeInvariant()));
      if (!exempt && failed(verifyCompatible(*this, lists[from], lists[to])))
        return failure();
    }
  return success();
}

} // namespace lockstep::tf
