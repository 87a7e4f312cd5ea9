// Checks whole files: the work of `check` and `prove`.

#ifndef LOCKSTEP_FUZZ_CHECK_SESSION_H
#define LOCKSTEP_FUZZ_CHECK_SESSION_H

#include "fuzz/check/Checker.h"
#include "fuzz/check/Record.h"
#include "fuzz/pipeline/Transformer.h"

namespace lockstep {

struct SessionOptions {
  std::vector<std::string> files;
  /// Resolved. With none, and no `after`, each file's RUN lines give them.
  std::vector<Pipeline> pipelines;
  /// The file that holds what a pass made of the one in `files`.
  std::string after;
  /// If not empty, only the functions of these names.
  std::vector<std::string> functions;
  /// If not empty, the folder for the solver's obligations.
  std::string smtFolder;
  PassHost host;
  CheckOptions check;
  unsigned jobs = 1;

  const Semantics *semantics = nullptr;
  std::function<std::unique_ptr<mlir::MLIRContext>()> makeContext;
};

/// Reports each verdict in the order of the files, as soon as those before it
/// are known. All that may crash runs in child processes. A file that cannot be
/// read is a verdict; an error is the outside program's, or an option that fits
/// no function.
llvm::Error checkFiles(const SessionOptions &options,
                       llvm::function_ref<void(Record)> report);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_CHECK_SESSION_H
