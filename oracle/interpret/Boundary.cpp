// Moves data into a run and out of it.

#include "oracle/interpret/Machine.h"
#include "oracle/interpret/Sampler.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/xxhash.h"

using namespace lockstep::core;
using llvm::ArrayRef;

namespace lockstep {

using Form = Port::Form;

void Machine::importArray(const Datum &datum, ArrayRef<int64_t> sizes,
                          Values &values) {
  uint32_t array = heap.makeArray(sizes);
  for (auto [i, cell] : llvm::enumerate(heap.getArray(array).cells))
    cell = heap.importCell(datum, i);
  heap.assign(values.emplace_back(), array);
}

void Machine::importSizes(ArrayRef<int64_t> sizes, bool asArray,
                          Values &values) {
  int64_t count = sizes.size();
  Datum datum(program->index, count);
  for (auto [cell, size] : llvm::zip_equal(datum.cells, sizes))
    cell.bits = size & llvm::maskTrailingOnes<uint64_t>(program->index.width);
  if (asArray)
    importArray(datum, count, values);
  else
    llvm::append_range(values, datum.cells);
}

void Machine::importDatum(const Port &port, const Datum &datum,
                          Values &values) {
  if (port.form == Form::Scalar) {
    values.push_back(heap.importCell(datum, 0));
  } else if (port.form == Form::Array) {
    importArray(datum, datum.sizes, values);
  } else if (port.form == Form::UnrankedArray) {
    importArray(datum, static_cast<int64_t>(datum.cells.size()), values);
    importSizes(datum.sizes, true, values);
  }
}

void Machine::importView(const Port &port, uint32_t buffer,
                         const Layout &layout, Values &values) {
  values.push_back({buffer});
  importSizes(layout.offset, false, values);
  importSizes(layout.sizes, port.isUnranked(), values);
  importSizes(layout.strides, port.isUnranked(), values);
}

void Machine::fill(uint32_t buffer, const Layout &layout, const Datum &datum) {
  size_t next = 0;
  layout.forEachCell([&](uint64_t cell) {
    writeCell(buffer, datum.element, cell, heap.importCell(datum, next++));
  });
  steps += next;
}

bool Machine::importArguments(Values &values) {
  const std::vector<Port> &ports = program->signature.arguments;
  // The buffer of each storage number.
  llvm::SmallDenseMap<uint64_t, uint32_t> shared;
  for (auto [i, port, argument] : llvm::enumerate(ports, input->arguments)) {
    if (port.isArray() && !reserve(argument.value.cells.size(), nullptr))
      return false;
    if (!port.isView()) {
      importDatum(port, argument.value, values);
      continue;
    }

    Layout layout = Layout::of(port, argument);
    std::optional<int64_t> extent = layout.getExtent();
    if (!extent)
      return stop(Status::Undefined, "an argument lies outside its buffer",
                  nullptr);
    uint64_t storage = argument.placement ? argument.placement->storage
                                          : uint64_t{1} << 32 | i;
    uint32_t &buffer = shared[storage];
    if (buffer || layout.mayOverlapItself())
      outcome.broken |= NoAlias;
    if (!buffer) {
      for (auto [otherPort, other] : llvm::zip(ports, input->arguments))
        if (other.placement && other.placement->storage == storage)
          extent = std::max(extent, Layout::of(otherPort, other).getExtent());
      if (!reserve(*extent, nullptr))
        return false;
      buffer = heap.allocate(*extent, port.element.width, Buffer::Home::Heap);
      llvm::fill(heap.getBuffer(buffer).cells,
                 heap.makeCell({port.element.width, 0}, 0));
    }
    fill(buffer, layout, argument.value);
    importView(port, buffer, layout, values);
    exposed.push_back({Exposed::Origin::Argument,
                       "argument " + std::to_string(i), buffer, port.element,
                       std::move(layout)});
  }
  return true;
}

bool Machine::importGlobal(const Global &global) {
  Type element = global.port.element;
  Layout layout{0, global.port.sizes, rowMajorStrides(global.port.sizes)};
  int64_t count = countElements(layout.sizes);
  if (!reserve(count, nullptr))
    return false;
  uint32_t buffer = heap.allocate(count, element.width, Buffer::Home::Global);
  globalBuffers.push_back(buffer);

  auto given = input->globals.find(global.name);
  if (!global.constant && given != input->globals.end() &&
      given->second.element == element && given->second.sizes == layout.sizes) {
    fill(buffer, layout, given->second);
  } else if (global.initial) {
    fill(buffer, layout, *global.initial);
  } else {
    Datum contents(element, layout.sizes);
    Random random(mix(input->seed, llvm::xxh3_64bits(global.name)));
    Sampler().fill(contents, Temper::Mild, random);
    fill(buffer, layout, contents);
  }
  heap.getBuffer(buffer).sealed = global.constant;
  if (!global.constant)
    exposed.push_back({Exposed::Origin::Global, "@" + global.name, buffer,
                       element, std::move(layout)});
  return true;
}

bool Machine::importGlobals() {
  for (const Global &global : program->globals)
    if (!importGlobal(global))
      return false;
  return llvm::all_of(options.otherGlobals, [&](const Global &other) {
    auto isSame = [&](const Global &own) { return own.name == other.name; };
    return other.constant || llvm::any_of(program->globals, isSame) ||
           importGlobal(other);
  });
}

Sizes Machine::exportSizes(ArrayRef<Cell> cells) {
  Sizes sizes;
  for (Cell cell : cells)
    sizes.push_back(cell.marks & Poison
                        ? 0
                        : llvm::SignExtend64(cell.bits, program->index.width));
  return sizes;
}

Sizes Machine::getSizes(const Port &port, ArrayRef<Cell> values) {
  Sizes sizes;
  if (port.form == Form::Array)
    sizes.assign(ArrayRef(heap.getArray(values[0].bits).sizes)
                     .take_front(port.sizes.size()));
  else if (port.form == Form::View)
    sizes = exportSizes(values.slice(2, port.sizes.size()));
  else if (port.isUnranked())
    sizes =
        exportSizes(heap.getArray(values[port.isView() ? 2 : 1].bits).cells);
  for (int64_t &size : sizes)
    size = std::max<int64_t>(size, 0);
  return sizes;
}

Layout Machine::getLayout(const Port &port, ArrayRef<Cell> values) {
  ArrayRef<Cell> strides = port.isUnranked()
                               ? ArrayRef(heap.getArray(values[3].bits).cells)
                               : values.take_back(port.sizes.size());
  return {exportSizes(values[1])[0], getSizes(port, values),
          exportSizes(strides)};
}

/// Leaves out the elements if they are too many.
void Machine::exportView(uint64_t buffer, Type element, const Layout &layout,
                         Datum &datum) {
  datum.element = element;
  datum.sizes = layout.sizes;
  datum.cells.clear();
  int64_t count = countElements(layout.sizes);
  if (count > maxElements)
    return;
  datum.cells.reserve(count);
  layout.forEachCell([&](uint64_t cell) {
    datum.cells.push_back(readCell(buffer, element, cell));
  });
  heap.exportWide(datum);
  steps += count;
}

void Machine::exportDatum(const Port &port, ArrayRef<Cell> values,
                          Datum &datum) {
  if (port.isView()) {
    uint64_t buffer = values[0].marks & Poison ? 0 : values[0].bits;
    Layout layout = getLayout(port, values);
    // A pass may take it that a view which is handed over can be read.
    std::optional<int64_t> extent = layout.getExtent();
    if (heap.getBase(buffer).dead || !extent ||
        (*extent && locate(buffer, port.element, *extent - 1).empty()))
      outcome.steering |= Arbitrary;
    return exportView(buffer, port.element, layout, datum);
  }
  datum.element = port.element;
  if (port.isArray()) {
    datum.sizes = getSizes(port, values);
    datum.cells.assign(ArrayRef(heap.getArray(values[0].bits).cells));
    steps += datum.cells.size() / 2;
  } else {
    datum.sizes.clear();
    datum.cells.assign(values);
  }
  heap.exportWide(datum);
}

Snapshot Machine::takeSnapshot(const Exposed &memory) {
  Snapshot snapshot{memory.name, {}, heap.getBase(memory.buffer).dead};
  exportView(memory.buffer, memory.element, memory.layout, snapshot.contents);
  return snapshot;
}

bool Machine::exportOutcome(ArrayRef<Cell> results) {
  const std::vector<Port> &ports = program->signature.results;
  outcome.results.resize(ports.size());
  for (auto [port, datum] : llvm::zip_equal(ports, outcome.results)) {
    ArrayRef<Cell> values = results.take_front(port.numValues());
    results = results.drop_front(values.size());
    if (port.isView() && countElements(getSizes(port, values)) > maxElements)
      return reserve(maxElements + 1, nullptr);
    exportDatum(port, values, datum);
  }
  for (const Exposed &memory : exposed) {
    if (memory.origin == Exposed::Origin::Event)
      continue;
    outcome.memory.push_back(takeSnapshot(memory));
    int64_t extent = heap.getBuffer(memory.buffer).cells.size();
    if (extent > countElements(memory.layout.sizes))
      outcome.memory.push_back(takeSnapshot({memory.origin,
                                             "the allocation of " + memory.name,
                                             memory.buffer,
                                             memory.element,
                                             {0, {extent}, {1}}}));
  }
  return true;
}

Datum Machine::Frame::read(ValueId value) const {
  Type type = bytecode->function->getType(value);
  Port port{type.isArray() ? Form::Array : Form::Scalar, type.element()};
  port.sizes.assign(std::max<int>(type.rank, 0), dynamic);
  Datum datum;
  machine->exportDatum(port, registers[value], datum);
  return datum;
}

Datum Machine::Frame::readBuffer(ValueId value, Type element) const {
  uint64_t buffer = registers[value].marks & Poison ? 0 : registers[value].bits;
  int64_t extent = machine->heap.getBuffer(buffer).cells.size();
  Datum datum;
  machine->exportView(buffer, element, {0, {extent}, {1}}, datum);
  return datum;
}

} // namespace lockstep
