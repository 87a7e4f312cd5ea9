// Pairs loops, and aligns their iterations, from traces.

#include "oracle/prove/relate/Plan.h"

#include "oracle/core/Random.h"
#include "oracle/interpret/Inputs.h"
#include "oracle/interpret/Interpreter.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace lockstep::prover {
namespace {

constexpr unsigned mostLaps = 16;

using Tokens = DenseSet<uint64_t>;

class Tracer final : public Observer {
public:
  explicit Tracer(const Graph &graph) : graph(graph) {
    interpreter.load(graph.getProgram(), this);
  }

  const Outcome &run(const Input &input, uint64_t steps) {
    trace.clear();
    return interpreter.run(input, {.steps = steps});
  }

  void leaveBlock(unsigned function, core::BlockId block,
                  const Frame &frame) override {
    constexpr size_t mostVisits = 400;
    Place place = function ? core::none : graph.places[block];
    if (!graph.isHeader(place) || trace.size() == mostVisits)
      return;
    Planner::Visit &visit = trace.emplace_back(place);
    core::Span arguments = graph.getBlock(place).arguments;
    for (uint32_t i = 0; i < arguments.count; ++i) {
      core::Type type = graph.getFunction().getType(arguments.first + i);
      if (!type.isArray() && !type.isWide())
        visit.values.push_back(
            SignExtend64(frame.readCell(arguments.first + i).bits, type.width));
    }
  }

  Planner::Trace trace;

private:
  const Graph &graph;
  Interpreter interpreter;
};

/// What a loop does, and what it looks like.
struct Likeness {
  Tokens behaviour, text;
};

} // namespace

std::optional<Plan> planInOrder(const Graph &source, const Graph &target) {
  if (source.headers.size() != target.headers.size() && !target.headers.empty())
    return std::nullopt;
  Plan plan;
  for (auto [leader, follower] : zip(target.headers, source.headers))
    plan.partners[leader] = follower;
  return plan;
}

std::vector<Plan> planOmissions(const Graph &source, const Graph &target) {
  constexpr size_t mostLoops = 8, mostPlans = 12;
  size_t count = source.headers.size(), kept = target.headers.size();
  std::vector<Plan> plans;
  if (count > mostLoops || count <= kept || !kept)
    return plans;
  for (size_t chosen = 0; !(chosen >> count) && plans.size() < mostPlans;
       ++chosen) {
    if (static_cast<size_t>(popcount(chosen)) != kept)
      continue;
    auto &partners = plans.emplace_back().partners;
    for (auto [number, header] : enumerate(source.headers))
      if (chosen >> number & 1)
        partners.emplace(target.headers[partners.size()], header);
  }
  return plans;
}

Planner::Planner(const Graph &source, const Graph &target)
    : sides{Side{&target}, Side{&source}} {
  constexpr unsigned mostTries = 48;
  constexpr uint64_t stepsPerRun = 6000;
  const core::Signature &signature = source.getProgram().signature;
  if (!hasRoomForArguments(signature))
    return;
  Tracer before(source), after(target);
  InputChooser chooser;
  chooser.reset(source.getProgram(), &target.getProgram(), 1);
  uint64_t spent = 0;
  for (unsigned tries = 0;
       tries < mostTries && spent < mostTries * stepsPerRun &&
       !chooser.isExhausted();
       ++tries) {
    const Input &input = chooser.next();
    const Outcome &outcome = before.run(input, stepsPerRun);
    spent += outcome.steps;
    // The start of a long run tells as much as a short one.
    if (outcome.status != Outcome::Status::Undefined) {
      after.run(input, stepsPerRun);
      sides[0].traces.push_back(after.trace);
      sides[1].traces.push_back(before.trace);
    }
    chooser.learn(outcome);
  }
}

static Tokens describeText(const Graph &graph, Place header) {
  const core::Function &function = graph.getFunction();
  Tokens tokens;
  auto add = [&](uint64_t token) {
    while (!tokens.insert(token >> 1).second)
      token = core::mix(token, 1);
  };
  for (Place place = header; place < graph.nodes[header].loopEnd; ++place) {
    for (const core::Inst &inst : graph.getInsts(place)) {
      if (core::isTerminator(inst.op))
        continue;
      uint64_t token = static_cast<uint64_t>(inst.op);
      for (core::ValueId id : function.getOperands(inst.operands)) {
        const core::Value &value = function.values[id];
        token = core::mix(token, value.type.width);
        if (value.origin == core::Value::Origin::Constant)
          add(core::mix(value.data, value.type.width));
      }
      add(token);
    }
  }
  return tokens;
}

static std::map<Place, Likeness>
describeLoops(const Graph &graph, ArrayRef<Planner::Trace> traces) {
  std::map<Place, Likeness> loops;
  for (Place header : graph.headers)
    loops[header].text = describeText(graph, header);
  for (auto [run, trace] : enumerate(traces)) {
    DenseMap<Place, uint64_t> visits;
    for (const Planner::Visit &visit : trace) {
      // Early visits only, so that long runs do not drown the others.
      uint64_t number = visits[visit.header]++;
      if (number >= 12 || !loops.contains(visit.header))
        continue;
      Tokens &tokens = loops[visit.header].behaviour;
      tokens.insert(core::mix(~run, number) >> 1);
      for (int64_t value : visit.values)
        tokens.insert(core::mix(run, value) >> 1);
    }
  }
  return loops;
}

/// From 0 to 1.
static double getOverlap(const Tokens &lhs, const Tokens &rhs) {
  double shared =
      count_if(lhs, [&](uint64_t token) { return rhs.contains(token); });
  double all = static_cast<double>(lhs.size() + rhs.size()) - shared;
  return all > 0 ? shared / all : 1;
}

Plan Planner::pairLoops(bool sourceLeads) const {
  const Side &leader = sides[sourceLeads], &follower = sides[!sourceLeads];
  auto followers = describeLoops(*follower.graph, follower.traces);
  Plan plan{sourceLeads};
  Place previous = 0;
  for (const auto &[header, own] :
       describeLoops(*leader.graph, leader.traces)) {
    double best = -1;
    Place chosen = core::none;
    for (const auto &[other, theirs] : followers) {
      bool isTaken = is_contained(make_second_range(plan.partners), other);
      double score = getOverlap(own.behaviour, theirs.behaviour) +
                     0.3 * getOverlap(own.text, theirs.text) +
                     (isTaken ? 0 : 0.1) + (other > previous ? 0.02 : 0);
      if (score > best)
        std::tie(best, chosen) = std::pair(score, other);
    }
    if (chosen != core::none)
      previous = plan.partners[header] = chosen;
  }
  return plan;
}

/// Zero if it is not a constant.
static uint64_t getStep(const Graph &graph, Place header) {
  const std::optional<Counting> &counting = graph.nodes[header].counting;
  const core::Function &function = graph.getFunction();
  if (!counting ||
      function.values[counting->step].origin != core::Value::Origin::Constant)
    return 0;
  return function.getConstant(counting->step).tryZExtValue().value_or(0);
}

Plan Planner::alignCounters(Plan plan) const {
  for (auto [own, other] : plan.partners) {
    uint64_t stride = getStep(*sides[plan.sourceLeads].graph, own);
    uint64_t step = getStep(*sides[!plan.sourceLeads].graph, other);
    if (step && stride > step && stride % step == 0 &&
        stride / step <= mostLaps)
      plan.laps[{own, own}] = stride / step;
  }
  return plan;
}

/// Small numbers agree by chance.
static unsigned getAgreement(const Planner::Visit &lhs,
                             const Planner::Visit &rhs) {
  unsigned score = 0;
  for (int64_t value : lhs.values)
    if (is_contained(rhs.values, value))
      score += isInt<6>(value) ? 1 : 4;
  return score;
}

Plan Planner::alignIterations(Plan plan) const {

  std::map<std::pair<Place, Place>, std::array<unsigned, mostLaps + 1>> votes;
  for (auto [leader, follower] : zip_equal(sides[plan.sourceLeads].traces,
                                           sides[!plan.sourceLeads].traces)) {
    size_t position = 0;
    Place from = 0;
    for (const Visit &visit : leader) {
      auto partner = plan.partners.find(visit.header);
      if (partner == plan.partners.end())
        continue;
      unsigned usual = plan.getLaps(from, visit.header), laps = 0;
      std::optional<std::tuple<unsigned, bool, int, size_t>> best;
      for (size_t i = position; i < follower.size() && laps <= mostLaps; ++i) {
        if (follower[i].header != partner->second)
          continue;
        std::tuple score(getAgreement(visit, follower[i]), laps == usual,
                         -static_cast<int>(laps), i);
        best = std::max(best, std::optional(score));
        ++laps;
      }
      if (!best)
        break;
      position = std::get<3>(*best);
      votes[{from, visit.header}][-std::get<2>(*best)] += std::get<0>(*best);
      from = visit.header;
    }
  }
  for (const auto &[step, counts] : votes) {
    unsigned laps = max_element(counts) - counts.begin();
    if (counts[laps] > counts[plan.getLaps(step.first, step.second)])
      plan.laps[step] = laps;
  }
  return plan;
}

} // namespace lockstep::prover
