// Runs pipelines in another program: any `*-opt` of MLIR 16 or later.

#ifndef LOCKSTEP_FUZZ_PIPELINE_OUTSIDEOPT_H
#define LOCKSTEP_FUZZ_PIPELINE_OUTSIDEOPT_H

#include "fuzz/pipeline/Isolate.h"
#include "fuzz/pipeline/PassRunner.h"

#include "llvm/ADT/StringSet.h"

namespace lockstep {

/// An `llvm::Error` from here means that the program itself is of no use: it is
/// missing, prints rubbish, or hangs or dies on an empty module.
class OutsideOpt {
public:
  struct Output {
    /// In generic form; empty after a failure.
    std::string text;
    std::optional<PassFailure> failure;
    /// The failure came before any pass: the program cannot read the input.
    bool unreadable = false;
  };

  /// `program` is a path, or a name on the PATH; `flags` go into each call.
  /// `limits` hold for one input.
  static llvm::Expected<std::shared_ptr<OutsideOpt>>
  open(llvm::StringRef program, std::vector<std::string> flags = {},
       Limits limits = {});

  /// For later calls: no input gets longer than `time`.
  void lowerTimeLimit(std::chrono::milliseconds time) {
    limits.time = limits.time.count() ? std::min(limits.time, time) : time;
  }

  /// As the user named it.
  llvm::StringRef getName() const { return name; }
  /// Such as `19.1.7`; empty if it does not say.
  llvm::StringRef getVersion();
  /// Zero if it does not say.
  unsigned getMajorVersion();
  const llvm::StringSet<> &getDialects();
  llvm::ArrayRef<std::string> getPasses();

  /// As `resolvePipeline`, by that program's registry.
  llvm::Expected<Pipeline> resolve(Pipeline pipeline);

  /// One output for each input, from as few processes as crashes allow. The
  /// pipeline must be resolved; an empty one only reads and prints.
  llvm::Expected<std::vector<Output>> run(llvm::ArrayRef<std::string> inputs,
                                          const Pipeline &pipeline);

private:
  struct Call;
  Call call(llvm::ArrayRef<std::string> arguments, llvm::StringRef input = "",
            size_t numInputs = 1) const;
  /// Tells only which inputs gave IR, died, or failed with an error.
  llvm::Expected<std::vector<Output>>
  runBatch(llvm::ArrayRef<std::string> inputs,
           llvm::ArrayRef<std::string> arguments);
  llvm::Expected<Output> runOne(llvm::StringRef input,
                                llvm::ArrayRef<std::string> arguments);
  llvm::Error checkAlive();
  llvm::Error complain(const Call &call) const;

  std::string name, path;
  std::vector<std::string> flags;
  Limits limits;
  // Each costs a process, so it is asked for when first needed.
  std::optional<std::string> version;
  std::optional<llvm::StringSet<>> dialects;
  std::optional<std::vector<std::string>> passes;
  bool knownAlive = false;
};

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_PIPELINE_OUTSIDEOPT_H
