// The meaning of the bufferization dialect.

#include "oracle/semantics/Dialects.h"
#include "oracle/semantics/Semantics.h"
#include "oracle/semantics/Shaped.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::bufferization;

namespace lockstep {

/// A new buffer of `type`, with the tightest layout that the type allows.
static View allocateFor(Lowering &b, Type type, ValRange sizes) {
  const core::Port &port = b.getPort(type);
  if (port.contiguous && port.offset == 0)
    return b.allocate(port.element, sizes);
  View view{Val(), b.index(port.offset == core::dynamic ? 0 : port.offset),
            Vals(sizes), Vals(sizes.size())};
  // Static strides first, so that the open ones can step over all they span.
  Val span = b.index(1);
  for (bool open : {false, true}) {
    for (size_t d = sizes.size(); d--;) {
      if ((port.strides[d] == core::dynamic) != open)
        continue;
      view.strides[d] = open ? span : b.index(port.strides[d]);
      span = addExact(
          span, mulExact(b.smax(sizes[d] - 1, b.index(0)), view.strides[d]));
      b.giveUpUnless(view.strides[d] > 0,
                     "a new buffer's stride is not positive");
    }
  }
  view.buffer = b.allocate(port.element, addExact(view.offset, span)).buffer;
  return view;
}

/// Calls `visit` with the place of each element of an unranked view, as its
/// position in row-major order and its cell.
static void forEachCell(Lowering &b, ValRange unranked, Val count,
                        llvm::function_ref<void(Val, Val)> visit) {
  Val offset = unranked[1], sizes = unranked[2], strides = unranked[3];
  Val rank = b.dim(sizes, 0);
  b.forEach(count, [&](ValRange position) {
    Vals state =
        b.fold(rank, {offset, position[0]}, [&](Val i, ValRange state) {
          Val size = b.extract(sizes, rank - 1 - i);
          Val stride = b.extract(strides, rank - 1 - i);
          return Vals{state[0] + b.urem(state[1], size) * stride,
                      b.udiv(state[1], size)};
        });
    visit(position[0], state[0]);
  });
}

/// The contents of a memref, ranked or not, as the values of a tensor.
static Vals readAll(Lowering &b, Value memref) {
  core::Type element = b.elementType(memref.getType());
  if (isa<MemRefType>(memref.getType()))
    return {b.read(b.getView(memref), element)};
  Vals view = b.getAll(ValueRange(memref));
  Val count = productFrom(b, view[2], b.index(0));
  View flat = b.allocate(element, count);
  forEachCell(b, view, count, [&](Val position, Val cell) {
    b.store(flat, b.emit(core::Op::Load, element, {view[0], cell}), position);
  });
  Val elements = b.read(flat, element);
  b.emitEffect(core::Op::Free, flat.buffer);
  return {elements, view[2]};
}

/// A new memref of `type` that holds a tensor's values.
static Vals copyToNew(Lowering &b, ValRange tensor, Type type) {
  if (isa<MemRefType>(type)) {
    View view = allocateFor(b, type, fitSizes(b, type, b.dims(tensor[0])));
    b.write(view, tensor[0]);
    return view.pack();
  }
  View flat = b.allocate(b.elementType(type), b.dims(tensor[0]));
  b.write(flat, tensor[0]);
  return {flat.buffer, flat.offset, tensor[1], unrankedStrides(b, tensor[1])};
}

/// Whether bufferization might make this use of a tensor write to its buffer.
static bool mayWriteInPlace(OpOperand &use) {
  Operation *user = use.getOwner();
  if (auto passing = dyn_cast<DestinationStyleOpInterface>(user))
    return passing.isDpsInit(&use);
  return !isa<ToBufferOp, func::ReturnOp>(user) &&
         (user->hasTrait<OpTrait::IsTerminator>() ||
          !isMemoryEffectFree(user) ||
          llvm::any_of(user->getResultTypes(), llvm::IsaPred<TensorType>) ||
          user->getNumRegions());
}

/// Whether any later op on the tensor may run in place, in the buffer.
static bool handsBufferOver(ToTensorOp op) {
  return op.getRestrict() && op.getWritable() &&
         isa<MemRefType>(op.getBuffer().getType()) &&
         llvm::any_of(op->getUses(), mayWriteInPlace);
}

static Vals toTensor(ToTensorOp op, Lowering &b) {
  Value buffer = op.getBuffer();
  if (!isa<BaseMemRefType>(buffer.getType()) || !isa<TensorType>(op.getType()))
    return b.uninterpreted(op);
  Vals tensor = readAll(b, buffer);
  if (handsBufferOver(op))
    b.write(b.getView(buffer),
            splat(b.getSizes(buffer), b.poison(b.resultType(op))));
  return b.castShaped(tensor,
                      memref::getTensorTypeFromMemRefType(buffer.getType()),
                      op.getType());
}

/// Whether every memref of type `from` also has type `to`.
static bool alwaysFits(Lowering &b, Type from, Type to) {
  if (from == to)
    return true;
  if (!memref::CastOp::areCastCompatible(from, to) || !isa<MemRefType>(from))
    return false;
  core::Port have = b.getPort(from), want = b.getPort(to);
  auto fits = [](int64_t actual, int64_t wanted) {
    return wanted == core::dynamic || wanted == actual;
  };
  return want.isUnranked() || (fits(have.offset, want.offset) &&
                               llvm::equal(have.strides, want.strides, fits) &&
                               (have.contiguous || !want.contiguous));
}

static Vals toBuffer(ToBufferOp op, Lowering &b) {
  if (!isa<BaseMemRefType>(op.getType()) ||
      !isa<TensorType>(op.getTensor().getType()))
    return b.uninterpreted(op);
  auto shared = dyn_cast<BlockArgument>(op.getTensor());
  if (shared && !op.getReadOnly() &&
      isa<scf::ForallOp>(shared.getOwner()->getParentOp()))
    return b.unsupported(op, "it may update a tensor that threads share");
  // A pair of these ops only carries a buffer across IR that wants a tensor.
  auto origin = op.getTensor().getDefiningOp<ToTensorOp>();
  if (origin && (!origin.getRestrict() || origin.getWritable()) &&
      alwaysFits(b, origin.getBuffer().getType(), op.getType()))
    return b.castShaped(b.getAll(origin->getOperands()),
                        origin.getBuffer().getType(), op.getType());
  // A pass may find that control flow only passes such a tensor on, and join
  // the pair; a copy here would then differ from the buffer that was given up.
  Operation *definer = op.getTensor().getDefiningOp();
  Operation *scope = op->getParentWithTrait<OpTrait::IsIsolatedFromAbove>();
  if ((!definer ||
       isa<RegionBranchOpInterface, SelectLikeOpInterface>(definer)) &&
      !(shared && shared.getOwner()->isEntryBlock() &&
        shared.getOwner()->getParentOp() == scope) &&
      scope
          ->walk([](ToTensorOp other) {
            return handsBufferOver(other) ? WalkResult::interrupt()
                                          : WalkResult::advance();
          })
          .wasInterrupted())
    return b.unsupported(
        op, "its tensor may stand for a buffer that was handed over");
  return copyToNew(b, b.getAll(op->getOperands()), op.getType());
}

static Vals materialize(MaterializeInDestinationOp op, Lowering &b) {
  if (!op.getSource().getType().hasRank() || !op.getDest().getType().hasRank())
    return b.uninterpreted(op);
  requireSameSizes(b, b.getSizes(op.getSource()), b.getSizes(op.getDest()));
  if (op.getResult())
    return {b.get(op.getSource())};
  b.write(b.getView(op.getDest()), b.get(op.getSource()));
  return {};
}

static Vals dealloc(DeallocOp op, Lowering &b) {
  auto getBuffers = [&](ValueRange memrefs) {
    Vals buffers;
    for (Value memref : memrefs)
      buffers.push_back(b.getAll(ValueRange(memref))[0]);
    return buffers;
  };
  Vals buffers = getBuffers(op.getMemrefs());
  Vals retained = getBuffers(op.getRetained());
  Vals conditions = b.getAll(op.getConditions());
  // Whether one of the first `count` memrefs is `buffer`, and is owned.
  auto isOwned = [&](Val buffer, size_t count) {
    Val owned = b.boolean(false);
    for (size_t i = 0; i < count; ++i)
      owned = owned | (conditions[i] && (buffers[i] == buffer));
    return owned;
  };

  for (auto [number, buffer] : llvm::enumerate(buffers)) {
    Val kept = isOwned(buffer, number);
    for (Val other : retained)
      kept = kept | (other == buffer);
    b.ifThen(conditions[number] && !kept,
             [&] { b.emitEffect(core::Op::Free, buffer); });
  }
  Vals owned;
  for (Val buffer : retained)
    owned.push_back(isOwned(buffer, buffers.size()));
  return owned;
}

void addBufferizationSemantics(Semantics &semantics) {
  semantics.add<AllocTensorOp>([](AllocTensorOp op, Lowering &b) -> Vals {
    if (op.getCopy())
      return b.getAll(ValueRange(op.getCopy()));
    if (!op.getType().hasRank())
      return b.uninterpreted(op);
    return {splat(fillSizes(b, op.getType(), op.getDynamicSizes()),
                  b.poison(b.resultType(op)))};
  });
  // A tensor is a value, so there is nothing to release.
  semantics.add<DeallocTensorOp>([](DeallocTensorOp op, Lowering &b) -> Vals {
    if (llvm::any_of(op.getTensor().getUsers(), [&](Operation *user) {
          Operation *beside = op->getBlock()->findAncestorOpInBlock(*user);
          return beside && op->isBeforeInBlock(beside);
        }))
      return b.unsupported(op, "its tensor is used again");
    return {};
  });
  semantics.add<ToTensorOp>(toTensor);
  semantics.add<ToBufferOp>(toBuffer);
  semantics.add<MaterializeInDestinationOp>(materialize);
  semantics.add<CloneOp>([](CloneOp op, Lowering &b) -> Vals {
    if (op.getType().hasRank() != op.getInput().getType().hasRank())
      return b.uninterpreted(op);
    return copyToNew(b, readAll(b, op.getInput()), op.getType());
  });
  semantics.add<DeallocOp>(dealloc);
}

} // namespace lockstep
