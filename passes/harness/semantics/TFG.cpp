// The meaning of tfg: dataflow order, in which a race is undefined.
//
// Each graph runs in one order that respects its dependencies. That stands for
// every order, because a run in which two unordered ops conflict is undefined.

#include "passes/harness/TensorFlow.h"
#include "passes/harness/semantics/Accesses.h"
#include "passes/harness/semantics/Kernels.h"
#include "passes/harness/semantics/Tensors.h"
#include "passes/tensorflow/ir/Tokens.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace lockstep;
using namespace lockstep::tf;
using namespace lockstep::tfg;

/// The pairs of stateful ops in a graph that are worth encoding one by one.
constexpr size_t maxUnorderedPairs = 4096;
/// Finding those pairs takes quadratic time and space.
constexpr size_t maxStatefulOps = 8192;

namespace {

/// Lowers a tfg function or region op, with all the graphs nested in it.
class GraphRunner {
public:
  GraphRunner(Lowering &b, Operation *root, ValueRange functionArguments)
      : b(b), graphs(findDependencies(root)), accesses(functionArguments) {
    for (const BlockGraph &graph : graphs)
      graphOf[graph.block] = &graph;
  }

  /// Runs a region whose arguments are bound, and returns its terminator.
  Operation *run(Region &region);
  Vals runRegionOp(Operation *op);

private:
  /// Pairs of ops, by their places, of which neither waits for the other.
  using Unordered = SmallVector<std::pair<unsigned, unsigned>>;

  SmallVector<unsigned> schedule(const BlockGraph &graph);
  Unordered findRaces(const BlockGraph &graph, ArrayRef<unsigned> order);
  void allowEitherOrder(Operation *earlier, Operation *later);
  void runOp(Operation *op);
  Vals runWatched(Operation *op);
  Val getMask(Value handle);

  Vals runTo(Region &region, ValRange arguments, TypeRange types);
  Vals runFor(ForRegionOp op);
  Vals runWhile(LoopOpInterface op);
  Vals runBranches(Operation *op);

  /// Control flow carries `touched` behind the program's own values.
  Vals pack(Vals values) const {
    values.append(touched);
    return values;
  }
  Vals unpack(ValRange values) {
    touched.assign(values.end() - touched.size(), values.end());
    return Vals(values.drop_back(touched.size()));
  }

  Lowering &b;
  std::deque<BlockGraph> graphs;
  DenseMap<Block *, const BlockGraph *> graphOf;
  Accesses accesses;
  /// Inside an op that might race: masks of the variables that it has read, and
  /// written, so far. Elsewhere empty, so an ordered program pays nothing.
  Vals touched;
};

} // namespace

/// The ops that the terminator depends on, producers first.
SmallVector<unsigned> GraphRunner::schedule(const BlockGraph &graph) {
  SmallVector<unsigned> order = graph.sort();
  llvm::BitVector live(graph.ops.size());
  live.set(graph.ops.size() - 1);
  for (unsigned op : llvm::reverse(order))
    if (llvm::any_of(graph.users[op],
                     [&](unsigned user) { return live[user]; }))
      live.set(op);

  // The order of events must not follow from the text, which means nothing.
  auto isOpaque = [&](unsigned op) {
    return live[op] && accesses.get(graph.ops[op]).isOpaque;
  };
  if (llvm::any_of(order, isOpaque)) {
    auto getKey = [&](unsigned op) {
      auto name = graph.ops[op]->getAttrOfType<StringAttr>("_mlir_name");
      return isOpaque(op) ? std::tuple(graph.ops[op]->getName().getStringRef(),
                                       name ? name.strref() : "", op)
                          : std::tuple(StringRef(), StringRef(), op);
    };
    order = graph.sort(
        [&](unsigned lhs, unsigned rhs) { return getKey(lhs) < getKey(rhs); });
  }
  live.reset(graph.ops.size() - 1);
  llvm::erase_if(order, [&](unsigned op) { return !live[op]; });
  return order;
}

/// Nothing says which variables an op without semantics uses, so running only
/// one order proves nothing. That the other order is possible shows as an event
/// that may happen, which a program that orders the two can never match.
void GraphRunner::allowEitherOrder(Operation *earlier, Operation *later) {
  b.getProgram().narrowed = "unordered ops without semantics ran in one order";
  Val swapped =
      b.emit(core::Op::Choose, core::Type::boolean(), {b.boolean(true)});
  b.ifThen(swapped, [&] {
    b.print((later->getName().getStringRef() + " does not wait for " +
             earlier->getName().getStringRef() + "\n")
                .str());
  });
}

GraphRunner::Unordered GraphRunner::findRaces(const BlockGraph &graph,
                                              ArrayRef<unsigned> order) {
  Operation *owner = graph.block->getParentOp();
  SmallVector<unsigned> stateful =
      llvm::filter_to_vector(order, [&](unsigned op) {
        return accesses.get(graph.ops[op]).isStateful();
      });
  if (stateful.size() > maxStatefulOps ||
      accesses.getMaskWidth() > core::maxIntegerWidth) {
    b.unsupported(owner, "too many variables or stateful ops in one graph");
    return {};
  }
  Unordered races, events;
  forEachUnordered(graph, order, stateful,
                   [&](unsigned first, unsigned second) {
                     if (races.size() + events.size() > maxUnorderedPairs)
                       return true;
                     Access earlier = accesses.get(graph.ops[first]);
                     const Access &later = accesses.get(graph.ops[second]);
                     if (earlier.mayRaceWith(later))
                       races.emplace_back(first, second);
                     if (earlier.isOpaque || later.isOpaque)
                       events.emplace_back(first, second);
                     return false;
                   });
  if (races.size() + events.size() > maxUnorderedPairs) {
    b.unsupported(owner, "too many unordered stateful ops in one graph");
    return {};
  }
  // A program that races still has outcomes, which a pass must keep to.
  if (!races.empty())
    b.getProgram().narrowed = "accesses to a variable may race";
  for (auto [earlier, later] : events)
    allowEitherOrder(graph.ops[earlier], graph.ops[later]);
  return races;
}

Val GraphRunner::getMask(Value handle) {
  auto type = core::Type::integer(accesses.getMaskWidth());
  ArrayRef<Value> variables = accesses.getVariables();
  // A handle that is no argument might be any variable.
  Val mask = b.constant(type, accesses.getMask(handle));
  if (llvm::is_contained(variables, handle))
    return mask;
  Val buffer = getTensor(b, handle).values.front();
  for (Value variable : variables)
    mask = b.select(buffer == getTensor(b, variable).values.front(),
                    b.constant(type, accesses.getMask(variable)), mask);
  return mask;
}

void GraphRunner::runOp(Operation *op) {
  if (isRegionOp(op))
    return b.lower(op, [&] { return runRegionOp(op); });
  b.lower(op);
  if (!touched.empty())
    Accesses::forEachHandle(op, [&](Value handle, bool writes) {
      touched[writes] = touched[writes] | getMask(handle);
    });
}

/// Returns the masks of what the op read and wrote.
Vals GraphRunner::runWatched(Operation *op) {
  Val none = b.constant(core::Type::integer(accesses.getMaskWidth()), 0);
  Vals outer = std::exchange(touched, {none, none});
  runOp(op);
  for (auto [all, own] : llvm::zip(outer, touched))
    all = all | own;
  return std::exchange(touched, outer);
}

Operation *GraphRunner::run(Region &region) {
  const BlockGraph &graph = *graphOf.lookup(&region.front());
  SmallVector<unsigned> order = schedule(graph);
  Unordered races = findRaces(graph, order);
  DenseMap<unsigned, Vals> watched;
  for (auto [earlier, later] : races) {
    watched.try_emplace(earlier);
    watched.try_emplace(later);
  }

  ArrayRef<std::pair<unsigned, unsigned>> pending = races;
  for (unsigned op : order) {
    auto found = watched.find(op);
    if (found == watched.end()) {
      runOp(graph.ops[op]);
      continue;
    }
    Vals &own = found->second = runWatched(graph.ops[op]);
    for (; !pending.empty() && pending.front().second == op;
         pending = pending.drop_front()) {
      const Vals &other = watched.at(pending.front().first);
      Val conflicts = (own[1] & (other[0] | other[1])) | (own[0] & other[1]);
      b.require(conflicts == 0,
                "race: no dependency orders two accesses to a variable");
    }
  }
  return graph.ops.back();
}

/// Runs a region that yields, and gives what it yields as values of `types`.
Vals GraphRunner::runTo(Region &region, ValRange arguments, TypeRange types) {
  b.bind(region.getArguments(), arguments);
  OperandRange yielded = getDataOperands(run(region));
  return fit(b, b.getAll(yielded), yielded.getTypes(), types);
}

/// A type that holds the values of both, and checks nothing that both do not.
static Type join(Type first, Type second) {
  if (first == second || isVariable(first))
    return first;
  auto one = dyn_cast<RankedTensorType>(first);
  auto other = dyn_cast<RankedTensorType>(second);
  if (!one || !other || one.getRank() != other.getRank())
    return UnrankedTensorType::get(getElementTypeOrSelf(first));
  SmallVector<int64_t> shape(one.getShape());
  for (auto [size, otherSize] : llvm::zip(shape, other.getShape()))
    if (size != otherSize)
      size = ShapedType::kDynamic;
  return one.clone(shape);
}

Vals GraphRunner::runFor(ForRegionOp op) {
  Val start = getScalar(b, getTensor(b, op.getStart()));
  Val limit = getScalar(b, getTensor(b, op.getLimit()));
  Val delta = getScalar(b, getTensor(b, op.getDelta()));
  b.require((start == limit) | b.select(start < limit, delta > 0, delta < 0),
            "the step is zero or points away from the limit");

  // Without an iteration, no value reaches the types of the body's arguments.
  Region &body = op.getBodyRegion();
  SmallVector<Type> carried;
  for (auto [init, next] :
       llvm::zip(op.getInit(), body.front().back().getOperands()))
    carried.push_back(join(init.getType(), next.getType()));
  Vals initial = {start};
  initial.append(
      fit(b, b.getAll(op.getInit()), op.getInit().getTypes(), carried));

  auto test = [&](ValRange values) -> Test {
    Val index = values.front();
    return {b.select(delta > 0, index<limit, index> limit), Vals(values)};
  };
  auto iterate = [&](ValRange packed) {
    Vals values = unpack(packed);
    TypeRange declared = body.getArgumentTypes();
    Tensor index = wrapScalar(b, values[0], getElementTypeOrSelf(declared[0]));
    Vals arguments = fit(b, index, declared[0]);
    arguments.append(
        fit(b, ValRange(values).drop_front(), carried, declared.drop_front()));
    Vals next = runTo(body, arguments, carried);
    Val stepped = b.binary(core::Op::Add, values[0], delta, core::NoSignedWrap);
    b.demand(stepped, "the loop's index overflows");
    next.insert(next.begin(), stepped);
    return pack(next);
  };
  Vals last = unpack(repeat(b, pack(initial), test, iterate));
  return fit(b, ValRange(last).drop_front(), carried, op.getResultTypes());
}

Vals GraphRunner::runWhile(LoopOpInterface op) {
  Region &before = op->getRegion(0), &body = op->getRegion(1);
  auto condition = cast<ConditionOp>(before.front().back());
  TypeRange tested = before.getArgumentTypes();
  TypeRange forwarded = condition.getArgs().getTypes();
  auto test = [&](ValRange packed) -> Test {
    b.bind(before.getArguments(), unpack(packed));
    run(before);
    return {getScalar(b, getTensor(b, condition.getCond())),
            pack(b.getAll(condition.getArgs()))};
  };
  auto iterate = [&](ValRange packed) {
    Vals arguments = fit(b, unpack(packed), forwarded, body.getArgumentTypes());
    return pack(runTo(body, arguments, tested));
  };
  Vals initial =
      fit(b, b.getAll(op.getInit()), op.getInit().getTypes(), tested);
  Vals last = unpack(repeat(b, pack(initial), test, iterate));
  return fit(b, last, forwarded, op->getResultTypes());
}

/// If, whose selector is an i1, and Case.
Vals GraphRunner::runBranches(Operation *op) {
  Val selector = getScalar(b, getTensor(b, op->getOperand(0)));
  bool isIf = selector.type() == core::Type::boolean();
  Vals before = touched;
  SmallVector<core::Type, 8> types = b.getTypes(op->getResultTypes());
  types.append(core::getTypes(touched));
  core::BlockId done = b.makeBlock(types);
  auto take = [&](Region &branch) {
    touched = before;
    b.jump(done, pack(runTo(branch, {}, op->getResultTypes())));
  };
  for (Region &branch : op->getRegions().drop_back()) {
    core::BlockId taken = b.makeBlock(), passed = b.makeBlock();
    b.branch(isIf ? selector : selector == branch.getRegionNumber(), taken, {},
             passed, {});
    b.enter(taken);
    take(branch);
    b.enter(passed);
  }
  take(op->getRegions().back());
  return unpack(b.enter(done));
}

Vals GraphRunner::runRegionOp(Operation *op) {
  if (auto loop = dyn_cast<ForRegionOp>(op))
    return runFor(loop);
  if (auto loop = dyn_cast<LoopOpInterface>(op))
    return runWhile(loop);
  return runBranches(op);
}

static Vals lowerFunction(FuncOp op, Lowering &b) {
  Operation *ret = GraphRunner(b, op, op.getArguments()).run(op.getBody());
  OperandRange data = getDataOperands(ret);
  return fit(b, b.getAll(data), data.getTypes(), op.getResultTypes());
}

/// For a region op in a block that is not a tfg graph.
static Vals lowerRegionOp(Operation *op, Lowering &b) {
  auto function = op->getParentOfType<FunctionOpInterface>();
  return GraphRunner(b, op, function.getArguments()).runRegionOp(op);
}

void lockstep::addTFGSemantics(Semantics &semantics) {
  addKernels(semantics, TFGDialect::getDialectNamespace());
  semantics.add<FuncOp>(lowerFunction, Semantics::Style::FunctionBody);
  semantics.add(ForRegionOp::getOperationName(), Semantics::Style::Structural,
                lowerRegionOp);
  for (StringRef form : {"tfg.", "tfg.Stateless", "tfg.Stateful"})
    for (StringRef kind : {"WhileRegion", "IfRegion", "CaseRegion"})
      semantics.add((form + kind).str(), Semantics::Style::Structural,
                    lowerRegionOp);
}
