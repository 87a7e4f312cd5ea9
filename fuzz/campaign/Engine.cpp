// The entry points that libFuzzer looks for.

#include "fuzz/campaign/Engine.h"

#include <cstdlib>

extern "C" {
int LLVMFuzzerRunDriver(int *argc, char ***argv,
                        int (*test)(const uint8_t *data, size_t size));
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t maxSize);
}

static lockstep::EngineClient *current;

/// libFuzzer clears these before each input and reads them after it, which
/// takes time, so they are few.
[[gnu::used, gnu::section("__libfuzzer_extra_counters")]] alignas(
    64) static uint8_t counters[8192];

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  current->test(llvm::toStringRef({data, size}));
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size,
                                          size_t maxSize, unsigned seed) {
  llvm::SmallVector<char, 1024> next;
  current->mutate(llvm::toStringRef({data, size}), seed, next);
  // Any prefix of a case of choices is one too.
  size = std::min(next.size(), maxSize);
  std::copy_n(next.begin(), size, data);
  return size;
}

namespace lockstep {

void runLibFuzzer(std::vector<std::string> arguments, EngineClient &client) {
  current = &client;
  std::vector<char *> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string &argument : arguments)
    pointers.push_back(argument.data());
  pointers.push_back(nullptr);
  int argc = arguments.size();
  char **argv = pointers.data();
  std::exit(LLVMFuzzerRunDriver(&argc, &argv, LLVMFuzzerTestOneInput));
}

void showFeature(uint32_t feature) {
  // libFuzzer tells these values of one counter apart.
  constexpr uint8_t values[] = {1, 2, 3, 4, 8, 16, 32, 128};
  counters[feature % std::size(counters)] =
      values[feature / std::size(counters) % std::size(values)];
}

void mutateBytes(llvm::SmallVectorImpl<char> &bytes, size_t maxSize) {
  size_t size = std::min(bytes.size(), maxSize);
  bytes.resize(maxSize);
  bytes.truncate(LLVMFuzzerMutate(reinterpret_cast<uint8_t *>(bytes.data()),
                                  size, maxSize));
}

} // namespace lockstep
