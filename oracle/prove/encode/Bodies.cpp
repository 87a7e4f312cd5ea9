// Turns Generate, Fold and counted loops into terms.

#include "oracle/prove/encode/Machine.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace lockstep::prover {

/// Runs from a place to `goal`, which every path must reach. The state at the
/// goal is empty if the program was refused.
State Machine::runNested(Place from, State state, Place goal,
                         Conditions &conditions) {
  Frontier reached;
  Run outer = std::exchange(run, {{}, &reached, &conditions, goal});
  auto saved = std::tuple(here, current, guard, memory, parallelDepth);
  run.pending[from] = {yes, std::move(state)};
  drain();
  std::tie(here, current, guard, memory, parallelDepth) = saved;
  run = std::move(outer);
  if (reached.contains(graph.stuck()))
    refuse(stuckReason);
  else if (reached.size() != 1 || !reached.contains(goal))
    refuse("a body holds an event, an assertion or a loop with no trip count");
  return refusal.empty() ? std::move(reached[goal].state) : State();
}

/// In a body, a counter is known to be below its count.
static Substitution getBounds(Terms &terms, TermRange counts,
                              TermRange counters) {
  Substitution bounds(terms, /*areEqual=*/true);
  for (auto [count, counter] : zip_equal(counts, counters))
    for (bool isSigned : {false, true})
      if (Term below = terms.less(isSigned, counter, count);
          below->kind == Kind::Core)
        bounds.set(below, terms.boolean(true));
  return bounds;
}

static Term forEvery(Terms &terms, TermRange counts, TermRange counters,
                     Term body) {
  for (size_t d = counts.size(); d--;)
    body = terms.forall(counts[d], counters[d], body);
  return body;
}

void Machine::quantify(const Conditions &inner, TermRange counts,
                       TermRange own) {
  Substitution bounds = getBounds(terms, counts, own);
  for (auto [condition, reason] : zip_equal(inner.required, inner.reasons))
    require(forEvery(terms, counts, own, bounds(condition)), reason.second);
  for (Term condition : inner.assumed)
    assume(forEvery(terms, counts, own, bounds(condition)));
}

static SmallVector<core::Type> getArgumentTypes(const core::Function &function,
                                                const core::Edge &edge) {
  core::Span span = function.blocks[edge.target].arguments;
  return map_to_vector(ArrayRef(function.values).slice(span.first, span.count),
                       [](const core::Value &value) { return value.type; });
}

void Machine::generate(const Inst &inst, const core::Block &block) {
  TermList sizes, own;
  Symbolics at;
  for (const Symbolic &size : getAll(inst.operands)) {
    require(terms.all({terms.negate(size.poison),
                       terms.atMost(true, terms.index(0), size.bits)}),
            "size is negative or poison");
    sizes.push_back(size.bits);
    at.push_back({own.emplace_back(terms.counter(size.bits)), no});
  }
  Place body = graph.places[block.edges[0].target];
  Place next = graph.places[block.edges[1].target];
  Conditions inner;
  unsigned choicesBefore = choicesMade;
  append_range(counters, own);
  State state = runNested(body, makeState(body, at), next, inner);
  counters.pop_back_n(own.size());
  if (state.empty())
    return;
  quantify(inner, sizes, own);

  for (auto [slot, before, after] :
       enumerate(memory, ArrayRef(state).take_front(memory.size()))) {
    if (before == after)
      continue;
    if (slot == ChoiceCount)
      before =
          terms.add(before, terms.constant(64, choicesMade - choicesBefore));
    else if (slot >= firstRaceSlot && before->isBool())
      before = terms.any({before, terms.negate(forEvery(terms, sizes, own,
                                                        terms.negate(after)))});
    else
      return refuse("the body of a pointwise op changes memory");
  }
  Substitution bounds = getBounds(terms, sizes, own);
  Symbolics arrays;
  for (size_t slot = memory.size(); slot < state.size(); slot += 2)
    arrays.push_back({terms.lambda(own, bounds(state[slot])),
                      terms.lambda(own, bounds(state[slot + 1])), sizes});
  send(next, yes, arrays);
}

/// The state after `count` runs of `body`; empty if the program was refused.
State Machine::iterate(Term count, State state,
                       function_ref<State(Term, State, Conditions &)> body) {
  Term counter = terms.counter(count);
  Substitution bounds = getBounds(terms, count, counter);
  counters.push_back(counter);
  // A slot gets a variable once it is seen to change. When no more do, the
  // rest keep their values whatever those variables are.
  State generic = state, next;
  Conditions inner;
  unsigned choicesBefore = choicesMade;
  for (bool grew = true; std::exchange(grew, false);) {
    inner = {};
    choicesMade = choicesBefore;
    next = body(counter, generic, inner);
    for (auto [slot, after] : enumerate(next)) {
      after = bounds(after);
      if (slot != ChoiceCount && generic[slot] == state[slot] &&
          after != state[slot]) {
        generic[slot] = terms.variable("carried", after->sort);
        grew = true;
      }
    }
  }
  counters.pop_back();
  if (next.empty())
    return next;

  TermList variables, initial, bodies;
  for (auto [variable, first, after] : zip_equal(generic, state, next)) {
    if (variable == first)
      continue;
    variables.push_back(variable);
    initial.push_back(first);
    bodies.push_back(after);
  }
  auto isCarried = [&](Term condition) {
    return any_of(variables,
                  [&](Term variable) { return mentions(condition, variable); });
  };
  // Conditions on the carried values are gathered in one more of them.
  Term defined = terms.variable("defined", Sort());
  TermList carried{defined};
  for (Term &condition : inner.required)
    if (isCarried(condition))
      carried.push_back(bounds(std::exchange(condition, yes)));
  erase_if(inner.assumed, isCarried);
  quantify(inner, count, counter);
  variables.push_back(defined);
  initial.push_back(yes);
  bodies.push_back(terms.all(carried));

  TermList last = terms.fold(count, counter, variables, initial, bodies);
  require(last.back(), "an iteration is undefined");
  const Term *result = last.begin();
  for (auto [variable, slot] : zip_equal(generic, state))
    if (variable != slot)
      slot = *result++;
  state[ChoiceCount] = terms.add(
      state[ChoiceCount], terms.constant(64, choicesMade - choicesBefore));
  return state;
}

void Machine::fold(const Inst &inst, const core::Block &block) {
  Symbolics operands = getAll(inst.operands);
  require(terms.negate(operands[0].poison), "loop bound is poison");
  Place body = graph.places[block.edges[0].target];
  Place next = graph.places[block.edges[1].target];
  State entering = makeState(body, operands), initial = memory;
  size_t first = memory.size();
  for (const Symbolic &value : drop_begin(operands))
    for (size_t i = 0; i < 2 + value.sizes.size(); ++i)
      initial.push_back(entering[initial.size() + 2]);

  State last =
      iterate(operands[0].bits, initial,
              [&](Term counter, State state, Conditions &inner) {
                state.insert(state.begin() + first, {counter, no});
                append_range(state, drop_begin(entering, state.size()));
                return runNested(body, std::move(state), next, inner);
              });
  if (last.empty())
    return;
  TermRange slots = TermRange(last).drop_front(first);
  memory = TermRange(last).take_front(first);
  send(next, yes, unpack(getArgumentTypes(function, block.edges[1]), slots));
}

/// Inner loops have been judged already.
bool Machine::canClose(Place header) const {
  const Graph::Node &node = graph.nodes[header];
  if (!node.counting || !(options.closesLoops || node.inBody))
    return false;
  for (Place inner = header + 1; inner < node.loopEnd; ++inner)
    if (graph.isHeader(inner) && !closable[inner])
      return false;
  // A loop with events can only be unrolled.
  return function.values[node.counting->upper].origin ==
             core::Value::Origin::Constant ||
         !graph.contains(header, node.loopEnd,
                         [&](const Inst &inst) { return graph.isEvent(inst); });
}

/// As a signed number, which may need a bit more than the counter has. It may
/// be negative if the loop does not run.
Term Machine::countTrips(const Counting &counting) {
  Term lower = get(counting.counter).bits, upper = get(counting.upper).bits;
  Term step = get(counting.step).bits;
  unsigned width = lower->width();
  bool isSigned = counting.isSigned;
  Term zero = terms.constant(width, 0), one = terms.constant(width, 1);
  if (isSigned && lower == zero && step == one)
    return upper;
  Term distance = terms.subtract(terms.subtract(upper, lower), one);
  Term trips = terms.ite(
      terms.less(isSigned, lower, upper),
      terms.add(terms.integerOp(Op::UDiv, {distance, step}), one), zero);
  bool fits = terms.atMost(true, zero, trips)->isTrue() ||
              (isSigned && terms.atMost(true, zero, lower)->isTrue());
  return fits ? trips : terms.resize(trips, width + 1, false);
}

/// False if the loop is short enough to run as it stands.
bool Machine::closeLoop(Place header, const Flow &flow) {
  const Counting &counting = *graph.nodes[header].counting;
  const core::Block &block = graph.getBlock(header);
  current = &graph.getInsts(header).back();
  Symbolic lower = get(counting.counter), step = get(counting.step);
  // As wide as an index, so that a counter cast to one is the same term.
  Term count = countTrips(counting);
  count = terms.resize(count, std::max(count->width(), terms.indexWidth), true);
  Term isPositive = terms.less(
      counting.isSigned, terms.constant(step.bits->width(), 0), step.bits);
  if (count->isConstant() && count->value.sle(terms.unrollLimit) &&
      isPositive->isTrue())
    return false;
  require(terms.negate(anyPoison({lower, get(counting.upper)})),
          "branch on poison");
  getStuck(terms.negate(isPositive), "the step of a loop is not positive");

  size_t slot = memory.size();
  for (core::ValueId value = block.arguments.first; value != counting.counter;
       ++value)
    slot += 2 + values[value].sizes.size();
  auto setCounter = [&](State &state, Term trips) {
    state[slot] = terms.add(
        lower.bits,
        terms.multiply(terms.resize(trips, lower.bits->width(), false),
                       step.bits));
    state[slot + 1] = no;
  };
  Term outerGuard = guard;
  Place inside = graph.places[block.edges[0].target];
  State last = iterate(
      count, flow.state, [&](Term counter, State state, Conditions &inner) {
        setCounter(state, counter);
        load(header, {outerGuard, state});
        values[graph.getInsts(header)[0].results.first] = {yes, no};
        state = runNested(inside,
                          makeState(inside, getAll(block.edges[0].arguments)),
                          header, inner);
        if (!state.empty())
          std::copy_n(flow.state.begin() + slot, 2, state.begin() + slot);
        return state;
      });
  if (last.empty())
    return true;
  Term none = terms.constant(count->width(), 0);
  setCounter(last, terms.ite(terms.less(true, count, none), none, count));
  load(header, {outerGuard, last});
  values[graph.getInsts(header)[0].results.first] = {no, no};
  follow(block.edges[1], yes);
  return true;
}

} // namespace lockstep::prover
