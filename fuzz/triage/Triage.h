// Turns a campaign's failing cases into small, distinct findings.

#ifndef LOCKSTEP_FUZZ_TRIAGE_TRIAGE_H
#define LOCKSTEP_FUZZ_TRIAGE_TRIAGE_H

#include "fuzz/check/Checker.h"
#include "fuzz/pipeline/Transformer.h"
#include "fuzz/toolkit/Toolkit.h"
#include "fuzz/triage/Store.h"

namespace lockstep {

struct TriageOptions {
  /// Names this run in the counts. Runs whose folders may be merged, and the
  /// processes of one run that each have a `Triage`, need different names.
  std::string origin;
  /// From `--known`. Their causes are marked `known`, but still stored.
  std::vector<Finding> known;
  /// The most that one reduction may take; its best result is then stored.
  std::chrono::milliseconds reduceTime{5'000};
  /// A familiar symptom may hide a new cause, so such failures are reduced too,
  /// ever more rarely, while triage has had less than this share of the time.
  double share = 0.25;
  /// Whether to run miscompiles as machine code.
  bool confirm = true;
};

struct Triaged {
  enum class Status : uint8_t {
    /// The store had no finding of this cause.
    New,
    /// Reduced, and joined to a stored finding.
    Repeat,
    /// Counted by its symptom, without being reduced.
    Recognised,
    /// It did not fail again, so nothing is stored.
    Vanished,
  };

  Status status = Status::Vanished;
  /// As stored. For `Recognised`, without programs and files.
  Finding finding;
  bool known = false;
  /// The names of the ops in the smallest example, to steer away from.
  std::vector<std::string> ops;
};

/// Forks for all that may crash, so the process must have one thread. Keep one
/// for a whole campaign, best in a process that outlives crashes: it remembers
/// symptoms. Several may share a store.
class Triage {
public:
  /// All three must outlive it.
  Triage(const Toolkit &toolkit, const PassHost &host, Store &store,
         TriageOptions options);
  ~Triage();

  /// `failure` needs `kind`, a resolved `pipeline`, `before`, `function`,
  /// `indexWidth` and `assumed`. Give `input` (or `args`) for a miscompile or a
  /// conditional case, and `needs` for the latter. `symptom` is the result of
  /// one of the functions below, if the caller has it: a familiar one then
  /// costs no process at all. An error is the store's or the outside program's.
  llvm::Expected<Triaged> process(const Finding &failure,
                                  const std::string &symptom = {});

  /// Writes the counts that are still in memory. Call it now and then, and at
  /// the end.
  llvm::Error flush();

  /// Those of `TriageOptions::known` that no longer fail, by name.
  std::vector<std::string> findFixed();

private:
  struct State;
  std::unique_ptr<State> state;
};

/// The symptom of a crash or hang, or of invalid output.
std::string getSymptom(const Pipeline &pipeline, const Death &death);
std::string getSymptom(const Pipeline &pipeline, const PassFailure &failure);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_TRIAGE_TRIAGE_H
