// Breaks the user's files into units of work.

#ifndef LOCKSTEP_FUZZ_CHECK_PLAN_H
#define LOCKSTEP_FUZZ_CHECK_PLAN_H

#include "fuzz/check/Session.h"
#include "fuzz/pipeline/Source.h"

#include <deque>

namespace lockstep {

/// A chunk of one of the user's files.
struct Text {
  llvm::StringRef file;
  Chunk chunk;
  /// As the outside program reads it, if there is one.
  std::optional<OutsideOpt::Output> generic;
};

/// One chunk through one pipeline, or against its counterpart in `--after`.
struct Unit {
  /// Null if `known` is all there is to say.
  Text *before = nullptr;
  Text *after = nullptr;
  const Pipeline *pipeline = nullptr;
  /// What the outside program made of the whole chunk.
  std::optional<OutsideOpt::Output> transformed;
  /// Has the file and the pipeline of each of the unit's verdicts.
  Record known;
};

struct Plan {
  /// Reads the files and their RUN lines, and runs any outside program on them.
  llvm::Error build(const SessionOptions &options);

  std::vector<Unit> units;

private:
  llvm::Error addFile(llvm::StringRef file, const SessionOptions &options);
  llvm::Expected<std::vector<Text *>> read(llvm::StringRef file);
  std::vector<const Pipeline *> readRunLines(llvm::StringRef file,
                                             const PassHost &host);
  void addVerdict(llvm::StringRef file, unsigned line, Verdict verdict,
                  std::string reason);
  llvm::Error runOutside(const SessionOptions &options);

  std::deque<std::string> contents;
  std::deque<Text> texts;
  /// By the text of a RUN line's pipeline: it resolved, or why it does not.
  std::map<std::string, std::pair<Pipeline, std::string>> resolved;
};

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_CHECK_PLAN_H
