// Builds the bodies of loops and branches so that all they compute is used.

#include "fuzz/generate/Regions.h"

#include "fuzz/generate/Shapes.h"
#include "fuzz/generate/Values.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace lockstep::inline gen {

bool mayNest(ProgramBuilder &g) {
  return g.place.depth < 4 && g.opsLeft() >= 2 * g.place.depth;
}

bool mayLoop(ProgramBuilder &g) { return mayNest(g) && g.place.runs <= 36; }

/// Makes what `buffer` holds observable, by a copy or by loads.
static void observe(ProgramBuilder &g, const Fact &buffer) {
  auto type = cast<MemRefType>(buffer.type);
  if (g.place.depth == 0 && g.frame.spareArguments && type.hasStaticShape() &&
      g.chance(65)) {
    Type plain = typeOf(Kind::Buffer, buffer.extents, type.getElementType());
    memref::CopyOp::create(g, buffer.value, g.addArgument(plain).value);
    return;
  }
  for (unsigned loads = type.getRank() ? g.between(1, 2) : 1; loads; --loads)
    g.add(someElement(g, buffer.value));
}

/// Reads and frees the buffers of `scope`, and gives those that escape instead.
static Values finishBuffers(Scope &scope, bool buffersEscape) {
  ProgramBuilder &g = scope.g;
  Values escaping;
  for (size_t i = scope.firstFact, end = g.facts.size(); i < end; ++i) {
    if (!g.facts[i].root ||
        (isa<BlockArgument>(g.facts[i].value) && !g.facts[i].isResult))
      continue;
    Fact buffer = g.facts[i];
    bool isOwned =
        buffer.storage == Storage::Heap || buffer.storage == Storage::Stack;
    if (buffersEscape && buffer.storage == Storage::Heap &&
        scope.outlives(buffer) && g.chance(buffer.isUnread ? 70 : 35))
      escaping.push_back(buffer.value);
    else if (kindOf(buffer.type) == Kind::Buffer &&
             (buffer.value.use_empty() || buffer.isUnread ||
              (isOwned && g.chance(35))))
      observe(g, buffer);
  }
  // Last to first, so that a cast is met before the buffer that it aliases.
  Values settled = escaping;
  for (Fact &fact : llvm::reverse(scope.facts())) {
    if (!fact.root || (isa<BlockArgument>(fact.value) && !fact.isResult))
      continue;
    Fact *root = g.find(fact.root);
    bool isOurs = root && root >= scope.facts().begin() &&
                  root < scope.facts().end() && root->storage == Storage::Heap;
    if (g.theme.frees && isOurs && !llvm::is_contained(settled, fact.root) &&
        (&fact == root || fact.value.getDefiningOp<memref::CastOp>())) {
      memref::DeallocOp::create(g, fact.value);
      settled.push_back(fact.root);
    }
    // Nothing may pick a buffer whose life is over.
    fact.type = g.getNoneType();
  }
  return escaping;
}

/// Asks for some of the sizes that the types of `scope` leave open.
static void measureSome(Scope &scope) {
  ProgramBuilder &g = scope.g;
  for (size_t i = scope.firstFact, end = g.facts.size(); i < end; ++i) {
    if (g.facts[i].extents.empty() || !isa<ShapedType>(g.facts[i].type))
      continue;
    Value value = g.facts[i].value;
    unsigned dim = g.below(g.facts[i].extents.size());
    if (!cast<ShapedType>(value.getType()).isDynamicDim(dim) || !g.chance(15))
      continue;
    // A size says too little of a value to count as its use.
    if (value.use_empty())
      g.add(someElement(g, value));
    g.add(sizeOf(g, newExtent(g, {.source = value, .dim = dim})));
  }
}

static bool isMergeable(Value value) {
  return isNumber(getElementTypeOrSelf(value)) &&
         kindOf(value.getType()) != Kind::Buffer;
}

Values finish(Scope &scope, bool buffersEscape) {
  ProgramBuilder &g = scope.g;
  if (g.place.depth == 0)
    measureSome(scope);
  Values unused = finishBuffers(scope, buffersEscape);
  size_t most = g.place.depth == 0 ? 8 : 3;
  for (size_t i = scope.firstFact, end = g.facts.size(); i < end; ++i) {
    const Fact &fact = g.facts[i];
    Value value = fact.value;
    Operation *op = value.getDefiningOp();
    // An op with some unused results is what many patterns look for.
    if (fact.root || isa<NoneType>(fact.type) || !value.use_empty() ||
        fact.isRefinement ||
        (op ? !op->use_empty() && g.chance(40) : !fact.isResult))
      continue;
    if (!scope.outlives(fact))
      value = someElement(g, value);
    auto *twin = llvm::find_if(unused, [&](Value other) {
      return other.getType() == value.getType() && isMergeable(other) &&
             kindOf(other.getType()) != Kind::Tensor;
    });
    if (unused.size() >= most && twin != unused.end())
      *twin = combine(g, *twin, value);
    else
      unused.push_back(value);
  }
  return unused;
}

/// Takes from `values` one that is like `model`, if there is one: most often
/// the first, so that values keep their order.
static Value takeLike(ProgramBuilder &g, Values &values, const Fact &model) {
  size_t first = g.chance(75) ? 0 : g.below(values.size());
  for (size_t tried = 0; tried < values.size(); ++tried) {
    size_t i = (first + tried) % values.size();
    Value value = values[i];
    if (value.getType() == model.type &&
        (model.extents.empty() || g.factOf(value).extents == model.extents)) {
      values.erase(values.begin() + i);
      return value;
    }
  }
  return nullptr;
}

Values finishLike(Scope &scope, ArrayRef<Fact> models) {
  ProgramBuilder &g = scope.g;
  Values unused = finish(scope), results;
  for (const Fact &model : models) {
    Value taken = takeLike(g, unused, model);
    results.push_back(taken ? taken : valueLike(g, model));
  }
  if (results.empty())
    storeAll(g, unused);
  else
    for (Value value : unused)
      if (Value &into = results[g.below(results.size())]; isMergeable(into))
        into = merge(g, into, value);
  return results;
}

Values storeAll(ProgramBuilder &g, const Values &values) {
  Values rest;
  for (Value value : values) {
    Value buffer;
    // One of the same element type is best, but any will do.
    for (bool exact : {true, false})
      if (!buffer && isNumber(value.getType()))
        buffer = g.pick([&](const Fact &fact) {
          return kindOf(fact.type) == Kind::Buffer &&
                 (!exact ||
                  getElementTypeOrSelf(fact.type) == value.getType()) &&
                 mayAccess(g, fact, Access::Write);
        });
    if (buffer)
      merge(g, buffer, value);
    else
      rest.push_back(value);
  }
  return rest;
}

void adopt(Region &region, Block *block) {
  region.getBlocks().clear();
  region.push_back(block);
}

/// What a region's result that is like `value` knows of it.
static Fact modelOf(ProgramBuilder &g, Value value) {
  Fact model = g.factOf(value);
  model.root = nullptr;
  return model;
}

static bool isCarriable(ProgramBuilder &g, const Fact &fact) {
  if (auto buffer = dyn_cast<MemRefType>(fact.type))
    return buffer.getLayout().isIdentity() && !buffer.getMemorySpace() &&
           g.has("memref.life") && mayAccess(g, fact, Access::Write);
  return isNumber(getElementTypeOrSelf(fact.type));
}

Carried::Carried(ProgramBuilder &g, unsigned count, ValueRange given) : g(g) {
  for (unsigned i = 0; i < count; ++i) {
    Value init = i < given.size() ? given[i] : nullptr;
    if (!init && g.has("tensor.slice") && g.chance(i ? 20 : 55))
      init = someShaped(g, Kind::Tensor).value;
    if (!init && g.has("memref.life") && g.chance(25))
      if (Fact buffer = someShaped(g, Kind::Buffer, Access::Write);
          isCarriable(g, buffer))
        init = buffer.value;
    if (!init && i > 0 && g.chance(20))
      init = models.back().value;
    if (!init && g.chance(70))
      init = g.pick([&](const Fact &fact) { return isCarriable(g, fact); });
    if (!init) {
      Type type = i > 0 && isNumber(models.back().type) && g.chance(50)
                      ? models.back().type
                      : someType(g);
      init = g.chance(50) ? constant(g, type, g.below(2)) : someValue(g, type);
    }
    models.push_back(modelOf(g, init));
  }
}

void Carried::enter(Block *body) {
  block = body;
  for (const Fact &model : models) {
    arguments.push_back(block->addArgument(model.type, g.getLoc()));
    g.addLike(arguments.back(), model);
  }
}

/// A value that is not computed from the one it follows: that one itself, a
/// neighbour, the induction variable, a repeat, or something from outside.
Value Carried::oddYield(size_t position, Value inductionVariable,
                        const Values &earlier) {
  const Fact &model = models[position];
  Values options = {arguments[position], model.value};
  if (inductionVariable && inductionVariable.getType() == model.type)
    options.append(2, inductionVariable);
  for (auto [i, other] : llvm::enumerate(models)) {
    if (i == position || other.type != model.type ||
        other.extents != model.extents)
      continue;
    options.append(2, arguments[i]);
    if (i < earlier.size())
      options.push_back(earlier[i]);
  }
  return g.chance(15) ? valueLike(g, model) : g.among(options);
}

/// The buffer for the next iteration: often a new one that is filled from
/// `current`, so that the two must not be one.
static Value successorOf(ProgramBuilder &g, Value current, const Fact &model) {
  Type element = getElementTypeOrSelf(model.type);
  if (g.chance(40) ||
      model.type != typeOf(Kind::Buffer, model.extents, element))
    return valueLike(g, model);
  return merge(g, localBuffer(g, model.extents, element, Storage::Heap),
               current);
}

Values Carried::next(Scope &scope, Value inductionVariable) {
  Values unused = finish(scope), yields;
  if (models.empty() || g.chance(25))
    unused = storeAll(g, unused);
  for (auto [i, model] : llvm::enumerate(models)) {
    Value argument = arguments[i], yield;
    if (g.chance(g.theme.odd / 2 + 5)) {
      yield = oddYield(i, inductionVariable, yields);
    } else if (kindOf(model.type) == Kind::Buffer) {
      yield = successorOf(g, argument, model);
    } else if ((yield = takeLike(g, unused, model))) {
      if (argument.use_empty() && kindOf(model.type) != Kind::Tensor &&
          g.chance(80))
        yield = combine(g, argument, yield);
    } else if (!unused.empty()) {
      yield = merge(g, argument, unused.pop_back_val());
    } else {
      yield = merge(g, argument,
                    inductionVariable && g.chance(50)
                        ? inductionVariable
                        : someValue(g, getElementTypeOrSelf(model.type)));
    }
    yields.push_back(yield);
  }
  for (Value value : unused) {
    models.push_back(modelOf(g, value));
    models.back().value = nullptr;
    Value argument = block->addArgument(value.getType(), g.getLoc());
    bool accumulates = isMergeable(value) &&
                       kindOf(value.getType()) != Kind::Tensor && g.chance(80);
    yields.push_back(accumulates ? combine(g, argument, value) : value);
  }
  return yields;
}

Values Carried::inits() {
  Values values;
  for (const Fact &model : models) {
    if (model.value)
      values.push_back(model.value);
    else if (isNumber(model.type) && g.chance(40))
      values.push_back(constant(g, model.type, g.below(2)));
    else
      values.push_back(valueLike(g, model));
  }
  return values;
}

void Carried::leave(ValueRange results) {
  for (auto [result, model] : llvm::zip(results, models))
    g.addLike(result, model).isResult = true;
}

Branches::Branches(ProgramBuilder &g, unsigned count,
                   function_ref<void()> enter)
    : g(g) {
  while (blocks.size() < count)
    addBranch(blocks.empty() ? enter : nullptr);
  // What a later branch added, an earlier one yields from outside.
  if (g.chance(g.theme.repeats / 2) ||
      (models.empty() && llvm::all_of(blocks, std::mem_fn(&Block::empty)))) {
    Value outer =
        g.pick([&](const Fact &fact) { return isCarriable(g, fact); });
    models.push_back(modelOf(g, outer ? outer : someValue(g, someType(g))));
  }
  for (Values &values : yields)
    while (values.size() < models.size())
      values.push_back(valueLike(g, models[values.size()]));
}

void Branches::addBranch(function_ref<void()> enter) {
  Scope scope(g, blocks.emplace_back(new Block));
  if (enter)
    enter();
  if (enter || g.chance(85))
    g.statements(g.nestedOps() / 2);
  Values unused = finish(scope, g.has("memref.life"));
  if (g.chance(50))
    unused = storeAll(g, unused);
  Values values;
  for (const Fact &model : models) {
    Value taken = takeLike(g, unused, model);
    values.push_back(taken ? taken : valueLike(g, model));
  }
  for (Value value : unused) {
    models.push_back(modelOf(g, value));
    values.push_back(value);
  }
  yields.push_back(values);
}

/// An op that is easily taken for `op`, or nothing.
static StringRef siblingOf(Operation *op) {
  static constexpr StringRef pairs[][2] = {
      {"arith.extsi", "arith.extui"},       {"arith.sitofp", "arith.uitofp"},
      {"arith.addi", "arith.subi"},         {"arith.addf", "arith.subf"},
      {"arith.maxsi", "arith.maxui"},       {"arith.minsi", "arith.minui"},
      {"arith.andi", "arith.muli"},         {"arith.ori", "arith.xori"},
      {"arith.maximumf", "arith.minimumf"}, {"arith.mulf", "arith.divf"}};
  for (auto [one, other] : pairs) {
    if (op->getName().getStringRef() == one)
      return other;
    if (op->getName().getStringRef() == other)
      return one;
  }
  return {};
}

void perturb(ProgramBuilder &g, Region &region) {
  SmallVector<Operation *> ops;
  for (Operation &op : region.getOps()) {
    // Bounds and indices must stay what they are.
    if (op.getNumSuccessors() > 1 ||
        (!isa_and_nonnull<arith::ArithDialect>(op.getDialect()) &&
         !op.hasTrait<OpTrait::IsTerminator>()))
      return;
    if (isa<arith::CmpIOp>(op) || !siblingOf(&op).empty())
      ops.push_back(&op);
  }
  if (ops.empty())
    return;
  Operation *op = g.among(ops);
  if (op->getNumOperands() == 2 && g.chance(45))
    return op->setOperands({op->getOperand(1), op->getOperand(g.chance(20))});
  if (auto compare = dyn_cast<arith::CmpIOp>(op))
    return compare.setPredicate(arith::CmpIPredicate(g.below(10)));
  OperationState state(g.getLoc(), siblingOf(op), op->getOperands(),
                       op->getResultTypes());
  op->replaceAllUsesWith(OpBuilder(op).create(state));
  op->erase();
}

SmallVector<Type> Branches::resultTypes() const {
  return llvm::map_to_vector(models,
                             [](const Fact &fact) { return fact.type; });
}

} // namespace lockstep::inline gen
