// The meaning of the linalg ops that have no body: pack, unpack and softmax.

#include "oracle/semantics/Dialects.h"
#include "oracle/semantics/Semantics.h"
#include "oracle/semantics/Shaped.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

#include <cmath>

using namespace mlir;

namespace lockstep {
namespace {

/// How a plain tensor lies in a packed one, whose sizes it checks.
class Packing {
public:
  template <typename OpT>
  Packing(OpT op, Lowering &b, Value plain, Value packed)
      : b(b), tiled(op.getInnerDimsPos()), order(op.getOuterDimsPerm()),
        tiles(b.getAll(op.getMixedTiles())), plainSizes(b.getSizes(plain)),
        rank(cast<ShapedType>(plain.getType()).getRank()) {
    if (order.empty())
      order = complement({}, rank);
    Vals outer = plainSizes;
    for (auto [dimension, tile] : llvm::zip(tiled, tiles)) {
      b.require(tile > 0, "a tile size is not positive");
      outer[dimension] = b.ceilDiv(outer[dimension], tile);
    }
    requireSameSizes(b, b.getSizes(packed), chain(pick(outer, order), tiles));
  }

  void requireWholeTiles() const {
    for (auto [dimension, tile] : llvm::zip(tiled, tiles))
      b.require(
          b.urem(plainSizes[dimension], tile) == 0,
          "a tile does not divide its dimension, and there is no padding");
  }

  Vals toPlain(ValRange packed) const {
    Vals plain = unpick(packed.take_front(rank), order, {});
    for (auto [dimension, tile, inner] :
         llvm::zip(tiled, tiles, packed.drop_front(rank)))
      plain[dimension] = plain[dimension] * tile + inner;
    return chain(plain, packed.drop_front(rank + tiles.size()));
  }

  Vals toPacked(ValRange plain) const {
    Vals outer(plain), inner;
    for (auto [dimension, tile] : llvm::zip(tiled, tiles)) {
      outer[dimension] = b.udiv(plain[dimension], tile);
      inner.push_back(b.urem(plain[dimension], tile));
    }
    return chain(chain(pick(outer, order), inner), plain.drop_front(rank));
  }

  Val isPadding(ValRange plain) const {
    Val outside = b.boolean(false);
    for (int64_t dimension : tiled)
      outside = outside | (plain[dimension] >= plainSizes[dimension]);
    return outside;
  }

private:
  Lowering &b;
  core::Sizes tiled, order;
  Vals tiles, plainSizes;
  size_t rank;
};

} // namespace

static Val pack(linalg::PackOp op, Lowering &b) {
  Packing packing(op, b, op.getSource(), op.getDest());
  Value padding = op.getPaddingValue();
  if (!padding)
    packing.requireWholeTiles();
  return b.generate(b.getSizes(op.getDest()), [&](ValRange at) {
    Vals plain = packing.toPlain(at);
    Val element = b.extract(b.get(op.getSource()), plain);
    return padding ? b.select(packing.isPadding(plain),
                              laneOf(b.get(padding), at), element)
                   : element;
  });
}

static Val unpack(linalg::UnPackOp op, Lowering &b) {
  Packing packing(op, b, op.getDest(), op.getSource());
  return b.generate(b.getSizes(op.getDest()), [&](ValRange at) {
    return b.extract(b.get(op.getSource()), packing.toPacked(at));
  });
}

static Vals softmax(linalg::SoftmaxOp op, Lowering &b) {
  Type elementType = op.getInputOperandType().getElementType();
  if (!isa<FloatType>(elementType) || b.getPort(elementType).opaque ||
      !op.getInputOperandType().hasRank() ||
      !op.getOutputOperandType().hasRank())
    return b.uninterpreted(op);
  core::Type type = b.elementType(elementType);
  Readable input(b, op.getInput());
  ValRange sizes = input.getSizes();
  requireSameSizes(b, sizes, b.getSizes(op.getOutput()));
  int64_t axis = op.getDimension();
  core::Sizes others = complement(axis, sizes.size());

  auto exponential = [&](Val element, Val greatest) {
    return b.emit(core::Op::Math, type,
                  b.binary(core::Op::FSub, element, greatest), 0,
                  static_cast<unsigned>(core::MathFunction::Exp));
  };
  Vals rows = b.generateMany(pick(sizes, others), [&](ValRange row) {
    auto reduce = [&](double initial, auto step) {
      return b.fold(sizes[axis], b.floatConstant(type, initial),
                    [&](Val index, ValRange values) {
                      Val element = input.read(unpick(index, axis, row));
                      return Vals{step(values[0], element)};
                    })[0];
    };
    Val greatest = reduce(-INFINITY, [&](Val best, Val element) {
      return b.select(b.fcmp(core::Greater, element, best), element, best);
    });
    Val sum = reduce(0, [&](Val total, Val element) {
      return b.binary(core::Op::FAdd, total, exponential(element, greatest),
                      core::Reassoc);
    });
    return Vals{greatest, sum};
  });
  Val result = b.generate(sizes, [&](ValRange at) {
    Vals row = pick(at, others);
    return b.binary(core::Op::FDiv,
                    exponential(input.read(at), b.extract(rows[0], row)),
                    b.extract(rows[1], row));
  });
  if (isa<MemRefType>(op.getOutput().getType()))
    b.write(b.getView(op.getOutput()), result);
  return Vals(op->getNumResults(), result);
}

void addLinalgAggregateSemantics(Semantics &semantics) {
  semantics.add<linalg::PackOp>(pack);
  semantics.add<linalg::UnPackOp>(unpack);
  semantics.add<linalg::SoftmaxOp>(softmax);
}

} // namespace lockstep
