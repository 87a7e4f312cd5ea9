// What a program requires of its knobs, as formulas that are cheap to evaluate.
//
// They only guide the choice of inputs, so they may be wrong: they ignore the
// branches that lead to a requirement, and follow one way into each block.

#ifndef LOCKSTEP_ORACLE_INTERPRET_CONDITIONS_H
#define LOCKSTEP_ORACLE_INTERPRET_CONDITIONS_H

#include "oracle/core/Program.h"
#include "oracle/interpret/Knobs.h"

#include <array>

namespace lockstep {

struct Condition {
  struct Term {
    enum class Form : uint8_t {
      Constant,
      Knob,
      /// A loop counter, which lies between its two operands.
      Counter,
      /// An integer op, or a Select.
      Apply,
    };

    Form form;
    core::Op op = core::Op::Add;
    uint8_t width = 64;
    /// Earlier terms.
    std::array<uint8_t, 3> operands{};
    /// A constant's value, or the number of a knob or counter.
    int64_t number = 0;

    friend bool operator==(const Term &, const Term &) = default;
  };
  static constexpr size_t mostTerms = 128;

  /// The last is an i1, which must be `wanted`.
  std::vector<Term> terms;
  bool wanted = true;
  unsigned counters = 0;

  /// Zero if the condition holds at both ends of each loop; otherwise a measure
  /// of how far the knobs are from that.
  double getDistance(const Knobs &knobs) const;

  friend bool operator==(const Condition &, const Condition &) = default;
};

/// Follows values back to the arguments of the entry.
class ConditionTracer {
public:
  void reset(const core::Program &newProgram, const Knobs &newKnobs);
  /// Adds what a Require, or a PoisonIf of a buffer, needs of the knobs. Leaves
  /// out any part that also depends on something else.
  void trace(const core::Inst &inst, std::vector<Condition> &conditions);

private:
  class Walk;
  /// The first and the last edge into a block, in the order of the text.
  struct Entries {
    const core::Block *firstFrom = nullptr;
    const core::Edge *first = nullptr, *last = nullptr;
  };
  const Entries &getEntries(unsigned function, core::BlockId block);

  const core::Program *program = nullptr;
  const Knobs *knobs = nullptr;
  /// By function and block; each function's are found when first needed.
  std::vector<std::vector<Entries>> entries;
};

} // namespace lockstep

#endif // LOCKSTEP_ORACLE_INTERPRET_CONDITIONS_H
