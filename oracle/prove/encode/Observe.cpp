// What the world sees of values and memory. An array is seen at one unknown
// index, which stands for each.

#include "oracle/prove/encode/Machine.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using lockstep::core::Port;

namespace lockstep::prover {

Term refines(Terms &terms, const Observation &want, const Observation &got) {
  return terms.any(
      {want.poison, terms.all({terms.negate(got.poison),
                               terms.same(want.type, want.bits, got.bits)})});
}

void Machine::observeValue(const std::string &name, core::Type element,
                           const Symbolic &value, ArrayRef<int64_t> sizes,
                           Observations &seen) {
  TermList at;
  for (auto [d, size] : enumerate(value.sizes)) {
    seen.push_back(
        {"size " + std::to_string(d) + " of " + name, program.index, size, no});
    // Both programs must be seen at the same index, so the type decides it.
    at.push_back(
        environment.getProbe(d, d < sizes.size() ? sizes[d] : core::dynamic));
  }
  Symbolic cell = extract(value, at);
  seen.push_back({name, element, cell.bits, cell.poison});
}

void Machine::observeView(const std::string &name, const Port &port,
                          ArrayRef<Symbolic> parts, Observations &seen) {
  Term cell = environment.getProbe(0), handle = parts[0].bits;
  TermList unknown{parts[0].poison};
  if (port.isUnranked()) {
    for (const Symbolic &part : parts.drop_front())
      observeValue("the layout of " + name, program.index, part, {}, seen);
  } else {
    cell = parts[1].bits;
    unknown.push_back(anyPoison(parts));
    for (auto [d, declared] : enumerate(port.sizes)) {
      const Symbolic &size = parts[2 + d];
      seen.push_back({"size " + std::to_string(d) + " of " + name,
                      program.index, size.bits,
                      terms.any({parts[0].poison, size.poison})});
      Term index = environment.getProbe(d, declared);
      unknown.push_back(terms.atMost(false, size.bits, index));
      cell = terms.add(
          cell, terms.multiply(index, parts[2 + port.sizes.size() + d].bits));
    }
  }
  Symbolic element = readCell(handle, cell, port.element.width);
  unknown.push_back(element.poison);
  seen.push_back({name, port.element, element.bits, terms.any(unknown)});
}

void Machine::observeForeign(Observations &seen) {
  if (environment.spaces.empty())
    return;
  Term probe = environment.getProbe(0);
  seen.push_back({"whether a buffer is freed", core::Type::boolean(), no,
                  terms.select(memory[Freed], probe)});
  for (auto [number, element] : enumerate(environment.spaces)) {
    const Term *array = &memory[spaces[number].slot];
    seen.push_back({"memory " + std::to_string(number) + " of " + element.str(),
                    element, terms.select(array[0], probe),
                    terms.select(array[1], probe)});
  }
}

Observations Machine::observe(Place end, const State &state) {
  Observations seen{
      {"the number of events", core::Type::integer(64), state[EventCount], no}};
  if (end == graph.stopped()) {
    seen.push_back(
        {"whether an assertion fails", core::Type::boolean(), state[1], no});
    return seen;
  }
  TermRange slots = state;
  memory = slots.take_front(memorySlots.size());
  slots = slots.drop_front(memory.size());
  for (auto [number, port] : enumerate(environment.signature.results)) {
    std::string name = "result " + std::to_string(number);
    SmallVector<core::Type> types;
    port.appendTypes(program.index, types);
    Symbolics parts = unpack(types, slots);
    if (port.isView()) {
      observeView(name, port, parts, seen);
      continue;
    }
    for (auto [type, part] : zip_equal(types, parts))
      observeValue(name, type.element(), part, port.sizes, seen);
  }
  observeForeign(seen);
  return seen;
}

} // namespace lockstep::prover
