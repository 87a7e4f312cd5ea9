// Finds where two runs part. Passes keep the locations of the ops that they
// rewrite, so a location pairs an op with what became of it.

#include "fuzz/triage/Blame.h"

#include "fuzz/triage/Trace.h"
#include "oracle/interpret/Json.h"

#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace lockstep {
namespace {

constexpr unsigned maxSightings = 256;

using Sightings = SmallVector<const History::Sighting *>;

/// The value that an op computes or stores, if there is just one.
Value getProduct(Operation *op) {
  Value value;
  if (op->getNumResults() == 1)
    value = op->getResult(0);
  else if (!op->getNumResults() && op->getNumOperands() &&
           hasSingleEffect<MemoryEffects::Write>(op))
    value = op->getOperand(0);
  if (!value || op->hasTrait<OpTrait::ConstantLike>() ||
      isa<BaseMemRefType>(value.getType()))
    return nullptr;
  return value;
}

/// An op may be expanded into many; its value is the one that leaves them.
bool leavesItsLocation(Operation *op) {
  return op->use_empty() || llvm::any_of(op->getUsers(), [&](Operation *user) {
           return user->getLoc() != op->getLoc();
         });
}

using Key = std::pair<Location, Type>;

DenseMap<Key, Sightings> collect(Operation *root, const Trace &trace) {
  DenseMap<Key, Sightings> result;
  root->walk([&](Operation *op) {
    Value value = getProduct(op);
    auto history = trace.find(value);
    if (value && history != trace.end() && leavesItsLocation(op))
      for (const History::Sighting &sighting : history->second.sightings)
        result[{op->getLoc(), value.getType()}].push_back(&sighting);
  });
  for (Sightings &sightings : llvm::make_second_range(result))
    llvm::sort(sightings, [](const auto *lhs, const auto *rhs) {
      return lhs->time < rhs->time;
    });
  return result;
}

bool refines(const core::Datum &want, const core::Datum &got) {
  if (want.sizes != got.sizes)
    return false;
  for (size_t index = 0; index < want.cells.size(); ++index)
    if (!want.cells[index].marks &&
        formatElement(want, index) != formatElement(got, index))
      return false;
  return true;
}

std::string brief(const core::Datum &datum) {
  std::string text = formatDatum(datum);
  llvm::erase(text, '"');
  return text.size() > 80 ? text.substr(0, 77) + "..." : text;
}

std::string describe(Operation *op) {
  std::string text = op->getName().getStringRef().str();
  if (auto place = dyn_cast<FileLineColLoc>(op->getLoc()))
    text += " at line " + std::to_string(place.getLine());
  return text;
}

} // namespace

std::string findDivergence(Translation &translation, FunctionOpInterface before,
                           FunctionOpInterface after,
                           const Counterexample &counterexample) {
  const Input &input = counterexample.input;
  Trace wanted = recordTrace(translation, before, input, maxSightings);
  Trace gotten = recordTrace(translation, after, input, maxSightings);
  auto wants = collect(before->getParentOp(), wanted);
  auto gots = collect(after->getParentOp(), gotten);

  std::string firstValue, firstCount;
  uint64_t earliest = UINT64_MAX;
  before->getParentOp()->walk([&](Operation *op) {
    Value value = getProduct(op);
    if (!value || !gots.contains({op->getLoc(), value.getType()}))
      return;
    const Sightings &want = wants[{op->getLoc(), value.getType()}];
    const Sightings &got = gots[{op->getLoc(), value.getType()}];
    for (auto [run, pair] : llvm::enumerate(llvm::zip(want, got))) {
      auto [lhs, rhs] = pair;
      if (lhs->time >= earliest || refines(lhs->value, rhs->value))
        continue;
      earliest = lhs->time;
      firstValue =
          llvm::formatv("{0} {1} {2} before, and {3} after", describe(op),
                        op->getNumResults() ? "gives" : "stores",
                        brief(lhs->value), brief(rhs->value));
      if (want.size() > 1)
        firstValue += ", on its run " + std::to_string(run + 1);
    }
    // An op that runs once where it ran often may merely have been hoisted.
    if (firstCount.empty() && want.size() != got.size() && got.size() != 1 &&
        std::max(want.size(), got.size()) < maxSightings)
      firstCount = llvm::formatv("{0} runs {1} times before, and {2} after",
                                 describe(op), want.size(), got.size());
  });
  if (!firstValue.empty())
    return firstValue;
  const Outcome &got = counterexample.got;
  if (got.status == Outcome::Status::Undefined && got.site.line)
    return llvm::formatv("{0} from line {1} is undefined after: {2}",
                         got.site.op, got.site.line, got.reason);
  return firstCount;
}

} // namespace lockstep
