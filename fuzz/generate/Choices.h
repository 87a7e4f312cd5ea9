// The source of every decision that a generator makes.

#ifndef LOCKSTEP_FUZZ_GENERATE_CHOICES_H
#define LOCKSTEP_FUZZ_GENERATE_CHOICES_H

#include "llvm/ADT/ArrayRef.h"

#include <cstdint>
#include <initializer_list>
#include <iterator>

namespace lockstep {

/// Decisions drawn from a seed or from a fuzzer's bytes.
///
/// Bytes are read in records. The first decides the theme of the program, and
/// each later one decides one statement, however many decisions that takes. So
/// changing, inserting or erasing a record changes, inserts or erases one
/// statement. Past the last byte, records follow from the first.
class Choices {
public:
  static constexpr size_t recordSize = 4;

  explicit Choices(uint64_t seed) : theme(mix(seed)), state(theme) {}

  /// `bytes` must outlive this object.
  explicit Choices(llvm::ArrayRef<uint8_t> bytes) : bytes(bytes) {
    nextRecord();
    theme = state;
  }

  /// Makes the decisions from here on depend on the next record alone.
  void nextRecord() {
    ++records;
    if (bytes.empty()) {
      state = mix(theme + records);
      return;
    }
    uint64_t record = 1;
    for (uint8_t byte : bytes.take_front(recordSize))
      record = record << 8 | byte;
    bytes = bytes.drop_front(std::min(recordSize, bytes.size()));
    state = mix(record);
  }

  /// How many bytes could have had a say so far.
  size_t bytesWanted() const { return records * recordSize; }

  uint64_t bits() { return mix(state += 0x9e3779b97f4a7c15); }

  /// A number in [0, count), or 0 if `count` is 0.
  unsigned below(size_t count) { return (bits() >> 32) * count >> 32; }

  /// A number in [low, high], which must span less than 2^32.
  int64_t between(int64_t low, int64_t high) {
    return low + below(high - low + 1);
  }

  bool chance(unsigned percent) { return below(100) < percent; }

  template <typename T>
  T oneOf(std::initializer_list<T> options) {
    return options.begin()[below(options.size())];
  }

  /// An element of `range`, which must not be empty.
  template <typename Range>
  auto among(const Range &range) {
    return *std::next(std::begin(range), below(std::size(range)));
  }

  /// Unlike std::shuffle, gives the same order with every standard library.
  template <typename Range>
  void shuffle(Range &range) {
    for (size_t count = std::size(range); count > 1; --count)
      std::swap(range[count - 1], range[below(count)]);
  }

private:
  static uint64_t mix(uint64_t x) {
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
  }

  llvm::ArrayRef<uint8_t> bytes;
  uint64_t theme = 0;
  uint64_t state = 0;
  size_t records = 0;
};

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_GENERATE_CHOICES_H
