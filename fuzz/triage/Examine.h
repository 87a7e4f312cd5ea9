// Runs one case in a child process, and writes down how it fails.

#ifndef LOCKSTEP_FUZZ_TRIAGE_EXAMINE_H
#define LOCKSTEP_FUZZ_TRIAGE_EXAMINE_H

#include "fuzz/triage/Lab.h"

namespace lockstep {

struct Examined {
  /// Without its counterexample, which is spelled out in `finding`.
  Fault fault;
  /// The case, with what was seen. Its `kind` is right if it is a finding.
  Finding finding;
  /// The interpreter's steps on the failing input.
  uint64_t steps = 0;
  /// For a miscompile, at the full depth: the words of `getShape`.
  std::string shape;
};

enum class Depth : uint8_t {
  Verdict,
  /// Also the pattern or fold to blame.
  Pattern,
  /// Also where the two runs part, and the shape.
  Divergence,
};

/// The pipeline must be resolved. The case's own input is tried first, and then
/// others, `inputs` in all. With no `function`, the first that fails is taken.
/// A case that cannot be read has the verdict `error`.
llvm::Expected<Examined> examine(Lab &lab, const Finding &finding, Depth depth,
                                 unsigned inputs = 64);

/// The same a few times over, each in a bare context and with the heap laid out
/// anew. Gives a run that failed if there is one, and sets `flaky` if the runs
/// disagree in their verdict or output.
llvm::Expected<Examined> replay(const Lab &lab, const Finding &finding,
                                Depth depth, unsigned inputs = 64);

/// Whether a crash strikes elsewhere once the heap is laid out anew, as one
/// does that comes of a use after free.
bool isErratic(Lab &lab, const Examined &crashing);

/// Cuts a failing case's pipeline down to the passes and options that the fault
/// needs. If one pass is enough on what the passes before it made, that program
/// becomes the case. Sets `blame.pass`.
llvm::Error shrinkPipeline(Lab &lab, Examined &failing, bool dropOptions);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_TRIAGE_EXAMINE_H
