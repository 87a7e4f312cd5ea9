// Starts libFuzzer, and gives it a mutator and counters.

#ifndef LOCKSTEP_FUZZ_CAMPAIGN_ENGINE_H
#define LOCKSTEP_FUZZ_CAMPAIGN_ENGINE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace lockstep {

class EngineClient {
public:
  virtual ~EngineClient() = default;

  /// Runs an input. The first is always empty.
  virtual void test(llvm::StringRef input) = 0;
  /// Makes the next input, given one from libFuzzer's corpus.
  virtual void mutate(llvm::StringRef input, unsigned seed,
                      llvm::SmallVectorImpl<char> &next) = 0;
};

/// `arguments` are a program's name and libFuzzer's flags. libFuzzer ends the
/// process itself.
[[noreturn]] void runLibFuzzer(std::vector<std::string> arguments,
                               EngineClient &client);

/// Tells libFuzzer that the running input has covered something.
void showFeature(uint32_t feature);

/// One of libFuzzer's own mutations. Only for use within `mutate`.
void mutateBytes(llvm::SmallVectorImpl<char> &bytes, size_t maxSize);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_CAMPAIGN_ENGINE_H
