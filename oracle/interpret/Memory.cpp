// Allocation, the accesses that the dispatch loop leaves, and races.

#include "oracle/interpret/Machine.h"

#include "llvm/ADT/STLExtras.h"

using namespace lockstep::core;

namespace lockstep {

bool Machine::reserve(int64_t cells, const Inst *inst) {
  if (!heap.hasRoomFor(cells))
    return stop(Status::Unsupported,
                cells > maxElements
                    ? "a buffer or tensor has more than 4194304 elements"
                    : "more than 16777216 elements are live at once",
                inst);
  steps += 16 + cells / 2;
  if (inst && steps > options.steps)
    return stop(Status::Timeout, "the step budget was spent", inst);
  return true;
}

bool Machine::allocate(Frame &frame, const Inst &inst) {
  Cell count = frame.operand(inst, 0);
  int64_t cells = llvm::SignExtend64(count.bits, program->index.width);
  outcome.steering |= count.marks;
  if ((count.marks & Poison) || cells < 0)
    return undefined("size is negative or poison", inst);
  if (!reserve(cells, &inst))
    return false;
  bool onStack = inst.flags & OnStack;
  uint32_t buffer = heap.allocate(
      cells, inst.imm, onStack ? Buffer::Home::Stack : Buffer::Home::Heap);
  if (onStack)
    stackBuffers.push_back(buffer);
  frame.result(inst) = {buffer};
  return true;
}

bool Machine::free(Cell handle, const Inst &inst) {
  outcome.steering |= handle.marks;
  if (handle.marks & Poison)
    return undefined("buffer is poison", inst);
  const Buffer &buffer = heap.getBuffer(handle.bits);
  if (buffer.dead)
    return undefined("buffer is freed twice", inst);
  if (buffer.home != Buffer::Home::Heap || buffer.sealed)
    return undefined("freed buffer is not on the heap", inst);
  heap.free(handle.bits);
  return true;
}

void Machine::releaseStack(size_t height) {
  for (; stackBuffers.size() > height; stackBuffers.pop_back())
    heap.free(stackBuffers.back());
}

bool Machine::advance(Frame &frame, const Inst &inst) {
  Cell from = frame.operand(inst, 0), bytes = frame.operand(inst, 1);
  if (!reserve(0, &inst))
    return false;
  uint32_t number = heap.allocate(0, 8, Buffer::Home::Stack);
  Buffer &handle = heap.getBuffer(number), &source = heap.getBuffer(from.bits);
  handle.base = source.base ? source.base : from.bits;
  handle.firstCell = source.firstCell + bytes.bits;
  frame.result(inst) = {number, from.marks | bytes.marks};
  return true;
}

/// The cells of one element; none if it is out of bounds.
llvm::MutableArrayRef<Cell> Machine::locate(uint64_t handle, Type type,
                                            uint64_t index) {
  Buffer &buffer = heap.getBase(handle);
  uint64_t first = heap.getBuffer(handle).firstCell, size = buffer.cells.size();
  uint64_t span = buffer.cellWidth == 8
                      ? llvm::PowerOf2Ceil(llvm::divideCeil(type.width, 8))
                      : 1;
  if (first > size || index >= size || first + (index + 1) * span > size)
    return {};
  return {&buffer.cells[first + index * span], span};
}

/// Poison if the index is out of bounds.
Cell Machine::readCell(uint64_t handle, Type type, uint64_t index) {
  llvm::ArrayRef<Cell> cells = locate(handle, type, index);
  if (cells.empty())
    return {0, Poison};
  if (cells.size() == 1 && type.width >= 8)
    return cells.front();
  llvm::APInt bits(8 * cells.size(), 0);
  uint32_t marks = 0;
  for (auto [i, byte] : llvm::enumerate(cells)) {
    bits.insertBits(byte.bits & 0xff, 8 * i, 8);
    marks |= byte.marks;
  }
  return heap.makeCell(bits.trunc(type.width), marks);
}

/// Does nothing if the index is out of bounds.
void Machine::writeCell(uint64_t handle, Type type, uint64_t index,
                        Cell value) {
  llvm::MutableArrayRef<Cell> cells = locate(handle, type, index);
  if (cells.size() <= 1)
    return llvm::fill(cells, value);
  llvm::APInt bits = heap.getBits(type, value).zext(8 * cells.size());
  for (auto [i, byte] : llvm::enumerate(cells))
    byte = {bits.extractBitsAsZExtValue(8, 8 * i), value.marks};
}

bool Machine::access(Frame &frame, const Inst &inst, Cell &value) {
  bool isStore = inst.op == Op::Store;
  Cell handle = frame.operand(inst, 0), index = frame.operand(inst, 1);
  outcome.steering |= handle.marks | index.marks;
  if ((handle.marks | index.marks) & Poison)
    return undefined("address is poison", inst);
  Buffer &buffer = heap.getBase(handle.bits);
  if (buffer.dead)
    return undefined("use after free", inst);
  if (isStore && buffer.sealed)
    return undefined("store to read-only memory", inst);
  Type type = isStore ? frame.operandType(inst, 2) : frame.resultType(inst);
  llvm::ArrayRef<Cell> cells = locate(handle.bits, type, index.bits);
  if (cells.empty()) {
    outcome.failedBound = {Op::Ult,
                           llvm::SignExtend64(index.bits, program->index.width),
                           static_cast<int64_t>(buffer.cells.size())};
    return undefined("access outside the buffer", inst);
  }

  if (!parallelLoops.empty()) {
    buffer.accesses.resize(buffer.cells.size());
    for (const Cell &cell : cells)
      if (races(buffer.accesses[&cell - buffer.cells.data()], inst))
        return undefined("iterations of a parallel loop race", inst);
  }
  if (isStore)
    writeCell(handle.bits, type, index.bits, value);
  else
    value = readCell(handle.bits, type, index.bits);
  return true;
}

bool Machine::races(Accesses &accesses, const Inst &inst) {
  // An access is unordered with this one if an earlier iteration of a loop
  // that is still running made it.
  auto isUnordered = [&](uint32_t time) {
    return llvm::any_of(parallelLoops, [&](ParallelLoop loop) {
      return loop.start <= time && time < loop.iteration;
    });
  };
  bool isAtomic = inst.flags & Atomic, isStore = inst.op == Op::Store;
  if (isUnordered(accesses.written) ||
      (isStore && isUnordered(accesses.read)) ||
      (!isAtomic && isUnordered(accesses.atomic)))
    return true;
  // Whatever is unordered with this access is so with an unordered earlier one
  // too, so only that need be kept.
  uint32_t &last = isAtomic  ? accesses.atomic
                   : isStore ? accesses.written
                             : accesses.read;
  if (!isUnordered(last))
    last = clock;
  return false;
}

void Machine::startIteration(Frame &frame, const Inst &inst) {
  parallelLoops.back().iteration = ++clock;
  Cell index = frame.operand(inst, 0);
  uint64_t lower = frame.operand(inst, 1).bits;
  outcome.unordered |= index.bits != lower;
  if (options.reverseParallel) {
    auto mask = llvm::maskTrailingOnes<uint64_t>(frame.resultType(inst).width);
    uint64_t distance = (frame.operand(inst, 2).bits - lower - 1) & mask;
    uint64_t last = lower + distance - distance % frame.operand(inst, 3).bits;
    index.bits = (last - (index.bits - lower)) & mask;
  }
  frame.result(inst) = index;
}

} // namespace lockstep
