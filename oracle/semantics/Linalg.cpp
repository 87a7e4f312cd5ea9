// The meaning of linalg's structured ops, all through their one interface.

#include "oracle/semantics/Dialects.h"
#include "oracle/semantics/Semantics.h"
#include "oracle/semantics/Shaped.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;

namespace lockstep {

/// Whether `expr` never falls as a dimension grows.
static bool isMonotonic(AffineExpr expr) {
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary)
    return true;
  if (expr.getKind() == AffineExprKind::Add)
    return isMonotonic(binary.getLHS()) && isMonotonic(binary.getRHS());
  auto constant = dyn_cast<AffineConstantExpr>(binary.getRHS());
  return expr.getKind() != AffineExprKind::Mod && constant &&
         constant.getValue() > 0 && isMonotonic(binary.getLHS());
}

static bool onlyReads(Block &body) {
  return llvm::all_of(body, [](Operation &op) {
    auto effects = getEffectsRecursively(&op);
    return effects && llvm::all_of(*effects, [](auto &effect) {
             return isa<MemoryEffects::Read>(effect.getEffect());
           });
  });
}

namespace {

/// A structured op runs its body at each point of its iteration space, in
/// row-major order. Points that differ in a `parallel` loop must not race.
class StructuredOp {
public:
  StructuredOp(linalg::LinalgOp op, Lowering &b)
      : op(op), b(b), maps(op.getIndexingMapsArray()),
        numInputs(op.getNumDpsInputs()), extents(op.getNumLoops()) {}

  Vals lower() {
    if (llvm::any_of(op.getBlock()->getArgumentTypes(),
                     llvm::IsaPred<BaseMemRefType>))
      return b.unsupported(op, "its elements are memrefs");
    if (!measure())
      return b.unsupported(op, "no operand gives the size of one of its loops");
    return isPointwise() ? lowerPointwise() : lowerToLoops();
  }

private:
  bool measure();
  Vals locate(unsigned operand, ValRange point);
  Vals runBody(ValRange point, ValRange outputs);
  bool outputsMayCollide();
  bool readsWhatItWrites();
  bool isPointwise();
  Vals lowerPointwise();
  void forEachPoint(bool detectsRaces, llvm::function_ref<void(ValRange)> body,
                    ValRange outer = {});
  Vals lowerToLoops();

  /// A vector operand, like a scalar, goes to the body whole.
  bool isIndexed(unsigned operand) {
    return isa<RankedTensorType, MemRefType>(op->getOperand(operand).getType());
  }

  linalg::LinalgOp op;
  Lowering &b;
  SmallVector<AffineMap> maps;
  unsigned numInputs;
  Vals extents;
  SmallVector<Vals> operandSizes;
};

} // namespace

/// Finds the extents, and checks the operands against them as far as that can
/// be done outside the loops.
bool StructuredOp::measure() {
  for (auto [number, operand] : llvm::enumerate(op->getOperands()))
    operandSizes.push_back(isIndexed(number) ? b.getSizes(operand) : Vals());

  for (auto [map, sizes] : llvm::zip(maps, operandSizes)) {
    for (auto [expr, size] : llvm::zip(map.getResults(), sizes)) {
      auto dim = dyn_cast<AffineDimExpr>(expr);
      if (!dim)
        continue;
      Val &extent = extents[dim.getPosition()];
      if (extent)
        requireSameSizes(b, extent, size);
      if (!extent.builder || size.asConstant())
        extent = size;
    }
  }
  if (!llvm::all_of(extents, [](Val extent) { return bool(extent); }))
    return false;

  for (auto [map, sizes] : llvm::zip(maps, operandSizes)) {
    for (auto [expr, size] : llvm::zip(map.getResults(), sizes)) {
      if (isa<AffineDimExpr>(expr) || !isMonotonic(expr))
        continue;
      // Tiling takes a slice this long, even if some loop is empty.
      Vals first(extents.size(), b.index(0)), last;
      for (Val extent : extents)
        last.push_back(extent - 1);
      b.require(b.evaluate(expr, first, first.size()) >= 0,
                "index out of bounds");
      b.requireInBounds(b.evaluate(expr, last, last.size()) + 1, size + 1);
    }
  }
  return true;
}

Vals StructuredOp::locate(unsigned operand, ValRange point) {
  Vals indices = b.evaluate(maps[operand], point);
  for (auto [expr, index, size] :
       llvm::zip(maps[operand].getResults(), indices, operandSizes[operand]))
    if (!isMonotonic(expr))
      b.requireInBounds(index, size);
  return indices;
}

Vals StructuredOp::runBody(ValRange point, ValRange outputs) {
  Block &body = *op.getBlock();
  Vals arguments;
  for (unsigned number = 0; number < numInputs; ++number) {
    Value input = op->getOperand(number);
    if (isIndexed(number))
      arguments.push_back(Readable(b, input).readPart(
          locate(number, point), body.getArgument(number).getType()));
    else
      arguments.append(b.getAll(ValueRange(input)));
  }
  llvm::append_range(arguments, outputs);
  for (auto index : body.getOps<linalg::IndexOp>())
    b.bind(index.getResult(), point[index.getDim()]);
  return b.region(op->getRegion(0), arguments);
}

/// False if each output is indexed plainly by each parallel loop.
bool StructuredOp::outputsMayCollide() {
  SmallVector<unsigned> parallel;
  op.getParallelDims(parallel);
  return llvm::any_of(llvm::drop_begin(maps, numInputs), [&](AffineMap map) {
    core::Sizes plain = getDimensions(map);
    return llvm::any_of(parallel, [&](unsigned loop) {
      return extents[loop].asConstant() != 1 &&
             !llvm::is_contained(plain, loop);
    });
  });
}

/// Whether an input is a view of an output's buffer, other than the output
/// itself read in step.
bool StructuredOp::readsWhatItWrites() {
  auto getRoot = [](Value buffer) {
    while (auto view = buffer.getDefiningOp<ViewLikeOpInterface>())
      buffer = view.getViewSource();
    return buffer;
  };
  OperandRange operands = op->getOperands();
  for (unsigned output = numInputs; output < operands.size(); ++output)
    for (unsigned other = 0; other < output; ++other)
      if (isa<MemRefType>(operands[output].getType()) &&
          getRoot(operands[other]) == getRoot(operands[output]) &&
          (operands[other] != operands[output] || maps[other] != maps[output]))
        return true;
  return false;
}

/// Whether each element of each result is a fold of its own, over the loops
/// that the results do not have.
bool StructuredOp::isPointwise() {
  if (op->getNumResults() == 0 ||
      op->getNumResults() != maps.size() - numInputs ||
      !onlyReads(*op.getBlock()) || outputsMayCollide())
    return false;
  core::Sizes kept = getDimensions(maps[numInputs]);
  for (auto [map, type] :
       llvm::zip(llvm::drop_begin(maps, numInputs), op->getResultTypes())) {
    auto tensor = cast<RankedTensorType>(type);
    core::Sizes own = getDimensions(map);
    if (isa<VectorType>(tensor.getElementType()) ||
        !map.isProjectedPermutation(/*allowZeroInResults=*/true) ||
        !std::ranges::is_permutation(own, kept))
      return false;
    for (auto [expr, size] : llvm::zip(map.getResults(), tensor.getShape()))
      if (!isa<AffineDimExpr>(expr) && size != 1)
        return false;
  }
  return true;
}

Vals StructuredOp::lowerPointwise() {
  core::Sizes kept = getDimensions(maps[numInputs]);
  Vals reduced = pick(extents, complement(kept, extents.size()));
  Vals results = b.generateMany(pick(extents, kept), [&](ValRange at) {
    Vals start = unpick(at, kept, Vals(reduced.size(), b.index(0)));
    Vals initial;
    for (unsigned number = numInputs; number < maps.size(); ++number)
      initial.push_back(
          b.extract(b.get(op->getOperand(number)), locate(number, start)));
    return foldOver(b, reduced, initial, [&](ValRange inner, ValRange values) {
      return runBody(unpick(at, kept, inner), values);
    });
  });

  // Those are indexed by `kept`; a result may have another order, or more
  // units.
  for (auto [number, result] : llvm::enumerate(results)) {
    AffineMap map = maps[numInputs + number];
    if (map.getNumResults() == kept.size() && getDimensions(map) == kept)
      continue;
    result = b.generate(operandSizes[numInputs + number], [&](ValRange at) {
      Vals point(extents.size());
      for (auto [expr, index] : llvm::zip(map.getResults(), at))
        if (auto dim = dyn_cast<AffineDimExpr>(expr))
          point[dim.getPosition()] = index;
      return b.extract(result, pick(point, kept));
    });
  }
  return results;
}

void StructuredOp::forEachPoint(bool detectsRaces,
                                llvm::function_ref<void(ValRange)> body,
                                ValRange outer) {
  size_t loop = outer.size();
  if (loop == extents.size())
    return body(outer);
  auto inner = [&](ValRange index) {
    forEachPoint(detectsRaces, body, chain(outer, index));
  };
  if (detectsRaces &&
      op.getIteratorTypesArray()[loop] == utils::IteratorType::parallel)
    forEachInParallel(b, extents[loop], inner);
  else
    b.forEach(extents[loop], inner);
}

Vals StructuredOp::lowerToLoops() {
  SmallVector<Writable, 2> outputs;
  for (Value init : op.getDpsInits())
    outputs.emplace_back(b, init);
  // Otherwise only arguments that overlap could race, and the order as written
  // is a meaning for those that no pass is blamed for keeping.
  bool detectsRaces = outputsMayCollide() || readsWhatItWrites() ||
                      !llvm::all_of(*op.getBlock(), [](Operation &inner) {
                        return isMemoryEffectFree(&inner);
                      });
  forEachPoint(detectsRaces, [&](ValRange point) {
    SmallVector<Vals, 2> places;
    Vals values;
    for (auto [number, output] : llvm::enumerate(outputs)) {
      places.push_back(locate(numInputs + number, point));
      BlockArgument old = op.getBlock()->getArgument(numInputs + number);
      values.push_back(old.use_empty()
                           ? b.poisonOf(old.getType())[0]
                           : output.readPart(places.back(), old.getType()));
    }
    for (auto [output, place, value] :
         llvm::zip(outputs, places, runBody(point, values)))
      output.writePart(place, value);
  });
  Vals results;
  for (const Writable &output : outputs)
    results.append(output.finish());
  return results;
}

void addLinalgSemantics(Semantics &semantics) {
  semantics.addInterface<linalg::LinalgOp>(
      [](linalg::LinalgOp op, Lowering &b) {
        return StructuredOp(op, b).lower();
      });
  // The op around it has bound its result already.
  semantics.add<linalg::IndexOp>([](linalg::IndexOp op, Lowering &b) {
    return b.get(Value(op.getResult()));
  });
}

} // namespace lockstep
