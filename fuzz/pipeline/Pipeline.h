// A pass pipeline as data: read, taken apart, and written again.

#ifndef LOCKSTEP_FUZZ_PIPELINE_PIPELINE_H
#define LOCKSTEP_FUZZ_PIPELINE_PIPELINE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace lockstep {

struct Pipeline {
  /// One pass, or one registered pipeline.
  struct Step {
    std::string name;
    /// Each is `key` or `key=value`.
    std::vector<std::string> options;
    /// The ops that it is nested in below the root, outermost first.
    std::vector<std::string> anchors;

    friend bool operator==(const Step &, const Step &) = default;
  };

  std::vector<Step> steps;
  /// Written without `builtin.module(...)`, so steps may yet need nesting.
  bool bare = false;

  /// Reads the syntax alone; `resolvePipeline` looks the passes up.
  static llvm::Expected<Pipeline> parse(llvm::StringRef text);
  /// Splits `a=1 b={x y}` into options.
  static llvm::Expected<std::vector<std::string>>
  parseOptions(llvm::StringRef text);

  /// As `--pass-pipeline` takes it, unless it is bare.
  std::string str() const;
  /// For people: `cse,canonicalize`, with no nesting or options.
  std::string getNames() const;
  /// Whether scripts in the IR say what it does.
  bool interpretsTransforms() const;
  /// `count` steps, from step `first` on.
  Pipeline slice(size_t first, size_t count) const;

  friend bool operator==(const Pipeline &, const Pipeline &) = default;
};

/// For a pipeline that came from a file and not from the user's command: fails
/// if a pass in it would write a file, load a library or start a program.
llvm::Error checkHarmless(const Pipeline &pipeline);
llvm::Error checkHarmless(llvm::StringRef pipelineText);

/// Says that there is no `what` called `name`, and which of `known` is nearest.
llvm::Error unknownName(llvm::StringRef what, llvm::StringRef name,
                        llvm::ArrayRef<std::string> known);

/// The names in a list of passes, as `--help` or `--list-passes` prints it.
std::vector<std::string> parsePassList(llvm::StringRef help);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_PIPELINE_PIPELINE_H
