// One program and one pipeline, as the bytes that libFuzzer handles.

#ifndef LOCKSTEP_FUZZ_CASE_CASE_H
#define LOCKSTEP_FUZZ_CASE_CASE_H

#include "fuzz/generate/Generators.h"

#include "llvm/ADT/SmallVector.h"

#include <optional>

namespace lockstep {

constexpr size_t maxCaseSize = size_t{256} << 10;
constexpr unsigned maxCaseOps = 20'000;

/// A view of a tagged input. Encoded, it is a header of `// key: value` lines
/// and then the body, so a case of text is also an MLIR file.
struct Case {
  enum class Tag : uint8_t {
    /// The body is the generator's choices: any bytes are a valid program.
    Choices,
    /// The body is MLIR. A second chunk is a donor for the edit.
    Text,
  };

  Tag tag = Tag::Choices;
  llvm::StringRef body;
  llvm::StringRef pipeline;
  /// Bare pipelines that run first, in order. Their output is the source.
  llvm::SmallVector<llvm::StringRef, 2> feeders;
  /// The function to compare; if empty, only the pass itself can fail.
  llvm::StringRef function = "f";
  llvm::StringRef profile;
  GenerateOptions generate;
  /// For text: if not zero, the seed of a mutation.
  uint64_t edit = 0;
  /// In a stored corpus: what the case covered.
  llvm::StringRef features;

  /// Nothing if `bytes` have no header, or one of a newer format.
  static std::optional<Case> decode(llvm::StringRef bytes);
  /// Replaces `bytes`, which the case must not view.
  void encode(llvm::SmallVectorImpl<char> &bytes) const;

  /// What runs after `step` feeders.
  llvm::StringRef getPipeline(unsigned step) const {
    return step < feeders.size() ? feeders[step] : pipeline;
  }
  /// The feeders and the pipeline, as one.
  std::string getWholePipeline() const;
};

/// Makes the programs of cases, in one context.
class CaseBuilder {
public:
  CaseBuilder(const Generators &generators, mlir::MLIRContext &context);

  /// The same case gives the same module, which verifies. Fails on an unknown
  /// profile, or on text that does not parse.
  llvm::Expected<mlir::OwningOpRef<mlir::ModuleOp>> build(const Case &input);

  /// How many of the last case's choices had a say.
  size_t getBytesWanted() const { return bytesWanted; }

private:
  llvm::Error parse(llvm::StringRef text);

  const Generators &generators;
  mlir::MLIRContext &context;
  Generator generator;
  size_t bytesWanted = 0;
  // Successive cases mostly edit one text.
  std::string lastText;
  mlir::OwningOpRef<mlir::ModuleOp> original, donor;
};

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_CASE_CASE_H
