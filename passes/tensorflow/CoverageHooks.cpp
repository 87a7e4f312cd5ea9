// Lets the instrumented passes link into programs that have no libFuzzer.

#include <cstdint>

// The names are libFuzzer's, whose own definitions replace these.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {
[[gnu::weak]] void __sanitizer_cov_8bit_counters_init(uint8_t *, uint8_t *) {}
[[gnu::weak]] void __sanitizer_cov_pcs_init(const uintptr_t *,
                                            const uintptr_t *) {}
}
// NOLINTEND(bugprone-reserved-identifier)
