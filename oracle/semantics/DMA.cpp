// The DMA ops of `affine` and `memref`. A transfer is complete as soon as it
// starts, which no program that waits for it can tell from any other timing.

#include "oracle/semantics/Dialects.h"
#include "oracle/semantics/Semantics.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace lockstep {

/// The number of a memref's memory space; the higher, the faster.
static std::optional<int64_t> getSpeed(Value memref) {
  Attribute space = cast<MemRefType>(memref.getType()).getMemorySpace();
  if (auto number = dyn_cast_if_present<IntegerAttr>(space))
    return number.getValue().getSExtValue();
  return space ? std::nullopt : std::optional<int64_t>(0);
}

/// Whether elements lie in row-major order, a cell for each.
static bool isPlain(Lowering &b, Value memref) {
  auto type = cast<MemRefType>(memref.getType());
  return type.getLayout().isIdentity() &&
         b.getPort(type.getElementType()).form == core::Port::Form::Scalar;
}

template <typename OpT>
static Vals lowerStart(OpT op, Lowering &b, ValRange from, ValRange to) {
  Value source = op.getSrcMemRef(), target = op.getDstMemRef();
  std::optional<int64_t> sourceSpeed = getSpeed(source),
                         targetSpeed = getSpeed(target);
  // The stride is that of the slower memory, so there must be one.
  if (!isPlain(b, source) || !isPlain(b, target) ||
      getElementTypeOrSelf(source) != getElementTypeOrSelf(target) ||
      (op.isStrided() &&
       (!sourceSpeed || !targetSpeed || sourceSpeed == targetSpeed)))
    return b.uninterpreted(op);

  b.getProgram().narrowed = "each DMA was taken to end as soon as it starts";
  Val count = b.get(op.getNumElements());
  if (op.isStrided())
    b.require(b.get(op.getNumElementsPerStride()) > 0,
              "chunk size is not positive");
  auto locate = [&](Value memref, ValRange first, bool isSlower, Val n) {
    View view = b.getView(memref);
    if (op.isStrided() && isSlower) {
      Val chunk = b.get(op.getNumElementsPerStride());
      n = b.udiv(n, chunk) * b.get(op.getStride()) + b.urem(n, chunk);
    }
    Val cell = view.locate(first) + n;
    b.requireInBounds(cell, b.product(view.sizes));
    return Vals{view.buffer, cell};
  };
  b.forEach(count, [&](ValRange at) {
    Val element =
        b.emit(core::Op::Load, b.elementType(source.getType()),
               locate(source, from, sourceSpeed < targetSpeed, at[0]));
    Vals operands = locate(target, to, targetSpeed < sourceSpeed, at[0]);
    operands.push_back(element);
    b.emitEffect(core::Op::Store, operands);
  });
  return {};
}

void addDMASemantics(Semantics &semantics) {
  semantics.add<affine::AffineDmaStartOp>(
      [](affine::AffineDmaStartOp op, Lowering &b) {
        Vals from = b.evaluate(op.getSrcMap(), b.getAll(op.getSrcIndices()));
        Vals to = b.evaluate(op.getDstMap(), b.getAll(op.getDstIndices()));
        return lowerStart(op, b, from, to);
      });
  semantics.add<memref::DmaStartOp>([](memref::DmaStartOp op, Lowering &b) {
    return lowerStart(op, b, b.getAll(op.getSrcIndices()),
                      b.getAll(op.getDstIndices()));
  });
  semantics.add<affine::AffineDmaWaitOp>(
      [](affine::AffineDmaWaitOp, Lowering &) {});
  semantics.add<memref::DmaWaitOp>([](memref::DmaWaitOp, Lowering &) {});
}

} // namespace lockstep
