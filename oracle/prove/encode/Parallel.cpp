// Parallel loops. Races are watched for at one unknown address in each space:
// if the target has none there, it has none anywhere.

#include "oracle/prove/encode/Machine.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace lockstep::prover {

/// For each depth there is a slot that tells one run of the loop from another,
/// then the flags of each space.
void Machine::layOutRaces() {
  firstRaceSlot = memorySlots.size();
  // To overlook the source's races only asks more of the target.
  if (!environment.targetIsParallel)
    return;
  for (const Graph::Node &node : graph.nodes)
    raceDepth = std::max(raceDepth, node.parallelDepth);
  for (unsigned depth = 0; depth < raceDepth; ++depth) {
    addSlot({Slot::Role::Other, "order"}, terms.constant(64, 0));
    for (const Space &space : spaces)
      for (const char *kind : {"read", "written", "updated"})
        for (const char *when : {"(", "-earlier("})
          addSlot({Slot::Role::Other, kind + (when + space.name) + ")"}, no);
  }
}

Term &Machine::accessFlag(unsigned depth, unsigned space, unsigned kind,
                          bool isEarlier) {
  size_t perDepth = 1 + spaces.size() * AccessKinds * 2;
  return memory[firstRaceSlot + depth * perDepth + 1 +
                (size_t{space} * AccessKinds + kind) * 2 + isEarlier];
}

void Machine::noteAccess(unsigned space, Term touchesProbe, Access kind) {
  for (unsigned depth = 0; depth < parallelDepth; ++depth) {
    TermList conflicts;
    for (unsigned other = 0; other < AccessKinds; ++other)
      if (other != kind || kind == Write)
        conflicts.push_back(accessFlag(depth, space, other, true));
    require(terms.negate(terms.all({touchesProbe, terms.any(conflicts)})),
            "iterations of a parallel loop race");
    Term &flag = accessFlag(depth, space, kind, false);
    flag = terms.any({flag, touchesProbe});
  }
}

void Machine::forgetAccesses(unsigned depth, unsigned space) {
  for (unsigned kind = 0; kind < AccessKinds; ++kind)
    for (bool isEarlier : {false, true})
      accessFlag(depth, space, kind, isEarlier) = no;
}

/// Iterations that do not race commute, unless they share something else or one
/// of them can leave the loop.
static bool dependsOnOrder(const Graph &graph, Place header) {
  if (header == core::none || !graph.nodes[header].counting)
    return true;
  return graph.getBlock(header).arguments.count > 1 ||
         graph.contains(
             header, graph.nodes[header].loopEnd, [&](const core::Inst &inst) {
               bool accesses = inst.op == Op::Load || inst.op == Op::Store;
               return inst.op == Op::External ||
                      (accesses && (inst.flags & core::Atomic));
             });
}

void Machine::executeParallelOp(const Inst &inst, ArrayRef<Symbolic> operands) {
  if (inst.op == Op::ParallelIndex)
    values[inst.results.first] = operands[0];
  parallelDepth += inst.op == Op::ParallelBegin;
  unsigned depth = parallelDepth - 1;
  parallelDepth -= inst.op == Op::ParallelEnd;
  if (depth >= raceDepth)
    return;
  Term &instance =
      memory[firstRaceSlot + depth * (1 + spaces.size() * AccessKinds * 2)];
  if (inst.op != Op::ParallelIndex) {
    instance =
        inst.op == Op::ParallelBegin ? choose(64) : terms.constant(64, 0);
    for (unsigned space = 0; space < spaces.size(); ++space)
      forgetAccesses(depth, space);
    return;
  }

  for (unsigned space = 0; space < spaces.size(); ++space) {
    for (unsigned kind = 0; kind < AccessKinds; ++kind) {
      Term &earlier = accessFlag(depth, space, kind, true);
      earlier = terms.any(
          {earlier, std::exchange(accessFlag(depth, space, kind, false), no)});
    }
  }
  if (!dependsOnOrder(graph, graph.nodes[here].parent))
    return;
  // Each order that the target may take is one meaning of this function, and
  // under that meaning the source too visits each of its indices once.
  TermList key{instance};
  for (const Symbolic &operand : operands)
    key.push_back(operand.bits);
  Term index = terms.apply("order", key[1]->width(), key);
  assume(terms.implies(terms.less(true, key[2], key[3]),
                       terms.all({terms.atMost(true, key[2], index),
                                  terms.less(true, index, key[3])})));
  values[inst.results.first].bits = index;
}

} // namespace lockstep::prover
