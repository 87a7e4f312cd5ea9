// Which loops and iterations of two programs go together. A plan is a guess:
// a wrong one makes a proof fail, and cannot make it false.

#ifndef LOCKSTEP_ORACLE_PROVE_RELATE_PLAN_H
#define LOCKSTEP_ORACLE_PROVE_RELATE_PLAN_H

#include "oracle/prove/encode/Graph.h"

#include <map>

namespace lockstep::prover {

/// One program leads, a step at a time. After each step the other follows
/// until it stands at the partner of the leader's header.
struct Plan {
  bool sourceLeads = false;
  /// From a header of the leader to one of the follower.
  std::map<Place, Place> partners;
  /// For a step of the leader: how often the follower goes round the partner's
  /// loop. By default, once if the step goes round a loop, or else not at all.
  std::map<std::pair<Place, Place>, unsigned> laps;

  unsigned getLaps(Place from, Place to) const {
    auto found = laps.find({from, to});
    return found == laps.end() ? from == to : found->second;
  }
  friend bool operator==(const Plan &, const Plan &) = default;
};

/// Pairs loops in their order, if the programs have as many.
std::optional<Plan> planInOrder(const Graph &source, const Graph &target);

/// If the source has a few loops more: each way to leave some of them out.
std::vector<Plan> planOmissions(const Graph &source, const Graph &target);

/// Runs both programs, and makes plans from the values that their loops carry.
class Planner {
public:
  Planner(const Graph &source, const Graph &target);

  /// Pairs each loop of the leader with the one that is most like it.
  Plan pairLoops(bool sourceLeads) const;
  /// Adds the laps that make the most values agree.
  Plan alignIterations(Plan plan) const;
  /// Adds the laps that make counters with constant steps agree.
  Plan alignCounters(Plan plan) const;

  struct Visit {
    Place header;
    llvm::SmallVector<int64_t, 4> values;
  };
  using Trace = std::vector<Visit>;

private:
  struct Side {
    const Graph *graph;
    std::vector<Trace> traces;
  };

  /// The target, then the source.
  std::array<Side, 2> sides;
};

} // namespace lockstep::prover

#endif // LOCKSTEP_ORACLE_PROVE_RELATE_PLAN_H
