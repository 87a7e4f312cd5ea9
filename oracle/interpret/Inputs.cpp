// Chooses inputs, and learns from the runs that were undefined.

#include "oracle/interpret/Inputs.h"

#include "oracle/interpret/Heap.h"
#include "oracle/interpret/Layout.h"
#include "oracle/interpret/Sampler.h"

#include "llvm/ADT/STLExtras.h"

using namespace lockstep::core;

namespace lockstep {
namespace {

/// A number that decides whether a run is defined: an integer argument, or an
/// open size of an argument.
struct Knob {
  unsigned argument;
  /// Negative for an integer.
  int dimension;
  unsigned width;
  int64_t value = 0;

  bool isSize() const { return dimension >= 0; }
  void set(uint64_t bits) { value = llvm::SignExtend64(bits, width); }
};

} // namespace

/// No open size grows past this.
static constexpr int64_t largestSize = 1 << 14;

struct InputChooser::State {
  void reset(const Program &newProgram, const Program *other, uint64_t seed);
  void chooseKnobs();
  int64_t chooseInteger(const Knob &knob);
  bool mend(const Outcome::Bound &bound);
  void shrink();
  void build();
  void place();
  Temper chooseTemper();

  const Program *program = nullptr;
  Sampler sampler;
  Random random;
  Input input;
  llvm::SmallVector<Knob, 8> knobs;
  /// Settings on which the program was defined, after it was not on others.
  std::vector<llvm::SmallVector<Knob, 8>> proven;
  unsigned round = 0, failures = 0, mends = 0;
  bool isMended = false, hasShapes = false;
  /// The temper of all values in this round, if they share one.
  std::optional<Temper> mood;
  /// How many inputs there are, if they are so few that all are tried.
  unsigned total = 0;
  /// The rank of unranked arguments.
  unsigned rank = 1;
};

void InputChooser::State::reset(const Program &newProgram, const Program *other,
                                uint64_t seed) {
  program = &newProgram;
  sampler.clear();
  sampler.addConstants(*program);
  if (other)
    sampler.addConstants(*other);
  random = Random(seed);
  round = failures = mends = 0;
  isMended = hasShapes = false;
  knobs.clear();
  proven.clear();
  input.globals.clear();

  const std::vector<Port> &ports = program->signature.arguments;
  input.arguments.resize(ports.size());
  unsigned bits = 0;
  for (auto [i, port] : llvm::enumerate(ports)) {
    auto argument = static_cast<unsigned>(i);
    input.arguments[i].placement.reset();
    hasShapes |= port.isArray() || port.isView();
    if (port.form == Port::Form::Scalar) {
      bits += port.element.width;
      if (port.element.isInt() && !port.element.isWide())
        knobs.push_back({argument, -1, port.element.width});
    }
    if (port.isUnranked())
      knobs.push_back({argument, 0, 64});
    for (auto [d, size] : llvm::enumerate(port.sizes))
      if (size == dynamic)
        knobs.push_back({argument, static_cast<int>(d), 64});
  }
  bool isClosed =
      !hasShapes && program->externals.empty() && program->globals.empty();
  // Each twice, for the two answers to a free choice.
  total = isClosed && bits <= 3 ? 2 << bits : 0;
}

Temper InputChooser::State::chooseTemper() {
  if (round <= 1)
    return Temper::Mild;
  if (mood)
    return *mood;
  static constexpr std::array tempers = {
      Temper::Tiny, Temper::Mild, Temper::Mild, Temper::Noisy,
      Temper::Edgy, Temper::Edgy, Temper::Edgy, Temper::Edgy};
  return random.pick(tempers);
}

int64_t InputChooser::State::chooseInteger(const Knob &knob) {
  Temper temper = chooseTemper();
  bool isIndex = program->signature.arguments[knob.argument].isIndex;
  if (isIndex && random.below(4) < (hasShapes ? 3u : 1u))
    temper = random.oneIn(2) ? Temper::Tiny : Temper::Mild;
  if (round > 1 && knobs.size() > 1 && random.oneIn(5)) {
    uint64_t other = random.pick(knobs).value;
    std::array related = {other, other, other + 1, other - 1, -other, ~other};
    return random.pick(related);
  }
  return sampler.draw(Type::integer(knob.width), temper, random);
}

void InputChooser::State::chooseKnobs() {
  if (total) {
    uint64_t bits = (round - 1) / 2;
    for (Knob &knob : knobs) {
      knob.set(bits);
      bits >>= knob.width;
    }
    return;
  }
  // Where defined inputs are rare, stay near one.
  bool staysNear = !proven.empty() && random.below(round + 1) < 2 * failures;
  if (staysNear)
    knobs = random.pick(proven);
  else if (hasShapes)
    rank = random.oneIn(2) ? 1 : random.below(4);

  // Most programs want their open sizes equal.
  auto chooseSize = [&]() -> int64_t {
    if (round > 2 && random.oneIn(4))
      if (int64_t size = sampler.drawNearConstant(random);
          size >= 0 && size <= 40)
        return size;
    return round > 2 && random.oneIn(12) ? 0
           : round <= 1                  ? 4
                                         : 1 + random.below(7);
  };
  int64_t common = hasShapes ? chooseSize() : 0;
  bool sizesDiffer = hasShapes && round > 1 && random.oneIn(3);
  for (Knob &knob : knobs) {
    if (staysNear && !random.oneIn(knob.isSize() ? 4 * knobs.size() : 3))
      continue;
    if (knob.isSize())
      knob.value = sizesDiffer ? chooseSize() : common;
    else
      knob.set(round <= 1 ? 1 + random.below(hasShapes ? 3 : 9)
                          : chooseInteger(knob));
  }
}

/// Turns the knobs that seem to have been the two sides of a failed comparison.
bool InputChooser::State::mend(const Outcome::Bound &bound) {
  auto turn = [&](int64_t from, int64_t to, bool sizes) {
    if (sizes && (to < 0 || to > largestSize))
      return false;
    // Turning all such knobs keeps equalities; turning some finds the one.
    bool all = mends < 8 || random.oneIn(2), turned = false;
    for (Knob &knob : knobs) {
      if (knob.isSize() == sizes && knob.value == from &&
          (all || random.oneIn(2))) {
        knob.set(to);
        turned = true;
      }
    }
    return turned;
  };
  int64_t lhs = bound.lhs, rhs = bound.rhs;
  if (bound.relation == Op::Eq) {
    if (random.oneIn(2))
      std::swap(lhs, rhs);
    return turn(lhs, rhs, true) || turn(rhs, lhs, true) ||
           turn(lhs, rhs, false) || turn(rhs, lhs, false);
  }
  if (bound.relation == Op::Ne)
    return turn(lhs, static_cast<uint64_t>(lhs) + 1 + random.below(3), false);

  int64_t slack = bound.relation == Op::Ult || bound.relation == Op::Slt;
  bool isNear = lhs >= 0 && lhs < largestSize && rhs < largestSize;
  // A loop fails at the first index past the size, so leave room to grow.
  if (isNear && turn(rhs, lhs == rhs ? 2 * lhs + 1 : lhs + slack, true))
    return true;
  if (rhs >= slack &&
      turn(lhs, random.below(std::min(rhs - slack, largestSize) + 1), false))
    return true;
  return isNear && turn(rhs, lhs + slack + random.below(3), false);
}

/// With no better clue, smaller integers and larger sizes are safer.
void InputChooser::State::shrink() {
  for (Knob &knob : knobs) {
    if (knob.isSize())
      continue;
    if (knob.value < 0 || knob.value > 16)
      knob.set(random.below(5));
    else if (random.oneIn(2))
      knob.set(random.below(knob.value / 2 + 2));
  }
}

/// Varies what the types leave open: layouts, and aliasing.
void InputChooser::State::place() {
  const std::vector<Port> &ports = program->signature.arguments;
  bool aliases = round > 2 && random.oneIn(4);
  for (auto [i, port, argument] : llvm::enumerate(ports, input.arguments)) {
    if (!port.isView())
      continue;
    Layout layout = Layout::fit(port, argument.value.sizes,
                                random.oneIn(2) ? random.below(3) : 0);
    argument.placement = {static_cast<unsigned>(i), layout.offset,
                          layout.strides};
    for (size_t j = 0; aliases && j < i; ++j)
      if (ports[j].isView() && ports[j].element == port.element &&
          !port.noAlias && !ports[j].noAlias && !random.oneIn(3))
        argument.placement->storage = input.arguments[j].placement->storage;
  }
}

void InputChooser::State::build() {
  input.seed = (random.next() >> 32 & ~uint64_t{1}) | (round & 1);
  const Knob *knob = knobs.begin();
  for (auto [i, port, argument] :
       llvm::enumerate(program->signature.arguments, input.arguments)) {
    Datum &datum = argument.value;
    datum.element = port.element;
    datum.sizes = port.sizes;
    if (knob != knobs.end() && knob->argument == i && !knob->isSize()) {
      datum.cells.assign(
          1, {knob->value & llvm::maskTrailingOnes<uint64_t>(knob->width)});
      ++knob;
      continue;
    }
    for (; knob != knobs.end() && knob->argument == i; ++knob) {
      if (port.isUnranked())
        datum.sizes.assign(rank, knob->value);
      else
        datum.sizes[knob->dimension] = knob->value;
    }
    while (countElements(datum.sizes) > maxElements) {
      int64_t *largest = nullptr;
      for (auto [d, size] : llvm::enumerate(datum.sizes))
        if ((port.isUnranked() || port.sizes[d] == dynamic) &&
            (!largest || size > *largest))
          largest = &size;
      if (!largest || *largest == 0)
        break;
      *largest /= 2;
    }
    datum.cells.resize(
        port.form == Port::Form::None ? 0 : countElements(datum.sizes));
    // Integers in memory may be indices, which mending cannot reach.
    bool isCautious =
        port.element.isInt() && (port.isIndex || mends > 2) && !random.oneIn(4);
    sampler.fill(datum, isCautious ? Temper::Tiny : chooseTemper(), random);
  }
  if (hasShapes)
    place();

  input.globals.clear();
  for (const Global &global : program->globals)
    if (!global.constant && round > 1 &&
        countElements(global.port.sizes) <= maxElements && random.oneIn(2))
      sampler.fill(input.globals[global.name] =
                       Datum(global.port.element, global.port.sizes),
                   chooseTemper(), random);
}

InputChooser::InputChooser() : state(std::make_unique<State>()) {}
InputChooser::~InputChooser() = default;

void InputChooser::reset(const Program &program, const Program *other,
                         uint64_t seed) {
  state->reset(program, other, seed);
}

const Input &InputChooser::next() {
  if (!std::exchange(state->isMended, false)) {
    ++state->round;
    state->mends = 0;
    state->mood.reset();
    if (state->round % 5 == 3)
      state->mood = Temper::Extreme;
    state->chooseKnobs();
  }
  state->build();
  return state->input;
}

void InputChooser::learn(const Outcome &outcome) {
  State &self = *state;
  if (self.total || self.knobs.empty())
    return;
  if (outcome.isDefined()) {
    if (self.failures && self.proven.size() < 16)
      self.proven.push_back(self.knobs);
    return;
  }
  self.failures += self.mends == 0;
  unsigned patience = !self.hasShapes ? 2 : self.proven.empty() ? 32 : 4;
  if (++self.mends > patience)
    return;
  if (!outcome.failedBound || !self.mend(*outcome.failedBound))
    self.shrink();
  self.isMended = true;
}

bool InputChooser::isExhausted() const {
  return state->total && state->round >= state->total;
}

bool hasRoomForArguments(const Signature &signature) {
  int64_t cells = 0;
  for (const Port &port : signature.arguments) {
    Sizes least = port.sizes;
    llvm::replace(least, dynamic, int64_t{1});
    if (countElements(least) > maxElements)
      return false;
    cells += countElements(least);
  }
  return cells <= Heap::maxCells;
}

} // namespace lockstep
