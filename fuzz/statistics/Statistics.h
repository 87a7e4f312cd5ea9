// What campaigns counted, as stored in their folder for reports.

#ifndef LOCKSTEP_FUZZ_STATISTICS_STATISTICS_H
#define LOCKSTEP_FUZZ_STATISTICS_STATISTICS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <map>
#include <string>
#include <vector>

namespace lockstep {

/// A case is one new program through one pipeline.
struct Counts {
  uint64_t cases = 0;
  uint64_t changed = 0;
  /// Changed cases with a defined input.
  uint64_t defined = 0;
  /// Defined inputs compared.
  uint64_t inputs = 0;
  uint64_t rejected = 0;
  uint64_t unsupported = 0;
  /// Cases that showed a fault, duplicates included.
  uint64_t faults = 0;
  /// Cases given to the prover, and those that it proved.
  uint64_t attempted = 0;
  uint64_t proved = 0;

  Counts &operator+=(const Counts &other);
};

struct PipelineStatistics {
  Counts counts;
  /// Each pattern that was tried, and whether it was seen to fire.
  std::map<std::string, bool> patterns;

  std::vector<std::string> getPatternsThatNeverFired() const;
};

/// The state of a campaign at one moment.
struct Sample {
  double seconds = 0;
  uint64_t cases = 0;
  /// Distinct features seen.
  uint64_t coverage = 0;
};

struct Statistics {
  double seconds = 0;
  /// By the pipeline as given, or for the built-in list by the pass.
  std::map<std::string, PipelineStatistics> pipelines;
  /// In order of time.
  std::vector<Sample> timeline;
  /// When each finding was first met, by name.
  std::map<std::string, double> findings;
  /// What a replay needs, such as `--opt PROGRAM`. They are only ever printed.
  std::vector<std::string> replayFlags;

  Counts getTotal() const;
  /// Adds a run, and lays its timeline after this one.
  void append(const Statistics &later);
  /// The contents of a run's file.
  std::string serialize() const;
};

/// Each run has one file in this subfolder of a campaign's, so that runs never
/// write to the same file and campaigns merge by copying.
constexpr llvm::StringLiteral runsFolder = "runs";

llvm::Error createRunsFolder(llvm::StringRef directory);
/// The paths of the runs in the campaign folder `directory`, oldest first.
std::vector<std::string> listRuns(llvm::StringRef directory);
llvm::Expected<Statistics> loadRun(llvm::StringRef path);

/// The sum of all runs in the campaign folder `directory`; empty if it has
/// none. A file that cannot be read is told to `onError`, and left out.
Statistics loadStatistics(llvm::StringRef directory,
                          llvm::function_ref<void(llvm::Error)> onError);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_STATISTICS_STATISTICS_H
