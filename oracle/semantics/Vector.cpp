// The meaning of the vector ops that make vectors and move their lanes.

#include "oracle/semantics/Dialects.h"
#include "oracle/semantics/Shaped.h"
#include "oracle/semantics/Translator.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

#include <numeric>

using namespace mlir;

namespace lockstep {

/// The op's first result, pointwise.
static Val lanes(Operation *op, Lowering &b,
                 llvm::function_ref<Val(ValRange)> lane) {
  return b.generate(staticSizes(b, op->getResult(0).getType()), lane);
}

static Vals integers(Lowering &b, ArrayAttr attribute) {
  Vals result;
  for (auto integer : attribute.getAsRange<IntegerAttr>())
    result.push_back(b.index(integer.getInt()));
  return result;
}

static Val broadcast(vector::BroadcastOp op, Lowering &b) {
  Val source = b.get(op.getSource());
  core::Sizes sizes = b.getPort(op.getSourceType()).sizes;
  return lanes(op, b, [&](ValRange at) {
    Vals inSource(at.take_back(sizes.size()));
    for (auto [index, size] : llvm::zip(inSource, sizes))
      if (size == 1)
        index = b.index(0);
    return laneOf(source, inSource);
  });
}

static Val insert(vector::InsertOp op, Lowering &b) {
  auto [part, dest] = b.operands<2>(op);
  Vals position = b.getAll(op.getMixedPosition());
  Vals sizes = b.getSizes(op.getDest());
  Val valid = b.boolean(true);
  for (auto [index, size] : llvm::zip(position, sizes))
    valid = valid & b.ult(index, size);
  if (valid.asConstant().value_or(0))
    return insertPart(b, dest, part, position);
  // A position that is poison or out of bounds spoils every lane.
  return b.generate(sizes, [&](ValRange at) {
    Val inside = b.boolean(true);
    for (auto [index, wanted] : llvm::zip(at, position))
      inside = inside & (index == wanted);
    return b.poisonIf(!valid,
                      b.select(inside, laneOf(part, at), b.extract(dest, at)));
  });
}

static Val extractStridedSlice(vector::ExtractStridedSliceOp op, Lowering &b) {
  Vals offsets = integers(b, op.getOffsets());
  return lanes(op, b, [&](ValRange at) {
    Vals inSource(at);
    for (auto [index, offset] : llvm::zip(inSource, offsets))
      index = index + offset;
    return b.extract(b.get(op.getSource()), inSource);
  });
}

static Val insertStridedSlice(vector::InsertStridedSliceOp op, Lowering &b) {
  auto [part, dest] = b.operands<2>(op);
  Vals offsets = integers(b, op.getOffsets());
  Vals partSizes = b.getSizes(op.getValueToStore());
  Vals sizes =
      chain(Vals(offsets.size() - partSizes.size(), b.index(1)), partSizes);
  return lanes(op, b, [&](ValRange at) {
    Val inside = b.boolean(true);
    Vals inPart;
    for (auto [index, offset, size] : llvm::zip(at, offsets, sizes)) {
      inPart.push_back(index - offset);
      inside = inside & b.ult(inPart.back(), size);
    }
    return b.select(inside, laneOf(part, inPart), b.extract(dest, at));
  });
}

static Val shuffle(vector::ShuffleOp op, Lowering &b) {
  auto [first, second] = b.operands<2>(op);
  ArrayRef<int64_t> mask = op.getMask();
  core::Datum table(b.indexType(), static_cast<int64_t>(mask.size()));
  for (auto [position, entry] : llvm::enumerate(mask)) {
    if (entry == vector::ShuffleOp::kPoisonIndex)
      table.cells[position].marks = core::Poison;
    else
      table.cells[position].bits = entry;
  }
  Val entries = b.literal(std::move(table));
  Val split = first.type().rank ? b.getSizes(op.getV1())[0] : b.index(1);
  return lanes(op, b, [&](ValRange at) {
    Val entry = b.extract(entries, at[0]);
    return b.select(entry < split, laneOf(first, chain(entry, at.drop_front())),
                    laneOf(second, chain(entry - split, at.drop_front())));
  });
}

static Val interleaveLanes(vector::InterleaveOp op, Lowering &b) {
  auto [even, odd] = b.operands<2>(op);
  return lanes(op, b, [&](ValRange at) {
    Vals inSource = chain(at.drop_back(), b.udiv(at.back(), b.index(2)));
    return b.select((at.back() & 1) == 0, laneOf(even, inSource),
                    laneOf(odd, inSource));
  });
}

static Vals deinterleaveLanes(vector::DeinterleaveOp op, Lowering &b) {
  auto half = [&](int64_t parity) {
    return lanes(op, b, [&](ValRange at) {
      return b.extract(b.get(op.getSource()),
                       chain(at.drop_back(), at.back() * 2 + parity));
    });
  };
  return {half(0), half(1)};
}

/// The last dimension is a string of bits, with lane 0 at its low end. It is
/// cut into pieces that both widths are multiples of.
static Vals bitcast(vector::BitCastOp op, Lowering &b) {
  if (b.getPort(op.getSourceVectorType()).opaque ||
      b.getPort(op.getType()).opaque)
    return b.uninterpreted(op);
  Val source = b.get(op.getSource());
  core::Type to = b.resultType(op);
  unsigned fromWidth = source.type().width;
  unsigned width = std::gcd(fromWidth, unsigned{to.width});
  core::Type fromBits = core::Type::integer(fromWidth);
  core::Type toBits = core::Type::integer(to.width);
  Val perSource = b.index(fromWidth / width);

  auto getPiece = [&](ValRange outer, Val number) {
    Val lane = b.extract(source, chain(outer, b.udiv(number, perSource)));
    Val shift = b.resize(b.urem(number, perSource) * width, fromBits, false);
    Val bits = b.binary(core::Op::LShr,
                        b.emit(core::Op::Bitcast, fromBits, lane), shift);
    return b.resize(b.resize(bits, core::Type::integer(width), false), toBits,
                    false);
  };
  return {lanes(op, b, [&](ValRange at) {
    if (fromWidth == to.width)
      return b.emit(core::Op::Bitcast, to, b.extract(source, at));
    int64_t count = to.width / width;
    Val bits = b.constant(toBits, 0);
    for (int64_t piece = 0; piece < count; ++piece)
      bits =
          bits | b.binary(core::Op::Shl,
                          getPiece(at.drop_back(), at.back() * count + piece),
                          bits.like(piece * width));
    return b.emit(core::Op::Bitcast, to, bits);
  })};
}

static Val maskBelow(Operation *op, Lowering &b, ValRange bounds) {
  return lanes(op, b, [&](ValRange at) {
    if (at.empty())
      return bounds[0] > 0;
    Val set = b.boolean(true);
    for (auto [index, bound] : llvm::zip(at, bounds))
      set = set & (index < bound);
    return set;
  });
}

static Vals toElements(vector::ToElementsOp op, Lowering &b) {
  Vals sizes = b.getSizes(op.getSource()), elements;
  for (unsigned position = 0; position < op->getNumResults(); ++position)
    elements.push_back(b.extract(b.get(op.getSource()),
                                 b.delinearize(b.index(position), sizes)));
  return elements;
}

/// Where a part starts in a scalable vector: its place scales if it does.
static Val getStart(Lowering &b, uint64_t position, VectorType part) {
  return b.index(position * (part.isScalable() ? vectorScale : 1));
}

static Val scalableInsert(vector::ScalableInsertOp op, Lowering &b) {
  auto [part, dest] = b.operands<2>(op);
  Val start = getStart(b, op.getPos(), op.getSourceVectorType());
  Val size = b.getSizes(op.getValueToStore())[0];
  Val overruns = start + size > b.getSizes(op.getDest())[0];
  return lanes(op, b, [&](ValRange at) {
    Val inPart = at[0] - start;
    return b.poisonIf(overruns,
                      b.select(b.ult(inPart, size), b.extract(part, inPart),
                               b.extract(dest, at)));
  });
}

static void addScalableSemantics(Semantics &semantics) {
  semantics.add<vector::VectorScaleOp>([](vector::VectorScaleOp, Lowering &b) {
    b.getProgram().narrowed = oneVectorScale;
    return b.index(vectorScale);
  });
  semantics.add<vector::ScalableInsertOp>(scalableInsert);
  semantics.add<vector::ScalableExtractOp>(
      [](vector::ScalableExtractOp op, Lowering &b) {
        Val start = getStart(b, op.getPos(), op.getType());
        return lanes(op, b, [&](ValRange at) {
          return b.extract(b.get(op.getSource()), at[0] + start);
        });
      });
}

void addVectorSemantics(Semantics &semantics) {
  addScalableSemantics(semantics);
  semantics.add<vector::BroadcastOp>(broadcast);
  semantics.add<vector::StepOp>([](vector::StepOp op, Lowering &b) {
    return lanes(op, b, [](ValRange at) { return at[0]; });
  });
  semantics.add<vector::FromElementsOp>(
      [](vector::FromElementsOp op, Lowering &b) {
        return fromElements(b, op.getType(), b.getAll(op.getElements()));
      });
  semantics.add<vector::ToElementsOp>(toElements);
  semantics.add<vector::CreateMaskOp>([](vector::CreateMaskOp op, Lowering &b) {
    return maskBelow(op, b, b.getAll(op->getOperands()));
  });
  semantics.add<vector::ConstantMaskOp>(
      [](vector::ConstantMaskOp op, Lowering &b) {
        Vals bounds = b.indices(op.getMaskDimSizes());
        for (auto [bound, scales] :
             llvm::zip(bounds, op.getType().getScalableDims()))
          bound = bound * (scales ? vectorScale : 1);
        return maskBelow(op, b, bounds);
      });

  // A position that is out of bounds gives poison.
  semantics.add<vector::ExtractOp>([](vector::ExtractOp op, Lowering &b) {
    return extractPart(b, b.get(op.getSource()),
                       b.getAll(op.getMixedPosition()), op.getType());
  });
  semantics.add<vector::InsertOp>(insert);
  semantics.add<vector::ExtractStridedSliceOp>(extractStridedSlice);
  semantics.add<vector::InsertStridedSliceOp>(insertStridedSlice);

  semantics.add<vector::ShuffleOp>(shuffle);
  semantics.add<vector::InterleaveOp>(interleaveLanes);
  semantics.add<vector::DeinterleaveOp>(deinterleaveLanes);
  semantics.add<vector::TransposeOp>([](vector::TransposeOp op, Lowering &b) {
    return lanes(op, b, [&](ValRange at) {
      return b.extract(b.get(op.getVector()),
                       unpick(at, op.getPermutation(), {}));
    });
  });
  semantics.add<vector::ShapeCastOp>([](vector::ShapeCastOp op, Lowering &b) {
    return reshape(b, b.get(op.getSource()), b.getSizes(op.getSource()),
                   staticSizes(b, op.getType()));
  });
  semantics.add<vector::BitCastOp>(bitcast);

  semantics.addElementwise<vector::FMAOp>([](vector::FMAOp op, Lowering &b) {
    return b.emit(core::Op::Fma, b.resultType(op), b.operands<3>(op));
  });
}

} // namespace lockstep
