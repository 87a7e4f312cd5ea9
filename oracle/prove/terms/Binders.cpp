// Arrays, folds and quantifiers. A bound variable is named by how far out its
// binder is, so terms that differ only in such names are one term.

#include "oracle/prove/terms/Term.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace lockstep::prover {

/// Rebuilds `root`. `replace` is given each subterm with the number of binders
/// passed, and gives its replacement, or nothing to go on into it.
static Term rewrite(Terms &terms, Term root,
                    function_ref<Term(Term, unsigned)> replace) {
  SmallDenseMap<std::pair<Term, unsigned>, Term, 16> results;
  auto walk = [&](auto &self, Term term, unsigned level) -> Term {
    if (Term replacement = replace(term, level))
      return replacement;
    if (Term known = results.lookup({term, level}))
      return known;
    TermList operands;
    for (auto [index, operand] : enumerate(term->operands)) {
      operands.push_back(self(self, operand, level + term->binds(index)));
      if (term->kind == Kind::Ite && operands[0]->isConstant())
        return self(self, term->operands[operands[0]->isTrue() ? 1 : 2], level);
    }
    Term result = term->operands == TermRange(operands)
                      ? term
                      : terms.build(*term, operands);
    return results[{term, level}] = result;
  };
  return walk(walk, root, 0);
}

static unsigned getLevel(Term bound) { return bound->imm >> 16; }
static unsigned getPosition(Term bound) { return bound->imm & 0xffff; }

Term Terms::bound(Sort sort, unsigned level, unsigned position) {
  return intern({Kind::Bound, sort, level << 16 | position}, {});
}

Term Terms::shift(Term root, unsigned levels) {
  return rewrite(*this, root, [&](Term term, unsigned level) -> Term {
    if (term->loose <= level || !levels)
      return term;
    if (term->kind != Kind::Bound)
      return nullptr;
    return bound(term->sort, getLevel(term) + levels, getPosition(term));
  });
}

Term Terms::instantiate(Term body, TermRange values) {
  return rewrite(*this, body, [&](Term term, unsigned level) -> Term {
    if (term->loose <= level)
      return term;
    if (term->kind != Kind::Bound)
      return nullptr;
    if (getLevel(term) == level)
      return shift(values[getPosition(term)], level);
    return bound(term->sort, getLevel(term) - 1, getPosition(term));
  });
}

Term Terms::abstract(Term body, TermRange variables) {
  return rewrite(*this, body, [&](Term term, unsigned level) -> Term {
    if (term->loose <= level && !(term->groups >> temporaryGroup))
      return term;
    if (term->kind == Kind::Bound)
      return bound(term->sort, getLevel(term) + 1, getPosition(term));
    if (term->kind != Kind::Variable)
      return nullptr;
    const Term *found = find(variables, term);
    return found == variables.end()
               ? term
               : bound(term->sort, level, found - variables.begin());
  });
}

Term Terms::buildLambda(Term body, unsigned rank) {
  if (body->kind == Kind::Select && !body->operands[0]->loose &&
      body->operands.size() == rank + 1 &&
      all_of(enumerate(body->operands.drop_front()), [](auto index) {
        return index.value()->kind == Kind::Bound &&
               index.value()->imm == index.index();
      }))
    return body->operands[0];
  return intern({Kind::Lambda, {body->width(), rank}}, body);
}

Term Terms::lambda(TermRange variables, Term body) {
  return variables.empty()
             ? body
             : buildLambda(abstract(body, variables), variables.size());
}

Term Terms::splat(Term element, unsigned rank) {
  return rank ? buildLambda(shift(element, 1), rank) : element;
}

Term Terms::applyArray(const Twine &name, Sort sort, TermRange operands) {
  TermList arguments(operands);
  for (unsigned d = 0; d < sort.rank; ++d)
    arguments.push_back(bound(indexWidth, 0, d));
  Term body = apply(name, sort.width, arguments);
  return sort.rank ? buildLambda(body, sort.rank) : body;
}

Term Terms::selectUncached(Term array, TermRange indices) {
  while (array->kind == Kind::Store) {
    TermList matches;
    for (auto [lhs, rhs] : zip_equal(array->operands.drop_front(2), indices))
      matches.push_back(equal(lhs, rhs));
    Term hit = all(matches);
    if (hit->isTrue())
      return array->operands[1];
    if (!hit->isFalse())
      return ite(hit, array->operands[1], select(array->operands[0], indices));
    array = array->operands[0];
  }
  if (array->kind == Kind::Lambda)
    return instantiate(array->operands[0], indices);
  if (array->kind == Kind::Ite)
    return ite(array->operands[0], select(array->operands[1], indices),
               select(array->operands[2], indices));
  TermList operands{array};
  append_range(operands, indices);
  return intern({Kind::Select, array->width()}, operands);
}

Term Terms::select(Term array, TermRange indices) {
  if (indices.empty())
    return array;
  if (array->kind == Kind::Lambda && !array->operands[0]->loose)
    return array->operands[0];
  TermList operands{array};
  append_range(operands, indices);
  Term key = intern({Kind::Select, array->width()}, operands);
  if (Term known = selections.lookup(key))
    return known;
  Term result = selectUncached(array, indices);
  return selections[key] = result;
}

Term Terms::store(Term array, Term element, TermRange indices) {
  if (indices.empty())
    return element;
  if (array->kind == Kind::Store && array->operands.drop_front(2) == indices)
    array = array->operands[0];
  // Looking through a long chain each time would cost quadratic time.
  if (array->kind != Kind::Store && select(array, indices) == element)
    return array;
  TermList operands{array, element};
  append_range(operands, indices);
  return intern({Kind::Store, array->sort}, operands);
}

Term Terms::buildForall(Term limit, Term body) {
  Term runs = less(true, constant(limit->width(), 0), limit);
  if (!body->loose || runs->isFalse())
    return runs->isFalse() ? yes : implies(runs, body);
  TermList parts;
  if (body->kind == Kind::All) {
    for (Term part : body->operands)
      parts.push_back(buildForall(limit, part));
  } else if (limit->isConstant() && limit->value.ule(unrollLimit)) {
    for (uint64_t i = 0; limit->value.ugt(i); ++i)
      parts.push_back(instantiate(body, constant(limit->width(), i)));
  } else {
    return intern({Kind::Forall}, {limit, body});
  }
  return all(parts);
}

Term Terms::forall(Term limit, Term counter, Term body) {
  TermList parts;
  for (Term part : getConjuncts(body))
    parts.push_back(
        mentions(part, counter)
            ? buildForall(limit, abstract(part, counter))
            : implies(less(true, constant(limit->width(), 0), limit), part));
  return all(parts);
}

Term Terms::buildFold(TermRange operands) {
  Term limit = operands[0];
  size_t size = operands.size() / 2;
  TermRange initial = operands.slice(1, size),
            bodies = operands.take_back(size);
  if (bodies[0] == bound(initial[0]->sort, 0, 1) ||
      getSignedBounds(limit).second.isNonPositive())
    return initial[0];
  if (!limit->isConstant() || limit->value.ugt(unrollLimit) || isExhausted())
    return intern({Kind::Fold, initial[0]->sort}, operands);
  TermList state(operands.take_front(size + 1));
  for (uint64_t i = 0; limit->value.ugt(i); ++i) {
    TermList next{state[0] = constant(limit->width(), i)};
    for (Term body : bodies)
      next.push_back(instantiate(body, state));
    state = next;
  }
  return state[1];
}

} // namespace lockstep::prover
