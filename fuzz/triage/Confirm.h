// Runs both sides of a miscompile as machine code.

#ifndef LOCKSTEP_FUZZ_TRIAGE_CONFIRM_H
#define LOCKSTEP_FUZZ_TRIAGE_CONFIRM_H

#include "fuzz/triage/Lab.h"

namespace lockstep {

/// A stand-alone program, and how it ran.
struct Execution {
  /// Empty if none could be built.
  std::string program, main, lowering;
  /// What a right run prints after `Harness::marker`; an empty line stands for
  /// any.
  std::vector<std::string> expected;
  std::string output;
  /// Whether the machine code was started.
  bool ran = false;
  /// How the run differs from the interpreter's, or why it was not started.
  std::string problem;
};

struct Demonstration {
  Confirmation confirmation = Confirmation::Untried;
  Execution before, after;
  /// `after.program` is `before.program`, to be put through the pipeline. If
  /// not, it is the pipeline's output, with a `main` of its own.
  bool piped = true;
};

/// `finding` must come from `examine`, and have an input.
Demonstration demonstrate(Lab &lab, const Finding &finding);
/// Only `finding.before`.
Execution executeSource(Lab &lab, const Finding &finding);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_TRIAGE_CONFIRM_H
