// Chooses inputs, and learns from the runs that were undefined.

#include "oracle/interpret/Inputs.h"

#include "oracle/interpret/Heap.h"
#include "oracle/interpret/Layout.h"
#include "oracle/interpret/Mender.h"
#include "oracle/interpret/Sampler.h"

#include "llvm/ADT/STLExtras.h"

using namespace lockstep::core;

namespace lockstep {

static constexpr int64_t largestSize = Knob::largestSize;

struct InputChooser::State {
  void reset(const Program &newProgram, const Program *other, uint64_t seed);
  void chooseKnobs();
  int64_t chooseInteger(const Knob &knob);
  bool guess(const Outcome::Bound &bound);
  void shrink();
  void noteCost(const Outcome &outcome);
  void mend(const Outcome &outcome);
  void shape(const Port &port, llvm::ArrayRef<Knob> own, Sizes &sizes);
  void build();
  void place();
  Temper chooseTemper();

  const Program *program = nullptr;
  Sampler sampler;
  Random random;
  Input input;
  Knobs knobs;
  Mender mender;
  /// For each knob, how many slow runs it was large in.
  llvm::SmallVector<unsigned, 8> overruns;
  /// The steps of the first defined run.
  uint64_t usualSteps = 0;
  /// Settings on which the program was defined, after it was not on others.
  std::vector<Knobs> proven;
  unsigned round = 0, failures = 0, mends = 0;
  bool isMended = false, hasShapes = false;
  /// The temper of all values in this round, if they share one.
  std::optional<Temper> mood;
  /// How many inputs there are, if they are so few that all are tried.
  unsigned total = 0;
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
        knobs.push_back({Knob::Role::Integer, argument, 0, port.element.width});
    }
    Sizes sizes = port.sizes;
    if (port.isUnranked()) {
      knobs.push_back({Knob::Role::Rank, argument});
      sizes.assign(Knob::largestRank, dynamic);
    }
    for (auto [d, size] : llvm::enumerate(sizes))
      if (size == dynamic)
        knobs.push_back({Knob::Role::Size, argument, static_cast<unsigned>(d)});
  }
  mender.reset(*program, knobs);
  overruns.assign(knobs.size(), 0);
  usualSteps = 0;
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
  bool staysNear = !proven.empty() && random.below(round + 1) < failures;
  if (staysNear)
    knobs = random.pick(proven);
  unsigned rank = !hasShapes || random.oneIn(2) ? 1 : random.below(4);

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
  for (auto [knob, slow] : llvm::zip_equal(knobs, overruns)) {
    if (staysNear && !random.oneIn(knob.isInteger() ? 3 : 4 * knobs.size()))
      continue;
    if (knob.role == Knob::Role::Rank)
      knob.value = rank;
    else if (knob.isSize())
      knob.value = sizesDiffer ? chooseSize() : common;
    else
      knob.set(round <= 1 ? 1 + random.below(hasShapes ? 3 : 9)
                          : chooseInteger(knob));
    if (slow && knob.isLarge() && !random.oneIn(1u << std::min(slow, 8u)))
      knob.set(random.below(17));
  }
  // Unmended settings matter too: a loop may be empty, or a branch not taken.
  if (mender.hasLearnt() && random.below(round + 1) < 3 * failures)
    mender.mend(random);
}

/// Turns the knobs that seem to have been the two sides of a failed comparison,
/// which could not be traced: one side came from memory, say.
bool InputChooser::State::guess(const Outcome::Bound &bound) {
  auto turn = [&](int64_t from, int64_t to, bool sizes) {
    if (sizes && (to < 0 || to > largestSize))
      return false;
    // Turning all such knobs keeps equalities; turning some finds the one.
    bool all = mends < 8 || random.oneIn(2), turned = false;
    for (Knob &knob : knobs) {
      if ((sizes ? knob.isSize() : knob.isInteger()) && knob.value == from &&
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
  bool grows = hasShapes && random.oneIn(2);
  for (Knob &knob : knobs) {
    if (grows && knob.isSize() && knob.value < 8)
      knob.value += 8;
    if (!knob.isInteger())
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
  bool aliases = round == 4 || (round > 4 && random.oneIn(4));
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

/// Halves open sizes while there are too many elements.
void InputChooser::State::shape(const Port &port, llvm::ArrayRef<Knob> own,
                                Sizes &sizes) {
  sizes = port.sizes;
  if (port.isUnranked()) {
    sizes.resize(own.front().value);
    own = own.slice(1, sizes.size());
  }
  for (const Knob &knob : own)
    sizes[knob.dimension] = knob.value;
  while (!own.empty() && countElements(sizes) > maxElements) {
    int64_t &largest =
        sizes[llvm::max_element(own, [&](const Knob &lhs, const Knob &rhs) {
                return sizes[lhs.dimension] < sizes[rhs.dimension];
              })->dimension];
    largest /= 2;
  }
}

void InputChooser::State::build() {
  input.seed = (random.next() >> 32 & ~uint64_t{1}) | (round & 1);
  llvm::ArrayRef<Knob> rest = knobs;
  for (auto [i, port, argument] :
       llvm::enumerate(program->signature.arguments, input.arguments)) {
    llvm::ArrayRef<Knob> own =
        rest.take_while([&](const Knob &knob) { return knob.argument == i; });
    rest = rest.drop_front(own.size());
    Datum &datum = argument.value;
    datum.element = port.element;
    if (!own.empty() && own[0].isInteger()) {
      datum.sizes.clear();
      datum.cells.assign(
          1, {own[0].value & llvm::maskTrailingOnes<uint64_t>(own[0].width)});
      continue;
    }
    shape(port, own, datum.sizes);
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

void InputChooser::State::noteCost(const Outcome &outcome) {
  if (!usualSteps && outcome.isDefined())
    usualSteps = outcome.steps;
  if (outcome.status == Outcome::Status::Unsupported ||
      outcome.status == Outcome::Status::Timeout ||
      outcome.steps > 16 * usualSteps + 20'000)
    for (auto [knob, slow] : llvm::zip_equal(knobs, overruns))
      slow += knob.isInteger() && knob.isLarge();
}

void InputChooser::State::mend(const Outcome &outcome) {
  bool isUndefined = outcome.status == Outcome::Status::Undefined;
  // On scalars alone, many more runs cost less than one search.
  bool searches = hasShapes || failures > (proven.empty() ? 3 : 24);
  bool isExplained = searches && isUndefined && outcome.stoppedAt &&
                     mender.learn(*outcome.stoppedAt);
  if (isUndefined && hasShapes && (mends > 1 || !isExplained))
    mender.anticipate();
  if (!isExplained && !(outcome.failedBound && guess(*outcome.failedBound)))
    shrink();
  if (!mender.mend(random) && isExplained)
    shrink();
}

void InputChooser::learn(const Outcome &outcome) {
  State &self = *state;
  if (self.total || self.knobs.empty())
    return;
  self.noteCost(outcome);
  if (outcome.isDefined()) {
    if (self.failures && self.proven.size() < 16)
      self.proven.push_back(self.knobs);
    return;
  }
  self.failures += self.mends == 0;
  unsigned patience = !self.hasShapes ? 2 : self.proven.empty() ? 12 : 4;
  if (++self.mends > patience)
    return;
  self.mend(outcome);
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
