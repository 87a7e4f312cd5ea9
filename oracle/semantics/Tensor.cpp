// The meaning of the tensor dialect, but for its slices.

#include "oracle/semantics/Dialects.h"
#include "oracle/semantics/Semantics.h"
#include "oracle/semantics/Shaped.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace lockstep {

static bool isUnranked(Value tensor) {
  return isa<UnrankedTensorType>(tensor.getType());
}

/// The sizes of a tensor, ranked or not, as an array.
static Val getShape(Lowering &b, Value tensor) {
  if (isUnranked(tensor))
    return b.getAll(tensor)[1];
  int64_t rank = cast<TensorType>(tensor.getType()).getRank();
  return fromElements(
      b, RankedTensorType::get({rank}, IndexType::get(tensor.getContext())),
      ValRange(b.getSizes(tensor)).take_front(rank));
}

static Val getRank(Lowering &b, Value tensor) {
  return isUnranked(tensor)
             ? b.dim(getShape(b, tensor), 0)
             : b.index(cast<TensorType>(tensor.getType()).getRank());
}

static Val dim(tensor::DimOp op, Lowering &b) {
  Val index = b.get(op.getIndex()), rank = getRank(b, op.getSource());
  b.requireInBounds(index, rank);
  std::optional<int64_t> known = index.asConstant();
  if (known && !isUnranked(op.getSource()) && *known >= 0 &&
      *known < rank.asConstant().value_or(0))
    return b.getSizes(op.getSource())[*known];
  return b.extract(getShape(b, op.getSource()), index);
}

static Vals bitcast(tensor::BitcastOp op, Lowering &b) {
  auto from = op.getSource().getType();
  if (b.getPort(from).opaque || b.getPort(op.getType()).opaque)
    return b.uninterpreted(op);
  Vals values = b.getAll(ValueRange(op.getSource()));
  Val bits = values[0];
  values[0] = b.generate(b.dims(bits), [&](ValRange at) {
    return b.emit(core::Op::Bitcast, b.resultType(op), b.extract(bits, at));
  });
  return b.castShaped(
      values, from.cloneWith(std::nullopt, op.getType().getElementType()),
      op.getType());
}

static Val concat(tensor::ConcatOp op, Lowering &b) {
  size_t axis = op.getDim();
  Vals sizes = b.getSizes(op.getInputs().front());
  Vals starts;
  Val total = b.index(0);
  for (Value input : op.getInputs()) {
    Vals own = b.getSizes(input);
    starts.push_back(total);
    total = addExact(total, own[axis]);
    sizes[axis] = own[axis];
    requireSameSizes(b, own, sizes);
  }
  sizes[axis] = total;
  return b.generate(fitSizes(b, op.getType(), sizes), [&](ValRange at) {
    Val result;
    for (auto [input, start] : llvm::zip(op.getInputs(), starts)) {
      Vals inInput(at);
      inInput[axis] = at[axis] - start;
      Val element = b.extract(b.get(input), inInput);
      result = result ? b.select(at[axis] >= start, element, result) : element;
    }
    return result;
  });
}

/// The lane at `at` of what the body of a generate or pad yields there.
static Val yieldedAt(Lowering &b, Region &body, ValRange at) {
  return laneOf(b.region(body, at.take_front(body.getNumArguments()))[0], at);
}

static Val pad(tensor::PadOp op, Lowering &b) {
  Val source = b.get(op.getSource());
  Vals inner = b.getSizes(op.getSource());
  Vals low = b.getAll(op.getMixedLowPad());
  Vals high = b.getAll(op.getMixedHighPad());
  Vals sizes;
  for (auto [before, size, after] : llvm::zip(low, inner, high)) {
    b.require(before >= 0, "an amount of padding is negative");
    b.require(after >= 0, "an amount of padding is negative");
    sizes.push_back(addExact(addExact(before, size), after));
  }
  return b.generate(fitSizes(b, op.getType(), sizes), [&](ValRange at) {
    Vals inSource(at);
    Val inside = b.boolean(true);
    for (auto [index, before, size] : llvm::zip(inSource, low, inner)) {
      index = index - before;
      inside = inside & b.ult(index, size);
    }
    auto kept = [&] { return Vals{b.extract(source, inSource)}; };
    auto padding = [&] { return Vals{yieldedAt(b, op.getRegion(), at)}; };
    // The body runs for padding only, which matters unless it merely yields.
    if (llvm::hasSingleElement(op.getRegion().front()))
      return b.select(inside, kept()[0], padding()[0]);
    return b.ifElse(inside, kept, padding)[0];
  });
}

static Vals reshapeTo(tensor::ReshapeOp op, Lowering &b) {
  auto element = dyn_cast<VectorType>(op.getType().getElementType());
  if (element && (isUnranked(op.getSource()) || isUnranked(op)))
    return b.uninterpreted(op);
  Val source = b.getAll(ValueRange(op.getSource()))[0];
  Val shape = b.get(op.getShape());
  Vals from =
      isUnranked(op.getSource()) ? b.dims(source) : b.getSizes(op.getSource());
  Val count = productExact(b, from);
  auto sizeAt = [&](Val position) {
    Val size = b.resize(b.extract(shape, position), b.indexType(), true);
    b.require(size >= 0, "a size is negative");
    return size;
  };
  auto requireCount = [&](Val wanted) {
    b.require(wanted == count, "a reshape changes the number of elements");
  };

  Val rank = b.getSizes(op.getShape())[0];
  if (isUnranked(op)) {
    requireCount(b.fold(rank, b.index(1), [&](Val position, ValRange product) {
      return Vals{mulExact(product[0], sizeAt(position))};
    })[0]);
    return {reshape(b, source, from, count),
            b.generate(rank, [&](ValRange at) { return sizeAt(at[0]); })};
  }
  Vals sizes;
  for (int64_t position = 0; position < op.getType().getRank(); ++position)
    sizes.push_back(sizeAt(b.index(position)));
  sizes = fitSizes(b, op.getType(), sizes);
  requireCount(productExact(b, sizes));
  return {reshape(b, source, from, sizes)};
}

static Vals groupSizes(Lowering &b, ArrayRef<ReassociationIndices> groups,
                       ValRange expanded) {
  Vals sizes;
  for (const ReassociationIndices &group : groups)
    sizes.push_back(productExact(b, pick(expanded, group)));
  return sizes;
}

static Val expandShape(tensor::ExpandShapeOp op, Lowering &b) {
  auto groups = op.getReassociationIndices();
  Vals sizes = fitSizes(b, op.getType(), b.getAll(op.getMixedOutputShape()));
  requireSameSizes(b, groupSizes(b, groups, sizes), b.getSizes(op.getSrc()));
  int64_t rank = op.getResultType().getRank();
  if (groups.empty())
    requireSameSizes(b, sizes, Vals(rank, b.index(1)));
  Val source = b.get(op.getSrc());
  return b.generate(sizes, [&](ValRange at) {
    Vals inSource;
    for (const ReassociationIndices &group : groups)
      inSource.push_back(b.linearize(pick(at, group), pick(sizes, group)));
    return b.extract(source, chain(inSource, at.drop_front(rank)));
  });
}

static Val collapseShape(tensor::CollapseShapeOp op, Lowering &b) {
  auto groups = op.getReassociationIndices();
  Vals from = b.getSizes(op.getSrc());
  // A collapse to rank 0 has no group to hold its unit dimensions.
  size_t ungrouped = groups.empty() ? op.getSrcType().getRank() : 0;
  requireSameSizes(b, from, Vals(ungrouped, b.index(1)));
  Val source = b.get(op.getSrc());
  Vals sizes = fitSizes(b, op.getType(), groupSizes(b, groups, from));
  return b.generate(sizes, [&](ValRange at) {
    Vals inSource(ungrouped, b.index(0));
    for (auto [index, group] : llvm::zip(at, groups))
      inSource.append(b.delinearize(index, pick(from, group)));
    return b.extract(source, chain(inSource, at.drop_front(groups.size())));
  });
}

static Vals checkedIndices(Lowering &b, Value tensor, ValueRange indices) {
  Vals at = b.getAll(indices);
  b.requireInBounds(at, ValRange(b.getSizes(tensor)).take_front(at.size()));
  return at;
}

void addTensorSemantics(Semantics &semantics) {
  semantics.add<tensor::EmptyOp>([](tensor::EmptyOp op, Lowering &b) {
    return splat(fillSizes(b, op.getType(), op.getDynamicSizes()),
                 b.poison(b.resultType(op)));
  });
  semantics.add<tensor::SplatOp>([](tensor::SplatOp op, Lowering &b) {
    return splat(fillSizes(b, op.getType(), op.getDynamicSizes()),
                 b.get(op.getInput()));
  });
  semantics.add<tensor::FromElementsOp>(
      [](tensor::FromElementsOp op, Lowering &b) {
        return fromElements(b, op.getType(), b.getAll(op.getElements()));
      });
  semantics.add<tensor::GenerateOp>([](tensor::GenerateOp op, Lowering &b) {
    return b.generate(
        fillSizes(b, op.getType(), op.getDynamicExtents()),
        [&](ValRange at) { return yieldedAt(b, op.getBody(), at); });
  });

  semantics.add<tensor::ExtractOp>([](tensor::ExtractOp op, Lowering &b) {
    return extractPart(b, b.get(op.getTensor()),
                       checkedIndices(b, op.getTensor(), op.getIndices()),
                       op.getType());
  });
  semantics.add<tensor::InsertOp>([](tensor::InsertOp op, Lowering &b) {
    return insertPart(b, b.get(op.getDest()), b.get(op.getScalar()),
                      checkedIndices(b, op.getDest(), op.getIndices()));
  });

  semantics.add<tensor::RankOp>([](tensor::RankOp op, Lowering &b) {
    return getRank(b, op.getTensor());
  });
  semantics.add<tensor::DimOp>(dim);
  semantics.add<tensor::CastOp>([](tensor::CastOp op, Lowering &b) {
    return b.castShaped(b.getAll(op->getOperands()), op.getSource().getType(),
                        op.getType());
  });
  semantics.add<tensor::BitcastOp>(bitcast);
  semantics.add<tensor::ConcatOp>(concat);
  semantics.add<tensor::PadOp>(pad);
  semantics.add<tensor::ReshapeOp>(reshapeTo);
  semantics.add<tensor::ExpandShapeOp>(expandShape);
  semantics.add<tensor::CollapseShapeOp>(collapseShape);
}

} // namespace lockstep
