// Concrete values for variables and unknown functions. They guide the search
// for proofs and counterexamples, and no proof rests on them.

#ifndef LOCKSTEP_ORACLE_PROVE_TERMS_WORLD_H
#define LOCKSTEP_ORACLE_PROVE_TERMS_WORLD_H

#include "oracle/core/Random.h"
#include "oracle/prove/terms/Term.h"

#include <map>
#include <memory>

namespace lockstep::prover {

/// What it does not hold, its seed decides.
struct World {
  uint64_t seed = 0;
  /// For variables and inputs: constants, or arrays without variables.
  DenseMap<Term, Term> values = DenseMap<Term, Term>();
  /// Points of unknown functions and of arrays that have no value, by the hash
  /// of the symbol and the operands.
  std::shared_ptr<std::map<uint64_t, APInt>> points;
};

/// Computes terms in one world, which must not change meanwhile.
class Evaluator {
public:
  Evaluator(Terms &terms, const World &world) : terms(terms), world(world) {}

  /// Of a scalar.
  APInt evaluate(Term term);
  bool holds(Term condition) { return evaluate(condition).isOne(); }
  /// A value for `World::values`.
  Term close(Term term);
  /// For an application, or a selection from a variable: its key in
  /// `World::points`.
  uint64_t getPoint(Term term);
  /// Whether a fold was too long to run, so that some value was made up.
  bool guessed = false;

private:
  APInt compute(Term term);
  APInt select(Term array, TermRange indices);
  APInt runBinder(Term term);
  APInt invent(Term term, uint64_t point);
  uint64_t hashOperands(uint64_t hash, TermRange operands);

  Terms &terms;
  const World &world;
  DenseMap<Term, APInt> results;
  DenseMap<Term, Term> closed;
  /// For one outermost binder, and for each quantifier.
  static constexpr unsigned mostSteps = 100, mostTried = 8;
  unsigned stepsLeft = 0, binderDepth = 0;
};

} // namespace lockstep::prover

#endif // LOCKSTEP_ORACLE_PROVE_TERMS_WORLD_H
