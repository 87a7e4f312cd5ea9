// Reads and prints modules, within limits.

#ifndef LOCKSTEP_FUZZ_PIPELINE_SOURCE_H
#define LOCKSTEP_FUZZ_PIPELINE_SOURCE_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace lockstep {

constexpr size_t maxFileSize = size_t{256} << 20;
/// Of brackets in text. MLIR's parser recurses once for each.
constexpr unsigned maxBracketDepth = 1024;

/// The bytes of a file, or of standard input for `-`.
llvm::Expected<std::string> readFile(llvm::StringRef path);

bool isBytecode(llvm::StringRef contents);

/// A part of a file between `// -----` lines.
struct Chunk {
  llvm::StringRef text;
  unsigned firstLine = 1;

  /// Whether a lit test means it to fail.
  bool expectsError() const;
};
/// Bytecode is one chunk.
std::vector<Chunk> splitChunks(llvm::StringRef contents);

/// Parses and verifies text or bytecode. An error is one line, which starts
/// with `name:line:column: `.
llvm::Expected<mlir::OwningOpRef<mlir::ModuleOp>>
parseModule(Chunk chunk, llvm::StringRef name, mlir::MLIRContext &context,
            bool verify = true);
/// Likewise, for a whole file.
llvm::Expected<mlir::OwningOpRef<mlir::ModuleOp>>
readModule(llvm::StringRef path, mlir::MLIRContext &context);

/// The verifier's first error, if it has one.
std::optional<std::string> findVerifierError(mlir::Operation *op);

/// IR that may not verify must be printed `generic`.
std::string printModule(mlir::Operation *module, bool generic = false);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_PIPELINE_SOURCE_H
