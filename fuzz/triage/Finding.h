// A fault of a pipeline, with all that is needed to show it again.

#ifndef LOCKSTEP_FUZZ_TRIAGE_FINDING_H
#define LOCKSTEP_FUZZ_TRIAGE_FINDING_H

#include "oracle/core/Verdict.h"

#include "llvm/Support/Error.h"

#include <map>
#include <set>
#include <string>

namespace lockstep {

/// The `format` that this build writes, and the newest that it reads.
constexpr int findingFormat = 1;

/// Who broke the program, and where it shows.
struct Blame {
  /// The first pass after which the program is wrong.
  std::string pass;
  /// The pattern or fold that did it, if one did.
  std::string pattern;
  /// The op that the pattern or fold was applied to.
  std::string op;
  /// A sentence on where the two runs first part.
  std::string divergence;
};

/// What machine code says of a miscompile.
enum class Confirmation : uint8_t {
  /// It was not run.
  Untried,
  /// Before gives what the interpreter wants, and after does not.
  Confirmed,
  /// The two agree, as they may where the pass adds poison or undefined
  /// behaviour.
  Latent,
  /// Before does not give what the interpreter wants.
  Disputed,
};

struct Finding {
  /// The name of its folder. Not part of `case.json`.
  std::string name;

  /// A fault, or `Conditional`.
  Verdict kind = Verdict::Miscompile;
  std::string pipeline;
  /// MLIR text. `after` is empty where the pipeline gave none.
  std::string before, after;
  std::string function = "f";
  std::string reason;

  /// JSON text, or empty: the input and both results, as users read them.
  std::string args, want, got;
  /// JSON text, or empty: the input with every bit kept (`storeInput`).
  std::string input;
  unsigned indexWidth = 64;
  Assumptions assumed = 0;
  /// For `Conditional`: what must be assumed.
  Assumptions needs = 0;
  /// The version of the MLIR that has the fault.
  std::string mlirVersion;
  /// The `--lower` pipeline that gave both sides their meaning, if one did.
  std::string lower;
  /// The `--opt` program that ran the passes, if one did, and the flags that
  /// named plugins. They are only ever shown.
  std::string opt;
  std::vector<std::string> plugins;

  Blame blame;
  Confirmation confirmation = Confirmation::Untried;
  /// The pipeline answered differently from run to run.
  bool flaky = false;
  /// The size of `before`, not counting modules, functions and terminators.
  unsigned ops = 0;

  /// Findings with equal causes are one finding. Empty in a case that Lockstep
  /// did not write.
  std::string cause;
  /// Keys that recognise the cause in a program that is not yet reduced.
  std::set<std::string> symptoms;
  /// How often each origin (one run of one campaign) met the cause. Kept apart
  /// so that merging the same folder twice counts nothing twice.
  std::map<std::string, uint64_t> counts;

  /// Keys of `case.json` that Lockstep does not interpret, such as `fault` and
  /// `faulty`, with their values as JSON text.
  std::map<std::string, std::string> labels;
  /// The other files of the folder by name, such as `README.md`.
  std::map<std::string, std::string> files;

  uint64_t getCount() const;
};

/// Reads a folder that holds `case.json` and `before.mlir`. An error names the
/// file and the cause.
llvm::Expected<Finding> loadFinding(llvm::StringRef folder);
/// Reads the text of a `case.json`.
llvm::Expected<Finding> parseCase(llvm::StringRef text);
/// The text of `case.json`.
std::string formatCase(const Finding &finding);
/// One line of JSON, for `--json`. `folder` is where the finding is stored.
std::string formatJsonLine(const Finding &finding, llvm::StringRef folder);
/// Such as `miscompile in canonicalize (FoldIf): result 0 differs`.
std::string summarize(const Finding &finding);

llvm::StringRef getName(Confirmation confirmation);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_TRIAGE_FINDING_H
