// Finds what one iteration of a loop computes, as material for guesses.

#include "oracle/prove/relate/Guesses.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace lockstep::prover {

void skim(Terms &terms, Machine &machine, Place header, TermRange state,
          unsigned laps, Iteration &iteration) {
  size_t first = iteration.next.size();
  iteration.next.resize(first + state.size());
  iteration.laps.resize(first + state.size(), laps);
  if (!machine.graph.isHeader(header))
    return;
  machine.computed = &iteration.computed;
  Frontier pending{{header, {terms.boolean(true), state}}};
  Conditions conditions;
  while (!pending.empty()) {
    auto current = pending.extract(pending.begin());
    Frontier reached;
    machine.step(current.key(), std::move(current.mapped()), reached,
                 conditions);
    for (auto &[place, flow] : reached) {
      iteration.guards.push_back(flow.guard);
      if (place == header)
        copy(flow.state, iteration.next.begin() + first);
      else if (place > current.key() &&
               place < machine.graph.nodes[header].loopEnd)
        join(terms, pending, place, std::move(flow));
    }
  }
  append_range(iteration.guards, conditions.required);
  machine.computed = nullptr;
}

} // namespace lockstep::prover
