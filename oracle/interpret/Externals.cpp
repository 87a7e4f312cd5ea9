// Plays the part of what has no semantics. All that it does follows from the
// seed and from what it is shown, so it treats two equivalent programs alike.

#include "oracle/core/Evaluate.h"
#include "oracle/interpret/Machine.h"
#include "oracle/interpret/Sampler.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/xxhash.h"

#include <cmath>

using namespace lockstep::core;
using llvm::ArrayRef;

namespace lockstep {

using Effect = External::Effect;

/// Whether the event of this number looks at data of this size. It is free not
/// to, and a loop of events over a large buffer would take quadratic time.
static bool attends(size_t event, ArrayRef<int64_t> sizes) {
  return event * countElements(sizes) < 1 << 14 || llvm::isPowerOf2_64(event);
}

/// Answers are often indices and bounds, so in most runs they are small.
static Temper getTemper(const Port &port, uint64_t seed) {
  if (port.opaque)
    return Temper::Noisy;
  unsigned mood = seed >> 8 & 7;
  if (port.isIndex && mood != 7)
    return Temper::Tiny;
  return mood < 2 ? Temper::Tiny : mood < 6 ? Temper::Mild : Temper::Edgy;
}

template <typename F>
static void forEachPort(ArrayRef<Port> ports, ArrayRef<Cell> values, F visit) {
  for (const Port &port : ports) {
    visit(port, values.take_front(port.numValues()));
    values = values.drop_front(port.numValues());
  }
}

static uint64_t hashDatum(uint64_t hash, const Datum &datum, uint32_t &marks) {
  for (int64_t size : datum.sizes)
    hash = mix(hash, size);
  for (auto [i, cell] : llvm::enumerate(datum.cells)) {
    marks |= cell.marks;
    if (datum.element.isWide())
      hash = mix(hash, hash_value(datum.get(i)));
    else if (!datum.element.isFloat() ||
             !std::isnan(toDouble(datum.element, cell.bits)))
      hash = mix(hash, cell.bits);
    else
      hash = mix(hash, -1);
  }
  return hash;
}

uint64_t Machine::hashOperands(const External &external,
                               ArrayRef<Cell> operands, uint32_t &marks) {
  uint64_t hash =
      mix(llvm::xxh3_64bits(external.name), llvm::xxh3_64bits(external.key));
  bool reads = external.effect == Effect::Reads;
  Datum datum;
  forEachPort(external.signature.arguments, operands,
              [&](const Port &port, ArrayRef<Cell> values) {
                if (port.isView() && !reads) {
                  datum = Datum();
                  datum.sizes = getSizes(port, values);
                } else {
                  exportDatum(port, values, datum);
                }
                hash = hashDatum(hash, datum, marks);
              });
  // Globals are left out: one that is never used may vanish.
  for (const Exposed &memory : exposed)
    if (reads && memory.origin == Exposed::Origin::Argument)
      hash = hashDatum(hash, takeSnapshot(memory).contents, marks);
  // The least change in an operand changes the answer wholly.
  if (marks & Inexact)
    marks |= Arbitrary;
  return hash;
}

void Machine::expose(uint64_t buffer, Type element, Layout layout,
                     std::string name) {
  constexpr size_t mostRemembered = 64;
  if (exposed.size() >= mostRemembered ||
      countElements(layout.sizes) > maxElements ||
      llvm::any_of(exposed, [&](const Exposed &memory) {
        return memory.buffer == buffer && memory.layout == layout;
      }))
    return;
  exposed.push_back({Exposed::Origin::Event, std::move(name),
                     static_cast<uint32_t>(buffer), element,
                     std::move(layout)});
}

void Machine::recordEvent(const Inst &inst, ArrayRef<Cell> operands,
                          uint64_t seed, uint32_t marks) {
  const External &external = program->externals[inst.imm];
  bool touchesMemory = external.effect == Effect::Writes && options.eventsWrite;
  size_t number = outcome.events.size();
  Event &event = outcome.events.emplace_back();
  event.external = inst.imm;
  event.site = program->sites[inst.site];
  forEachPort(external.signature.arguments, operands,
              [&](const Port &port, ArrayRef<Cell> values) {
                Datum &datum = event.operands.emplace_back();
                datum.sizes = getSizes(port, values);
                if (!touchesMemory || attends(number, datum.sizes))
                  exportDatum(port, values, datum);
                if (port.isView() && event.operands.size() == 1) {
                  Layout layout = getLayout(port, values);
                  event.placement = {0, layout.offset, layout.strides};
                }
                if (touchesMemory && port.isView() &&
                    !(values[0].marks & Poison))
                  expose(values[0].bits, port.element, getLayout(port, values),
                         "the buffer given to event " + std::to_string(number) +
                             " as operand " +
                             std::to_string(event.operands.size() - 1));
              });
  if (!touchesMemory)
    return;

  auto attended = llvm::make_filter_range(exposed, [&](const Exposed &memory) {
    return !heap.getBase(memory.buffer).dead &&
           attends(number, memory.layout.sizes);
  });
  for (const Exposed &memory : attended)
    event.memory.push_back(takeSnapshot(memory));
  // In some runs nothing is overwritten, so that stores last until the end.
  if (seed % 4 == 0 || (input->seed >> 4 & 3) == 0)
    return;
  for (const Exposed &memory : attended) {
    if (heap.getBase(memory.buffer).sealed)
      continue;
    Datum contents(memory.element, memory.layout.sizes);
    Random random(mix(seed, llvm::xxh3_64bits(memory.name)));
    Sampler().fill(contents, getTemper(Port(), input->seed), random);
    for (Cell &cell : contents.cells)
      cell.marks = marks;
    fill(memory.buffer, memory.layout, contents);
  }
}

bool Machine::answer(const Inst &inst, const Port &port, uint64_t seed,
                     uint32_t marks, Values &values) {
  // One size for all that is open, so that shapes agree with one another.
  Sizes sizes = port.isUnranked() ? Sizes{dynamic} : port.sizes;
  // Sizes carry no marks of their own.
  if (llvm::is_contained(sizes, dynamic) ||
      llvm::is_contained(port.strides, dynamic) || port.offset == dynamic)
    outcome.steering |= marks & Guessed;
  llvm::replace(sizes, dynamic,
                static_cast<int64_t>(4 << (input->seed >> 12) % 3));
  Layout layout = port.isView() ? Layout::fit(port, sizes) : Layout();
  int64_t extent = std::max(countElements(sizes),
                            port.isView() ? layout.getExtent().value_or(0) : 0);
  if (!reserve(extent, &inst))
    return false;
  Datum datum(port.element, sizes);
  Random random(seed);
  Sampler().fill(datum, getTemper(port, input->seed), random);
  for (Cell &cell : datum.cells)
    cell.marks = marks;
  if (!port.isView()) {
    importDatum(port, datum, values);
    return true;
  }

  uint32_t &buffer = answeredBuffers[seed];
  if (!buffer) {
    buffer = heap.allocate(extent, port.element.width, Buffer::Home::Heap);
    fill(buffer, layout, datum);
    expose(buffer, port.element, layout,
           "returned buffer " + std::to_string(seed % 10000));
  }
  importView(port, buffer, layout, values);
  values.end()[-static_cast<int>(port.numValues())].marks = marks;
  return true;
}

bool Machine::runExternal(Frame &frame, const Inst &inst) {
  constexpr unsigned cost = 64;
  steps += cost;
  const External &external = program->externals[inst.imm];
  Values operands;
  for (unsigned i = 0; i < inst.operands.count; ++i)
    operands.push_back(frame.operand(inst, i));

  uint32_t marks = external.registered ? Guessed : 0u;
  uint64_t seed;
  if (external.effect == Effect::Pure || external.effect == Effect::Reads) {
    seed = mix(input->seed, hashOperands(external, operands, marks));
  } else {
    seed = mix(input->seed, outcome.events.size());
    // A pass may move or drop such an op, and that shifts every later answer.
    outcome.steering |= marks;
    recordEvent(inst, operands, seed, marks);
  }

  Values results;
  for (auto [i, port] : llvm::enumerate(external.signature.results))
    if (!answer(inst, port, mix(seed, i), marks, results))
      return false;
  setResults(frame, inst.results, results);
  return true;
}

} // namespace lockstep
