// Finds what the user's text calls a value.

#ifndef LOCKSTEP_FUZZ_CHECK_SOURCENAMES_H
#define LOCKSTEP_FUZZ_CHECK_SOURCENAMES_H

#include "fuzz/pipeline/Source.h"

#include "mlir/IR/AsmState.h"
#include "llvm/ADT/DenseMap.h"

namespace lockstep {

/// Goes by locations, so a value that a pass has copied keeps its name. It must
/// not outlive the text or the IR that it is asked about.
class SourceNames {
public:
  /// `chunk` was parsed under the name `file`.
  void addText(llvm::StringRef file, Chunk chunk);

  /// Where the text has no name for it, the one that MLIR would print.
  std::string operator()(mlir::Value value);

private:
  struct Text {
    llvm::StringRef file;
    Chunk chunk;
    /// Filled when first needed.
    std::vector<llvm::StringRef> lines;
  };

  std::string findInText(mlir::Value value);

  std::vector<Text> texts;
  llvm::DenseMap<mlir::Operation *, std::unique_ptr<mlir::AsmState>> printers;
};

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_CHECK_SOURCENAMES_H
