// Rewriting first, then samples, then ever more exact queries. Only rewriting
// and "unsatisfiable" make a goal hold; samples only ever say that it does not.

#include "oracle/prove/solve/Decider.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lockstep::prover {

static constexpr size_t seededSamples = 16;

static constexpr Theory cheap[] = {Theory::Integers, Theory::EasyBits};

Decider::Decider(Terms &terms, Deadline deadline)
    : terms(terms), deadline(deadline) {
  for (uint64_t seed = 0; seed < seededSamples; ++seed)
    addSample({seed});
}

Sample &Decider::addSample(World world) {
  return samples.emplace_back(terms, std::move(world));
}

void Decider::record(std::vector<std::string> &scripts) {
  recorded = &scripts;
  for (Known &entry : make_second_range(known))
    if (entry.decision.holds)
      entry.decision.holds = false;
}

static bool satisfies(Sample &sample, TermRange facts) {
  // The latest facts are the likeliest to fail.
  return all_of(reverse(facts),
                [&](Term fact) { return sample.evaluator.holds(fact); }) &&
         !sample.evaluator.guessed;
}

Samples Decider::getSamples(TermRange facts, size_t most) {
  constexpr size_t mostRecent = 96;
  Samples found;
  for (size_t i = samples.size(); i-- && found.size() < most;)
    if ((i < seededSamples || i + mostRecent >= samples.size()) &&
        satisfies(samples[i], facts))
      found.push_back(&samples[i]);
  return found;
}

Sample *Decider::findWitness(const Facts &facts, Term goal) {
  std::vector<Term> assertions = facts.getAll();
  assertions.push_back(terms.negate(goal));
  Samples found = getSamples(assertions, 1);
  return found.empty() ? nullptr : found.front();
}

Decision Decider::ask(const Facts &facts, Term goal, ArrayRef<Theory> theories,
                      unsigned budget) {
  std::vector<Term> assertions = facts.getAll();
  assertions.push_back(terms.negate(goal));
  Known &entry = known[assertions];
  size_t given = assertions.size();
  for (Theory theory : theories) {
    unsigned &spent = entry.spent[static_cast<size_t>(theory)];
    if (entry.decision.holds || entry.decision.witness || spent >= budget)
      continue;
    if (assertions.size() == given)
      append_range(assertions, instantiateQuantifiers(terms, assertions));
    Query query{assertions, theory, budget, deadline};
    Reply reply = solve(terms, query);
    if (reply.status == Reply::Status::Unsatisfiable) {
      entry.decision.holds = true;
      if (recorded)
        recorded->push_back(toSmtLib(terms, query));
      continue;
    }
    if (!isOutOfTime())
      spent = reply.status == Reply::Status::Unknown ? budget : UINT_MAX;
    if (reply.status == Reply::Status::Unknown)
      continue;
    reply.model.seed = samples.size();
    Sample &sample = addSample(std::move(reply.model));
    if (satisfies(sample, ArrayRef(assertions).take_front(given)))
      entry.decision.witness = &sample;
  }
  return entry.decision;
}

static bool isSettled(Decision decision) {
  return decision.holds || decision.witness;
}

/// An index with few values, if the goal holds something that folds to a
/// constant more easily than it is solved.
static Term findSmallIndex(Terms &terms, Term goal) {
  constexpr uint64_t mostCases = 128;
  Term index = nullptr;
  uint64_t cases = 1;
  bool hasHardOp = false;
  forEachSubterm(goal, [&](Term term) {
    hasHardOp |= isHard(term) || term->kind == Kind::Fold;
    if (term->kind != Kind::Variable || term->sort.rank || term->isBool())
      return;
    auto [least, most] = terms.getSignedBounds(term);
    if (least.isZero() && most.ult(mostCases)) {
      index = term;
      cases = std::min(cases * (most.getZExtValue() + 1), 2 * mostCases);
    }
  });
  return hasHardOp && cases <= mostCases ? index : nullptr;
}

/// The condition of the last conditional between numbers.
static Term findChoice(Term goal) {
  Term condition = nullptr;
  forEachSubterm(goal, [&](Term term) {
    if (term->kind == Kind::Ite)
      condition = term->operands[0];
  });
  return condition;
}

/// Writes remainders through quotients, so that sums of both can cancel.
static Term withoutRemainders(Terms &terms, Term goal) {
  Substitution rewritten(terms, /*areEqual=*/true);
  forEachSubterm(goal, [&](Term term) {
    if (!term->is(Op::URem) && !term->is(Op::SRem))
      return;
    TermList operands = rewritten(term->operands);
    Term quotient =
        terms.integerOp(term->is(Op::URem) ? Op::UDiv : Op::SDiv, operands);
    rewritten.set(term, terms.subtract(operands[0],
                                       terms.multiply(quotient, operands[1])));
  });
  return rewritten(goal);
}

/// The cases must cover all that the facts allow.
Decision Decider::decideCases(const Facts &facts, Term goal, TermRange cases) {
  Decision decision;
  for (Term condition : cases) {
    Facts narrowed = facts;
    narrowed.addVerbatim(condition);
    if (decision = decide(narrowed, goal, Depth::Deep); !decision.holds)
      break;
  }
  return decision;
}

Decision Decider::decideHard(const Facts &facts, Term goal) {
  constexpr unsigned mostSplits = 3;
  SaveAndRestore nested(nesting, nesting + 1);
  Facts merged = facts;
  bool changed = mergeBinders(merged, goal);
  if (sweep(merged, merged.simplify(goal))) {
    mergeBinders(merged, merged.simplify(goal));
    changed = true;
  }
  goal = merged.reduce(goal);
  if (goal->isTrue())
    return {true};
  Decision decision;
  if (changed && isSettled(decision = ask(merged, goal, cheap, quick)))
    return decision;
  if (isSettled(decision = ask(merged, goal, {Theory::Exact}, quick)))
    return decision;

  bool multiplies = false;
  forEachSubterm(goal, [&](Term term) { multiplies |= isNonlinear(term); });
  if (Term plain = merged.reduce(withoutRemainders(terms, goal));
      plain != goal && ask(merged, plain, Theory::Integers, quick).holds)
    return {true};
  if (multiplies && isSettled(decision = ask(merged, goal, Theory::Polynomials,
                                             quick * patience)))
    return decision;
  if (Term choice = findChoice(goal); choice && nesting <= mostSplits)
    return decideCases(merged, goal, {choice, terms.negate(choice)});
  return ask(merged, goal, {Theory::Exact, Theory::Integers, Theory::EasyBits},
             slow * patience);
}

Decision Decider::decide(Facts &facts, Term given, Depth depth) {
  Term goal = facts.reduce(given);
  if (goal->isTrue()) {
    if (recorded && !nesting && !given->isTrue())
      ask(facts, given, cheap, slow);
    return {true};
  }
  if (terms.isExhausted() || isOutOfTime())
    return {};
  if (Sample *witness = findWitness(facts, goal))
    return {false, witness};
  bool splits = goal->kind == Kind::All && depth == Depth::Deep;
  Decision decision =
      ask(facts, goal, ArrayRef(cheap).drop_back(splits), quick);
  if (isSettled(decision))
    return decision;
  if (depth == Depth::Shallow)
    return ask(facts, goal, Theory::Exact, quick);

  if (splits) {
    for (Term part : goal->operands)
      if (decision = decide(facts, part, depth); !decision.holds)
        break;
    return decision;
  }
  Term index = findSmallIndex(terms, goal);
  if (!index || facts.simplify(index) != index)
    return decideHard(facts, goal);
  TermList cases;
  for (int64_t i = 0; terms.getSignedBounds(index).second.sge(i); ++i)
    cases.push_back(
        terms.equalVerbatim(index, terms.constant(index->width(), i)));
  return decideCases(facts, goal, cases);
}

bool Decider::followsPlainly(Facts &facts, Term goal) {
  goal = facts.reduce(goal);
  return goal->isTrue() || (!findWitness(facts, goal) &&
                            ask(facts, goal, Theory::Integers, quick).holds);
}

Decision Decider::decide(Facts &facts, Term goal) {
  return decide(facts, goal, Depth::Deep);
}

} // namespace lockstep::prover
