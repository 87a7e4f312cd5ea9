// Shares a comparison's steps among its inputs.

#include "oracle/interpret/Budget.h"

#include "llvm/ADT/STLExtras.h"

namespace lockstep {

/// A loop bounded by such a number would outlast any budget.
static bool hasHugeInteger(const Input &input) {
  return llvm::any_of(input.arguments, [](const Argument &argument) {
    const core::Datum &datum = argument.value;
    return datum.element.isInt() && datum.cells.size() == 1 &&
           datum.get().getSignificantBits() > 18;
  });
}

uint64_t Budget::getTotal() const {
  return defined ? std::clamp(4096 * usual, options.totalSteps / 20,
                              options.totalSteps)
                 : options.totalSteps;
}

bool Budget::allowsMore(unsigned agreed) const {
  if (agreed >= options.inputs || tries >= 3 * options.inputs + 32 ||
      spent >= getTotal())
    return false;
  // A long run covers many elements, each with values of its own.
  constexpr unsigned fewInputs = 10;
  if (agreed >= fewInputs && spent >= options.totalSteps / 10)
    return false;
  // The last inputs seldom show more, so only short runs get them.
  constexpr unsigned stepsToStartARun = 64;
  return std::max(agreed, tries / 3) < std::max(256u, options.inputs / 4) ||
         spent + stepsToStartARun * tries < options.totalSteps / 128;
}

uint64_t Budget::getSteps(const Input &input) const {
  if (tries == 0)
    return options.stepsPerInput;
  uint64_t extra = defined        ? getTotal() / 4
                   : mayBeEndless ? getTotal() / 64
                                  : options.stepsPerInput;
  if (hasHugeInteger(input) || (defined && spent > getTotal() / 2))
    extra = std::min<uint64_t>(2'000, options.stepsPerInput / 16);
  return std::min(options.stepsPerInput, 4 * usual + extra);
}

void Budget::spend(const Outcome &source) {
  constexpr unsigned telling = 4;
  ++tries;
  // The first long run may just be an endless one, so others get their turn.
  bool isCutShort = source.status == Outcome::Status::Timeout &&
                    source.steps >= options.stepsPerInput;
  if (defined || !isCutShort || std::exchange(mayBeEndless, true))
    spent += source.steps;
  if (source.isDefined() && ++defined <= telling)
    usual = std::max(usual, source.steps);
}

} // namespace lockstep
