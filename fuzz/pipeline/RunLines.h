// Reads the pipelines in a lit test's RUN lines. Nothing in them is executed.

#ifndef LOCKSTEP_FUZZ_PIPELINE_RUNLINES_H
#define LOCKSTEP_FUZZ_PIPELINE_RUNLINES_H

#include "fuzz/pipeline/Pipeline.h"

namespace lockstep {

struct RunLine {
  unsigned line = 0;
  /// Not yet resolved.
  Pipeline pipeline;
  /// If not empty, why the line gives no pipeline.
  std::string problem;
};

/// One entry for each chain of `*-opt` commands that reads `%s` and runs passes
/// on it. Flags that are not passes, plugins among them, are left out.
std::vector<RunLine> parseRunLines(llvm::StringRef contents);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_PIPELINE_RUNLINES_H
