// The buffers, arrays and wide integers of a run.

#include "oracle/interpret/Heap.h"

#include "oracle/core/Random.h"

using namespace lockstep::core;

namespace lockstep {

std::vector<Cell> Heap::takeStorage(int64_t cells) {
  liveCells += cells;
  if (spareStorage.empty())
    return {};
  std::vector<Cell> storage = std::move(spareStorage.back());
  spareStorage.pop_back();
  return storage;
}

void Heap::returnStorage(std::vector<Cell> &cells) {
  constexpr size_t mostKept = 64, largestKept = 1 << 16;
  liveCells -= cells.size();
  cells.clear();
  if (cells.capacity() && cells.capacity() <= largestKept &&
      spareStorage.size() < mostKept)
    spareStorage.push_back(std::move(cells));
  cells = std::vector<Cell>();
}

void Heap::reset() {
  if (buffers.size() == 1 && arrays.size() == 1 && wide.empty())
    return;
  for (Buffer &buffer : buffers)
    returnStorage(buffer.cells);
  for (Array &array : arrays)
    returnStorage(array.cells);
  buffers.resize(1);
  buffers[0].dead = true;
  arrays.resize(1);
  arrays[0].sizes.assign(maxRank, 0);
  freeArrays.clear();
  wide.clear();
  wideNumbers.clear();
}

uint32_t Heap::allocate(int64_t cells, unsigned cellWidth, Buffer::Home home) {
  Buffer &buffer = buffers.emplace_back();
  buffer.cells = takeStorage(cells);
  buffer.cells.assign(cells, {0, Poison});
  buffer.cellWidth = cellWidth;
  buffer.home = home;
  return buffers.size() - 1;
}

void Heap::free(uint32_t number) {
  Buffer &buffer = buffers[number];
  returnStorage(buffer.cells);
  buffer.accesses = std::vector<Accesses>();
  buffer.dead = true;
}

uint32_t Heap::makeArray(llvm::ArrayRef<int64_t> sizes) {
  // `sizes` may be those of another array, which is about to move.
  Array array{{}, Sizes(sizes)};
  int64_t count = countElements(sizes);
  array.cells = takeStorage(count);
  array.cells.resize(count);
  if (freeArrays.empty()) {
    arrays.push_back(std::move(array));
    return arrays.size() - 1;
  }
  uint32_t number = freeArrays.back();
  freeArrays.pop_back();
  arrays[number] = std::move(array);
  return number;
}

void Heap::freeArray(uint32_t array) {
  returnStorage(arrays[array].cells);
  freeArrays.push_back(array);
}

uint64_t Heap::intern(const llvm::APInt &bits) {
  auto [entry, isNew] = wideNumbers.try_emplace(bits, wide.size());
  if (isNew)
    wide.push_back(bits);
  return entry->second;
}

llvm::APInt Heap::getBits(Type type, Cell cell) const {
  if (cell.marks & Poison)
    return {type.width, 0};
  return type.isWide() ? wide[cell.bits] : llvm::APInt(type.width, cell.bits);
}

Cell Heap::importCell(const Datum &datum, size_t index) {
  Cell cell = datum.cells[index];
  return datum.element.isWide() ? makeCell(datum.get(index), cell.marks) : cell;
}

void Heap::exportWide(Datum &datum) const {
  datum.wide.clear();
  if (!datum.element.isWide())
    return;
  for (Cell &cell : datum.cells) {
    datum.wide.push_back(getBits(datum.element, cell));
    cell.bits = datum.wide.size() - 1;
  }
}

uint64_t Heap::hash() const {
  uint64_t hash = 0;
  auto add = [&](llvm::ArrayRef<Cell> cells) {
    hash = mix(hash, cells.size());
    for (Cell cell : cells)
      hash = mix(hash + cell.marks, cell.bits);
  };
  for (const Buffer &buffer : buffers)
    add(buffer.cells);
  for (const Array &array : arrays)
    add(array.cells);
  return hash;
}

} // namespace lockstep
