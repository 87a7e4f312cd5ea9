// A local search over the knobs: one broken condition, and one knob, at a time.

#include "oracle/interpret/Mender.h"

#include "oracle/core/Evaluate.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

using namespace lockstep::core;
using llvm::APInt;

namespace lockstep {
namespace {

using Term = Condition::Term;

/// The values of a condition's terms, at one corner of its loops.
class Evaluation {
public:
  /// Each bit of `corner` puts some of the counters at their last value.
  Evaluation(const Condition &condition, const Knobs &knobs, unsigned corner)
      : terms(condition.terms) {
    for (auto [i, term] : llvm::enumerate(terms))
      values[i] = compute(term, knobs, corner);
  }

  /// How far an i1 term is from being `wanted`.
  double getDistance(size_t index, bool wanted, unsigned depth = 0) const;

  static constexpr unsigned cornerBits = 3;

private:
  int64_t compute(const Term &term, const Knobs &knobs, unsigned corner) const;

  llvm::ArrayRef<Term> terms;
  std::array<int64_t, Condition::mostTerms> values;
};

} // namespace

int64_t Evaluation::compute(const Term &term, const Knobs &knobs,
                            unsigned corner) const {
  auto [a, b, c] = term.operands;
  if (term.form == Term::Form::Constant)
    return term.number;
  if (term.form == Term::Form::Knob)
    return knobs[term.number].value;
  // An empty loop would meet any condition, and test nothing.
  if (term.form == Term::Form::Counter)
    return corner >> term.number % cornerBits & 1
               ? std::max(values[a], values[b])
               : values[a];
  if (term.op == Op::Select)
    return values[values[a] ? b : c];
  unsigned width = terms[a].width;
  auto bits = [&](uint8_t operand) {
    return APInt(width, values[operand], /*isSigned=*/true,
                 /*implicitTrunc=*/true);
  };
  std::optional<APInt> result =
      evaluate(term.op, 0, 0, Type::integer(width), Type::integer(term.width),
               {bits(a), bits(b)});
  return result ? result->getSExtValue() : 0;
}

double Evaluation::getDistance(size_t index, bool wanted,
                               unsigned depth) const {
  constexpr double hopeless = 1e6;
  constexpr unsigned deepest = 6;
  const Term &term = terms[index];
  if ((values[index] != 0) == wanted)
    return 0;
  if (term.form != Term::Form::Apply || depth == deepest)
    return term.form == Term::Form::Constant ? hopeless : 1;
  auto [a, b, c] = term.operands;
  auto of = [&](uint8_t operand, bool truth) {
    return getDistance(operand, truth, depth + 1);
  };
  if (term.op == Op::Select)
    return std::min(of(a, true) + of(b, wanted), of(a, false) + of(c, wanted));
  if (term.op == Op::Xor)
    return of(a, !values[a]);
  if (term.op == Op::And || term.op == Op::Or)
    return wanted == (term.op == Op::And)
               ? of(a, wanted) + of(b, wanted)
               : std::min(of(a, wanted), of(b, wanted));
  if (term.op < Op::Eq || term.op > Op::Sle)
    return 1;

  auto lhs = static_cast<double>(values[a]),
       rhs = static_cast<double>(values[b]);
  if ((term.op == Op::Ult || term.op == Op::Ule) && lhs < 0)
    return -lhs;
  // Of the two multiples around a number, the lower is often zero.
  if (term.op == Op::Eq && rhs == 0 && terms[a].form == Term::Form::Apply &&
      (terms[a].op == Op::URem || terms[a].op == Op::SRem))
    rhs = static_cast<double>(values[terms[a].operands[1]]);
  return std::abs(lhs - rhs) + 1;
}

double Condition::getDistance(const Knobs &knobs) const {
  double distance = 0;
  for (unsigned corner = 0;
       corner >> std::min(counters, Evaluation::cornerBits) == 0; ++corner)
    distance +=
        Evaluation(*this, knobs, corner).getDistance(terms.size() - 1, wanted);
  return distance;
}

void Mender::reset(const Program &newProgram, Knobs &newKnobs) {
  tracer.reset(*(program = &newProgram), *(knobs = &newKnobs));
  rules.clear();
  hasAnticipated = false;
}

/// Null if there are too many.
Mender::Rule *Mender::adopt(Condition &condition) {
  constexpr size_t mostRules = 256;
  for (Rule &rule : rules)
    if (rule.condition == condition)
      return &rule;
  return rules.size() < mostRules ? &rules.emplace_back(std::move(condition))
                                  : nullptr;
}

bool Mender::learn(const Inst &inst) {
  std::vector<Condition> conditions;
  tracer.trace(inst, conditions);
  bool explains = false;
  for (Condition &condition : conditions) {
    explains |= condition.getDistance(*knobs) > 0;
    if (Rule *rule = adopt(condition))
      rule->isFirm = true;
  }
  return explains;
}

void Mender::anticipate() {
  constexpr size_t mostTraced = 1024;
  if (std::exchange(hasAnticipated, true))
    return;
  std::vector<Condition> conditions;
  for (const Function &function : program->functions)
    for (const Inst &inst : function.insts)
      if (conditions.size() < mostTraced)
        tracer.trace(inst, conditions);
  for (Condition &condition : conditions)
    if (rules.size() < mostTraced / 8)
      adopt(condition);
}

/// Leaves the knob where the distance is least, and gives that distance.
double Mender::search(const Condition &condition, Knob &knob, Random &random) {
  int64_t least = knob.isSize() && !isBold, most = Knob::largestSize;
  if (knob.role == Knob::Role::Rank)
    most = Knob::largestRank;
  if (knob.isInteger()) {
    most = std::min(most, llvm::maxIntN(knob.width));
    least = isBold || knob.value < 0 || knob.width == 1 ? -most - 1 : 0;
  }
  auto measure = [&](int64_t value) {
    knob.value = value;
    return value < least || value > most ? HUGE_VAL
                                         : condition.getDistance(*knobs);
  };
  int64_t best = std::clamp(knob.value, least, most);
  double distance = measure(best);
  int64_t direction = random.oneIn(2) ? 1 : -1;
  for (unsigned pass = 0; pass < 4 && distance > 0; ++pass) {
    direction = -direction;
    // Strides double across level ground, and halve once they have overshot.
    bool grows = true;
    for (int64_t stride = 1; stride && distance > 0;) {
      int64_t next = best + direction * stride;
      double found = measure(next);
      grows &= found <= distance;
      // An exact fit shows the most faults, so a long stride is taken back.
      if (found == 0 && stride > 1 &&
          measure(next - direction * (stride / 2)) == 0)
        grows = false;
      else if (found < distance)
        std::tie(best, distance) = std::pair(next, found);
      stride = grows ? 2 * stride : stride / 2;
    }
  }
  if (int64_t slack = direction * random.below(4);
      distance == 0 && random.oneIn(2) && measure(best + slack) == 0)
    best += slack;
  knob.value = best;
  return distance;
}

/// Turns the one knob that helps the most.
void Mender::improve(const Condition &condition, Random &random) {
  llvm::SmallVector<int64_t, 8> involved;
  for (const Term &term : condition.terms)
    if (term.form == Term::Form::Knob &&
        !llvm::is_contained(involved, term.number))
      involved.push_back(term.number);
  // Sizes that grew to match a large integer would make a slow run.
  for (int64_t number : involved)
    if (Knob &knob = (*knobs)[number];
        knob.isInteger() && knob.isLarge() && !turns[number]++)
      knob.value = random.below(8);
  if (condition.getDistance(*knobs) == 0)
    return;

  double lowest = HUGE_VAL;
  std::pair<int64_t, int64_t> choice;
  for (int64_t number : involved) {
    Knob &knob = (*knobs)[number];
    int64_t old = knob.value;
    double distance = search(condition, knob, random);
    // A knob that was just turned is likely to be held by another condition.
    double cost = 8 * std::log2(1 + distance) + 6.0 * turns[number] +
                  std::log2(1.0 + std::abs(knob.value)) +
                  (knob.value == 0 ? 2 : 0) + (knob.value == old ? 1e3 : 0) +
                  random.below(4);
    if (cost < lowest)
      std::tie(lowest, choice) = std::pair(cost, std::pair(number, knob.value));
    knob.value = old;
  }
  (*knobs)[choice.first].value = choice.second;
  ++turns[choice.first];
}

bool Mender::mend(Random &random) {
  constexpr unsigned sweeps = 12, firmSweeps = 4, patience = 2;
  turns.assign(knobs->size(), 0);
  isBold = random.oneIn(8);
  // The last sweeps are left to the conditions that are known to matter.
  for (unsigned left = sweeps; left--;) {
    bool isMet = true;
    for (Rule &rule : rules) {
      if ((!rule.isFirm && (rule.defeats >= patience || left < firmSweeps)) ||
          rule.condition.getDistance(*knobs) == 0)
        continue;
      isMet = false;
      rule.defeats += left == firmSweeps;
      improve(rule.condition, random);
    }
    if (isMet)
      return true;
  }
  return false;
}

} // namespace lockstep
