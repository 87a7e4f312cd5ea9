// What must follow from the invariants.

#include "oracle/prove/relate/Product.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace lockstep::prover {

static bool isOnlyInCountedLoops(const Graph &graph, Place place) {
  if (graph.isEnd(place))
    return true;
  for (; place != core::none; place = graph.nodes[place].parent)
    if (!graph.nodes[place].counting)
      return false;
  return true;
}

/// Whether some cycle of edges leaves the source where it is. With
/// `trustsCounters`, a cycle is excused if it passes a place where the target
/// is in counted loops alone: a run that never ends stays for ever in one loop
/// and keeps passing its header, which a counted loop cannot do while it is
/// defined.
bool Product::mayStall(bool trustsCounters) {
  std::set<Key> safe;
  for (size_t before = -1; std::exchange(before, safe.size()) != safe.size();)
    for (const auto &[key, point] : reverse(points))
      if (all_of(point.edges, [&](const Edge &edge) {
            return edge.movesSource || isEnd(edge.to) ||
                   safe.contains(edge.to) ||
                   (trustsCounters &&
                    isOnlyInCountedLoops(target.graph, edge.to.second));
          }))
        safe.insert(key);
  return safe.size() != points.size();
}

bool Product::checkEnds() {
  for (auto &[key, point] : points) {
    for (Edge &edge : point.edges) {
      if (!isEnd(edge.to))
        continue;
      auto split = edge.state.begin() + getSplit(edge.to);
      Observations got =
          target.observe(edge.to.second, State(edge.state.begin(), split));
      Observations want =
          source.observe(edge.to.first, State(split, edge.state.end()));
      for (auto [lhs, rhs] : zip_equal(want, got)) {
        Term goal = refines(terms, lhs, rhs);
        if (goal->isTrue() && lhs.bits == rhs.bits && !lhs.bits->isConstant() &&
            decider.isRecording())
          decider.decide(edge.facts, terms.equalVerbatim(lhs.bits, rhs.bits));
        if (Decision decision = decider.decide(edge.facts, goal);
            !decision.holds)
          return fail(lhs.name + " may differ", decision.witness);
      }
    }
  }
  return true;
}

/// The source's next step may be assumed defined too: if it is not, the input
/// binds the target only up to an event, and that has an edge of its own.
void Product::lookAhead(const Edge &edge, Facts &facts) {
  if (source.graph.isEnd(edge.to.first))
    return;
  Frontier ignored;
  Conditions ahead;
  source.step(
      edge.to.first,
      {terms.boolean(true), ArrayRef(edge.state).drop_front(getSplit(edge.to))},
      ignored, ahead);
  facts.add(ahead.required);
}

bool Product::pay(Facts &facts, const Conditions &owed) {
  for (auto [condition, reason] : zip_equal(owed.required, owed.reasons))
    if (Decision decision = decider.decide(facts, condition); !decision.holds)
      return fail(Twine("not ruled out after the pass: ") + reason.second +
                      (reason.first.empty() ? "" : " in ") + reason.first,
                  decision.witness);
  return true;
}

/// The target may do something before the source shows it to be defined. Such a
/// condition is carried along as a debt: the target has been defined so far if
/// the debts of its point hold. None may be left at an end, or be added by
/// going round a loop.
bool Product::checkDefinedness() {
  // That assumption, and the end of a counted loop, are both about runs that
  // have been defined so far.
  bool allowsDebts =
      !(environment.assumed & NoIndexOverflow) && !mayStall(false);
  std::map<Key, Conditions> debts;
  for (auto &[key, point] : points) {
    for (Edge &edge : point.edges) {
      Conditions owed = debts[key];
      append_range(owed.required, edge.owed.required);
      append_range(owed.reasons, edge.owed.reasons);
      Facts facts = edge.facts;
      if (edge.to <= key)
        facts.add(debts[edge.to].required);
      if (decider.decide(facts, terms.all(owed.required)).holds)
        continue;
      lookAhead(edge, facts);
      if (!allowsDebts || edge.to <= key || isEnd(edge.to)) {
        if (!pay(facts, owed))
          return false;
        continue;
      }
      Conditions &carried = debts[edge.to];
      for (auto [condition, reason] : zip_equal(owed.required, owed.reasons)) {
        if (decider.decide(facts, condition).holds)
          continue;
        carried.required.push_back(terms.implies(edge.taken, condition));
        carried.reasons.push_back(reason);
      }
    }
  }
  return true;
}

bool Product::isVacuous() {
  for (auto &[key, point] : points)
    for (Edge &edge : point.edges)
      if (isEnd(edge.to) &&
          !decider.decide(edge.facts, terms.boolean(false)).holds)
        return false;
  return true;
}

} // namespace lockstep::prover
