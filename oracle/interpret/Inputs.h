// Chooses inputs that are likely to be defined, and to show faults.

#ifndef LOCKSTEP_ORACLE_INTERPRET_INPUTS_H
#define LOCKSTEP_ORACLE_INTERPRET_INPUTS_H

#include "oracle/interpret/Run.h"

#include <memory>

namespace lockstep {

/// False if the types' fixed sizes alone pass the limits; no input exists then.
bool hasRoomForArguments(const core::Signature &signature);

class InputChooser {
public:
  InputChooser();
  ~InputChooser();

  /// Starts a sequence of inputs for `program`, which must outlive it. Its
  /// constants, and those of `other` if given, are favoured as values.
  void reset(const core::Program &program, const core::Program *other,
             uint64_t seed);
  /// The next input; it lasts until the next call.
  const Input &next();
  /// Tells how the program fared on the last input. After a failed bound, the
  /// next input is the last one mended, and later ones keep what worked.
  void learn(const Outcome &outcome);
  /// Whether every possible input has been given.
  bool isExhausted() const;

private:
  struct State;
  std::unique_ptr<State> state;
};

} // namespace lockstep

#endif // LOCKSTEP_ORACLE_INTERPRET_INPUTS_H
