// Unrolls both programs, with no invariants.

#include "oracle/prove/search/Bounded.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace lockstep::prover {

Unrolling::Unrolling(Session &session)
    : session(session), terms(session.terms),
      source{{{0, session.source.start()}}},
      target{{{0, session.target.start()}}} {}

void Unrolling::extend(unsigned steps) {
  for (auto [run, machine] : {std::pair(&source, &session.source),
                              std::pair(&target, &session.target)}) {
    for (unsigned i = 0; i < steps && !session.decider.isOutOfTime(); ++i) {
      Frontier reached;
      for (auto &[place, flow] : run->frontier) {
        if (machine->graph.isEnd(place))
          join(terms, reached, place, std::move(flow));
        else
          machine->step(place, std::move(flow), reached, run->conditions);
      }
      run->frontier = std::move(reached);
    }
  }
}

Facts Unrolling::assumeSource() {
  Facts facts(terms);
  facts.add(session.environment.facts);
  facts.add(source.conditions.assumed);
  facts.add(target.conditions.assumed);
  facts.add(source.conditions.required);
  return facts;
}

Decision Unrolling::compare() {
  const Graph &before = session.source.graph, &after = session.target.graph;
  for (auto [end, own, other] :
       {std::tuple(before.returned(), after.returned(), after.stopped()),
        std::tuple(before.stopped(), after.stopped(), after.returned())}) {
    if (!source.frontier.contains(end))
      continue;
    const Flow &want = source.frontier[end];
    Facts facts = assumeSource();
    facts.add(want.guard);
    TermList goals = target.conditions.required;
    if (target.frontier.contains(other))
      goals.push_back(terms.negate(target.frontier[other].guard));
    if (target.frontier.contains(own)) {
      const Flow &got = target.frontier[own];
      Observations wanted = session.source.observe(end, want.state);
      Observations seen = session.target.observe(own, got.state);
      for (auto [lhs, rhs] : zip_equal(wanted, seen))
        goals.push_back(terms.implies(got.guard, refines(terms, lhs, rhs)));
    }
    if (!session.getRefusal().empty())
      return {};
    Term goal = terms.all(goals);
    Decision decision = session.decider.decide(facts, goal);
    if (decision.holds)
      continue;
    if (TermList limits = session.environment.getReplayable();
        !limits.empty()) {
      facts.add(limits);
      if (Sample *small = session.decider.decide(facts, goal).witness)
        decision.witness = small;
    }
    return decision;
  }
  return {session.getRefusal().empty()};
}

Sample *Unrolling::findRun() {
  auto end = source.frontier.find(session.source.graph.returned());
  if (end == source.frontier.end())
    return nullptr;
  Facts facts = assumeSource();
  facts.add(session.environment.getReplayable());
  return session.decider.decide(facts, terms.negate(end->second.guard)).witness;
}

bool Unrolling::isComplete() {
  TermList over;
  for (auto [run, graph] : {std::pair(&source, &session.source.graph),
                            std::pair(&target, &session.target.graph)})
    for (const auto &[place, flow] : run->frontier)
      if (place != graph->returned() && place != graph->stopped())
        over.push_back(terms.negate(flow.guard));
  Facts facts = assumeSource();
  return session.decider.decide(facts, terms.all(over)).holds;
}

} // namespace lockstep::prover
