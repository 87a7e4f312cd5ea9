// The core's ops on scalars and arrays.

#include "oracle/prove/encode/Machine.h"

#include "oracle/core/Evaluate.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using lockstep::core::Type;

namespace lockstep::prover {

static TermList getBits(ArrayRef<Symbolic> values) {
  return map_to_vector<4>(values,
                          [](const Symbolic &value) { return value.bits; });
}

Symbolic Machine::computeInteger(const Inst &inst,
                                 ArrayRef<Symbolic> operands) {
  TermList bits = getBits(operands);
  Term poison = anyPoison(operands);
  if (function.getType(function.getOperands(inst.operands)[0]).kind ==
      core::Kind::Buffer) {
    Term same = isSameBuffer(bits[0], bits[1]);
    return {inst.op == Op::Eq ? same : terms.negate(same), poison};
  }
  for (unsigned flag : {core::NoSignedWrap, core::NoUnsignedWrap}) {
    if (inst.op > Op::Mul || !(inst.flags & flag))
      continue;
    Term wraps = terms.overflows(inst.op, flag, bits[0], bits[1]);
    // An overflow excuses an input only if the run was defined until then.
    if (options.isTarget && (inst.flags & core::InAffineExpr) &&
        (environment.assumed & NoIndexOverflow))
      assume(terms.implies(terms.all(run.conditions->required),
                           terms.any({poison, terms.negate(wraps)})));
    poison = terms.any({poison, wraps});
  }
  return {terms.integerOp(inst.op, bits,
                          function.getType(inst.results.first).width),
          poison};
}

/// The target's choices are an unknown function of how many came before, so a
/// proof covers them all. The source may make any, and so makes the same.
Term Machine::choose(unsigned width) {
  TermList key = counters;
  key.push_back(memory[ChoiceCount]);
  memory[ChoiceCount] = terms.add(key.back(), terms.constant(64, 1));
  ++choicesMade;
  return terms.apply("choice", width, key);
}

static const core::Inst *getMaker(const core::Function &function,
                                  core::ValueId id) {
  const core::Value &value = function.values[id];
  return value.origin == core::Value::Origin::Result
             ? &function.insts[value.data]
             : nullptr;
}

/// Whether a float is surely an input or a constant, but for its sign.
static bool isGiven(const core::Function &function, core::ValueId id) {
  const core::Inst *maker = getMaker(function, id);
  if (!maker)
    return function.values[id].origin != core::Value::Origin::Argument ||
           function.values[id].data == 0;
  if (is_contained({Op::Extract, Op::FNeg, Op::FAbs}, maker->op))
    return isGiven(function, function.getOperands(maker->operands)[0]);
  return is_contained({Op::Literal, Op::Bitcast, Op::SToF, Op::UToF},
                      maker->op);
}

/// A computed NaN is one fixed pattern until its bits are read; here it becomes
/// any. If in doubt whether it was computed, the target is given that freedom
/// and the source is not.
Term Machine::readBits(core::ValueId id) {
  Type type = function.getType(id);
  Term value = get(id).bits;
  const Inst *maker = getMaker(function, id);
  bool isComputed = maker && maker->op >= Op::FAdd && maker->op <= Op::Math;
  if (!isComputed &&
      (!options.isTarget || !computesFloats || isGiven(function, id)))
    return value;
  Term other = choose(type.width);
  return terms.ite(
      terms.all({terms.isNaN(type, value), terms.isNaN(type, other)}), other,
      value);
}

Symbolic Machine::computeFloat(const Inst &inst, ArrayRef<Symbolic> operands) {
  ArrayRef<core::ValueId> ids = function.getOperands(inst.operands);
  Type from = function.getType(ids[0]);
  Type to = function.getType(inst.results.first);
  TermList bits = getBits(operands);
  Term poison = anyPoison(operands);
  Term sign = terms.constant(APInt::getSignMask(to.width));
  Term rest = terms.constant(~sign->value);
  switch (inst.op) {
  case Op::FNeg:
    return {terms.integerOp(Op::Xor, {bits[0], sign}), poison};
  case Op::FAbs:
    return {terms.integerOp(Op::And, {bits[0], rest}), poison};
  case Op::CopySign:
    return {terms.integerOp(
                Op::Or, {terms.integerOp(Op::And, {bits[0], rest}),
                         terms.integerOp(Op::And, {readBits(ids[1]), sign})}),
            poison};
  case Op::Bitcast:
    return {from.isFloat() && inst.imm != core::unusedIfNaN ? readBits(ids[0])
                                                            : bits[0],
            poison};
  case Op::FToS:
  case Op::FToU:
    poison = terms.any(
        {poison, terms.build({Kind::Overflows, 1, to.width, inst.op, from.kind},
                             bits)});
    break;
  default:
    break;
  }
  // The exact result is among those that the source's flags allow.
  if (!inst.flags || !environment.looseOps.contains({inst.op, inst.flags}))
    return {terms.floatOp(inst.op, inst.imm, from, to, bits), poison};
  return {terms.apply(core::getName(inst.op) + "." + Twine(inst.imm) + "." +
                          Twine(unsigned{inst.flags}) + "." + from.str() + "." +
                          to.str(),
                      to.width, bits),
          poison};
}

Symbolic Machine::select(ArrayRef<Symbolic> operands) {
  const Symbolic &condition = operands[0];
  auto pick = [&](Term lhs, Term rhs) {
    return terms.ite(condition.bits, lhs, rhs);
  };
  Symbolic result{pick(operands[1].bits, operands[2].bits),
                  pick(operands[1].poison, operands[2].poison)};
  for (auto [lhs, rhs] : zip_equal(operands[1].sizes, operands[2].sizes))
    result.sizes.push_back(pick(lhs, rhs));
  if (function.getType(current->results.first).isArray())
    require(terms.negate(condition.poison), "branch on poison");
  else
    result.poison = terms.any({condition.poison, result.poison});
  return result;
}

Symbolic Machine::extract(const Symbolic &array, TermRange indices) {
  TermList poison{terms.select(array.poison, indices)};
  for (auto [index, size] : zip_equal(indices, array.sizes))
    poison.push_back(terms.atMost(false, size, index));
  return {terms.select(array.bits, indices), terms.any(poison)};
}

Symbolic Machine::makeLiteral(const core::Datum &datum) {
  TermList sizes, at;
  Term position = terms.index(0);
  for (int64_t size : datum.sizes) {
    sizes.push_back(terms.index(size));
    at.push_back(terms.counter(sizes.back()));
    position = terms.add(terms.multiply(position, sizes.back()), at.back());
  }
  TermList poison;
  for (auto [number, cell] : enumerate(datum.cells))
    if (cell.marks & core::Poison)
      poison.push_back(terms.equal(position, terms.index(number)));
  return {
      terms.lambda(at, terms.select(environment.getElements(datum), position)),
      terms.lambda(at, terms.any(poison)), sizes};
}

void Machine::execute(const Inst &inst) {
  Symbolics operands = getAll(inst.operands);
  auto define = [&](Symbolic value) {
    if (computed && !value.bits->sort.rank)
      computed->push_back(value.bits);
    values[inst.results.first] = std::move(value);
  };
  if (core::isIntegerOp(inst.op))
    return define(computeInteger(inst, operands));
  if (core::isFloatOp(inst.op))
    return define(computeFloat(inst, operands));

  switch (inst.op) {
  case Op::Select:
    return define(select(operands));
  case Op::PoisonIf:
    return define(
        {operands[1].bits, terms.any({operands[0].bits, anyPoison(operands)})});
  case Op::Choose:
    return define({environment.targetChooses
                       ? terms.all({operands[0].bits, choose(1)})
                       : no,
                   operands[0].poison});
  case Op::Require:
    return require(
        terms.all({terms.negate(operands[0].poison), operands[0].bits}),
        inst.reason);
  case Op::Demand:
    return require(terms.negate(operands[0].poison), inst.reason);
  case Op::Assume:
    if (!options.isTarget && (inst.imm & environment.assumed & NoAlias))
      assume(terms.any({operands[0].poison, operands[0].bits}));
    return;
  case Op::Literal:
    return define(makeLiteral(program.literals[inst.imm]));
  case Op::Dim:
    return define({operands[0].sizes[inst.imm], no});
  case Op::Extract: {
    ArrayRef<Symbolic> indices = ArrayRef(operands).drop_front();
    Symbolic element = extract(operands[0], getBits(indices));
    return define(
        {element.bits, terms.any({anyPoison(indices), element.poison})});
  }
  case Op::Insert: {
    ArrayRef<Symbolic> indices = ArrayRef(operands).drop_front(2);
    require(terms.negate(anyPoison(indices)), "index is poison");
    TermList at = getBits(indices);
    return define({terms.store(operands[0].bits, operands[1].bits, at),
                   terms.store(operands[0].poison, operands[1].poison, at),
                   operands[0].sizes});
  }
  case Op::ParallelBegin:
  case Op::ParallelIndex:
  case Op::ParallelEnd:
    return executeParallelOp(inst, operands);
  case Op::External:
    return runExternal(inst, operands);
  default:
    return executeMemoryOp(inst, operands);
  }
}

} // namespace lockstep::prover
