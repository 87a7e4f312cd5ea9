// The meaning of the vector ops that combine lanes, and of vector.mask.

#include "oracle/semantics/Dialects.h"
#include "oracle/semantics/Scalar.h"
#include "oracle/semantics/Semantics.h"
#include "oracle/semantics/Shaped.h"
#include "oracle/semantics/VectorMask.h"

using namespace mlir;
using vector::CombiningKind;

namespace lockstep {

static arith::AtomicRMWKind toScalarKind(CombiningKind kind, bool isFloat) {
  using enum arith::AtomicRMWKind;
  switch (kind) {
  case CombiningKind::ADD:
    return isFloat ? addf : addi;
  case CombiningKind::MUL:
    return isFloat ? mulf : muli;
  case CombiningKind::MINUI:
    return minu;
  case CombiningKind::MINSI:
    return mins;
  case CombiningKind::MAXUI:
    return maxu;
  case CombiningKind::MAXSI:
    return maxs;
  case CombiningKind::AND:
    return andi;
  case CombiningKind::OR:
    return ori;
  case CombiningKind::XOR:
    return xori;
  case CombiningKind::MINNUMF:
    return minnumf;
  case CombiningKind::MAXNUMF:
    return maxnumf;
  case CombiningKind::MINIMUMF:
    return minimumf;
  case CombiningKind::MAXIMUMF:
    return maximumf;
  }
  llvm_unreachable("every kind is handled");
}

static Val combineLanes(Lowering &b, CombiningKind kind, Val lhs, Val rhs,
                        unsigned flags = 0) {
  return combine(b, toScalarKind(kind, lhs.type().isFloat()), lhs, rhs, flags);
}

/// In the order of the lanes, after the accumulator, as LLVM's intrinsics do.
static Val reduction(vector::ReductionOp op, Lowering &b) {
  Val vector = b.get(op.getVector()), mask = getEnclosingMask(b, op);
  Val count = b.product(b.getSizes(op.getVector()));
  auto step = [&](Val total, Val index) {
    Val lane = laneOf(vector, index);
    if (lane.type().isInt())
      return combineLanes(b, op.getKind(), total, lane);
    return withFastMath(b, op, {total, lane}, [&](ValRange in, unsigned flags) {
      return combineLanes(b, op.getKind(), in[0], in[1], flags);
    });
  };
  if (op.getAcc())
    return b.fold(count, b.get(op.getAcc()), [&](Val index, ValRange total) {
      return Vals{
          b.select(laneOf(mask, index), step(total[0], index), total[0])};
    })[0];
  if (!mask.type().isArray())
    return b.fold(count - 1, laneOf(vector, b.index(0)),
                  [&](Val index, ValRange total) {
                    return Vals{step(total[0], index + 1)};
                  })[0];
  // The first set lane starts the total; with none, nothing defines it.
  Vals initial = {b.poison(b.resultType(op)), b.boolean(false)};
  return b.fold(count, initial, [&](Val index, ValRange state) {
    Val total = state[0], started = state[1], set = laneOf(mask, index);
    Val next = b.select(started, step(total, index), laneOf(vector, index));
    return Vals{b.select(set, next, total), started | set};
  })[0];
}

/// Folds `term` into each lane of `accumulator`. Those are the `kept`
/// dimensions of a space of `extents`, over which the op's mask also lies.
static Val accumulate(Operation *op, Lowering &b, CombiningKind kind,
                      unsigned flags, Val accumulator, ValRange extents,
                      ArrayRef<int64_t> kept,
                      llvm::function_ref<Val(ValRange)> term) {
  Val mask = getEnclosingMask(b, op);
  Vals reduced = pick(extents, complement(kept, extents.size()));
  auto lane = [&](ValRange at) {
    return foldOver(
        b, reduced, laneOf(accumulator, at),
        [&](ValRange inner, ValRange total) {
          Vals point = unpick(at, kept, inner);
          Val next = combineLanes(b, kind, total[0], term(point), flags);
          return Vals{b.select(laneOf(mask, point), next, total[0])};
        })[0];
  };
  return accumulator.type().isArray() ? b.generate(pick(extents, kept), lane)
                                      : lane({});
}

static Val multiReduction(vector::MultiDimReductionOp op, Lowering &b) {
  auto [source, accumulator] = b.operands<2>(op);
  Vals extents = b.getSizes(op.getSource());
  Val result =
      accumulate(op, b, op.getKind(), core::Reassoc, accumulator, extents,
                 complement(op.getReductionDims(), extents.size()),
                 [&](ValRange point) { return b.extract(source, point); });
  // With nothing to reduce, MLIR's folder drops the accumulator.
  return op.getReductionDims().empty() && result.type().isArray()
             ? b.either(b.boolean(true), result, source)
             : result;
}

static Val promote(Lowering &b, Val value, core::Type type) {
  if (value.type() == type)
    return value;
  if (type.isInt())
    return b.resize(value, type, /*isSigned=*/true);
  return b.emit(core::Op::FConvert, type, value, 0,
                static_cast<unsigned>(llvm::RoundingMode::NearestTiesToEven));
}

static Vals contract(vector::ContractionOp op, Lowering &b) {
  auto [lhs, rhs, accumulator] = b.operands<3>(op);
  core::Type type = b.resultType(op);
  if (type.isInt() != lhs.type().isInt() || type.width < lhs.type().width)
    return b.unsupported(op, "its result is no widening of its operands");
  Vals extents(op.getIteratorTypes().size());
  SmallVector<core::Sizes, 3> dimensions;
  for (auto [map, operand] :
       llvm::zip(op.getIndexingMapsArray(), op->getOperands())) {
    dimensions.push_back(getDimensions(map));
    for (auto [dimension, size] :
         llvm::zip(dimensions.back(), staticSizes(b, operand.getType())))
      extents[dimension] = size;
  }
  // Lowerings differ in their order, and in whether they fuse.
  unsigned flags = core::Reassoc | core::Contract;
  return {accumulate(
      op, b, op.getKind(), flags, accumulator, extents, dimensions[2],
      [&](ValRange point) {
        return combineLanes(
            b, CombiningKind::MUL,
            promote(b, b.extract(lhs, pick(point, dimensions[0])), type),
            promote(b, b.extract(rhs, pick(point, dimensions[1])), type),
            flags);
      })};
}

static Val outerProduct(vector::OuterProductOp op, Lowering &b) {
  auto [lhs, rhs] = b.operands<2>(op);
  Val mask = getEnclosingMask(b, op);
  return b.generate(staticSizes(b, op.getType()), [&](ValRange at) {
    Val left = b.extract(lhs, at[0]), right = laneOf(rhs, at);
    auto product = [&] {
      return combineLanes(b, CombiningKind::MUL, left, right);
    };
    if (!op.getAcc())
      return b.poisonIf(!laneOf(mask, at), product());
    Val old = b.extract(b.get(op.getAcc()), at);
    Val next = op.getKind() == CombiningKind::ADD && old.type().isFloat()
                   ? b.emit(core::Op::Fma, old.type(), {left, right, old})
                   : combineLanes(b, op.getKind(), product(), old);
    return b.select(laneOf(mask, at), next, old);
  });
}

/// An inclusive scan ignores its initial value, as MLIR's lowering does.
static Vals scan(vector::ScanOp op, Lowering &b) {
  auto [source, initial] = b.operands<2>(op);
  int64_t axis = op.getReductionDim();
  Vals sizes = b.getSizes(op.getSource());
  core::Sizes others = complement(axis, sizes.size());
  Val scanned = b.generate(sizes, [&](ValRange at) {
    Vals row = pick(at, others);
    auto element = [&](Val index) {
      return b.extract(source, unpick(index, axis, row));
    };
    Val first = op.getInclusive() ? element(b.index(0)) : laneOf(initial, row);
    return b.fold(at[axis], first, [&](Val index, ValRange total) {
      return Vals{combineLanes(b, op.getKind(), total[0],
                               element(index + op.getInclusive()))};
    })[0];
  });
  return {scanned, b.generate(pick(sizes, others), [&](ValRange row) {
            return b.extract(scanned, unpick(sizes[axis] - 1, axis, row));
          })};
}

/// The op inside applies the mask itself, through `getEnclosingMask`.
static Vals mask(vector::MaskOp op, Lowering &b) {
  Operation *inner = op.getMaskableOp();
  if (inner &&
      !isa<vector::TransferReadOp, vector::TransferWriteOp, vector::GatherOp,
           vector::ReductionOp, vector::MultiDimReductionOp,
           vector::ContractionOp, vector::OuterProductOp>(inner))
    return b.unsupported(inner, "it has no meaning under a mask");
  Vals results = b.region(op.getMaskRegion());
  if (!op.getPassthru())
    return results;
  return {b.generate(b.getSizes(op.getMask()), [&](ValRange at) {
    return b.select(b.extract(b.get(op.getMask()), at), laneOf(results[0], at),
                    laneOf(b.get(op.getPassthru()), at));
  })};
}

/// Arithmetic needs elements that have a meaning.
template <typename OpT, typename F>
static void addArithmetic(Semantics &semantics, F meaning) {
  semantics.add<OpT>([meaning](OpT op, Lowering &b) -> Vals {
    if (llvm::none_of(op->getOperandTypes(),
                      [&](Type type) { return b.getPort(type).opaque; }))
      return {meaning(op, b)};
    if (isa<vector::MaskOp>(op->getParentOp()))
      return b.unsupported(op, "its elements have no semantics");
    return b.uninterpreted(op);
  });
}

void addVectorReductionSemantics(Semantics &semantics) {
  addArithmetic<vector::ReductionOp>(semantics, reduction);
  addArithmetic<vector::MultiDimReductionOp>(semantics, multiReduction);
  addArithmetic<vector::ContractionOp>(semantics, contract);
  addArithmetic<vector::OuterProductOp>(semantics, outerProduct);
  addArithmetic<vector::ScanOp>(semantics, scan);
  semantics.add<vector::MaskOp>(mask);
}

} // namespace lockstep
