// The table of op meanings, and what the built-in types stand for.

#include "oracle/semantics/Semantics.h"

#include "oracle/semantics/Dialects.h"
#include "oracle/semantics/SmallFloats.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/Support/DebugStringHelper.h"

using namespace mlir;
using lockstep::core::Port;

namespace lockstep {

Semantics Semantics::upstream() {
  Semantics semantics;
  addAffineSemantics(semantics);
  addArithFloatSemantics(semantics);
  addArithSemantics(semantics);
  addBufferizationSemantics(semantics);
  addControlFlowSemantics(semantics);
  addDMASemantics(semantics);
  addFuncSemantics(semantics);
  addIndexSemantics(semantics);
  addLinalgAggregateSemantics(semantics);
  addLinalgSemantics(semantics);
  addMathSemantics(semantics);
  addMemRefSemantics(semantics);
  addMemRefViewSemantics(semantics);
  addSCFSemantics(semantics);
  addTensorSemantics(semantics);
  addTensorSliceSemantics(semantics);
  addTestDialectSemantics(semantics);
  addUBSemantics(semantics);
  addVectorMemorySemantics(semantics);
  addVectorPrintSemantics(semantics);
  addVectorReductionSemantics(semantics);
  addVectorSemantics(semantics);
  return semantics;
}

const Semantics::Meaning *Semantics::find(OperationName name) const {
  if (auto found = byName.find(name.getStringRef()); found != byName.end())
    return &found->second;
  for (const auto &[applies, meaning] : byInterface)
    if (applies(name))
      return &meaning;
  return nullptr;
}

std::vector<StringRef> Semantics::getOpNames() const {
  std::vector<StringRef> names(byName.keys().begin(), byName.keys().end());
  llvm::sort(names);
  return names;
}

static Port opaque(unsigned width = 64) {
  Port port = Port::scalar(core::Type::integer(width));
  port.opaque = true;
  return port;
}

static Port describeScalar(Type type, core::Type index) {
  if (type.isIndex()) {
    Port port = Port::scalar(index);
    port.isIndex = true;
    return port;
  }
  if (auto integer = dyn_cast<IntegerType>(type))
    if (integer.getWidth() > 0 && integer.getWidth() <= core::maxIntegerWidth)
      return Port::scalar(core::Type::integer(integer.getWidth()));
  if (auto real = dyn_cast<FloatType>(type))
    for (auto known : {core::Type::f16(), core::Type::bf16(), core::Type::f32(),
                       core::Type::f64()})
      if (&real.getFloatSemantics() == &known.floatSemantics())
        return Port::scalar(known);
  return isa<FloatType>(type) && isSmallFloat(type)
             ? opaque(type.getIntOrFloatBitWidth())
             : opaque();
}

/// `inner` are the sizes that one element adds.
static void describeLayout(MemRefType type, ArrayRef<int64_t> inner,
                           Port &port) {
  if (failed(type.getStridesAndOffset(port.strides, port.offset))) {
    port.layout = debugString(type.getLayout());
    port.strides.clear();
    (void)MemRefType::get(type.getShape(), type.getElementType())
        .getStridesAndOffset(port.strides, port.offset);
  }
  port.contiguous = type.getLayout().isIdentity() || !port.layout.empty();
  uint64_t lanes = core::countElements(inner);
  auto scale = [&](int64_t &number) {
    if (number != core::dynamic)
      number *= lanes;
  };
  llvm::for_each(port.strides, scale);
  scale(port.offset);
  llvm::append_range(port.strides, core::rowMajorStrides(inner));
}

Port Semantics::describe(Type type, core::Type index) const {
  static_assert(core::dynamic == ShapedType::kDynamic);
  for (const TypeRule &rule : llvm::reverse(typeRules))
    if (std::optional<Port> port = rule(type, index))
      return *port;
  if (!isa<RankedTensorType, UnrankedTensorType, VectorType, BaseMemRefType>(
          type))
    return describeScalar(type, index);

  if (auto tensor = dyn_cast<RankedTensorType>(type);
      tensor && tensor.getEncoding() &&
      tensor.getEncoding().getDialect().getNamespace() == "sparse_tensor")
    return opaque();

  auto shaped = cast<ShapedType>(type);
  Port element = describe(shaped.getElementType(), index);
  if (element.form == Port::Form::View) {
    // A buffer holds a view as a row of cells, one for each of its values.
    element.sizes = {element.numValues()};
    element.element = core::Type::buffer();
  } else if (element.form != Port::Form::Scalar &&
             element.form != Port::Form::Array) {
    return opaque();
  }
  bool isView = isa<BaseMemRefType>(type);
  Port port{Port::Form::None, element.element, element.opaque, element.isIndex};
  if (!shaped.hasRank()) {
    port.form = isView ? Port::Form::UnrankedView : Port::Form::UnrankedArray;
    return element.sizes.empty() ? port : opaque();
  }
  port.form = isView ? Port::Form::View : Port::Form::Array;
  port.sizes.assign(shaped.getShape());
  if (auto vector = dyn_cast<VectorType>(type))
    for (auto [size, scales] : llvm::zip(port.sizes, vector.getScalableDims()))
      if (scales)
        size = std::min(size, core::maxElements) * vectorScale;
  port.sizes.append(element.sizes);
  if (isView)
    describeLayout(cast<MemRefType>(type), element.sizes, port);
  return port;
}

} // namespace lockstep
