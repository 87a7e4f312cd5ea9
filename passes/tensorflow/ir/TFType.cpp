// The tf_type dialect, and how tensor types relate.

#include "passes/tensorflow/ir/TFType.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

#include "passes/tensorflow/ir/TFTypeDialect.cpp.inc"
#define GET_TYPEDEF_CLASSES
#include "passes/tensorflow/ir/TFTypeTypes.cpp.inc"
#define GET_ATTRDEF_CLASSES
#include "passes/tensorflow/ir/TFTypeAttrs.cpp.inc"

using namespace mlir;

namespace lockstep::tf_type {

void TFTypeDialect::initialize() {
  addTypes<
#define GET_TYPEDEF_LIST
#include "passes/tensorflow/ir/TFTypeTypes.cpp.inc"
      >();
  addAttributes<
#define GET_ATTRDEF_LIST
#include "passes/tensorflow/ir/TFTypeAttrs.cpp.inc"
      >();
}

Attribute ShapeAttr::parse(AsmParser &parser, Type) {
  if (parser.parseLess())
    return {};
  SmallVector<int64_t> sizes;
  bool ranked = failed(parser.parseOptionalStar());
  if (ranked && parser.parseDimensionList(sizes, /*allowDynamic=*/true,
                                          /*withTrailingX=*/false))
    return {};
  if (parser.parseGreater())
    return {};
  return get(parser.getContext(), sizes, ranked);
}

void ShapeAttr::print(AsmPrinter &printer) const {
  printer << (getRanked() ? "<" : "<*");
  printer.printDimensionList(getSizes());
  printer << '>';
}

bool areCompatible(Type first, Type second) {
  return first == second ||
         (isa<TensorType>(first) && isa<TensorType>(second) &&
          getElementTypeOrSelf(first) == getElementTypeOrSelf(second) &&
          succeeded(verifyCompatibleShape(first, second)));
}

bool shapeAlwaysFits(Type from, Type to) {
  auto source = dyn_cast<RankedTensorType>(from);
  auto target = dyn_cast<RankedTensorType>(to);
  if (!target)
    return true;
  return source && llvm::equal(source.getShape(), target.getShape(),
                               [](int64_t have, int64_t want) {
                                 return ShapedType::isDynamic(want) ||
                                        have == want;
                               });
}

TensorType getVariableType(Type type) {
  auto resource = dyn_cast<ResourceType>(getElementTypeOrSelf(type));
  if (!resource || !isa<TensorType>(type) || resource.getSubtypes().size() != 1)
    return {};
  return resource.getSubtypes().front();
}

LogicalResult verifyCompatible(Operation *op, NamedTypes from, NamedTypes to) {
  if (from.types.size() != to.types.size())
    return op->emitOpError("has ")
           << from.types.size() << ' ' << from.name << "(s) but "
           << to.types.size() << ' ' << to.name << "(s)";
  for (auto [index, source, target] : llvm::enumerate(from.types, to.types))
    if (!areCompatible(source, target))
      return op->emitOpError()
             << from.name << " #" << index << " of type " << source
             << " is incompatible with " << to.name << " of type " << target;
  return success();
}

} // namespace lockstep::tf_type
