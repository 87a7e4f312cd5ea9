// Weighs the parts of a candidate.

#include "fuzz/triage/reduce/Size.h"

#include "fuzz/triage/reduce/Edits.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/IntegerSet.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;

namespace lockstep::reduce {
namespace {

uint64_t weigh(const APInt &value) {
  if (value.getBitWidth() == 0)
    return 0;
  APInt magnitude = value.abs();
  return 2 * (magnitude.getLimitedValue(16) + magnitude.getActiveBits()) +
         value.isNegative();
}

uint64_t weigh(int64_t number) { return weigh(APInt(64, number, true)); }

uint64_t weigh(const APFloat &value) { return getSimplerValues(value).size(); }

uint64_t weigh(ArrayRef<AffineExpr> exprs) {
  uint64_t weight = 0;
  for (AffineExpr root : exprs)
    root.walk([&](AffineExpr expr) {
      auto constant = dyn_cast<AffineConstantExpr>(expr);
      weight += constant ? 1 + weigh(constant.getValue()) : 200;
    });
  return weight;
}

uint64_t weigh(Type type) {
  if (auto shaped = dyn_cast<ShapedType>(type); shaped && shaped.hasRank()) {
    uint64_t weight = 16 + weigh(shaped.getElementType());
    for (int64_t size : shaped.getShape())
      weight += 4 + (ShapedType::isDynamic(size) ? 200 : weigh(size));
    auto buffer = dyn_cast<MemRefType>(type);
    return weight + (buffer && (!buffer.getLayout().isIdentity() ||
                                buffer.getMemorySpace()));
  }
  if (type.isInteger(8) || type.isF32())
    return 0;
  return type.isIndex() || type.isInteger(1) ? 1 : type.isInteger(32) ? 2 : 3;
}

uint64_t weigh(Attribute value) {
  if (auto integer = dyn_cast<IntegerAttr>(value))
    return weigh(integer.getValue());
  if (auto number = dyn_cast<FloatAttr>(value))
    return weigh(number.getValue());
  if (auto map = dyn_cast<AffineMapAttr>(value))
    return weigh(map.getValue().getResults());
  if (auto set = dyn_cast<IntegerSetAttr>(value))
    return weigh(set.getValue().getConstraints());
  if (auto flags = dyn_cast<arith::IntegerOverflowFlagsAttr>(value))
    return flags.getValue() != arith::IntegerOverflowFlags::none;
  if (auto flags = dyn_cast<arith::FastMathFlagsAttr>(value))
    return flags.getValue() != arith::FastMathFlags::none;
  if (auto dense = dyn_cast<DenseElementsAttr>(value);
      dense && dense.getElementType().isIntOrIndexOrFloat())
    return dense.isSplat() ? weigh(dense.getSplatValue<Attribute>()) : 10'000;
  uint64_t weight = 0;
  if (auto numbers = dyn_cast<DenseI64ArrayAttr>(value))
    for (int64_t number : numbers.asArrayRef())
      weight += weigh(number);
  if (auto array = dyn_cast<ArrayAttr>(value))
    for (Attribute element : array)
      weight += weigh(element);
  return weight;
}

uint64_t weigh(const core::Datum &datum) {
  uint64_t weight = 0;
  for (size_t index = 0; index < datum.cells.size(); ++index)
    weight += 1 + (datum.element.isInt()
                       ? weigh(datum.get(index))
                       : weigh(APFloat(datum.element.floatSemantics(),
                                       datum.get(index))));
  return weight;
}

void addOp(Size &size, Operation *op, FunctionOpInterface entry) {
  size.ops += isConstant(op) ? 2 : 3 + op->getNumSuccessors();
  for (Region &region : op->getRegions())
    for (Block &block : region) {
      size.ops += 2;
      size.wiring += block.getNumArguments();
      for (Type type : block.getArgumentTypes())
        size.types += weigh(type);
    }
  // Inlining a call may cost two branches and a block.
  size.ops += isa<FunctionOpInterface>(op) ? 8 : 0;
  size.wiring += op->getNumResults();
  if (isa<LoopLikeOpInterface>(op))
    size.wiring +=
        2 * (op->getNumOperands() -
             DenseSet<Value>(llvm::from_range, op->getOperands()).size());
  for (Value operand : op->getOperands())
    size.wiring += isa<BlockArgument>(operand) && entry &&
                           operand.getParentBlock() == &entry.front()
                       ? 1
                       : 3;
  for (Type type : op->getResultTypes())
    size.types += weigh(type);
  // An addition's default flags weigh as much as another op's absent ones.
  size.attributes += isa<arith::AddIOp, arith::AddFOp>(op) ? 0 : 2;
  for (NamedAttribute named : op->getAttrDictionary())
    size.attributes += 1 + weigh(named.getValue());
}

} // namespace

Size Size::of(const Candidate &candidate) {
  Size size;
  FunctionOpInterface entry = candidate.entry;
  candidate.getModule().walk([&](Operation *op) { addOp(size, op, entry); });
  if (entry) {
    size.wiring += entry.getNumResults();
    size.attributes += entry.getName() != "f";
  }
  for (const Argument &argument : candidate.input.arguments)
    size.input += weigh(argument.value) + argument.placement.has_value();
  for (const auto &[name, value] : candidate.input.globals)
    size.input += weigh(value);
  return size;
}

} // namespace lockstep::reduce
