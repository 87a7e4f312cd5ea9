// Finds the ways on from a point. The guards of each frontier cover all cases,
// and each case becomes an edge, an exclusion or a failure.

#include "oracle/prove/relate/Product.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace lockstep::prover {

struct Product::Leg {
  Key from;
  Facts facts;
  Conditions owed;
  /// Where the leader is, and where the follower is to go.
  Place led, goal;
  State leaderState;
  bool movesSource = false;
  /// The follower's runs that stand at the goal.
  Frontier arrived;
  std::map<Place, std::pair<unsigned, Term>> visits;
};

Place Product::getPartner(Place place) const {
  if (place == leader.graph.stuck())
    return core::none;
  if (leader.graph.isEnd(place))
    return place - leader.graph.returned() + follower.graph.returned();
  auto found = plan.partners.find(place);
  return found != plan.partners.end() && follower.isCut(found->second)
             ? found->second
             : core::none;
}

void Product::absorb(Leg &leg, const Machine &machine,
                     const Conditions &conditions) {
  leg.facts.add(conditions.assumed);
  if (&machine == &source) {
    leg.facts.add(conditions.required);
    leg.movesSource = true;
  } else {
    append_range(leg.owed.required, conditions.required);
    append_range(leg.owed.reasons, conditions.reasons);
  }
}

/// A way that no sample takes is thought impossible, until `confirm` looks.
bool Product::isPossible(Point &point, const Leg &leg, Term guard,
                         const char *fault) {
  Facts facts = leg.facts;
  Term excluded = facts.reduce(terms.negate(guard));
  if (excluded->isTrue())
    return false;
  if (!fault && (excluded->isFalse() || point.possible.contains(guard)))
    return true;
  if (Sample *sample = decider.findWitness(facts, excluded))
    return !fault || fail(fault, sample);
  point.exclusions.push_back({std::move(facts), guard, fault});
  return false;
}

void Product::addEdge(Point &point, const Leg &leg, Place place,
                      const Flow &flow) {
  Edge edge{makeKey(leg.led, place), leg.facts,
            plan.sourceLeads ? flow.state : leg.leaderState, leg.owed,
            leg.movesSource};
  if (edge.facts.reduce(terms.negate(flow.guard))->isTrue())
    return;
  edge.facts.add(flow.guard);
  append_range(edge.state, plan.sourceLeads ? leg.leaderState : flow.state);
  if (effort >= Effort::Relations && edge.to > leg.from)
    lookAhead(edge, edge.facts);
  if (!isEnd(edge.to))
    points.try_emplace(edge.to);
  point.edges.push_back(std::move(edge));
}

/// Moves the follower's one run at least a step, and on until it is at the
/// goal.
void Product::seek(Point &point, Leg &leg, Frontier pending, bool isLast) {
  constexpr unsigned mostCertainLaps = 40;
  const Graph &graph = follower.graph;
  leg.visits.clear();
  for (bool isFirst = true; !pending.empty() && failure.empty();
       isFirst = false) {
    auto current = pending.extract(pending.begin());
    Place place = current.key();
    Flow &flow = current.mapped();
    if (!isFirst && place == leg.goal) {
      join(terms, leg.arrived, place, std::move(flow));
      continue;
    }
    if (graph.isEnd(place)) {
      isPossible(
          point, leg, flow.guard,
          place == graph.stuck() ? follower.stuckReason
          : place == graph.stopped() || leg.goal == graph.stopped()
              ? "the events may differ"
              : "a loop may run longer in one program than in the other");
      continue;
    }
    if (!isFirst) {
      if (!isPossible(point, leg, flow.guard, nullptr))
        continue;
      if (isLast && points.contains(makeKey(leg.led, place))) {
        addEdge(point, leg, place, flow);
        continue;
      }
      auto &[count, lastGuard] = leg.visits[place];
      bool isCertain = std::exchange(lastGuard, flow.guard) == flow.guard;
      if (count++ >= (isCertain ? mostCertainLaps : mostUnrolled)) {
        if (!isLast)
          fail("the loops could not be paired");
        points.try_emplace(makeKey(leg.led, place));
        hasGrown = true;
        return;
      }
    }
    Conditions conditions;
    follower.step(place, std::move(flow), pending, conditions);
    absorb(leg, follower, conditions);
  }
}

/// Runs that would not be back at the goal after one step stay where they are.
/// Their conditions are still those of their next step.
void Product::lapIfStaying(Leg &leg) {
  if (leg.arrived.empty())
    return;
  Frontier reached;
  Conditions conditions;
  Flow &flow = leg.arrived.begin()->second;
  follower.step(leg.goal, flow, reached, conditions);
  absorb(leg, follower, conditions);
  if (auto back = reached.find(leg.goal); back != reached.end())
    for (auto [kept, next] : zip_equal(flow.state, back->second.state))
      kept = terms.ite(back->second.guard, next, kept);
}

void Product::expand(Key key, Point &point, Facts facts, const State &state) {
  State states[] = {ArrayRef(state).take_front(getSplit(key)),
                    ArrayRef(state).drop_front(getSplit(key))};
  auto [led, followed] = plan.sourceLeads ? key : Key(key.second, key.first);
  Term always = terms.boolean(true);
  Frontier start{{followed, {always, states[!plan.sourceLeads]}}};

  auto follow = [&](Leg &leg, unsigned laps) {
    if (followed == leg.goal)
      leg.arrived = start;
    else
      seek(point, leg, start, laps == 0);
    for (unsigned lap = 1; lap <= laps && !hasGrown; ++lap) {
      if (lap > 1 && effort == Effort::Cases)
        lapIfStaying(leg);
      else
        seek(point, leg, std::exchange(leg.arrived, {}), lap == laps);
    }
    for (const auto &[place, flow] : leg.arrived)
      addEdge(point, leg, place, flow);
  };
  if (key != Key() && followed != getPartner(led)) {
    // The leader waits while the follower runs a loop of its own.
    Leg leg{key, std::move(facts), {},
            led, getPartner(led),  states[plan.sourceLeads]};
    return follow(leg, 0);
  }

  Frontier reached;
  Conditions conditions;
  leader.step(led, {always, states[plan.sourceLeads]}, reached, conditions);
  for (auto &[place, flow] : reached) {
    if (hasGrown || facts.reduce(terms.negate(flow.guard))->isTrue())
      continue;
    Leg leg{key, facts, {}, place, getPartner(place), std::move(flow.state)};
    leg.facts.add(flow.guard);
    absorb(leg, leader, conditions);
    if (leg.goal != core::none) {
      follow(leg, leader.graph.isEnd(place) ? 0 : plan.getLaps(led, place));
      continue;
    }
    // What makes the source undefined may rule this out.
    if (!plan.sourceLeads) {
      Frontier ignored;
      Conditions ahead;
      source.step(followed, start.begin()->second, ignored, ahead);
      absorb(leg, source, ahead);
    }
    isPossible(point, leg, always,
               place == leader.graph.stuck()
                   ? leader.stuckReason
                   : "a loop has no partner in the other program");
  }
}

} // namespace lockstep::prover
