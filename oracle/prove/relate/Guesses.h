// Proposes invariants. Nothing here is trusted: each is proved or dropped.

#ifndef LOCKSTEP_ORACLE_PROVE_RELATE_GUESSES_H
#define LOCKSTEP_ORACLE_PROVE_RELATE_GUESSES_H

#include "oracle/prove/encode/Machine.h"

namespace lockstep::prover {

/// A term over the variables of a pair of headers.
struct Guess {
  static constexpr unsigned isFact = ~0U;

  /// The slot that the term equals, or else the term is a condition.
  unsigned slot;
  Term term;

  std::pair<unsigned, Term> getKey() const { return {slot, term}; }
};

/// The state of both programs at a pair of headers.
struct Scene {
  ArrayRef<Slot> slots;
  /// On entering the loops.
  TermRange entry;
  /// The same, with variables for the slots that change.
  TermRange general;
};

/// What one iteration computes from `Scene::general`.
struct Iteration {
  /// Null where it is not known.
  State next;
  /// How many of its own iterations each slot takes for one of the pair.
  std::vector<unsigned> laps;
  std::vector<Term> computed;
  /// The conditions of its branches, and of its being defined.
  std::vector<Term> guards;
};

/// Runs once round the loop at `header`, and past any loop within it. Appends
/// to `iteration`.
void skim(Terms &terms, Machine &machine, Place header, TermRange state,
          unsigned laps, Iteration &iteration);

/// Equalities between slots; with `isStrict`, only those that start as one
/// term. Where there are several for a slot, the earlier is preferred.
std::vector<Guess> guessEqualities(Terms &terms, const Scene &scene,
                                   bool isStrict);
/// Linear relations, values that a program recomputes, ranges and congruences.
std::vector<Guess> guessRelations(Terms &terms, const Scene &scene,
                                  const Iteration &iteration, bool withCases);

} // namespace lockstep::prover

#endif // LOCKSTEP_ORACLE_PROVE_RELATE_GUESSES_H
