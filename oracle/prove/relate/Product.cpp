// Weakens invariants until every edge preserves them.

#include "oracle/prove/relate/Product.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace lockstep::prover {

Product::Product(Environment &environment, Decider &decider, Machine &source,
                 Machine &target, const Plan &plan, Effort effort)
    : environment(environment), terms(environment.terms), decider(decider),
      source(source), target(target),
      leader(plan.sourceLeads ? source : target),
      follower(plan.sourceLeads ? target : source), plan(plan), effort(effort) {
}

bool Product::fail(const Twine &why, Sample *sample) {
  if (failure.empty()) {
    failure = why.str();
    witness = sample;
  }
  return false;
}

bool Product::isEnd(Key key) const {
  return source.graph.isEnd(key.first) && target.graph.isEnd(key.second);
}

size_t Product::getSplit(Key key) {
  auto [entry, isNew] = splits.try_emplace(key.second);
  if (isNew)
    entry->second = target.describe(key.second).size();
  return entry->second;
}

std::string Product::nameLoops(Key key) const {
  auto name = [](const Graph &graph, Place place) -> std::string {
    if (graph.isEnd(place))
      return "the end";
    const core::Site &site =
        graph.getProgram().sites[graph.getBlock(place).site];
    std::string number =
        std::to_string(find(graph.headers, place) - graph.headers.begin() + 1);
    if (site.op.empty())
      return "loop " + number;
    return "loop " + number + " (" + site.op.str() +
           (site.line ? ", line " + std::to_string(site.line) : "") + ")";
  };
  return name(source.graph, key.first) + " before, " +
         name(target.graph, key.second) + " after";
}

/// A condition that is true if edge `number` was taken, and false if a later
/// one was.
Term Product::getSelector(Point &point, ArrayRef<Edge *> edges, size_t number) {
  for (Term fact : edges[number]->facts.getAll())
    if (all_of(edges.drop_front(number + 1), [&](const Edge *other) {
          return other->facts.contains(terms.negate(fact));
        }))
      return fact;
  while (point.selectors.size() <= number)
    point.selectors.push_back(terms.variable("way", Sort(), 0));
  return point.selectors[number];
}

/// In an irreducible graph, a point may be reached by back edges alone. An
/// entry that does not exist only makes its invariant weaker.
State Product::imagineEntry(const State &state) {
  DenseMap<Term, Term> copies;
  State entry = state;
  for (Term &value : entry) {
    if (!value->groups)
      continue;
    Term &copy = copies[value];
    value = copy = copy ? copy : terms.variable("some", value->sort, 0);
  }
  return entry;
}

/// Merges the edges that come from earlier points, losing nothing.
void Product::enter(Key key, Point &point) {
  SmallVector<Edge *> edges;
  for (auto &[from, earlier] : make_range(points.begin(), points.find(key)))
    for (Edge &edge : earlier.edges)
      if (edge.to == key)
        edges.push_back(&edge);
  point.isReached = !edges.empty() || !point.imagined.empty();
  if (edges.empty()) {
    point.entry = point.imagined;
    point.onEntry.emplace(terms).add(environment.facts);
    return;
  }
  if (edges.size() == 1) {
    edges[0]->taken = terms.boolean(true);
    point.entry = edges[0]->state;
    point.onEntry = edges[0]->facts;
    return;
  }

  Facts &facts = point.onEntry.emplace(terms);
  for (Term fact : edges[0]->facts.getAll())
    if (all_of(edges, [&](Edge *edge) { return edge->facts.contains(fact); }))
      facts.addVerbatim(fact);
  TermList selectors, cases;
  Term noEarlier = terms.boolean(true);
  for (auto [number, edge] : enumerate(edges)) {
    Term selector = selectors.emplace_back(
        edge == edges.back() ? terms.boolean(true)
                             : getSelector(point, edges, number));
    edge->taken = terms.all({noEarlier, selector});
    noEarlier = terms.all({noEarlier, terms.negate(selector)});
    for (Term fact : edge->facts.getAll())
      if (!facts.contains(fact))
        cases.push_back(terms.implies(edge->taken, fact));
  }
  facts.addVerbatim(cases);
  point.entry = edges.back()->state;
  for (auto [selector, edge] : zip(reverse(selectors), reverse(edges)))
    for (auto [merged, own] : zip_equal(point.entry, edge->state))
      merged = terms.ite(selector, own, merged);
}

Iteration Product::skimBoth(Key key, const State &state) {
  Place led = plan.sourceLeads ? key.first : key.second;
  unsigned laps = plan.getLaps(led, led);
  Iteration iteration;
  skim(terms, target, key.second, ArrayRef(state).take_front(getSplit(key)),
       plan.sourceLeads ? laps : 1, iteration);
  skim(terms, source, key.first, ArrayRef(state).drop_front(getSplit(key)),
       plan.sourceLeads ? 1 : laps, iteration);
  return iteration;
}

/// Rebuilds the graph from `start` on, without the solver. If something had to
/// be weakened, gives the point to start again from.
std::optional<Product::Key> Product::explore(Key start) {
  for (auto at = points.lower_bound(start); at != points.end(); ++at) {
    Key key = at->first;
    Point &point = at->second;
    point.edges.clear();
    point.exclusions.clear();
    if (key == Key()) {
      Facts facts(terms);
      facts.add(environment.facts);
      State state = target.start().state;
      append_range(state, source.start().state);
      expand(key, point, std::move(facts), state);
    } else if (enter(key, point); point.isReached) {
      if (!point.invariant) {
        std::vector<Slot> slots = target.describe(key.second);
        for (Slot &slot : slots)
          slot.name += "'";
        append_range(slots, source.describe(key.first));
        point.invariant.emplace(decider, std::move(slots), effort,
                                1 + (7 * key.first + key.second) % 61);
      }
      point.invariant->settle(
          point.entry, *point.onEntry,
          [&](const State &state) { return skimBoth(key, state); });
      point.inherited = point.onEntry->getAll();
      erase_if(point.inherited,
               [&](Term fact) { return point.lost.contains(fact); });
      Facts facts = point.lost.empty() ? *point.onEntry : Facts(terms);
      facts.addVerbatim(point.inherited);
      facts.add(point.invariant->facts);
      expand(key, point, std::move(facts), point.invariant->state);
    }
    if (!failure.empty() || std::exchange(hasGrown, false))
      return key;

    std::optional<Key> weakened;
    for (Edge &edge : point.edges) {
      if (edge.to > key)
        continue;
      Point &header = points[edge.to];
      if (!header.isReached) {
        header.imagined = imagineEntry(edge.state);
        return edge.to;
      }
      bool changed = header.invariant->screen(edge.facts, edge.state);
      for (Term fact : header.inherited) {
        if (!edge.facts.contains(fact)) {
          header.lost.insert(fact);
          changed = true;
        }
      }
      if (changed)
        weakened = std::min(weakened.value_or(edge.to), edge.to);
    }
    if (weakened)
      return weakened;
  }
  return std::nullopt;
}

/// Proves what `explore` took for granted.
std::optional<Product::Key> Product::confirm() {
  for (auto &[key, point] : points) {
    if (point.isReached &&
        !point.invariant->establish(*point.onEntry, point.entry))
      return key;
    for (Edge &edge : point.edges)
      if (edge.to <= key &&
          !points[edge.to].invariant->establish(edge.facts, edge.state))
        return edge.to;
  }
  for (auto &[key, point] : points) {
    for (Exclusion &exclusion : point.exclusions) {
      Decision decision =
          decider.decide(exclusion.facts, terms.negate(exclusion.guard));
      if (decision.holds)
        continue;
      if (exclusion.fault)
        fail(exclusion.fault, decision.witness);
      point.possible.insert(exclusion.guard);
      return key;
    }
  }
  return std::nullopt;
}

bool Product::prove() {
  constexpr unsigned mostRounds = 2000;
  points[Key()];
  std::optional<Key> start = Key();
  for (unsigned round = 0; start && failure.empty(); ++round) {
    if (decider.isOutOfTime())
      return fail("the time was up");
    if (round == mostRounds || terms.isExhausted())
      return fail("the programs are too large");
    start = explore(*start);
    for (const Machine *machine : {&source, &target})
      if (!machine->refusal.empty())
        return fail(machine->refusal);
    if (!start)
      start = confirm();
  }
  // A loop that may branch on poison need not end, whatever it counts.
  if (failure.empty() && mayStall(!(environment.assumed & SpeculatedPoison)))
    return fail("a loop after the pass may not end");
  return failure.empty() && checkEnds() && checkDefinedness() &&
         ((source.refusal.empty() && target.refusal.empty()) ||
          fail(source.refusal + target.refusal));
}

Samples Product::findBreaches() {
  Samples breaches;
  for (auto &[key, point] : points)
    if (Sample *breach =
            point.invariant ? point.invariant->findBreach() : nullptr)
      breaches.push_back(breach);
  return breaches;
}

void Product::repeat() {
  confirm();
  checkEnds();
  checkDefinedness();
}

std::vector<std::string> Product::describeInvariants() {
  std::vector<std::string> lines;
  for (auto &[key, point] : points)
    if (point.isReached)
      lines.push_back(nameLoops(key) + ": " +
                      point.invariant->describe(*point.onEntry));
  return lines;
}

} // namespace lockstep::prover
