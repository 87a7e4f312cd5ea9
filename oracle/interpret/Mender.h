// Turns knobs until the conditions that a program has shown to have hold.

#ifndef LOCKSTEP_ORACLE_INTERPRET_MENDER_H
#define LOCKSTEP_ORACLE_INTERPRET_MENDER_H

#include "oracle/core/Random.h"
#include "oracle/interpret/Conditions.h"

namespace lockstep {

class Mender {
public:
  /// Forgets all that it has learnt. Both arguments must outlive their use.
  void reset(const core::Program &newProgram, Knobs &newKnobs);
  /// Learns from a run that `inst` found undefined. False if the present
  /// setting of the knobs does not explain that.
  bool learn(const core::Inst &inst);
  /// Takes on, as long as they can be met, the conditions of all the rest of
  /// the program too. That spares a failed run for each.
  void anticipate();
  /// Whether it met every condition on which a run has failed.
  bool mend(core::Random &random);
  bool hasLearnt() const { return !rules.empty(); }

private:
  struct Rule {
    Condition condition;
    /// A run has failed on it.
    bool isFirm = false;
    /// How often it could not be met.
    unsigned defeats = 0;
  };
  Rule *adopt(Condition &condition);
  void improve(const Condition &condition, core::Random &random);
  double search(const Condition &condition, Knob &knob, core::Random &random);

  const core::Program *program = nullptr;
  Knobs *knobs = nullptr;
  ConditionTracer tracer;
  std::vector<Rule> rules;
  bool hasAnticipated = false;
  // These two last for one `mend`.
  llvm::SmallVector<unsigned, 8> turns;
  /// Whether integers may be made negative, and sizes zero.
  bool isBold = false;
};

} // namespace lockstep

#endif // LOCKSTEP_ORACLE_INTERPRET_MENDER_H
