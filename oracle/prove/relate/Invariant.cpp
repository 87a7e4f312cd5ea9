// Keeps the largest set of guesses that is preserved.

#include "oracle/prove/relate/Invariant.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lockstep::prover {

/// That `values[slot]` is `claimed` wherever it matters. Arrays are compared at
/// an index that no fact mentions.
Term Invariant::getEquation(unsigned slot, Term claimed, const State &values) {
  if (claimed == values[slot] && !decider.isRecording())
    return terms.boolean(true);
  unsigned bits = slot - (slots[slot].role == Slot::Role::Poison);
  TermList at, cases;
  for (unsigned d = 0; d < claimed->sort.rank; ++d) {
    Term size = d < slots[bits].sizes ? values[bits + 2 + d] : nullptr;
    Term &index = indices[{d, size}];
    if (!index)
      index = terms.counter(size ? size : terms.index(0));
    at.push_back(index);
    if (size)
      cases.push_back(terms.atMost(false, size, index));
  }
  if (slots[slot].isBits())
    cases.push_back(terms.select(values[slot + 1], at));
  Term lhs = terms.select(claimed, at), rhs = terms.select(values[slot], at);
  bool isShown = lhs == rhs && changes[slot] && decider.isRecording();
  cases.push_back(isShown ? terms.equalVerbatim(lhs, rhs)
                          : terms.equal(lhs, rhs));
  return terms.any(cases);
}

Substitution Invariant::assign(const State &values) const {
  Substitution substitution(terms);
  for (auto [slot, variable] : enumerate(variables))
    if (changes[slot])
      substitution.set(variable, values[slot]);
  return substitution;
}

void Invariant::drop(const Guess &guess) {
  if (guess.term)
    refuted.insert(guess.getKey());
  else
    changes[guess.slot] = true;
}

/// A slot's first guess that makes no cycle defines it. Other guesses become
/// facts about the slots that are left free.
void Invariant::chooseDefinitions() {
  state = general;
  Substitution defined(terms);
  std::vector<Guess> rest;
  parts.clear();
  for (const Guess &guess : guesses) {
    Term variable =
        guess.slot == Guess::isFact ? nullptr : variables[guess.slot];
    if (!variable || state[guess.slot] != variable ||
        mentions(defined(guess.term), variable)) {
      rest.push_back(guess);
      continue;
    }
    Substitution latest(terms);
    latest.set(variable, defined(guess.term));
    parts.push_back({guess});
    for (const Claim &part : parts) {
      Term &value = state[part.guess.slot];
      defined.set(variables[part.guess.slot], value = latest(value));
    }
  }
  for (Claim &part : parts)
    part.goal = state[part.guess.slot];

  facts.clear();
  DenseSet<Term> seen;
  for (const Guess &guess : rest) {
    Term fact = defined(guess.term);
    if (guess.slot != Guess::isFact) {
      if (fact->sort.rank)
        continue;
      fact = getEquation(guess.slot, fact, state);
    }
    if (fact->isTrue() || !seen.insert(fact).second)
      continue;
    facts.push_back(fact);
    parts.push_back({guess, fact});
  }
}

void Invariant::settle(const State &values, Facts &known,
                       function_ref<Iteration(const State &)> skim) {
  variables.resize(slots.size());
  State updated = values;
  for (auto [slot, variable] : enumerate(variables)) {
    if (changes[slot] && !variable)
      variable = terms.variable(slots[slot].name, values[slot]->sort, group);
    if (changes[slot])
      updated[slot] = variable;
  }
  if (updated != general || values != entry) {
    general = std::move(updated);
    entry = values;
    Scene scene{slots, entry, general};
    guesses = guessEqualities(terms, scene, effort == Effort::Plain);
    if (effort >= Effort::Relations) {
      append_range(guesses, guessRelations(terms, scene, skim(general),
                                           effort == Effort::Cases));
      advance(decider.getSamples(known.getAll(), 8), entry);
    }
  }
  screen(known, entry);
  erase_if(guesses, [&](const Guess &guess) {
    return refuted.contains(guess.getKey());
  });
  chooseDefinitions();
}

/// Each sample gives one in which the programs have gone on to `values`.
void Invariant::advance(ArrayRef<Sample *> samples, const State &values) {
  for (Sample *sample : samples) {
    World world = sample->world;
    for (auto [variable, value] : zip_equal(variables, values))
      if (variable)
        world.values[variable] = sample->evaluator.close(value);
    decider.addSample(std::move(world));
  }
}

bool Invariant::dropFailing(ArrayRef<Claim> claims,
                            ArrayRef<Sample *> samples) {
  bool dropped = false;
  for (const Claim &claim : claims) {
    if (none_of(samples, [&](Sample *sample) {
          return !sample->evaluator.holds(claim.goal) &&
                 !sample->evaluator.guessed;
        }))
      continue;
    drop(claim.guess);
    dropped = true;
  }
  return dropped;
}

bool Invariant::screen(Facts &known, const State &values) {
  std::vector<Claim> claims;
  auto add = [&](Guess guess, Term goal) {
    if (!goal->isTrue() && !known.reduce(goal)->isTrue())
      claims.push_back({guess, goal});
  };
  Substitution assigned(terms);
  for (unsigned slot = 0; slot < slots.size(); ++slot) {
    if (general[slot] == entry[slot])
      add({slot}, getEquation(slot, entry[slot], values));
    else
      assigned.set(general[slot], values[slot]);
  }
  for (const Guess &guess : guesses)
    if (!refuted.contains(guess.getKey()))
      add(guess, guess.slot == Guess::isFact
                     ? assigned(guess.term)
                     : getEquation(guess.slot, assigned(guess.term), values));
  if (effort == Effort::Plain) {
    for (const Claim &claim : claims)
      drop(claim.guess);
    return !claims.empty();
  }

  // Running on for some iterations is cheaper than asking the solver.
  constexpr unsigned mostRounds = 5, mostAdvanced = 4;
  bool runsOn = effort >= Effort::Relations && &values != &entry;
  bool dropped = false;
  for (unsigned round = 0; round < (runsOn ? mostRounds : 1); ++round) {
    Samples samples =
        claims.empty() ? Samples() : decider.getSamples(known.getAll());
    dropped |= dropFailing(claims, samples);
    erase_if(claims, [&](const Claim &claim) {
      return claim.guess.term ? refuted.contains(claim.guess.getKey())
                              : static_cast<bool>(changes[claim.guess.slot]);
    });
    if (runsOn)
      advance(ArrayRef(samples).take_front(mostAdvanced), values);
  }
  return dropped;
}

/// The free variables take the values of their slots. Every other variable
/// keeps its value, so whatever was known of those still holds.
bool Invariant::establish(Facts &known, const State &values) {
  Substitution assigned = assign(values);
  std::vector<Claim> claims;
  for (unsigned slot = 0; slot < slots.size(); ++slot)
    if (!changes[slot])
      claims.push_back({{slot}, getEquation(slot, entry[slot], values)});
  size_t definitions = parts.size() - facts.size();
  for (auto [number, part] : enumerate(parts))
    claims.push_back({part.guess, number < definitions
                                      ? getEquation(part.guess.slot,
                                                    assigned(part.goal), values)
                                      : assigned(part.goal)});

  TermList goals;
  for (const Claim &claim : claims)
    goals.push_back(claim.goal);
  Decision decision = decider.decide(known, terms.all(goals));
  if (decision.holds)
    return true;
  if (decision.witness) {
    breach.emplace(decision.witness, known, terms.all(goals));
    for (auto [now, first, next] : zip_equal(state, entry, values))
      if (now != next && now->width() > 1 && !now->sort.rank &&
          terms.subtract(next, now)->isConstant())
        breach->distances.push_back(
            terms.subtract(next, now)->value.isNegative()
                ? terms.subtract(first, now)
                : terms.subtract(now, first));
  }
  if (decision.witness &&
      (screen(known, values) || dropFailing(claims, decision.witness)))
    return false;
  bool dropped = false;
  for (const Claim &claim : claims) {
    if (!decider.decide(known, claim.goal).holds) {
      drop(claim.guess);
      dropped = true;
    }
  }
  return !dropped;
}

Sample *Invariant::findBreach() {
  if (!breach)
    return nullptr;
  for (unsigned bits : {4, 14, 21}) {
    Facts near = breach->known;
    for (Term distance : breach->distances)
      if (distance->width() > bits)
        near.add(terms.less(false, distance,
                            terms.constant(distance->width(), 1 << bits)));
    if (Sample *sample = decider.decide(near, breach->goal).witness)
      return sample;
  }
  return breach->sample;
}

std::string Invariant::describe(const Facts &known) const {
  std::vector<std::string> lines;
  size_t definitions = parts.size() - facts.size();
  for (const Claim &part : ArrayRef(parts).take_front(definitions)) {
    unsigned slot = part.guess.slot;
    if (slots[slot].role == Slot::Role::Poison)
      continue;
    // An array that differs from its first contents in one cell.
    TermRange operands = part.goal->operands;
    if (part.goal->kind == Kind::Store && part.goal->sort.rank == 1 &&
        operands[0]->kind == Kind::Lambda)
      lines.push_back(slots[slot].name + "[" + terms.print(operands[2]) +
                      "] == " + terms.print(operands[1]));
    else
      lines.push_back(slots[slot].name + " == " + terms.print(part.goal));
  }
  for (auto [slot, value] : enumerate(entry))
    if (slots[slot].isCarried && !changes[slot])
      lines.push_back(slots[slot].name + " == " + terms.print(value));

  // Later facts are the more involved ones, so they go first.
  TermList kept = facts;
  for (size_t i = kept.size(); i--;) {
    Facts others = known;
    Term fact = kept[i];
    kept.erase(kept.begin() + i);
    others.addVerbatim(kept);
    if (!decider.followsPlainly(others, fact))
      kept.insert(kept.begin() + i, fact);
  }
  for (Term fact : kept)
    lines.push_back(terms.print(fact));
  return lines.empty() ? "true" : llvm::join(lines, ", ");
}

} // namespace lockstep::prover
