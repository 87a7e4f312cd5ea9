// The names of verdicts and assumptions.

#include "oracle/core/Verdict.h"

#include "llvm/ADT/STLExtras.h"

namespace lockstep {

static constexpr llvm::StringLiteral verdictNames[] = {
    "proved",  "unchanged",   "tested",  "bounded",  "conditional",
    "vacuous", "unsupported", "unknown", "rejected", "miscompile",
    "crash",   "invalid-ir",  "hang",    "error"};

/// In the order of their bits.
static constexpr llvm::StringLiteral assumptionNames[] = {
    "no-alias", "reassoc", "no-index-overflow", "speculated-poison"};

llvm::StringRef getName(Verdict verdict) {
  return verdictNames[static_cast<unsigned>(verdict)];
}

std::optional<Verdict> parseVerdict(llvm::StringRef name) {
  for (auto [index, candidate] : llvm::enumerate(verdictNames))
    if (candidate == name)
      return static_cast<Verdict>(index);
  return std::nullopt;
}

llvm::SmallVector<llvm::StringRef> getNames(Assumptions assumptions) {
  llvm::SmallVector<llvm::StringRef> names;
  for (auto [bit, name] : llvm::enumerate(assumptionNames))
    if (assumptions >> bit & 1)
      names.push_back(name);
  return names;
}

std::optional<Assumption> parseAssumption(llvm::StringRef name) {
  for (auto [bit, candidate] : llvm::enumerate(assumptionNames))
    if (candidate == name)
      return static_cast<Assumption>(1 << bit);
  return std::nullopt;
}

} // namespace lockstep
