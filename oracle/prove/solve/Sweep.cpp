// Finds equal subterms and merges them, from the leaves up, so that the solver
// meets each hard op with the same operands on both sides, or not at all.

#include "oracle/prove/solve/Decider.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace lockstep::prover {

bool Decider::sweep(Facts &facts, Term goal) {
  constexpr size_t mostRivals = 8;
  unsigned queriesLeft = 24 * patience;
  Facts nothing(terms);
  Samples chosen = getSamples(facts.getAll());
  if (chosen.empty() &&
      ask(facts, terms.boolean(false), Theory::EasyBits, quick).witness)
    chosen = getSamples(facts.getAll());
  if (chosen.empty())
    chosen = getSamples({}, 24);

  // A fact's subterms serve as representatives; only the goal's are replaced.
  DenseSet<Term> inGoal;
  forEachSubterm(goal, [&](Term term) { inGoal.insert(term); });
  std::vector<Term> roots = facts.getAll(), candidates;
  roots.push_back(goal);
  forEachSubterm(roots, [&](Term term) {
    if (!term->sort.rank && !term->isBool())
      candidates.push_back(term);
  });

  std::map<uint64_t, TermList> classes;
  bool changed = false;
  for (Term term : candidates) {
    uint64_t signature = term->width();
    for (Sample *sample : chosen)
      signature =
          core::mix(signature, hash_value(sample->evaluator.evaluate(term)));
    TermList &rivals = classes[signature];
    Term current = facts.simplify(term);
    if (is_contained(rivals, current))
      continue;
    auto isEqual = [&](Term rival) {
      if (!queriesLeft || rival->sort != current->sort)
        return false;
      Term same = terms.equal(current, rival);
      if (findWitness(facts, same))
        return false;
      --queriesLeft;
      return (!findWitness(nothing, same) &&
              decide(nothing, same, Depth::Shallow).holds) ||
             decide(facts, same, Depth::Shallow).holds;
    };
    TermRange tried = TermRange(rivals).take_front(
        inGoal.contains(term) && !current->isConstant() ? mostRivals : 0);
    if (const Term *found = find_if(tried, isEqual); found != tried.end()) {
      facts.merge(current, *found);
      facts.merge(term, *found);
      facts.addVerbatim(terms.equal(current, *found));
      changed = true;
    } else {
      rivals.push_back(current);
    }
  }
  return changed;
}

/// Arrays are compared at a new index.
bool Decider::areEqual(Facts &facts, Term lhs, Term rhs) {
  if (lhs->sort != rhs->sort)
    return false;
  TermList at;
  for (unsigned d = 0; d < lhs->sort.rank; ++d)
    at.push_back(terms.variable("j", terms.indexWidth));
  return decide(facts,
                terms.equal(terms.select(lhs, at), terms.select(rhs, at)))
      .holds;
}

/// By induction: equal values stay equal through a step.
bool Decider::areEqualFolds(Facts &facts, Term lhs, Term rhs) {
  size_t size = lhs->operands.size() / 2;
  if (lhs->operands.size() != rhs->operands.size())
    return false;
  TermList state;
  for (size_t i = 0; i <= size; ++i) {
    if (!areEqual(facts, lhs->operands[i], rhs->operands[i]))
      return false;
    state.push_back(i ? terms.variable("carried", lhs->operands[i]->sort, 0)
                      : terms.counter(lhs->operands[0]));
  }
  Facts inside = facts;
  inside.add(terms.isBelow(state[0], lhs->operands[0]));
  for (size_t i = size + 1; i < lhs->operands.size(); ++i)
    if (!areEqual(inside, terms.instantiate(lhs->operands[i], state),
                  terms.instantiate(rhs->operands[i], state)))
      return false;
  return true;
}

/// The solver sees a fold, or an array that a function is given, as a name.
bool Decider::mergeBinders(Facts &facts, Term goal) {
  constexpr unsigned mostNesting = 6;
  unsigned triesLeft = nesting < mostNesting ? 8 : 0;
  TermList opaque, kept;
  forEachSubterm(goal, [&](Term term) {
    if (term->kind == Kind::Fold)
      opaque.push_back(term);
    if (term->kind == Kind::Apply)
      copy_if(term->operands, std::back_inserter(opaque),
              [](Term operand) { return operand->sort.rank; });
  });
  bool changed = false;
  for (Term term : opaque) {
    Term current = facts.simplify(term);
    if (is_contained(kept, current))
      continue;
    const Term *found = find_if(kept, [&](Term other) {
      bool areFolds = other->kind == Kind::Fold && current->kind == Kind::Fold;
      if (other->sort != current->sort || !triesLeft ||
          (!areFolds && (other->kind == Kind::Fold ||
                         current->kind == Kind::Fold || !other->sort.rank)))
        return false;
      --triesLeft;
      return areFolds ? areEqualFolds(facts, other, current)
                      : areEqual(facts, other, current);
    });
    if (found == kept.end()) {
      kept.push_back(current);
      continue;
    }
    facts.merge(current, *found);
    facts.merge(term, *found);
    changed = true;
  }
  return changed;
}

} // namespace lockstep::prover
