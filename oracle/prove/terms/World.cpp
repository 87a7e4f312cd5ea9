// Evaluates terms.

#include "oracle/prove/terms/World.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/ConstantRange.h"

using namespace llvm;

namespace lockstep::prover {

/// Small numbers keep loops short and indices in bounds; the others tell terms
/// apart. The seed's low bits set how common the small ones are, and whether
/// flags have their ordinary values: events return, and nothing is poison.
APInt Evaluator::invent(Term term, uint64_t point) {
  unsigned width = term->width();
  if (world.points)
    if (auto found = world.points->find(point);
        found != world.points->end() && found->second.getBitWidth() == width)
      return found->second;
  uint64_t random = core::mix(world.seed, point), bits = core::mix(random, 1);
  unsigned style = random % 16, smallShare = 4 * (world.seed % 4) + 2;
  APInt value(width, bits, true, true);
  if (width == 1)
    value = APInt(1, world.seed & 4 ? bits & 1 : term->kind == Kind::Apply);
  else if (style < smallShare)
    value = APInt(width, bits % 9 == 8 ? -(bits / 9 % 3) : bits / 9 % 7, true,
                  true);
  else if (style == 15)
    value = APInt::getSignedMinValue(width) +
            APInt(width, bits % 4 - 2, true, true);
  const ConstantRange &range = terms.getRange(term);
  if (range.contains(value))
    return value;
  return range.getLower() + APInt(width, bits % 97, false, true)
                                .urem(range.getUpper() - range.getLower());
}

uint64_t Evaluator::hashOperands(uint64_t hash, TermRange operands) {
  for (Term operand : operands) {
    if (!operand->sort.rank) {
      hash = core::mix(hash, *evaluate(operand).getRawData());
      continue;
    }
    TermList origin(operand->sort.rank, terms.index(0));
    hash = core::mix(hash, *select(operand, origin).getRawData());
  }
  return hash;
}

uint64_t Evaluator::getPoint(Term term) {
  if (term->kind == Kind::Select)
    return hashOperands(term->operands[0]->imm, term->operands.drop_front());
  return hashOperands(term->imm, term->operands);
}

APInt Evaluator::select(Term array, TermRange indices) {
  while (true) {
    TermRange operands = array->operands;
    if (array->kind == Kind::Store) {
      if (all_of(zip(operands.drop_front(2), indices), [&](auto pair) {
            return evaluate(std::get<0>(pair)) == evaluate(std::get<1>(pair));
          }))
        return evaluate(operands[1]);
      array = operands[0];
    } else if (array->kind == Kind::Ite) {
      array = operands[holds(operands[0]) ? 1 : 2];
    } else if (array->kind == Kind::Lambda) {
      TermList at = map_to_vector<4>(indices, [&](Term i) { return close(i); });
      return evaluate(terms.select(array, at));
    } else if (Term value = world.values.lookup(array)) {
      array = value;
    } else {
      guessed |= array->kind != Kind::Variable;
      return invent(terms.select(array, indices),
                    hashOperands(array->imm, indices));
    }
  }
}

APInt Evaluator::runBinder(Term term) {
  TermRange operands = term->operands;
  APInt count = evaluate(operands[0]);
  size_t size = term->kind == Kind::Fold ? operands.size() / 2 : 0;
  TermList state(operands.take_front(size + 1));
  for (int64_t i = 0; count.sgt(i); ++i) {
    if (!stepsLeft || (size ? count.sgt(i + stepsLeft) : i == mostTried)) {
      guessed |= size;
      return size ? invent(term, term->id) : APInt(1, 1);
    }
    --stepsLeft;
    state[0] = terms.constant(count.getBitWidth(), i);
    if (!size && !holds(terms.instantiate(operands[1], state)))
      return APInt(1, 0);
    TermList next{state[0]};
    for (Term body : operands.take_back(size))
      next.push_back(close(terms.instantiate(body, state)));
    state = next;
  }
  return size ? evaluate(state[1]) : APInt(1, 1);
}

APInt Evaluator::compute(Term term) {
  TermRange operands = term->operands;
  switch (term->kind) {
  case Kind::Variable:
  case Kind::Apply:
    if (Term value = world.values.lookup(term))
      return value->value;
    return invent(term, getPoint(term));
  case Kind::Ite:
    return evaluate(operands[holds(operands[0]) ? 1 : 2]);
  case Kind::Not:
    return ~evaluate(operands[0]);
  case Kind::All:
    return APInt(1, all_of(operands, [&](Term part) { return holds(part); }));
  case Kind::Sum: {
    APInt total = operands[0]->value;
    for (size_t i = 1; i < operands.size(); i += 2)
      total += operands[i]->value * evaluate(operands[i + 1]);
    return total;
  }
  case Kind::Product: {
    APInt total(term->width(), 1);
    for (Term factor : operands)
      total *= evaluate(factor);
    return total;
  }
  case Kind::Select:
    return select(operands[0], operands.drop_front());
  case Kind::Fold:
  case Kind::Forall: {
    if (!binderDepth++)
      stepsLeft = mostSteps;
    APInt value = runBinder(term);
    --binderDepth;
    return value;
  }
  default:
    return evaluateOp(*term, map_to_vector<3>(operands, [&](Term operand) {
      return evaluate(operand);
    }));
  }
}

APInt Evaluator::evaluate(Term term) {
  if (term->isConstant())
    return term->value;
  if (auto known = results.find(term); known != results.end())
    return known->second;
  APInt value = compute(term);
  results.try_emplace(term, value);
  return value;
}

Term Evaluator::close(Term term) {
  if (!term->sort.rank && !term->loose)
    return terms.constant(evaluate(term));
  if (term->kind == Kind::Ite && !term->operands[0]->loose)
    return close(term->operands[holds(term->operands[0]) ? 1 : 2]);
  if (term->kind == Kind::Variable) {
    if (Term value = world.values.lookup(term))
      return value;
    // An application of the variable's own symbol has the same points.
    TermList indices;
    for (unsigned d = 0; d < term->sort.rank; ++d)
      indices.push_back(terms.variable("i", terms.indexWidth));
    return terms.lambda(
        indices, terms.build({Kind::Apply, term->width(), term->imm}, indices));
  }
  if (term->operands.empty() || (!term->groups && term->kind != Kind::Store))
    return term;
  if (Term known = closed.lookup(term))
    return known;
  Term result =
      terms.build(*term, map_to_vector(term->operands,
                                       [&](Term part) { return close(part); }));
  return closed[term] = result;
}

} // namespace lockstep::prover
