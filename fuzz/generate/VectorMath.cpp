// Generates the ops of the `vector` dialect that compute with lanes.

#include "fuzz/generate/Dialects.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::vector;

namespace lockstep::inline gen {

using Vector = TypedValue<VectorType>;

static CombiningKind someKind(ProgramBuilder &g, Type element) {
  using enum CombiningKind;
  if (g.chance(40))
    return ADD;
  if (!isa<FloatType>(element))
    return g.oneOf({MUL, MINSI, MINUI, MAXSI, MAXUI, AND, OR, XOR});
  return g.allows(19) ? g.oneOf({MUL, MINIMUMF, MAXIMUMF, MINNUMF, MAXNUMF})
                      : MUL;
}

/// With some chance, wraps `op`, the last that was built, in a vector.mask.
static bool builtMasked(ProgramBuilder &g, Operation *op,
                        ArrayRef<int64_t> lanes) {
  if (!g.allows(19) || !g.chance(g.theme.odd / 2))
    return built(g, op->getResult(0));
  g.setInsertionPoint(op);
  Value mask = someMask(g, VectorType::get(lanes, g.getI1Type()));
  g.setInsertionPointAfter(op);
  return built(g, maskOperation(g, op, mask)->getResult(0));
}

static bool reduction(ProgramBuilder &g) {
  Vector source = someVector(g);
  VectorType type = source.getType();
  Type element = type.getElementType();
  CombiningKind kind = someKind(g, element);
  if (type.getRank() == 1 && g.chance(60)) {
    Value start = g.chance(50) ? someValue(g, element) : nullptr;
    return builtMasked(g, ReductionOp::create(g, kind, source, start),
                       type.getShape());
  }
  SmallVector<bool> isReduced;
  Shape kept;
  for (int64_t size : type.getShape())
    if (!isReduced.emplace_back(g.chance(60)))
      kept.push_back(size);
  Value start = someValue(g, partType(kept, element));
  return builtMasked(
      g, MultiDimReductionOp::create(g, source, start, isReduced, kind),
      type.getShape());
}

static bool contract(ProgramBuilder &g) {
  Vector lhs = someVector(g);
  Type element = lhs.getType().getElementType();
  if (isa<IndexType>(element) || lhs.getType().getNumElements() > 24)
    return false;
  Shape loops(lhs.getType().getShape());
  size_t rank = loops.size(), sum = g.below(rank);
  if (g.chance(70))
    loops.push_back(g.between(1, 3));
  std::array<SmallVector<AffineExpr>, 3> exprs;
  SmallVector<IteratorType> iterators;
  for (size_t dim = 0; dim < loops.size(); ++dim) {
    AffineExpr expr = g.getAffineDimExpr(dim);
    iterators.push_back(dim == sum ? IteratorType::reduction
                                   : IteratorType::parallel);
    if (dim < rank)
      exprs[0].push_back(expr);
    if (dim == sum || dim >= rank || g.chance(20))
      exprs[1].push_back(expr);
    if (dim != sum)
      exprs[2].push_back(expr);
  }
  auto operand = [&](SmallVector<AffineExpr> &dims) {
    if (g.chance(g.theme.odd))
      g.shuffle(dims);
    return someValue(
        g, partType(llvm::map_to_vector(
                        dims,
                        [&](AffineExpr dim) {
                          return loops[cast<AffineDimExpr>(dim).getPosition()];
                        }),
                    element));
  };
  Value rhs = operand(exprs[1]);
  if (element.isInteger(8) && g.chance(40))
    element = g.getI32Type();
  Value start = operand(exprs[2]);
  auto op = ContractionOp::create(g, lhs, rhs, start,
                                  {exprs[0], exprs[1], exprs[2]}, iterators);
  if (g.chance(20))
    op.setKind(someKind(g, element));
  return builtMasked(g, op, loops);
}

static bool outerProduct(ProgramBuilder &g) {
  Type element = someType(g);
  Shape shape = {someExtent(g, Kind::Vector), g.between(1, 3)};
  auto type = VectorType::get(shape, element);
  Value lhs = someValue(g, VectorType::get(shape[0], element));
  Value rhs = someValue(g, VectorType::get(shape[1], element));
  Value start = g.chance(60) ? someValue(g, type) : nullptr;
  return built(g, OuterProductOp::create(g, type, lhs, rhs, start,
                                         start ? someKind(g, element)
                                               : CombiningKind::ADD));
}

static bool fma(ProgramBuilder &g) {
  Vector lhs = someVector(g);
  if (!isa<FloatType>(lhs.getType().getElementType()))
    return false;
  Value rhs = partner(g, lhs);
  return built(g, FMAOp::create(g, lhs, rhs, partner(g, lhs)));
}

static bool scan(ProgramBuilder &g) {
  Vector source = someVector(g);
  Shape shape(source.getType().getShape());
  size_t dim = g.below(shape.size());
  shape.erase(shape.begin() + dim);
  Value start =
      someValue(g, VectorType::get(shape, source.getType().getElementType()));
  g.addAll(ScanOp::create(g, someKind(g, source.getType().getElementType()),
                          source, start, dim, g.chance(50))
               .getResults());
  return true;
}

static bool pointwise(ProgramBuilder &g) {
  someVector(g, 0);
  return g.compute(Lanes::Vector);
}

void addVectorMathGenerators(Generators &generators) {
  auto add = [&](StringRef name, unsigned weight,
                 bool (*build)(ProgramBuilder &), unsigned since = 16) {
    generators.addOp("vector.math",
                     {("vector." + name).str(), weight, build, since});
  };
  generators.addOp("vector.arith", {"pointwise on vectors", 10, pointwise});
  add("pointwise", 30, pointwise);
  add("reduction", 15, reduction);
  add("contract", 6, contract, 19);
  add("outerproduct", 2, outerProduct);
  add("fma", 2, fma);
  add("scan", 2, scan);
}

} // namespace lockstep::inline gen
