// All that Lockstep knows of dialects: where a user's own dialect joins.

#ifndef LOCKSTEP_FUZZ_TOOLKIT_TOOLKIT_H
#define LOCKSTEP_FUZZ_TOOLKIT_TOOLKIT_H

#include "fuzz/enumerate/Families.h"
#include "fuzz/generate/Generators.h"
#include "oracle/semantics/Semantics.h"

#include "mlir/IR/DialectRegistry.h"
#include "mlir/IR/MLIRContext.h"

#include <memory>
#include <string>
#include <vector>

namespace lockstep {

/// Passes join through MLIR's own registry, with `mlir::registerPass`.
struct Toolkit {
  /// Starts with upstream's dialects, and registers upstream's passes.
  Toolkit();

  /// A single-threaded context, safe to fork with, that loads dialects as they
  /// are needed and accepts unregistered ones.
  std::unique_ptr<mlir::MLIRContext> makeContext() const;

  mlir::DialectRegistry dialects;
  Semantics semantics;
  Generators generators;
  /// For `prove --exhaustive`.
  Families families;

  struct DefaultPipeline {
    std::string pipeline;
    /// The profile whose programs it is given; if empty, the campaign chooses.
    std::string profile;
  };
  /// What `fuzz` runs besides upstream's passes when it is given no `-p`.
  std::vector<DefaultPipeline> defaultPipelines;
};

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_TOOLKIT_TOOLKIT_H
