// Follows control flow, and merges paths where they meet.

#include "oracle/prove/encode/Machine.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace lockstep::prover {

void join(Terms &terms, Frontier &frontier, Place place, Flow flow) {
  if (flow.guard->isFalse())
    return;
  Flow &known = frontier[place];
  if (!known.guard) {
    known = std::move(flow);
    return;
  }
  // What both guards say does not tell them apart.
  TermList own = getConjuncts(known.guard), other = getConjuncts(flow.guard);
  erase_if(own, [&](Term part) { return is_contained(other, part); });
  const Term *decisive = find_if(
      own, [&](Term part) { return is_contained(other, terms.negate(part)); });
  Term condition = decisive == own.end() ? terms.all(own) : *decisive;
  for (auto [kept, added] : zip_equal(known.state, flow.state))
    kept = terms.ite(condition, kept, added);
  known.guard = terms.any({known.guard, flow.guard});
}

static void pack(ArrayRef<Symbolic> values, State &state) {
  for (const Symbolic &value : values) {
    state.push_back(value.bits);
    state.push_back(value.poison);
    append_range(state, value.sizes);
  }
}

static Symbolic take(core::Type type, TermRange &slots) {
  unsigned rank = std::max<int>(type.rank, 0);
  Symbolic value{slots[0], slots[1], TermList(slots.slice(2, rank))};
  slots = slots.drop_front(2 + rank);
  return value;
}

Symbolics Machine::unpack(ArrayRef<core::Type> types, TermRange &slots) {
  return map_to_vector<2>(types,
                          [&](core::Type type) { return take(type, slots); });
}

Machine::Machine(Environment &environment, const Graph &graph, Options options)
    : graph(graph), environment(environment), terms(environment.terms),
      program(graph.getProgram()), function(graph.getFunction()),
      options(options), yes(terms.boolean(true)), no(terms.boolean(false)),
      closable(graph.nodes.size()), values(function.values.size()) {
  layOutMemory();
  layOutRaces();
  computesFloats = any_of(function.insts, [](const Inst &inst) {
    return inst.op >= Op::FAdd && inst.op <= Op::Math;
  });
  for (Place place = graph.nodes.size(); place--;)
    closable[place] = graph.isHeader(place) && canClose(place);
}

Flow Machine::start() {
  Symbolics arguments;
  for (auto [argument, root] :
       zip_equal(environment.arguments, argumentRoots)) {
    size_t first = arguments.size();
    append_range(arguments, argument.values);
    if (root != core::none)
      arguments[first].bits = terms.constant(64, root);
  }
  memory = initialMemory;
  return {yes, makeState(0, arguments)};
}

bool Machine::isCut(Place place) const {
  return graph.isEnd(place) || (graph.isHeader(place) && !closable[place]);
}

std::vector<Slot> Machine::describe(Place place) const {
  std::vector<Slot> slots = memorySlots;
  auto add = [&](core::Type type, const std::string &name) {
    unsigned rank = std::max<int>(type.rank, 0);
    slots.push_back(
        {type.isInt() ? Slot::Role::Integer : Slot::Role::Float, name, rank});
    slots.push_back({Slot::Role::Poison, "poison(" + name + ")"});
    for (unsigned d = 0; d < rank; ++d)
      slots.push_back(
          {Slot::Role::Other, "dim(" + name + ", " + std::to_string(d) + ")"});
  };
  if (!graph.isEnd(place)) {
    for (core::ValueId value : graph.nodes[place].live) {
      auto name = function.valueNames.find(value);
      size_t first = slots.size();
      add(function.getType(value), name == function.valueNames.end()
                                       ? "#" + std::to_string(value)
                                       : name->second);
      core::Span own = graph.getBlock(place).arguments;
      slots[first].isCarried = value - own.first < own.count;
    }
  } else if (place == graph.returned()) {
    SmallVector<core::Type> types;
    for (const core::Port &port : program.signature.results)
      port.appendTypes(program.index, types);
    for (auto [number, type] : enumerate(types))
      add(type, "result " + std::to_string(number));
  } else {
    slots.assign(place == graph.stopped() ? 2 : 0, Slot());
  }
  return slots;
}

void Machine::step(Place place, Flow flow, Frontier &reached,
                   Conditions &conditions) {
  constexpr unsigned mostBlocks = 20'000;
  blocksLeft = mostBlocks;
  run = {{}, &reached, &conditions};
  run.pending[place] = std::move(flow);
  drain();
}

/// Taking the first place each time lets every path into a block arrive before
/// the block runs.
void Machine::drain() {
  while (!run.pending.empty() && refusal.empty()) {
    auto next = run.pending.extract(run.pending.begin());
    if (!blocksLeft--)
      return refuse("the program is too large");
    if (blocksLeft % 16 == 0 && hasPassed(options.deadline))
      return refuse("the time was up");
    load(next.key(), next.mapped());
    if (!closable[here] || !closeLoop(here, next.mapped()))
      runBlock(here);
  }
}

void Machine::load(Place place, const Flow &flow) {
  here = place;
  guard = flow.guard;
  parallelDepth = graph.nodes[place].parallelDepth;
  TermRange slots = flow.state;
  memory = slots.take_front(memorySlots.size());
  slots = slots.drop_front(memory.size());
  for (core::ValueId value : graph.nodes[place].live)
    values[value] = take(function.getType(value), slots);
}

void Machine::runBlock(Place place) {
  for (const Inst &inst : graph.getInsts(place)) {
    if (terms.isExhausted())
      refuse("the program is too large");
    if (!refusal.empty())
      return;
    current = &inst;
    if (core::isTerminator(inst.op))
      terminate(inst, graph.getBlock(place));
    else
      execute(inst);
  }
}

void Machine::terminate(const Inst &inst, const core::Block &block) {
  switch (inst.op) {
  case Op::Jump:
    return follow(block.edges[0], yes);
  case Op::Branch: {
    Symbolic condition = getAll(inst.operands).front();
    if (!options.isTarget || !(environment.assumed & SpeculatedPoison))
      require(terms.negate(condition.poison), "branch on poison");
    else if (!condition.poison->isFalse())
      condition.bits = terms.ite(condition.poison, choose(1), condition.bits);
    follow(block.edges[0], condition.bits);
    return follow(block.edges[1], terms.negate(condition.bits));
  }
  case Op::Return:
    for (const Root &root : roots)
      if (graph.scopes.contains(root.maker))
        release(root, yes);
    return send(graph.returned(), yes, getAll(inst.operands));
  case Op::Abort:
    return stop(yes, /*isAbort=*/true);
  case Op::Generate:
    return generate(inst, block);
  case Op::Fold:
    return fold(inst, block);
  case Op::Yield: {
    State state = memory;
    pack(getAll(inst.operands), state);
    return join(terms, *run.reached, run.goal, {guard, std::move(state)});
  }
  default:
    return getStuck(yes, inst.reason);
  }
}

State Machine::makeState(Place place, ArrayRef<Symbolic> arguments) {
  State state = memory;
  pack(arguments, state);
  if (!graph.isEnd(place))
    for (core::ValueId value :
         drop_begin(graph.nodes[place].live, arguments.size()))
      pack(values[value], state);
  return state;
}

void Machine::send(Place place, Term condition, ArrayRef<Symbolic> arguments) {
  condition = terms.all({guard, condition});
  if (!condition->isFalse())
    join(terms, place == run.goal || isCut(place) ? *run.reached : run.pending,
         place, {condition, makeState(place, arguments)});
}

void Machine::follow(const core::Edge &edge, Term condition) {
  send(graph.places[edge.target], condition, getAll(edge.arguments));
}

void Machine::stop(Term condition, bool isAbort) {
  join(terms, *run.reached, graph.stopped(),
       {terms.all({guard, condition}),
        {memory[EventCount], terms.boolean(isAbort)}});
  guard = terms.all({guard, terms.negate(condition)});
}

void Machine::getStuck(Term condition, const char *reason) {
  Term reached = terms.all({guard, condition});
  if (reached->isFalse())
    return;
  stuckReason = reason;
  join(terms, *run.reached, graph.stuck(), {reached, {}});
  guard = terms.all({guard, terms.negate(condition)});
}

void Machine::refuse(const Twine &what) {
  StringRef op = current ? program.sites[current->site].op : "";
  if (refusal.empty())
    refusal = (op + (op.empty() ? "" : ": ") + what).str();
}

void Machine::require(Term condition, const char *reason) {
  if (condition->isTrue())
    return;
  for (Term part : getConjuncts(condition)) {
    run.conditions->required.push_back(terms.implies(guard, part));
    run.conditions->reasons.emplace_back(program.sites[current->site].op,
                                         reason);
  }
}

void Machine::assume(Term condition) {
  run.conditions->assumed.push_back(terms.implies(guard, condition));
}

Symbolic Machine::get(core::ValueId id) {
  const core::Value &value = function.values[id];
  if (value.origin == core::Value::Origin::Constant)
    return {terms.constant(function.getConstant(id)), no};
  if (value.origin == core::Value::Origin::Poison)
    return {terms.constant(value.type.width, 0), yes};
  return values[id];
}

Symbolics Machine::getAll(core::Span operands) {
  return map_to_vector<2>(function.getOperands(operands),
                          [&](core::ValueId value) { return get(value); });
}

Term Machine::anyPoison(ArrayRef<Symbolic> operands) {
  return terms.any(map_to_vector<4>(
      operands, [](const Symbolic &operand) { return operand.poison; }));
}

} // namespace lockstep::prover
