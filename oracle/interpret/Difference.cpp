// Finds where two outcomes part.

#include "oracle/interpret/Difference.h"

#include "oracle/core/Evaluate.h"
#include "oracle/interpret/Json.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <cmath>

using namespace lockstep::core;
using llvm::ArrayRef;
using llvm::Twine;

namespace lockstep {
namespace {

using Broke = Counterexample::Broke;
using Status = Outcome::Status;
/// Finds one datum in any outcome of the source; null if it is not there.
using Selector = llvm::function_ref<const Datum *(const Outcome &)>;

class Finder {
public:
  Finder(Behaviour want, Behaviour got, ArrayRef<Outcome> perturbed)
      : want(want), got(got), perturbed(perturbed) {}
  std::optional<Difference> find();

private:
  bool compareEvents();
  void compareMemory(std::optional<size_t> event);
  void compareData(Selector select, const Datum &actual, Broke broke,
                   const Twine &what, std::optional<unsigned> result = {});
  bool isTolerated(Selector select, const Datum &actual, size_t index) const;
  void report(Broke broke, const Twine &description, uint32_t doubts,
              std::optional<unsigned> result = {});
  uint32_t getDoubts(uint32_t wantMarks, uint32_t gotMarks) const;
  bool isSettled() const { return best && !best->doubts; }

  Behaviour want, got;
  ArrayRef<Outcome> perturbed;
  std::optional<Difference> best;
};

} // namespace

/// The target's own freedom is no excuse: each thing it may do must be right.
uint32_t Finder::getDoubts(uint32_t wantMarks, uint32_t gotMarks) const {
  wantMarks |= want.outcome.steering;
  gotMarks |= got.outcome.steering;
  uint32_t excuses = Guessed | (wantMarks & Inexact ? Arbitrary : 0u);
  return (wantMarks | (gotMarks & excuses)) & ~Poison;
}

void Finder::report(Broke broke, const Twine &description, uint32_t doubts,
                    std::optional<unsigned> result) {
  if (!best || (best->doubts && !doubts))
    best = {broke, description.str(), result, doubts};
}

static bool isSameValue(const Datum &lhs, const Datum &rhs, size_t index) {
  if (lhs.element.isWide())
    return lhs.get(index) == rhs.get(index);
  uint64_t left = lhs.cells[index].bits, right = rhs.cells[index].bits;
  return left == right ||
         (lhs.element.isFloat() && std::isnan(toDouble(lhs.element, left)) &&
          std::isnan(toDouble(lhs.element, right)));
}

bool Finder::isTolerated(Selector select, const Datum &actual,
                         size_t index) const {
  const Datum &expected = *select(want.outcome);
  bool isFloat = expected.element.isFloat();
  auto read = [&](const Datum &datum) {
    return toDouble(datum.element, datum.cells[index].bits);
  };
  double spread = 0;
  for (const Outcome &outcome : perturbed) {
    const Datum *other = select(outcome);
    if (!other || other->cells.size() != expected.cells.size() ||
        other->isPoison(index))
      return true;
    if (isSameValue(expected, *other, index))
      continue;
    // Past a discontinuity, there is no telling what else is allowed.
    if (!isFloat || !std::isfinite(read(*other) - read(expected)))
      return true;
    spread = std::max(spread, std::abs(read(*other) - read(expected)));
  }
  // With no digit left to trust, a pole may lie between the runs.
  if (isFloat && !actual.isPoison(index) &&
      spread >= std::max(1.0, std::abs(read(expected))))
    return true;
  constexpr double margin = 4;
  return isFloat && !perturbed.empty() && !actual.isPoison(index) &&
         std::abs(read(actual) - read(expected)) <= margin * spread;
}

static std::string formatSizes(ArrayRef<int64_t> sizes) {
  return "[" + llvm::join(llvm::map_range(sizes, llvm::itostr), ", ") + "]";
}

static std::string formatPlace(ArrayRef<int64_t> sizes, int64_t position) {
  Sizes index(sizes.size());
  for (size_t d = sizes.size(); d--; position /= sizes[d])
    index[d] = position % sizes[d];
  return sizes.empty() ? "" : " at " + formatSizes(index);
}

void Finder::compareData(Selector select, const Datum &actual, Broke broke,
                         const Twine &what, std::optional<unsigned> result) {
  const Datum &expected = *select(want.outcome);
  if (expected.element != actual.element || expected.sizes != actual.sizes ||
      expected.cells.size() != actual.cells.size()) {
    return report(broke,
                  what + " differs in shape: before " +
                      formatSizes(expected.sizes) + " of " +
                      expected.element.str() + ", after " +
                      formatSizes(actual.sizes) + " of " + actual.element.str(),
                  getDoubts(0, 0), result);
  }
  for (size_t i = 0; i < expected.cells.size() && !isSettled(); ++i) {
    if (expected.isPoison(i) ||
        (!actual.isPoison(i) && isSameValue(expected, actual, i)))
      continue;
    uint32_t doubts = getDoubts(expected.cells[i].marks, actual.cells[i].marks);
    if ((best && doubts) ||
        ((doubts & Inexact) && isTolerated(select, actual, i)))
      continue;
    report(actual.isPoison(i) && broke == Broke::Value ? Broke::Poison : broke,
           what + " differs" + formatPlace(expected.sizes, i) + ": before " +
               formatElement(expected, i) + ", after " +
               formatElement(actual, i),
           doubts, result);
  }
}

/// At an event, or else at the end.
void Finder::compareMemory(std::optional<size_t> event) {
  auto findIn = [&](const Outcome &outcome,
                    llvm::StringRef name) -> const Snapshot * {
    if (event && *event >= outcome.events.size())
      return nullptr;
    const auto &memory = event ? outcome.events[*event].memory : outcome.memory;
    auto found = llvm::find_if(
        memory, [&](const Snapshot &one) { return one.name == name; });
    return found == memory.end() ? nullptr : &*found;
  };
  std::string when =
      event ? " as event " + std::to_string(*event) + " sees it" : "";
  for (const Snapshot &expected :
       event ? want.outcome.events[*event].memory : want.outcome.memory) {
    const Snapshot *actual = findIn(got.outcome, expected.name);
    if (!actual || expected.freed)
      continue;
    if (actual->freed) {
      report(Broke::Memory, expected.name + " is freed only after",
             getDoubts(0, 0));
      continue;
    }
    compareData(
        [&](const Outcome &outcome) {
          const Snapshot *snapshot = findIn(outcome, expected.name);
          return snapshot ? &snapshot->contents : nullptr;
        },
        actual->contents, Broke::Memory, expected.name + when);
  }
}

static std::string describe(const External &external) {
  return external.effect == External::Effect::Prints ? "a print"
                                                     : external.name;
}

/// False if the two traces part, so that nothing later can be compared.
bool Finder::compareEvents() {
  ArrayRef<Event> expected = want.outcome.events, actual = got.outcome.events;
  for (size_t n = 0; n < std::min(expected.size(), actual.size()) && !best;
       ++n) {
    const External &lhs = want.program.externals[expected[n].external];
    const External &rhs = got.program.externals[actual[n].external];
    if (lhs.name != rhs.name || lhs.key != rhs.key ||
        expected[n].operands.size() != actual[n].operands.size()) {
      report(Broke::Events,
             "event " + Twine(n) + " differs: before " + describe(lhs) +
                 ", after " +
                 (lhs.name == rhs.name ? "one with other attributes"
                                       : describe(rhs)),
             getDoubts(0, 0));
      return false;
    }
    for (size_t i = 0; i < actual[n].operands.size(); ++i)
      compareData(
          [&](const Outcome &outcome) {
            return n < outcome.events.size() &&
                           i < outcome.events[n].operands.size()
                       ? &outcome.events[n].operands[i]
                       : nullptr;
          },
          actual[n].operands[i], Broke::Events,
          "operand " + Twine(i) + " of event " + Twine(n) + " (" +
              describe(lhs) + ")");
    compareMemory(n);
  }
  if (actual.size() < expected.size() && got.outcome.isDefined())
    report(
        Broke::Events,
        "event " + Twine(actual.size()) + " (" +
            describe(want.program.externals[expected[actual.size()].external]) +
            ") no longer happens",
        getDoubts(0, 0));
  if (actual.size() > expected.size() && want.outcome.isDefined())
    report(
        Broke::Events,
        "event " + Twine(expected.size()) + " (" +
            describe(got.program.externals[actual[expected.size()].external]) +
            ") is new",
        getDoubts(0, 0));
  return !best;
}

std::optional<Difference> Finder::find() {
  const Outcome &before = want.outcome, &after = got.outcome;
  if (!compareEvents() ||
      (!before.isDefined() && after.events.size() >= before.events.size()))
    return std::move(best);

  if (after.status == Status::Undefined)
    report(Broke::Definedness,
           "undefined only after: " + after.reason +
               (after.site.op.empty() ? "" : " in " + after.site.op.str()),
           getDoubts(0, 0));
  else if (!after.isDefined())
    report(Broke::Termination, "never ends after: " + after.reason,
           getDoubts(0, 0));
  else if (after.status != before.status)
    report(Broke::Events,
           Twine("an assertion fails only ") +
               (after.status == Status::Aborted ? "after" : "before"),
           getDoubts(0, 0));
  if (best || before.status == Status::Aborted)
    return std::move(best);

  for (unsigned i = 0; i < before.results.size(); ++i)
    compareData(
        [&](const Outcome &outcome) {
          return outcome.results.empty() ? nullptr : &outcome.results[i];
        },
        after.results[i], Broke::Value, "result " + Twine(i), i);
  if (!before.memory.empty())
    compareMemory(std::nullopt);
  return std::move(best);
}

std::optional<Difference> findDifference(Behaviour want, Behaviour got,
                                         ArrayRef<Outcome> perturbed) {
  return Finder(want, got, perturbed).find();
}

} // namespace lockstep
