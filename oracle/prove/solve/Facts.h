// What is assumed on the way to a goal.

#ifndef LOCKSTEP_ORACLE_PROVE_SOLVE_FACTS_H
#define LOCKSTEP_ORACLE_PROVE_SOLVE_FACTS_H

#include "oracle/prove/terms/Term.h"

namespace lockstep::prover {

/// A conjunction that only grows, and rewrites terms by what it says.
class Facts {
public:
  explicit Facts(Terms &terms) : terms(&terms), rewriter(terms, true) {}

  /// Adds them as simplified by the earlier ones.
  void add(TermRange facts);
  void addVerbatim(TermRange facts);
  /// From now on `from` is rewritten as `to`, which the facts make it equal to.
  void merge(Term from, Term to) { rewriter.set(from, to); }
  /// A term with the same value wherever the facts hold.
  Term simplify(Term term) { return rewriter(term); }
  /// The same for a goal, which anything proves if the facts conflict.
  Term reduce(Term goal) {
    return isContradictory ? terms->boolean(true) : simplify(goal);
  }

  TermRange getAll() const { return list; }
  bool contains(Term fact) const { return members.contains(fact); }

private:
  Terms *terms;
  std::vector<Term> list;
  llvm::DenseSet<Term> members;
  Substitution rewriter;
  bool isContradictory = false;
};

} // namespace lockstep::prover

#endif // LOCKSTEP_ORACLE_PROVE_SOLVE_FACTS_H
