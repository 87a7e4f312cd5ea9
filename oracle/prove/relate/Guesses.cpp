// The shapes that invariants may take.

#include "oracle/prove/relate/Guesses.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace lockstep::prover {

static SmallVector<unsigned> getChanging(const Scene &scene) {
  SmallVector<unsigned> changing;
  for (unsigned slot = 0; slot < scene.slots.size(); ++slot)
    if (scene.general[slot] != scene.entry[slot])
      changing.push_back(slot);
  return changing;
}

std::vector<Guess> guessEqualities(Terms &terms, const Scene &scene,
                                   bool isStrict) {
  std::vector<Guess> guesses;
  SmallVector<unsigned> changing = getChanging(scene);
  for (auto [position, slot] : enumerate(changing)) {
    for (unsigned earlier : ArrayRef(changing).take_front(position)) {
      Term own = scene.general[slot], other = scene.general[earlier];
      if (own->sort != other->sort ||
          scene.slots[slot].role != scene.slots[earlier].role ||
          (isStrict && scene.entry[slot] != scene.entry[earlier]))
        continue;
      guesses.push_back({slot, other});
      if (isStrict || scene.slots[slot].role != Slot::Role::Poison ||
          !own->isBool())
        continue;
      // The target's slots come first, and it may have less poison.
      guesses.push_back({Guess::isFact, terms.implies(other, own)});
    }
  }
  return guesses;
}

namespace {

class Guesser {
public:
  Guesser(Terms &terms, const Scene &scene, const Iteration &iteration);
  std::vector<Guess> run(bool withCases);

private:
  struct Number {
    unsigned slot;
    Term now, first;
    /// What an iteration adds to it, if that never changes.
    Term step;
    /// Whether control flow or an op with special cases looks at it. Only then
    /// is its range of any use.
    bool isTested = false;
    /// What it is compared with, and whether as a signed number.
    SmallSetVector<std::pair<Term, unsigned>, 4> bounds;
    /// What it is divided or masked by.
    SmallSetVector<Term, 4> moduli;
  };

  bool isFixed(Term term) const;
  void noteUse(Term term);
  Term getDistance(const Number &number) {
    return terms.subtract(number.now, number.first);
  }
  void define(unsigned slot, Term term);
  void claim(Term fact);
  void guessResized();
  void guessCounters(const Number &own, const Number &other);
  void guessComputed();
  void guessPairs(const Number &own, const Number &other);
  void guessTriples();
  void guessCells();
  void guessBounds(const Number &number);
  void guessBits(const Number &number);
  void guessHistory(Term flag, Term equation);
  void guessConditions();
  void guessFirstIteration();

  Terms &terms;
  const Scene &scene;
  const Iteration &iteration;
  SmallVector<unsigned> changing;
  std::vector<Number> numbers;
  /// Those of an iteration.
  SetVector<Term> comparisons, constants;
  DenseSet<std::pair<unsigned, Term>> seen;
  std::vector<Guess> guesses;
};

} // namespace

Guesser::Guesser(Terms &terms, const Scene &scene, const Iteration &iteration)
    : terms(terms), scene(scene), iteration(iteration),
      changing(getChanging(scene)) {
  constexpr size_t mostNumbers = 16, mostConstants = 16;
  for (unsigned slot : changing) {
    Term now = scene.general[slot], next = iteration.next[slot];
    if (now->sort.rank || now->isBool() || numbers.size() == mostNumbers ||
        scene.slots[slot].role == Slot::Role::Float)
      continue;
    Term step =
        next
            ? terms.multiply(terms.subtract(next, now),
                             terms.constant(now->width(), iteration.laps[slot]))
            : nullptr;
    numbers.push_back(
        {slot, now, scene.entry[slot],
         step && !step->isZero() && isFixed(step) ? step : nullptr});
  }
  std::vector<Term> roots = iteration.guards;
  append_range(roots, iteration.computed);
  forEachSubterm(roots, [&](Term term) {
    if (term->isConstant() && !term->isBool() &&
        constants.size() < mostConstants)
      constants.insert(term);
    noteUse(term);
  });
}

void Guesser::noteUse(Term term) {
  constexpr size_t mostBounds = 6;
  bool compares = term->is(Op::Slt) || term->is(Op::Ult) || term->is(Op::Eq);
  bool divides =
      term->kind == Kind::Core && term->op >= Op::UDiv && term->op <= Op::Or;
  if ((!compares && !divides && term->kind != Kind::Overflows &&
       !term->is(Op::SExt) && !term->is(Op::ZExt)) ||
      term->operands[0]->isBool() || isFixed(term))
    return;
  if (compares)
    comparisons.insert(term);
  for (Number &number : numbers) {
    if (!mentions(term, number.now))
      continue;
    number.isTested = true;
    for (Term operand : term->operands) {
      if (!isFixed(operand) || number.bounds.size() >= mostBounds)
        continue;
      Term bound = terms.resize(operand, number.now->width(), true);
      if (!term->is(Op::Ult))
        number.bounds.insert({bound, true});
      if (!term->is(Op::Slt) && (!term->is(Op::Eq) || !number.step))
        number.bounds.insert({bound, false});
      if (divides && bound->isConstant())
        number.moduli.insert(bound);
    }
  }
}

bool Guesser::isFixed(Term term) const {
  return none_of(changing, [&](unsigned slot) {
    return mentions(term, scene.general[slot]);
  });
}

void Guesser::define(unsigned slot, Term term) {
  if (term->sort == scene.general[slot]->sort && !isFixed(term) &&
      !mentions(term, scene.general[slot]) && seen.insert({slot, term}).second)
    guesses.push_back({slot, term});
}

void Guesser::claim(Term fact) {
  if (!fact->isConstant() && seen.insert({Guess::isFact, fact}).second)
    guesses.push_back({Guess::isFact, fact});
}

void Guesser::guessResized() {
  for (bool widens : {true, false})
    for (const Number &own : numbers)
      for (const Number &other : numbers)
        if (own.now->width() != other.now->width() &&
            widens == (own.now->width() > other.now->width()))
          for (bool isSigned : {true, false})
            define(own.slot,
                   terms.resize(other.now, own.now->width(), isSigned));
}

/// Two numbers that each take fixed steps have gone equally many.
void Guesser::guessCounters(const Number &own, const Number &other) {
  unsigned width = own.now->width();
  Term pace = terms.resize(other.step, width, true), ratio = nullptr;
  if (pace == own.step)
    ratio = terms.constant(width, 1);
  else if (pace->isConstant() && pace->value.abs().isOne())
    ratio = terms.multiply(own.step, pace);
  else if (pace->isConstant() && !pace->isZero())
    ratio = terms.integerOp(Op::SDiv, {own.step, pace});
  for (bool isSigned : {true, false}) {
    Term distance = terms.subtract(terms.resize(other.now, width, isSigned),
                                   terms.resize(other.first, width, isSigned));
    if (ratio && terms.multiply(ratio, pace) == own.step)
      define(own.slot, terms.add(own.first, terms.multiply(ratio, distance)));
    else
      claim(terms.equal(terms.multiply(getDistance(own), pace),
                        terms.multiply(distance, own.step)));
  }
}

/// One program may carry what the other computes afresh.
void Guesser::guessComputed() {
  constexpr size_t mostComputed = 200;
  for (Term term : ArrayRef(iteration.computed).take_front(mostComputed)) {
    for (unsigned slot : changing)
      define(slot, term);
    // Or it may carry a copy of what the last iteration computed.
    for (const Number &counter : numbers) {
      if (!counter.step || !mentions(term, counter.now))
        continue;
      Substitution earlier(terms);
      earlier.set(counter.now, terms.subtract(counter.now, counter.step));
      for (unsigned slot : changing)
        if (iteration.next[slot] == term)
          define(slot, terms.ite(terms.equal(counter.now, counter.first),
                                 scene.entry[slot], earlier(term)));
    }
  }
}

void Guesser::guessPairs(const Number &own, const Number &other) {
  unsigned width = own.now->width();
  if (width != other.now->width())
    return;
  TermList factors{terms.constant(width, 1), terms.constant(width, 2)};
  copy_if(constants, std::back_inserter(factors),
          [&](Term constant) { return constant->width() == width; });
  for (Term factor : factors) {
    Term scaled = terms.multiply(factor, getDistance(other));
    define(own.slot, terms.add(own.first, scaled));
    define(own.slot, terms.subtract(own.first, scaled));
  }
  define(own.slot,
         terms.integerOp(Op::Xor, {own.first, other.now, other.first}));
  if (own.slot < other.slot)
    return;
  // Counters that go together may overshoot a bound by different amounts.
  for (auto [bound, isSigned] : own.bounds)
    if (other.bounds.contains({bound, isSigned}))
      claim(terms.any({terms.equal(own.now, other.now),
                       terms.all({terms.atMost(isSigned, bound, own.now),
                                  terms.atMost(isSigned, bound, other.now)})}));
}

void Guesser::guessTriples() {
  constexpr size_t mostNumbers = 8;
  ArrayRef<Number> some = ArrayRef(numbers).take_front(mostNumbers);
  for (auto [position, left] : enumerate(some)) {
    for (const Number &right : some.take_front(position)) {
      if (left.now->sort != right.now->sort)
        continue;
      Term lhs = getDistance(left), rhs = getDistance(right);
      for (const Number &own : reverse(some)) {
        if (own.now->sort != left.now->sort)
          continue;
        for (Term change : {terms.add(lhs, rhs), terms.subtract(lhs, rhs),
                            terms.subtract(rhs, lhs)})
          define(own.slot, terms.add(own.first, change));
        define(own.slot, terms.integerOp(Op::Xor, {left.now, right.now}));
      }
    }
  }
}

/// One program may keep in a value what the other keeps in a cell.
void Guesser::guessCells() {
  for (unsigned slot : changing) {
    Term next = iteration.next[slot];
    if (!next || next->kind != Kind::Store ||
        !all_of(next->operands.drop_front(2),
                [&](Term index) { return isFixed(index); }))
      continue;
    TermRange at = next->operands.drop_front(2);
    TermList arrays{scene.entry[slot]};
    for (unsigned other : changing)
      if (scene.general[other]->sort == next->sort)
        arrays.push_back(scene.general[other]);
    for (unsigned held : changing)
      if (scene.general[held]->sort == Sort(next->width()))
        for (Term array : arrays)
          define(slot, terms.store(array, scene.general[held], at));
  }
}

void Guesser::guessBounds(const Number &number) {
  Term now = number.now, isFirst = terms.equal(now, number.first);
  Term one = terms.constant(now->width(), 1);
  claim(terms.atMost(true, terms.constant(now->width(), 0), now));
  claim(terms.atMost(true, number.first, now));
  claim(terms.atMost(true, now, number.first));
  for (auto [bound, isSigned] : number.bounds) {
    for (auto [lhs, rhs] : {std::pair(now, bound), std::pair(bound, now)}) {
      claim(terms.less(isSigned, lhs, rhs));
      claim(terms.atMost(isSigned, lhs, rhs));
      claim(terms.any({isFirst, terms.atMost(isSigned, lhs, rhs)}));
    }
    claim(terms.atMost(isSigned, number.first, now));
    if (number.step && number.step != one)
      claim(terms.any(
          {isFirst,
           terms.less(isSigned, terms.subtract(now, number.step), bound)}));
  }
}

void Guesser::guessBits(const Number &number) {
  unsigned width = number.now->width();
  TermList masks, divisors;
  for (Term modulus : number.moduli) {
    masks.append({modulus, terms.constant(~modulus->value)});
    if (modulus->value.sgt(1))
      divisors.push_back(modulus);
  }
  if (number.step && number.step->isConstant())
    divisors.push_back(terms.constant(number.step->value.abs()));
  for (Term mask : masks)
    claim(terms.equal(terms.integerOp(Op::And, {number.now, mask}),
                      terms.integerOp(Op::And, {number.first, mask})));
  for (Term divisor : divisors)
    claim(terms.equal(terms.integerOp(Op::URem, {getDistance(number), divisor}),
                      terms.constant(width, 0)));
}

/// A flag may record that an equation held in an earlier iteration, as those
/// that watch for races do.
void Guesser::guessHistory(Term flag, Term equation) {
  Substitution atFirst(terms);
  for (const Number &number : numbers)
    atFirst.set(number.now, number.first);
  for (auto [lhs, rhs] : {std::pair(0, 1), std::pair(1, 0)}) {
    Term gap = terms.subtract(equation->operands[lhs], equation->operands[rhs]);
    Term initial = atFirst(gap);
    if (isFixed(initial))
      claim(terms.implies(
          flag, terms.less(false, initial, terms.subtract(initial, gap))));
  }
}

void Guesser::guessConditions() {
  constexpr size_t mostComparisons = 24;
  TermList flags;
  for (unsigned slot : changing)
    if (scene.general[slot]->isBool() &&
        scene.slots[slot].role != Slot::Role::Poison)
      flags.push_back(scene.general[slot]);
  for (Term condition : concat<const Term>(
           flags, comparisons.getArrayRef().take_front(mostComparisons))) {
    claim(condition);
    if (!condition->is(Op::Eq))
      claim(terms.negate(condition));
    if (condition->is(Op::Slt) || condition->is(Op::Ult))
      claim(terms.atMost(condition->is(Op::Slt), condition->operands[0],
                         condition->operands[1]));
  }
  for (Term flag : flags)
    for (Term equation : comparisons)
      if (equation->is(Op::Eq))
        guessHistory(flag, equation);
  // A flag may mark the first iteration.
  for (unsigned slot : changing)
    if (is_contained(flags, scene.general[slot]))
      for (const Number &counter : numbers)
        if (counter.step)
          define(slot, terms.equal(terms.equal(counter.now, counter.first),
                                   scene.entry[slot]));
}

void Guesser::guessFirstIteration() {
  auto counter = find_if(numbers, [](const Number &number) {
    return number.step && number.isTested;
  });
  if (counter == numbers.end())
    return;
  Term isFirst = terms.equal(counter->now, counter->first);
  for (unsigned slot : changing) {
    Term now = scene.general[slot];
    if (now->sort.rank)
      continue;
    claim(terms.implies(isFirst, terms.equal(now, scene.entry[slot])));
    // Or a slot may hold one value from the second iteration on.
    if (Term next = iteration.next[slot]; next && isFixed(next))
      claim(terms.any({isFirst, terms.equal(now, next)}));
  }
}

std::vector<Guess> Guesser::run(bool withCases) {
  auto forEachPair = [&](auto visit) {
    for (const Number &own : reverse(numbers))
      for (const Number &other : numbers)
        if (own.slot != other.slot)
          visit(own, other);
  };
  guessResized();
  forEachPair([&](const Number &own, const Number &other) {
    if (own.step && other.step)
      guessCounters(own, other);
  });
  guessCells();
  guessComputed();
  forEachPair(
      [&](const Number &own, const Number &other) { guessPairs(own, other); });
  guessTriples();
  for (const Number &number : numbers) {
    if (!number.isTested)
      continue;
    guessBounds(number);
    guessBits(number);
  }
  guessConditions();
  if (withCases)
    guessFirstIteration();
  return std::move(guesses);
}

std::vector<Guess> guessRelations(Terms &terms, const Scene &scene,
                                  const Iteration &iteration, bool withCases) {
  return Guesser(terms, scene, iteration).run(withCases);
}

} // namespace lockstep::prover
