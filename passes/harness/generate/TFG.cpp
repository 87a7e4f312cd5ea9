// The profile `tfg`: graphs without races, with loops of many wirings.

#include "fuzz/generate/Regions.h"
#include "passes/harness/TensorFlow.h"
#include "passes/harness/generate/TensorProgram.h"
#include "passes/harness/semantics/Accesses.h"
#include "passes/tensorflow/ir/Tokens.h"

using namespace mlir;
using namespace lockstep;
using namespace lockstep::tfg;
using lockstep::tf::Form;

namespace {

/// A value that a loop carries.
struct Slot {
  Value init;
  Form form;
  /// Whether all its values are declared with the type of `init`.
  bool isUniform;
  /// The percentage of regions that pass its argument on unchanged.
  unsigned passesThrough;
  /// Whether the loop only carries it, so that nothing else in the loop waits
  /// for its producer.
  bool isIdle = false;
};

class GraphProgram : public tf::TensorProgram {
public:
  explicit GraphProgram(ProgramBuilder &g)
      : TensorProgram(g), control(g.getType<tf_type::ControlType>()),
        isInGraph(g.chance(85)), waiting(g.oneOf({0, 10, 30, 30})) {}

private:
  Operation *createNode(StringRef name, ValueRange operands, TypeRange results,
                        ArrayRef<NamedAttribute> attrs) override;
  void buildLoop() override { g.chance(50) ? buildFor() : buildWhile(); }
  void buildBranch() override;
  void addArgument(Block &entry, Type type) override;
  void buildFunction(Region &body, ValueRange results) override;

  SmallVector<Value, 2> someTokens();
  Operation *createRegionOp(StringRef kind, ValueRange singles,
                            ArrayRef<Slot> slots, unsigned regions);
  void finishRegionOp(Operation *op, ArrayRef<Slot> slots);
  RegionAttr describeRegion(size_t arguments, size_t results);

  Slot someSlot();
  SmallVector<Slot> someSlots();
  Type typeFor(const Slot &slot);
  Value valueFor(const Slot &slot);
  /// Calls `end` with what each slot is to be given, to make the terminator.
  void buildLoopBlock(Region &region, ArrayRef<Slot> slots, unsigned ops,
                      function_ref<void(MutableArrayRef<Value>)> end);
  void buildFor();
  void buildWhile();

  Type control;
  /// Whether the entry is a tfg.func, and not a func.func.
  bool isInGraph;
  /// The percentage of ops that wait for a token for no reason.
  unsigned waiting;
  SmallVector<Value> tokens;
};

} // namespace

static void addToken(Operation *op, Value token) {
  SmallVector<Value> waits(getTokenOperands(op));
  waits.push_back(token);
  setTokenOperands(op, waits);
}

SmallVector<Value, 2> GraphProgram::someTokens() {
  SmallVector<Value, 2> chosen;
  while (!tokens.empty() && g.chance(waiting))
    chosen.push_back(g.among(ArrayRef(tokens).take_back(8)));
  return chosen;
}

Operation *GraphProgram::createNode(StringRef name, ValueRange operands,
                                    TypeRange results,
                                    ArrayRef<NamedAttribute> attrs) {
  OperationState state(g.getLoc(), ("tfg." + name).str(), operands, results,
                       attrs);
  state.addOperands(someTokens());
  state.addTypes(control);
  Operation *node = g.OpBuilder::create(state);
  tokens.push_back(node->getResults().back());
  return node;
}

void GraphProgram::addArgument(Block &entry, Type type) {
  TensorProgram::addArgument(entry, type);
  if (isInGraph)
    tokens.push_back(entry.addArgument(control, g.getLoc()));
}

Slot GraphProgram::someSlot() {
  if (Value variable = g.chance(15) ? someVariable() : nullptr) {
    Value contents = read(variable);
    return {contents, formOf(contents), true, 100, /*isIdle=*/g.chance(70)};
  }
  Value init = g.chance(12) ? someVariable() : nullptr;
  bool isHandle = init != nullptr;
  if (!isHandle)
    init = g.chance(12) ? constantOf(someForm()) : someTensor();
  return {init, formOf(init), isHandle || g.chance(80),
          g.oneOf({0U, 0U, 60U, 100U, 100U, 100U})};
}

SmallVector<Slot> GraphProgram::someSlots() {
  SmallVector<Slot> slots;
  for (unsigned count = g.oneOf({1, 2, 2, 3, 3, 4}); count; --count)
    slots.push_back(someSlot());
  return slots;
}

Type GraphProgram::typeFor(const Slot &slot) {
  return slot.isUniform ? slot.init.getType()
                        : someTypeOf(slot.form, /*dynamic=*/50);
}

Value GraphProgram::valueFor(const Slot &slot) {
  return slot.form.element.isInteger() ? someTensor(slot.form) : someVariable();
}

Operation *GraphProgram::createRegionOp(StringRef kind, ValueRange singles,
                                        ArrayRef<Slot> slots,
                                        unsigned regions) {
  bool isFor = kind == "For", isLoop = isFor || kind == "While";
  StringRef form = isFor ? "" : g.oneOf({"", "Stateless", "Stateful"});
  OperationState state(g.getLoc(), ("tfg." + form + kind + "Region").str());
  state.addOperands(singles);
  for (const Slot &slot : slots) {
    state.addTypes(typeFor(slot));
    if (isLoop)
      state.addOperands(slot.init);
  }
  SmallVector<Value, 2> waits = someTokens();
  state.addOperands(waits);
  state.addTypes(control);
  if (isLoop) {
    SmallVector<int32_t> sizes(singles.size(), 1);
    sizes.append({int32_t(slots.size()), int32_t(waits.size())});
    state.addAttribute(ForRegionOp::getOperandSegmentSizeAttr(),
                       g.getDenseI32ArrayAttr(sizes));
  }
  for (; regions; --regions)
    state.addRegion()->emplaceBlock();
  return g.OpBuilder::create(state);
}

RegionAttr GraphProgram::describeRegion(size_t arguments, size_t results) {
  auto number = [&](size_t count) {
    SmallVector<Attribute> list;
    while (list.size() < count)
      list.push_back(g.getDictionaryAttr(
          g.getNamedAttr("tf._place", g.getI32IntegerAttr(list.size()))));
    return g.getArrayAttr(list);
  };
  return RegionAttr::get(g.getContext(), g.getDictionaryAttr({}),
                         number(arguments), number(results));
}

void GraphProgram::finishRegionOp(Operation *op, ArrayRef<Slot> slots) {
  annotate(op);
  if (g.chance(20)) {
    SmallVector<Attribute> shapes;
    for (const Slot &slot : slots)
      shapes.push_back(g.getAttr<tf_type::ShapeAttr>(
          ArrayRef(slot.form.extents), /*ranked=*/true));
    op->setAttr(outputShapesName, g.getArrayAttr(shapes));
  }
  if (auto loop = dyn_cast<LoopOpInterface>(op); loop && g.chance(25))
    for (Region &region : op->getRegions())
      op->setAttr(loop.getPreservedAttrsName(region.getRegionNumber()),
                  describeRegion(
                      region.getNumArguments() / 2,
                      isa<YieldOp>(region.front().back()) ? slots.size() : 1));
  for (auto [result, slot] : llvm::zip(op->getResults(), slots))
    define(result, slot.form);
  tokens.push_back(op->getResults().back());
}

void GraphProgram::buildLoopBlock(
    Region &region, ArrayRef<Slot> slots, unsigned ops,
    function_ref<void(MutableArrayRef<Value>)> end) {
  Block &block = region.front();
  Scope scope(g, &block);
  g.place.runs *= g.theme.trips;
  size_t outerTokens = tokens.size();
  for (const Slot &slot : slots) {
    Value argument = block.addArgument(typeFor(slot), g.getLoc());
    if (!slot.isIdle)
      define(argument, slot.form);
  }
  for (size_t count = slots.size(); count; --count)
    tokens.push_back(block.addArgument(control, g.getLoc()));
  for (auto [argument, slot] : llvm::zip(block.getArguments(), slots))
    if (argument.getType() != slot.init.getType() && g.chance(50))
      insistOnType(argument, slot.form);
  if (ops)
    buildStatements(ops);
  SmallVector<Value> passed;
  for (auto [argument, slot] : llvm::zip(block.getArguments(), slots))
    passed.push_back(g.chance(slot.passesThrough) ? argument : valueFor(slot));
  end(passed);
  if (g.chance(25))
    addToken(&block.back(),
             g.among(block.getArguments().take_back(slots.size())));
  tokens.truncate(outerTokens);
}

void GraphProgram::buildFor() {
  Form index = scalarForm(32);
  Value zero = constantOf(index, 0);
  Value limit = compute("Maximum", {someLimit(), zero}, index);
  int64_t delta = g.oneOf({1, 1, 1, 2, -1, -3});
  SmallVector<Value> bounds = {zero, limit, constantOf(index, delta)};
  if (delta < 0)
    std::swap(bounds[0], bounds[1]);
  SmallVector<Slot> slots = someSlots();
  Operation *loop = createRegionOp("For", bounds, slots, 1);

  // The index enters the body as a slot does, but is not yielded.
  SmallVector<Slot> arguments = {{zero, index, g.chance(80), 100}};
  arguments.append(slots);
  buildLoopBlock(loop->getRegion(0), arguments, g.nestedOps() + 1,
                 [&](MutableArrayRef<Value> passed) {
                   YieldOp::create(g, passed.drop_front(), someTokens());
                 });
  finishRegionOp(loop, slots);
}

/// One slot counts, in either region, so the loop ends.
void GraphProgram::buildWhile() {
  Form number = scalarForm(32), boolean = scalarForm(1);
  Value limit = someLimit();
  SmallVector<Slot> slots = someSlots();
  unsigned counter = g.below(slots.size() + 1);
  slots.insert(slots.begin() + counter,
               {constantOf(number, 0), number, g.chance(80), 100});
  auto advance = [&](Value &value) {
    value = compute("AddV2", {value, constantOf(number, 1)}, number);
  };
  bool countsInBody = g.chance(85);

  Operation *loop = createRegionOp("While", {}, slots, 2);
  loop->setAttr("parallel_iterations", g.getI64IntegerAttr(10));
  buildLoopBlock(
      loop->getRegion(0), slots, g.chance(35) ? g.nestedOps() / 2 : 0,
      [&](MutableArrayRef<Value> passed) {
        Value goesOn = compute("Less", {passed[counter], limit}, boolean);
        if (!countsInBody)
          advance(passed[counter]);
        ConditionOp::create(g, goesOn, passed, someTokens());
      });
  buildLoopBlock(loop->getRegion(1), slots, g.nestedOps() + 1,
                 [&](MutableArrayRef<Value> passed) {
                   if (countsInBody)
                     advance(passed[counter]);
                   YieldOp::create(g, passed, someTokens());
                 });
  finishRegionOp(loop, slots);
}

void GraphProgram::buildBranch() {
  bool isIf = g.chance(65);
  Value selector = isIf ? someCondition() : someTensor(scalarForm(32));
  SmallVector<Slot> results;
  for (unsigned count = g.oneOf({0, 1, 1, 2}); count; --count)
    results.push_back(someSlot());
  Operation *op = createRegionOp(isIf ? "If" : "Case", selector, results,
                                 isIf ? 2 : g.between(1, 3));
  for (Region &region : op->getRegions()) {
    Scope scope(g, &region.front());
    size_t outerTokens = tokens.size();
    buildStatements(g.nestedOps() / 2);
    SmallVector<Value> yielded;
    for (const Slot &result : results)
      yielded.push_back(valueFor(result));
    YieldOp::create(g, yielded, someTokens());
    tokens.truncate(outerTokens);
  }
  finishRegionOp(op, results);
}

/// Adds only the tokens that are needed, so that data edges do all the ordering
/// that they can: those are the ones that a pass is likely to lose.
static void orderAccesses(ProgramBuilder &g, const BlockGraph &graph,
                          Accesses &accesses) {
  SmallVector<unsigned> order = graph.sort(), chosen;
  for (unsigned op : order)
    if (op == order.back() || accesses.get(graph.ops[op]).isStateful())
      chosen.push_back(op);
  forEachUnordered(graph, order, chosen, [&](unsigned first, unsigned second) {
    Operation *earlier = graph.ops[first], *later = graph.ops[second];
    // What the terminator does not wait for does not run.
    if (second == order.back()
            ? g.chance(5)
            : !Access(accesses.get(earlier)).mayRaceWith(accesses.get(later)))
      return false;
    addToken(later, earlier->getResults().back());
    return true;
  });
}

void GraphProgram::buildFunction(Region &body, ValueRange results) {
  if (isInGraph) {
    ReturnOp ret = ReturnOp::create(g, results, g.getArrayAttr({}));
    setTokenOperands(ret, someTokens());
    g.setInsertionPointToEnd(g.module.getBody());
    FuncOp::create(
        g, "f", g.getFunctionType(body.getArgumentTypes(), results.getTypes()),
        nullptr, nullptr, nullptr)
        .getBody()
        .takeBody(body);
  } else {
    TensorProgram::buildFunction(body, results);
  }

  auto function = cast<FunctionOpInterface>(g.module.getBody()->back());
  Accesses accesses(function.getArguments());
  for (BlockGraph &graph : findDependencies(function)) {
    if (!isInGraph && graph.block->getParentOp() == function)
      continue;
    orderAccesses(g, graph, accesses);
    if (!g.chance(20))
      continue;
    Operation *terminator = graph.ops.pop_back_val();
    g.shuffle(graph.ops);
    for (Operation *op : graph.ops)
      op->moveBefore(terminator);
  }
}

void lockstep::addTFGProfile(Generators &generators) {
  generators.addDialects<TFGDialect>();
  generators.addProfile(
      {.name = "tfg",
       .description = "tfg graphs with loops, branches, variables and tokens",
       .types = {"i32", "i32", "i32", "i8", "i16", "i64"},
       .ops = 30,
       .build = [](ProgramBuilder &g) { GraphProgram(g).buildEntry(); },
       .general = false});
}
