// The buffers, arrays and wide integers of a run.

#ifndef LOCKSTEP_ORACLE_INTERPRET_HEAP_H
#define LOCKSTEP_ORACLE_INTERPRET_HEAP_H

#include "oracle/core/Datum.h"

#include "llvm/ADT/DenseMap.h"

namespace lockstep {

/// When a cell was accessed within parallel loops.
struct Accesses {
  uint32_t read = 0;
  uint32_t written = 0;
  uint32_t atomic = 0;
};

struct Buffer {
  enum class Home : uint8_t { Heap, Stack, Global };

  /// Empty once the buffer is dead.
  std::vector<core::Cell> cells;
  std::vector<Accesses> accesses;
  /// If not zero, this is only a handle on that buffer, from `firstCell` on.
  uint32_t base = 0;
  uint64_t firstCell = 0;
  uint16_t cellWidth = 0;
  Home home = Home::Heap;
  bool dead = false;
  bool sealed = false;
};

struct Array {
  std::vector<core::Cell> cells;
  core::Sizes sizes;
  uint32_t references = 0;
};

/// Buffers and arrays are known by number; number 0 is dead and empty. Storage
/// is kept from run to run.
class Heap {
public:
  /// The most cells that may be live at once.
  static constexpr int64_t maxCells = 4 * core::maxElements;

  void reset();
  bool hasRoomFor(int64_t cells) const {
    return cells <= core::maxElements && liveCells + cells <= maxCells;
  }

  /// Full of poison.
  uint32_t allocate(int64_t cells, unsigned cellWidth, Buffer::Home home);
  void free(uint32_t buffer);
  Buffer &getBuffer(uint64_t buffer) { return buffers[buffer]; }
  /// The buffer that holds the cells of a handle.
  Buffer &getBase(uint64_t handle) {
    return buffers[buffers[handle].base ? buffers[handle].base : handle];
  }

  /// Its cells hold anything, and it has no reference yet.
  uint32_t makeArray(llvm::ArrayRef<int64_t> sizes);
  Array &getArray(uint64_t array) { return arrays[array]; }
  /// Makes `owner` refer to `array`, and frees the array that this orphans.
  void assign(core::Cell &owner, uint64_t array) {
    ++arrays[array].references;
    uint64_t old = std::exchange(owner.bits, array);
    if (old && --arrays[old].references == 0)
      freeArray(old);
  }

  /// Equal integers get equal numbers.
  uint64_t intern(const llvm::APInt &bits);
  llvm::APInt getBits(core::Type type, core::Cell cell) const;
  core::Cell makeCell(const llvm::APInt &bits, uint32_t marks) {
    return {bits.getBitWidth() > 64 ? intern(bits) : bits.getZExtValue(),
            marks};
  }
  core::Cell importCell(const core::Datum &datum, size_t index);
  /// Replaces the numbers of wide integers in `datum` with numbers of its own.
  void exportWide(core::Datum &datum) const;

  /// Of all that is live.
  uint64_t hash() const;
  int64_t getLiveCells() const { return liveCells; }

private:
  void freeArray(uint32_t array);
  std::vector<core::Cell> takeStorage(int64_t cells);
  void returnStorage(std::vector<core::Cell> &cells);

  std::vector<Buffer> buffers;
  std::vector<Array> arrays;
  std::vector<uint32_t> freeArrays;
  std::vector<std::vector<core::Cell>> spareStorage;
  std::vector<llvm::APInt> wide;
  llvm::DenseMap<llvm::APInt, uint64_t> wideNumbers;
  int64_t liveCells = 0;
};

} // namespace lockstep

#endif // LOCKSTEP_ORACLE_INTERPRET_HEAP_H
