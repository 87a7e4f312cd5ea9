// Generates linalg.generic: elementwise ops, reductions, contractions, windows.

#include "fuzz/generate/Structured.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace lockstep::inline gen {

Kind structuredKind(ProgramBuilder &g) {
  return g.has("tensor") ? Kind::Tensor : Kind::Buffer;
}

Value someOutput(ProgramBuilder &g, Kind kind, ArrayRef<int64_t> extents,
                 Type element, bool isRead, ValueRange inputs) {
  if (kind == Kind::Tensor && !isRead && g.chance(60))
    return emptyTensor(g, extents, element);
  Value output = shapedValue(g, kind, extents, element, Access::Write);
  Value root = g.factOf(output).root;
  if (root && llvm::any_of(inputs, [&](Value input) {
        return g.factOf(input).root == root;
      }))
    return freshShaped(g, kind, extents, element);
  return output;
}

SmallVector<Type> resultsFor(ValueRange outputs) {
  return llvm::filter_to_vector(outputs.getTypes(),
                                llvm::IsaPred<RankedTensorType>);
}

bool builtStructured(ProgramBuilder &g, Operation *op) {
  auto structured = cast<DestinationStyleOpInterface>(op);
  for (Value input : structured.getDpsInputs())
    noteAccess(g, input, Access::Read);
  for (Value output : structured.getDpsInits())
    noteAccess(g, output, Access::Write);
  for (auto [result, init] :
       llvm::zip(op->getResults(), structured.getDpsInits()))
    g.addLike(result, g.factOf(init));
  return true;
}

Type accumulatorFor(ProgramBuilder &g, Type input) {
  if (isa<IndexType>(input) || !g.chance(g.theme.odd + 10))
    return input;
  if (isa<FloatType>(input) || g.chance(20))
    return g.oneOf<Type>({g.getF32Type(), g.getF32Type(), g.getF64Type()});
  return g.getIntegerType(g.oneOf({8, 32, 32, 64}));
}

namespace {

/// A linalg.generic in the making. Its loops start as the dimensions of a value
/// at hand, so that it consumes what came before.
class Generic {
public:
  explicit Generic(ProgramBuilder &g)
      : g(g), kind(structuredKind(g)), first(someShaped(g, kind)),
        loops(first.extents), isReduced(loops.size(), false),
        element(getElementTypeOrSelf(first.type)) {}

  bool elementwise() {
    Exprs own = dims();
    if (loops.size() < 3 && g.chance(g.theme.odd / 2))
      addLoop(someExtent(g, kind), false);
    if (g.chance(88))
      addInput(first.value, own);
    addOtherInputs();
    Type result = g.chance(20) ? someType(g) : element;
    addOutput(result, /*isRead=*/g.chance(20));
    if (g.chance(10))
      addOutput(someType(g), /*isRead=*/g.chance(20));
    return build();
  }

  bool reduction() {
    if (loops.empty())
      return false;
    isReduced[g.chance(60) ? loops.size() - 1 : g.below(loops.size())] = true;
    if (g.chance(25))
      isReduced[g.below(loops.size())] = true;
    addInput(first.value, dims());
    if (g.chance(30))
      addOtherInputs();
    addOutput(accumulatorFor(g, element), /*isRead=*/true);
    return build();
  }

  /// Each loop is of a batch, a row, a column or a sum.
  bool contraction() {
    if (loops.empty() || loops.size() > 3)
      return false;
    Exprs lhs = dims(), rhs;
    size_t sum =
        g.chance(g.theme.odd) ? g.below(loops.size()) : loops.size() - 1;
    if (loops.size() == 3 || g.chance(10))
      if (sum != 0)
        rhs.push_back(lhs[0]);
    // As in a matmul, the summed loop comes last.
    int64_t summed = loops[sum];
    bool hasColumns = g.chance(85);
    AffineExpr column = lhs[sum];
    if (hasColumns) {
      loops[sum] = someExtent(g, kind);
      lhs[sum] = addLoop(summed, true);
    } else {
      isReduced[sum] = true;
    }
    rhs.push_back(lhs[sum]);
    if (hasColumns)
      rhs.push_back(column);
    addInput(first.value, lhs);
    addInput(maybeShuffled(rhs), element);
    addOutput(accumulatorFor(g, element), /*isRead=*/true);
    multiplies = g.chance(90);
    return build();
  }

  /// A convolution or a pooling, with a stride and a dilation.
  bool window() {
    if (!isStatic(loops) || loops.empty())
      return false;
    Exprs image = dims(), filter;
    for (size_t dim = 0, rank = image.size(); dim < rank; ++dim) {
      if (filter.size() == 2 || (dim + 1 < rank && g.chance(40)))
        continue;
      int64_t stride = g.chance(g.theme.odd) ? 2 : 1;
      int64_t dilation = g.chance(g.theme.odd) ? 2 : 1;
      int64_t taps = std::min(g.between(1, 3), (loops[dim] - 1) / dilation + 1);
      loops[dim] = (loops[dim] - 1 - (taps - 1) * dilation) / stride + 1;
      filter.push_back(addLoop(taps, true));
      image[dim] = image[dim] * stride + filter.back() * dilation;
    }
    addInput(first.value, image);
    addInput(filter, element);
    addOutput(accumulatorFor(g, element), /*isRead=*/true);
    multiplies = g.chance(65);
    return build();
  }

private:
  using Exprs = SmallVector<AffineExpr, 4>;

  Exprs dims() {
    Exprs all;
    for (size_t dim = 0; dim < loops.size(); ++dim)
      all.push_back(g.getAffineDimExpr(dim));
    return all;
  }

  AffineExpr addLoop(int64_t extent, bool reduced) {
    loops.push_back(extent);
    isReduced.push_back(reduced);
    return g.getAffineDimExpr(loops.size() - 1);
  }

  Exprs maybeShuffled(Exprs exprs) {
    if (g.chance(g.theme.odd))
      g.shuffle(exprs);
    return exprs;
  }

  Shape extentsOf(const Exprs &exprs) {
    return llvm::map_to_vector<4>(exprs, [&](AffineExpr expr) {
      return loops[cast<AffineDimExpr>(expr).getPosition()];
    });
  }

  void addInput(Value value, const Exprs &exprs) {
    inputs.push_back(value);
    subscripts.push_back(exprs);
  }

  void addInput(const Exprs &exprs, Type type) {
    addInput(shapedValue(g, kind, extentsOf(exprs), type), exprs);
  }

  /// Inputs that are broadcast, transposed, reversed, on a diagonal or scalar.
  void addOtherInputs() {
    for (unsigned count = g.oneOf({0, 0, 1, 1, 1, 2}); count; --count) {
      Type type = g.chance(85) ? element : someType(g);
      if (g.chance(inputs.empty() ? 50 : 8)) {
        addInput(someValue(g, type), {});
        continue;
      }
      Exprs exprs = maybeShuffled(dims());
      llvm::erase_if(exprs,
                     [&](AffineExpr) { return g.chance(g.theme.odd / 2); });
      if (!exprs.empty() && exprs.size() < 3 && g.chance(g.theme.odd / 5))
        exprs.push_back(g.among(exprs));
      Shape extents = extentsOf(exprs);
      for (auto [expr, extent] : llvm::zip(exprs, extents)) {
        if (extent < 0 || !g.chance(g.theme.odd / 4))
          continue;
        if (g.chance(50)) {
          expr = g.getAffineConstantExpr(0);
          extent = 1;
        } else {
          expr = g.chance(50) ? extent - 1 - expr : expr + 1;
          ++extent;
        }
      }
      addInput(shapedValue(g, kind, extents, type), exprs);
    }
  }

  void addOutput(Type type, bool isRead) {
    Exprs exprs;
    for (auto [dim, reduced] : llvm::zip(dims(), isReduced))
      if (!reduced)
        exprs.push_back(dim);
    exprs = maybeShuffled(exprs);
    // An output that is written only in part keeps the rest of what it had.
    bool isPartial =
        !exprs.empty() && exprs.size() < 3 && g.chance(g.theme.odd / 5);
    if (isPartial)
      exprs.push_back(g.among(exprs));
    Shape extents = extentsOf(exprs);
    if (isPartial && g.chance(35)) {
      exprs.back() = g.getAffineConstantExpr(g.below(2));
      extents.back() = 2;
    }
    Values others = inputs;
    others.append(outputs);
    outputs.push_back(
        someOutput(g, kind, extents, type, isRead || isPartial, others));
    subscripts.push_back(exprs);
    reads.push_back(isRead);
  }

  /// What one iteration contributes to each output.
  Values compute(Scope &scope, Block *body) {
    SmallVector<Fact> models(outputs.size());
    for (auto [model, output] : llvm::zip(models, outputs))
      model.type = getElementTypeOrSelf(output);
    if (multiplies) {
      Value lhs = convert(g, body->getArgument(0), models[0].type);
      Value rhs = convert(g, body->getArgument(1), models[0].type);
      if (g.chance(15))
        return {combine(g, lhs, rhs)};
      return {isa<FloatType>(models[0].type)
                  ? Value(arith::MulFOp::create(g, lhs, rhs))
                  : arith::MulIOp::create(g, lhs, rhs)};
    }
    bool isReduction = llvm::is_contained(isReduced, true);
    for (auto [argument, isRead] :
         llvm::zip(body->getArguments().drop_front(inputs.size()), reads))
      if (isRead && !isReduction)
        g.add(argument);
    for (Value argument :
         llvm::reverse(body->getArguments().take_front(inputs.size())))
      g.add(argument).isResult = g.chance(90);
    if (!loops.empty() && g.chance(inputs.empty() ? 70 : 12)) {
      size_t dim = g.below(loops.size());
      Fact &index = g.add(linalg::IndexOp::create(g, dim));
      if (loops[dim] >= 0)
        index.range = {0, loops[dim] - 1};
    }
    if (kind == Kind::Tensor || outputs.size() == 1)
      readOuterElement(g, 15);
    for (unsigned count = g.oneOf({0, 1, 1, 1, 2, 3}) / (1 + isReduction);
         count; --count)
      g.compute();
    return finishLike(scope, models);
  }

  bool build() {
    int64_t points = 1;
    for (int64_t extent : loops)
      points *= extent < 0 ? 4 : extent;
    if (points * g.place.runs > 600)
      return false;
    Values operands = inputs;
    operands.append(outputs);
    auto *body = new Block;
    for (Value operand : operands)
      body->addArgument(getElementTypeOrSelf(operand), g.getLoc());
    {
      Scope scope(g, body);
      g.place.isUnordered = true;
      g.place.firstWritable = scope.firstFact;
      g.place.contended = g.factOf(outputs[0]).root;
      Values yields = compute(scope, body);
      if (llvm::is_contained(isReduced, true)) {
        Value sum = body->getArguments().back();
        yields[0] = g.chance(75) ? combine(g, sum, yields[0])
                                 : combine(g, yields[0], sum);
      }
      linalg::YieldOp::create(g, yields);
    }
    auto maps = llvm::map_to_vector(subscripts, [&](const Exprs &exprs) {
      return AffineMap::get(loops.size(), 0, exprs, g.getContext());
    });
    auto iterators = llvm::map_to_vector(isReduced, [](bool reduced) {
      return reduced ? utils::IteratorType::reduction
                     : utils::IteratorType::parallel;
    });
    auto op = linalg::GenericOp::create(g, resultsFor(outputs), inputs, outputs,
                                        maps, iterators);
    adopt(op.getRegion(), body);
    overwriteInputsOf(g, op);
    return builtStructured(g, op);
  }

  ProgramBuilder &g;
  Kind kind;
  Fact first;
  Shape loops;
  SmallVector<bool, 4> isReduced;
  Type element;
  Values inputs, outputs;
  /// Of the inputs, and then of the outputs.
  SmallVector<Exprs, 4> subscripts;
  SmallVector<bool, 2> reads;
  bool multiplies = false;
};

} // namespace

void addLinalgGenerators(Generators &generators) {
  generators.addDialects<linalg::LinalgDialect>();
  auto add = [&](StringRef name, unsigned weight, bool (Generic::*build)()) {
    generators.addOp(
        "linalg", {("linalg.generic " + name).str(), weight,
                   [=](ProgramBuilder &g) { return (Generic(g).*build)(); }});
  };
  add("elementwise", 40, &Generic::elementwise);
  add("reduction", 12, &Generic::reduction);
  add("contraction", 10, &Generic::contraction);
  add("window", 4, &Generic::window);
}

} // namespace lockstep::inline gen
