// Makes inputs with one or two large trip counts.

#include "oracle/prove/search/Deep.h"

#include "oracle/interpret/Inputs.h"
#include "oracle/interpret/Sampler.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>
#include <set>

using namespace llvm;
using lockstep::core::Datum;
using lockstep::core::Port;

namespace lockstep::prover {

static constexpr int64_t shortestRun = 16, longestRun = 1 << 25;

/// In rising order, and none so near another that it adds nothing.
static std::vector<int64_t> chooseLengths(const core::Program &source,
                                          const core::Program &target,
                                          ArrayRef<int64_t> hints) {
  std::set<int64_t> marks = {200, 4200, 70'000, 1 << 20};
  auto add = [&](int64_t number) {
    for (int64_t length : {number, -std::max(number, -longestRun)})
      if (length >= shortestRun && length < longestRun)
        marks.insert(length);
  };
  for_each(hints, add);
  for (const core::Program *program : {&source, &target})
    for (const core::Function &function : program->functions)
      for (const core::Value &value : function.values)
        if (value.origin == core::Value::Origin::Constant &&
            value.type.isInt() && !value.type.isWide())
          add(SignExtend64(value.data, value.type.width));
  std::vector<int64_t> lengths;
  for (int64_t mark : reverse(marks))
    if (lengths.empty() || 3 * mark < lengths.back())
      lengths.push_back(mark + mark / 16 + 3);
  std::reverse(lengths.begin(), lengths.end());
  return lengths;
}

static bool isCount(const Port &port) {
  return port.form == Port::Form::Scalar && port.element.isInt() &&
         port.element.width > 1 && !port.opaque;
}

static void setNumber(Datum &datum, int64_t number) {
  unsigned width = datum.element.width;
  if (width < 64)
    number = std::min(number, maxIntN(width));
  datum.set(0, APInt(width, number, true, true));
}

/// Gives each open size the length, or its share of it.
static void stretch(const core::Signature &signature, int64_t length,
                    Input &input) {
  core::Random random(length);
  for (auto [port, argument] :
       zip_equal(signature.arguments, input.arguments)) {
    double open = count(port.sizes, core::dynamic);
    if (open == 0)
      continue;
    core::Sizes sizes = port.sizes;
    replace(sizes, core::dynamic,
            static_cast<int64_t>(std::ceil(std::pow(length, 1 / open))));
    if (core::countElements(sizes) > core::maxElements / 2)
      continue;
    argument = {Datum(port.element, sizes)};
    Sampler().fill(argument.value, Temper::Noisy, random);
  }
}

void proposeLongRuns(const core::Program &source, const core::Program &target,
                     const Clues &clues,
                     function_ref<bool(const Input &, uint64_t)> tryInput) {
  constexpr size_t mostCounts = 6;
  const core::Signature &signature = source.signature;
  if (!hasRoomForArguments(signature))
    return;
  SmallVector<size_t> counts;
  for (auto [number, port] : enumerate(signature.arguments))
    if (isCount(port) && counts.size() < mostCounts)
      counts.push_back(number);

  // The numbers that are not made large are small, so that they bound no long
  // loop; or else as a clue has them.
  InputChooser chooser;
  chooser.reset(source, &target, 0);
  std::vector<Input> bases{chooser.next()};
  for (size_t number : counts)
    setNumber(bases[0].arguments[number].value, 1 + number % 3);
  append_range(bases, ArrayRef(clues.inputs).take_front(3));

  for (int64_t length : chooseLengths(source, target, clues.numbers)) {
    uint64_t steps = 100 * length + 100'000;
    for (Input base : bases) {
      stretch(signature, length, base);
      auto tryWith = [&](ArrayRef<size_t> large, int64_t value) {
        Input input = base;
        for (size_t number : large)
          setNumber(input.arguments[number].value, value);
        return tryInput(input, steps);
      };
      if (!tryWith({}, 0))
        return;
      auto root = static_cast<int64_t>(std::sqrt(length)) + 2;
      for (auto [position, number] : enumerate(counts)) {
        if (!tryWith(number, length))
          return;
        for (size_t other : ArrayRef(counts).take_front(position))
          if (!tryWith({number, other}, root))
            return;
      }
    }
  }
}

} // namespace lockstep::prover
