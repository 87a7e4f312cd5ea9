// What is taken to hold each time two programs stand at a pair of headers.

#ifndef LOCKSTEP_ORACLE_PROVE_RELATE_INVARIANT_H
#define LOCKSTEP_ORACLE_PROVE_RELATE_INVARIANT_H

#include "oracle/prove/relate/Guesses.h"
#include "oracle/prove/solve/Decider.h"

namespace lockstep::prover {

enum class Effort : uint8_t {
  /// Equalities that rewriting alone shows to last.
  Plain,
  Equalities,
  /// All that `guessRelations` proposes.
  Relations,
  /// Also what holds only in the first iteration; and the follower may cut its
  /// last laps short.
  Cases,
};

/// Says: for some values of the variables, the programs' slots hold `state`
/// (but for bits that are poison or out of bounds), and `facts` hold.
///
/// It starts as strong as it can be, with every slot keeping its value on
/// entry, and is weakened until each way into the headers preserves it.
class Invariant {
public:
  Invariant(Decider &decider, std::vector<Slot> slots, Effort effort,
            unsigned group)
      : decider(decider), terms(decider.terms), slots(std::move(slots)),
        effort(effort), group(group), changes(this->slots.size()) {}

  /// Sets `state` and `facts` from the guesses that still stand, for loops that
  /// are entered with `values` where `known` holds.
  void settle(const State &values, Facts &known,
              llvm::function_ref<Iteration(const State &)> skim);
  /// Drops what samples, or for `Effort::Plain` the terms themselves, show to
  /// fail on a way in. Tells whether it dropped anything.
  bool screen(Facts &known, const State &values);
  /// Proves that a way in establishes the invariant, or else weakens that.
  bool establish(Facts &known, const State &values);
  /// A state in which a guess failed that no sample had shown to; if possible,
  /// one that the loop's counters soon reach.
  Sample *findBreach();
  /// For people, with only what the rest does not imply.
  std::string describe(const Facts &known) const;

  State state;
  TermList facts;

private:
  /// A part of the invariant. A slot that keeps its value has no guess.
  struct Claim {
    Guess guess;
    Term goal;
  };

  Term getEquation(unsigned slot, Term claimed, const State &values);
  Substitution assign(const State &values) const;
  void drop(const Guess &guess);
  bool dropFailing(ArrayRef<Claim> claims, ArrayRef<Sample *> samples);
  void advance(ArrayRef<Sample *> samples, const State &values);
  void chooseDefinitions();

  Decider &decider;
  Terms &terms;
  const std::vector<Slot> slots;
  const Effort effort;
  const unsigned group;
  State variables, entry, general;
  std::vector<bool> changes;
  std::vector<Guess> guesses;
  llvm::DenseSet<std::pair<unsigned, Term>> refuted;
  /// The guesses that `state` and `facts` come from, as they appear there.
  std::vector<Claim> parts;
  std::map<std::pair<unsigned, Term>, Term> indices;
  struct Breach {
    Sample *sample;
    Facts known;
    Term goal;
    /// How far each counter has gone.
    TermList distances;
  };
  std::optional<Breach> breach;
};

} // namespace lockstep::prover

#endif // LOCKSTEP_ORACLE_PROVE_RELATE_INVARIANT_H
