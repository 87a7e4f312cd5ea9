// Cheap, reproducible pseudo-random numbers.

#ifndef LOCKSTEP_ORACLE_CORE_RANDOM_H
#define LOCKSTEP_ORACLE_CORE_RANDOM_H

#include <cstdint>

namespace lockstep::core {

/// SplitMix64. Stored inputs hold seeds, so its sequence must never change.
class Random {
public:
  explicit Random(uint64_t seed = 0) : state(seed) {}

  uint64_t next() {
    uint64_t bits = state += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }
  uint32_t below(uint32_t bound) { return (next() >> 32) * bound >> 32; }
  bool oneIn(uint32_t odds) { return below(odds) == 0; }
  template <typename Range>
  auto &pick(Range &range) {
    return range[below(range.size())];
  }

private:
  uint64_t state;
};

/// A hash of two numbers that is the same in every process.
inline uint64_t mix(uint64_t first, uint64_t second) {
  return Random(Random(first).next() ^ second).next();
}

} // namespace lockstep::core

#endif // LOCKSTEP_ORACLE_CORE_RANDOM_H
