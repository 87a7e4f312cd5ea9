// Splits a loop into a fold for each value, and finds closed forms for them.

#include "oracle/prove/terms/Term.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace lockstep::prover {

static Term replace(Terms &terms, Term term, Term from, Term to) {
  Substitution substitution(terms);
  substitution.set(from, to);
  return substitution(term);
}

/// The one value of `counter` for which 0 <= offset < span can hold, if the
/// offset moves by at least `span` with each step and cannot wrap all the way.
static Term solveWindow(Terms &terms, Term offset, const APInt &span,
                        Term counter, Term limit) {
  for (auto &[part, coefficient] : Linear(offset).parts) {
    APInt stride = coefficient.abs();
    if (part != counter || stride.ult(span))
      continue;
    bool wraps = false;
    (void)stride.umul_ov(terms.getSignedBounds(limit).second, wraps);
    Term scale = terms.constant(stride);
    // An offset that rises is mirrored within the span.
    Term falling = coefficient.isNegative()
                       ? offset
                       : terms.subtract(terms.constant(span - 1), offset);
    Term start = terms.add(falling, terms.multiply(counter, scale));
    if (!wraps && !mentions(start, counter))
      return terms.integerOp(Op::UDiv, {start, scale});
  }
  return nullptr;
}

/// The one value of `counter` below `limit` that can make `condition` hold, if
/// a conjunct shows that there is at most one.
static Term findOnlySolution(Terms &terms, Term condition, Term counter,
                             Term limit) {
  for (Term part : getConjuncts(condition)) {
    if (part->operands.size() != 2 || part->operands[0]->sort != counter->sort)
      continue;
    Term lhs = part->operands[0], rhs = part->operands[1], only = nullptr;

    if (part->is(Op::Ult) && rhs->isConstant())
      only = solveWindow(terms, lhs, rhs->value, counter, limit);
    else if (part->is(Op::Eq))
      only = solveWindow(terms, terms.subtract(lhs, rhs),
                         APInt(counter->width(), 1), counter, limit);
    if (only)
      return only;
  }
  return nullptr;
}

/// When `next` may differ from `old`.
static Term getChange(Terms &terms, Term next, Term old, unsigned depth = 6) {
  if (next->isBool() && next != old)
    return terms.any(
        {replace(terms, next, old, terms.boolean(false)),
         terms.negate(replace(terms, next, old, terms.boolean(true)))});
  if (next->kind != Kind::Ite || !depth)
    return terms.boolean(next != old);
  return terms.ite(next->operands[0],
                   getChange(terms, next->operands[1], old, depth - 1),
                   getChange(terms, next->operands[2], old, depth - 1));
}

/// Covers loops that write one cell throughout, or each cell at most once, and
/// read no other cell of that array.
Term Terms::solveArrayFold(Term limit, Term counter, Term value, Term initial,
                           Term body) {
  auto isFixed = [&](Term term) {
    return !mentions(term, counter) && !mentions(term, value);
  };
  Term cell = variable("cell", value->width());
  if (body->kind == Kind::Store && body->operands[0] == value &&
      all_of(body->operands.drop_front(2), isFixed)) {
    TermRange at = body->operands.drop_front(2);
    Term step = replace(*this, body->operands[1], select(value, at), cell);
    if (mentions(step, value))
      return nullptr;
    return store(initial,
                 fold(limit, counter, cell, select(initial, at), step).front(),
                 at);
  }

  TermList at;
  for (unsigned d = 0; d < value->sort.rank; ++d)
    at.push_back(variable("j", indexWidth));
  Term old = select(value, at), next = select(body, at);
  Term only =
      findOnlySolution(*this, getChange(*this, next, old), counter, limit);
  if (!only || mentions(only, value))
    return nullptr;
  // Until that step the cell is as it was at first.
  Term first = select(initial, at);
  next = replace(*this, replace(*this, next, counter, only), old, first);
  if (mentions(next, value))
    return nullptr;
  return lambda(at, ite(isBelow(only, limit), next, first));
}

/// A closed form for a fold of one value, or nothing.
Term Terms::solveFold(Term limit, Term counter, Term value, Term initial,
                      Term body) {
  Term runs = less(true, constant(limit->width(), 0), limit);
  auto with = [&](Term term, Term position, Term current) {
    Substitution substitution(*this);
    substitution.set(counter, position);
    substitution.set(value, current);
    return substitution(term);
  };
  if (!mentions(body, value))
    return ite(runs,
               with(body, subtract(limit, constant(limit->width(), 1)), value),
               initial);
  if (value->sort.rank)
    return solveArrayFold(limit, counter, value, initial, body);
  if (value->isBool()) {
    // A flag that is only ever raised, or only ever cleared.
    Term fromSet = with(body, counter, yes),
         fromClear = with(body, counter, no);
    if (fromSet->isTrue())
      return any({initial, negate(forall(limit, counter, negate(fromClear)))});
    if (fromClear->isFalse())
      return all({initial, forall(limit, counter, fromSet)});
  } else {
    Term step = subtract(body, value);
    if (!mentions(step, value) && !mentions(step, counter))
      return ite(
          runs,
          add(initial, multiply(step, resize(limit, value->width(), false))),
          initial);
  }
  if (body->kind == Kind::Ite &&
      is_contained(body->operands.drop_front(), value)) {
    bool keepsIfFalse = body->operands[2] == value;
    Term changes = keepsIfFalse ? body->operands[0] : negate(body->operands[0]);
    if (mentions(changes, value))
      return nullptr;
    if (Term only = findOnlySolution(*this, changes, counter, limit))
      return ite(isBelow(only, limit), with(body, only, initial), initial);
  }
  return nullptr;
}

TermList Terms::fold(Term limit, Term counter, TermRange values,
                     TermRange initial, TermRange given) {
  // A value that a step leaves as it was at first never changes.
  TermList bodies(given);
  for (size_t i = 0; i < values.size(); ++i) {
    Substitution fixed(*this);
    fixed.set(values[i], initial[i]);
    if (fixed(bodies[i]) == initial[i] &&
        any_of(bodies, [&](Term body) { return mentions(body, values[i]); })) {
      bodies = fixed(bodies);
      i = -1;
    }
  }

  TermList results;
  for (size_t wanted = 0; wanted < values.size(); ++wanted) {
    // Only what this value depends on is kept, so that it does not matter which
    // other values shared its loop.
    SmallVector<size_t> slice{wanted};
    for (size_t k = 0; k < slice.size(); ++k)
      for (size_t i = 0; i < values.size(); ++i)
        if (!is_contained(slice, i) && mentions(bodies[slice[k]], values[i]))
          slice.push_back(i);
    Term solved = slice.size() > 1 ? nullptr
                                   : solveFold(limit, counter, values[wanted],
                                               initial[wanted], bodies[wanted]);
    if (!solved) {
      TermList variables{counter}, operands{limit};
      for (size_t i : slice) {
        variables.push_back(values[i]);
        operands.push_back(initial[i]);
      }
      for (size_t i : slice)
        operands.push_back(abstract(bodies[i], variables));
      solved = buildFold(operands);
    }
    results.push_back(solved);
  }
  return results;
}

} // namespace lockstep::prover
