// Chooses instances of quantifiers. Every lemma here is true whichever are
// chosen, given the right values for the new variables.

#include "oracle/prove/solve/Solver.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace lockstep::prover {
namespace {

class Instantiator {
public:
  explicit Instantiator(Terms &terms) : terms(terms) {}
  /// Finds what it takes for `term` to have the value `wanted`.
  void scan(Term term, bool wanted);
  void instantiate();

  TermList lemmas;

private:
  static constexpr size_t mostLemmas = 160;

  void refute(Term quantifier);
  TermList chooseIndices(Term count);

  Terms &terms;
  DenseSet<std::pair<Term, unsigned>> seen;
  std::vector<Term> assumed;
  /// Indices, each with the count that it is below if that is known.
  std::vector<std::pair<Term, Term>> indices;
};

} // namespace

/// If a quantifier is false, there is an index that shows it.
void Instantiator::refute(Term quantifier) {
  Term count = quantifier->operands[0], index = terms.counter(count);
  seen.insert({index, true});
  indices.emplace_back(index, count);
  Term witness = terms.all(
      {terms.isBelow(index, count),
       terms.negate(terms.instantiate(quantifier->operands[1], index))});
  lemmas.push_back(terms.any({quantifier, witness}));
  scan(witness, true);
}

void Instantiator::scan(Term term, bool wanted) {
  if (term->sort.rank || !seen.insert({term, wanted}).second)
    return;
  if (term->kind == Kind::Forall)
    return wanted ? assumed.push_back(term) : refute(term);
  if (term->kind == Kind::Variable && wanted && term->groups >> temporaryGroup)
    indices.emplace_back(term, nullptr);
  if (term->kind == Kind::Fold)
    return;
  for (Term operand : term->operands) {
    if (term->kind != Kind::Not)
      scan(operand, wanted);
    if (term->kind != Kind::All)
      scan(operand, !wanted);
  }
}

TermList Instantiator::chooseIndices(Term count) {
  TermList chosen;
  bool hasOwn = is_contained(make_second_range(indices), count);
  for (auto [index, limit] : indices)
    if (index->sort == count->sort && (!hasOwn || !limit || limit == count))
      chosen.push_back(index);
  if (!hasOwn)
    chosen.append({terms.constant(count->width(), 0),
                   terms.add(count, terms.constant(count->width(), -1))});
  return chosen;
}

void Instantiator::instantiate() {
  for (size_t next = 0; next < assumed.size(); ++next) {
    Term quantifier = assumed[next], count = quantifier->operands[0];
    for (Term index : chooseIndices(count)) {
      if (lemmas.size() >= mostLemmas)
        return;
      Term instance =
          terms.implies(terms.isBelow(index, count),
                        terms.instantiate(quantifier->operands[1], index));
      lemmas.push_back(terms.implies(quantifier, instance));
      scan(instance, true);
    }
  }
}

TermList instantiateQuantifiers(Terms &terms, TermRange assertions) {
  Instantiator instantiator(terms);
  for (Term assertion : reverse(assertions))
    instantiator.scan(assertion, true);
  instantiator.instantiate();
  return std::move(instantiator.lemmas);
}

} // namespace lockstep::prover
