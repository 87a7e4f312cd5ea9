// Traces what a program requires back to its knobs.

#include "oracle/interpret/Conditions.h"

#include "llvm/ADT/STLExtras.h"

using namespace lockstep::core;
using llvm::ArrayRef;

namespace lockstep {
namespace {

using Term = Condition::Term;

/// A value of one of the program's functions.
struct Place {
  unsigned function;
  ValueId id;
};

} // namespace

const ConditionTracer::Entries &ConditionTracer::getEntries(unsigned function,
                                                            BlockId block) {
  entries.resize(program->functions.size());
  std::vector<Entries> &own = entries[function];
  const Function &owner = program->functions[function];
  if (!own.empty())
    return own[block];
  own.resize(owner.blocks.size());
  std::vector<uint32_t> latest(own.size());
  for (const Block &from : owner.blocks) {
    for (const Edge &edge : from.edges) {
      if (edge.target == none)
        continue;
      Entries &into = own[edge.target];
      if (!into.first || from.insts.first < into.firstFrom->insts.first)
        std::tie(into.firstFrom, into.first) = std::pair(&from, &edge);
      if (from.insts.first >= latest[edge.target])
        std::tie(latest[edge.target], into.last) =
            std::pair(from.insts.first, &edge);
    }
  }
  return own[block];
}

/// Builds one condition. What cannot be traced makes the whole walk fail.
class ConditionTracer::Walk {
public:
  explicit Walk(ConditionTracer &tracer)
      : tracer(tracer), program(*tracer.program) {}

  /// Splits a conjunction into conditions of their own.
  void collect(Place place, bool wanted, std::vector<Condition> &conditions);

private:
  const Function &getFunction(Place place) const {
    return program.functions[place.function];
  }
  const Value &getValue(Place place) const {
    return getFunction(place).values[place.id];
  }
  /// Null unless an instruction gives the value.
  const Inst *getInst(Place place) const {
    const Value &value = getValue(place);
    return value.origin == Value::Origin::Result
               ? &getFunction(place).insts[value.data]
               : nullptr;
  }
  Place at(Place near, Span span, unsigned position) const {
    return {near.function, getFunction(near).getOperands(span)[position]};
  }
  /// Of a block argument: its place among them.
  unsigned getPosition(Place place) const {
    return place.id -
           getFunction(place).blocks[getValue(place).data].arguments.first;
  }
  bool isEntryArgument(Place place) const {
    return place.function == 0 && getValue(place).data == 0 &&
           getValue(place).origin == Value::Origin::Argument;
  }
  /// Of an entry argument: its port, and its place among the port's values.
  std::pair<unsigned, unsigned> getPort(Place place) const;
  /// Of a block argument: the Generate or Fold that gives it, if one does.
  const Inst *getLoop(Place place);

  std::optional<Place> getOrigin(Place place);
  uint8_t add(Term term);
  uint8_t fail() { return fuel = 0; }
  uint8_t constant(int64_t number, uint8_t width);
  uint8_t apply(Op op, uint8_t lhs, uint8_t rhs);
  uint8_t knob(Knob::Role role, unsigned argument, unsigned dimension = 0);
  uint8_t portSize(unsigned argument, unsigned dimension);
  uint8_t counter(uint8_t lower, uint8_t upper, uint8_t step);
  uint8_t scalar(Place place);
  uint8_t ofInst(Place place, const Inst &inst);
  uint8_t ofBlockArgument(Place place);
  uint8_t ofEntryArgument(Place place);
  uint8_t size(Place array, unsigned dimension);
  uint8_t element(Place array, Place index);

  ConditionTracer &tracer;
  const Program &program;
  Condition condition;
  llvm::SmallDenseMap<std::pair<unsigned, ValueId>, uint8_t, 16> known;
  /// Bounds the walk, which may go round in a recursive function.
  unsigned fuel = 0, splits = 0;
};

std::pair<unsigned, unsigned>
ConditionTracer::Walk::getPort(Place place) const {
  unsigned position = getPosition(place), argument = 0;
  const std::vector<Port> &ports = program.signature.arguments;
  while (position >= ports[argument].numValues())
    position -= ports[argument++].numValues();
  return {argument, position};
}

const Inst *ConditionTracer::Walk::getLoop(Place place) {
  if (getValue(place).origin != Value::Origin::Argument)
    return nullptr;
  const Block *from =
      tracer.getEntries(place.function, getValue(place).data).firstFrom;
  const Inst *last =
      from ? &getFunction(place).getInsts(*from).back() : nullptr;
  return last && (last->op == Op::Generate || last->op == Op::Fold) ? last
                                                                    : nullptr;
}

/// The value that a block argument or a call first hands on.
std::optional<Place> ConditionTracer::Walk::getOrigin(Place place) {
  if (!fuel || !--fuel)
    return std::nullopt;
  if (const Inst *call = getInst(place)) {
    if (call->op == Op::Call)
      for (const Inst &inst : program.functions[call->imm].insts)
        if (inst.op == Op::Return)
          return at({call->imm, 0}, inst.operands,
                    place.id - call->results.first);
    return std::nullopt;
  }
  if (getValue(place).origin != Value::Origin::Argument)
    return std::nullopt;
  unsigned position = getPosition(place);
  if (const Edge *edge =
          tracer.getEntries(place.function, getValue(place).data).first)
    return position < edge->arguments.count
               ? std::optional(at(place, edge->arguments, position))
               : std::nullopt;
  if (getValue(place).data != 0)
    return std::nullopt;
  for (auto [number, caller] : llvm::enumerate(program.functions))
    for (const Inst &inst : caller.insts)
      if (inst.op == Op::Call && inst.imm == place.function)
        return at({static_cast<unsigned>(number), 0}, inst.operands, position);
  return std::nullopt;
}

uint8_t ConditionTracer::Walk::add(Term term) {
  if (!fuel || condition.terms.size() == Condition::mostTerms)
    return fail();
  condition.terms.push_back(term);
  return condition.terms.size() - 1;
}

uint8_t ConditionTracer::Walk::constant(int64_t number, uint8_t width) {
  return add({.form = Term::Form::Constant, .width = width, .number = number});
}

uint8_t ConditionTracer::Walk::apply(Op op, uint8_t lhs, uint8_t rhs) {
  return fuel ? add({Term::Form::Apply,
                     op,
                     condition.terms[lhs].width,
                     {lhs, rhs}})
              : 0;
}

uint8_t ConditionTracer::Walk::knob(Knob::Role role, unsigned argument,
                                    unsigned dimension) {
  for (auto [number, knob] : llvm::enumerate(*tracer.knobs))
    if (knob.role == role && knob.argument == argument &&
        knob.dimension == dimension)
      return add({.form = Term::Form::Knob,
                  .width = static_cast<uint8_t>(
                      knob.isInteger() ? knob.width : program.index.width),
                  .number = static_cast<int64_t>(number)});
  return fail();
}

uint8_t ConditionTracer::Walk::portSize(unsigned argument, unsigned dimension) {
  int64_t fixed = program.signature.arguments[argument].sizes[dimension];
  return fixed == dynamic ? knob(Knob::Role::Size, argument, dimension)
                          : constant(fixed, program.index.width);
}

uint8_t ConditionTracer::Walk::counter(uint8_t lower, uint8_t upper,
                                       uint8_t step) {
  if (!fuel)
    return 0;
  uint8_t width = condition.terms[lower].width;
  uint8_t last = apply(Op::Sub, upper, constant(1, width));
  if (fuel && (condition.terms[step].form != Term::Form::Constant ||
               condition.terms[step].number != 1))
    last = apply(Op::Sub, last,
                 apply(Op::SRem, apply(Op::Sub, last, lower), step));
  return add({.form = Term::Form::Counter,
              .width = width,
              .operands = {lower, last},
              .number = condition.counters++});
}

uint8_t ConditionTracer::Walk::scalar(Place place) {
  if (auto found = known.find({place.function, place.id}); found != known.end())
    return found->second;
  const Value &value = getValue(place);
  if (!fuel || !--fuel || !value.type.isInt() || value.type.isWide() ||
      value.type.isArray() || value.origin == Value::Origin::Poison)
    return fail();
  uint8_t term =
      value.origin == Value::Origin::Constant
          ? constant(llvm::SignExtend64(value.data, value.type.width),
                     value.type.width)
      : getInst(place)         ? ofInst(place, *getInst(place))
      : isEntryArgument(place) ? ofEntryArgument(place)
                               : ofBlockArgument(place);
  return known[{place.function, place.id}] = term;
}

uint8_t ConditionTracer::Walk::ofInst(Place place, const Inst &inst) {
  auto operand = [&](unsigned i) { return at(place, inst.operands, i); };
  if (isIntegerOp(inst.op) || inst.op == Op::Select) {
    Term term{Term::Form::Apply, inst.op,
              static_cast<uint8_t>(getValue(place).type.width)};
    for (unsigned i = 0; i < term.operands.size(); ++i)
      term.operands[i] = scalar(operand(std::min(i, inst.operands.count - 1)));
    return add(term);
  }
  if (inst.op == Op::PoisonIf)
    return scalar(operand(1));
  if (inst.op == Op::ParallelIndex)
    return scalar(operand(0));
  if (inst.op == Op::Dim)
    return size(operand(0), inst.imm);
  if (inst.op == Op::Extract && inst.operands.count == 2)
    return element(operand(0), operand(1));
  std::optional<Place> origin = getOrigin(place);
  return origin ? scalar(*origin) : fail();
}

uint8_t ConditionTracer::Walk::ofBlockArgument(Place place) {
  unsigned position = getPosition(place), width = getValue(place).type.width;
  BlockId block = getValue(place).data;
  const Entries &entries = tracer.getEntries(place.function, block);
  if (const Inst *loop = getLoop(place)) {
    bool isInBody = entries.firstFrom->edges[0].target == block;
    if (!isInBody || (loop->op == Op::Fold && position))
      return fail();
    uint8_t lower = constant(0, width), step = constant(1, width);
    return counter(lower, scalar(at(place, loop->operands, position)), step);
  }
  std::optional<Place> origin = getOrigin(place);
  if (!origin)
    return fail();
  uint8_t first = scalar(*origin);

  // A counter is tested by its block's branch, and stepped on the way back.
  const Function &function = getFunction(place);
  const Inst &end = function.getInsts(function.blocks[block]).back();
  if (end.op != Op::Branch || entries.first == entries.last)
    return first;
  const Inst *test = getInst(at(place, end.operands, 0));
  const Inst *next = getInst(at(place, entries.last->arguments, position));
  if (!test || (test->op != Op::Slt && test->op != Op::Ult) || !next ||
      next->op != Op::Add || at(place, test->operands, 0).id != place.id ||
      at(place, next->operands, 0).id != place.id)
    return first;
  uint8_t upper = scalar(at(place, test->operands, 1));
  return counter(first, upper, scalar(at(place, next->operands, 1)));
}

uint8_t ConditionTracer::Walk::ofEntryArgument(Place place) {
  auto [argument, position] = getPort(place);
  const Port &port = program.signature.arguments[argument];
  if (port.form == Port::Form::Scalar)
    return knob(Knob::Role::Integer, argument);
  if (port.form == Port::Form::View && position >= 2 &&
      position - 2 < port.sizes.size())
    return portSize(argument, position - 2);
  return fail();
}

uint8_t ConditionTracer::Walk::size(Place array, unsigned dimension) {
  if (isEntryArgument(array)) {
    auto [argument, position] = getPort(array);
    if (!program.signature.arguments[argument].isUnranked())
      return portSize(argument, dimension);
    return position ? knob(Knob::Role::Rank, argument) : fail();
  }
  if (const Inst *loop = getLoop(array); loop && loop->op == Op::Generate)
    return scalar(at(array, loop->operands, dimension));
  if (const Inst *inst = getInst(array); inst && fuel && --fuel) {
    if (inst->op == Op::Insert || inst->op == Op::Select)
      return size(at(array, inst->operands, inst->op == Op::Select), dimension);
    if (inst->op == Op::Literal)
      return constant(program.literals[inst->imm].sizes[dimension],
                      program.index.width);
  }
  std::optional<Place> origin = getOrigin(array);
  return origin ? size(*origin, dimension) : fail();
}

/// The only elements that are knobs are the sizes of an unranked argument.
uint8_t ConditionTracer::Walk::element(Place array, Place index) {
  if (!isEntryArgument(array) ||
      getValue(index).origin != Value::Origin::Constant)
    return fail();
  auto [argument, position] = getPort(array);
  const Port &port = program.signature.arguments[argument];
  return port.isUnranked() && position == (port.isView() ? 2 : 1)
             ? knob(Knob::Role::Size, argument, getValue(index).data)
             : fail();
}

void ConditionTracer::Walk::collect(Place place, bool wanted,
                                    std::vector<Condition> &conditions) {
  constexpr unsigned mostSplits = 64, mostVisits = 512;
  if (const Inst *inst = getInst(place); inst && ++splits < mostSplits) {
    auto operand = [&](unsigned i) { return at(place, inst->operands, i); };
    auto is = [&](unsigned i, bool truth) {
      const Value &value = getValue(operand(i));
      return value.origin == Value::Origin::Constant && value.data == truth;
    };
    if (inst->op == Op::Xor && is(1, true))
      return collect(operand(0), !wanted, conditions);
    if (inst->op == (wanted ? Op::And : Op::Or) ||
        (inst->op == Op::Select && wanted && is(2, false))) {
      collect(operand(0), wanted, conditions);
      return collect(operand(1), wanted, conditions);
    }
  }
  condition = {{}, wanted};
  known.clear();
  fuel = mostVisits;
  size_t root = scalar(place);
  condition.terms.resize(fuel ? root + 1 : 0);
  if (llvm::any_of(condition.terms, [](const Term &term) {
        return term.form == Term::Form::Knob;
      }))
    conditions.push_back(std::move(condition));
}

void ConditionTracer::reset(const Program &newProgram, const Knobs &newKnobs) {
  program = &newProgram;
  knobs = &newKnobs;
  entries.clear();
}

void ConditionTracer::trace(const Inst &inst,
                            std::vector<Condition> &conditions) {
  if (inst.op != Op::Require && inst.op != Op::PoisonIf)
    return;
  for (auto [number, function] : llvm::enumerate(program->functions)) {
    ArrayRef<Inst> insts = function.insts;
    if (std::less()(&inst, insts.begin()) || !std::less()(&inst, insts.end()))
      continue;
    if (inst.op == Op::Require ||
        function.getType(inst.results.first) == Type::buffer())
      Walk(*this).collect({static_cast<unsigned>(number),
                           function.getOperands(inst.operands)[0]},
                          inst.op == Op::Require, conditions);
  }
}

} // namespace lockstep
