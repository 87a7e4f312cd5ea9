// Gives the entry a signature of scalars, which any harness can call.

#include "fuzz/triage/reduce/Edits.h"

#include "oracle/native/Literal.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace lockstep::reduce {

/// Each element costs two ops until reduction removes it.
static constexpr int64_t maxElementsToSpell = 256;

static bool canSpell(Type type, const core::Datum *held) {
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped && shaped.hasRank() && held &&
         shaped.getElementType().isSignlessIntOrIndexOrFloat() &&
         std::ssize(held->sizes) == shaped.getRank() &&
         core::countElements(held->sizes) <= maxElementsToSpell;
}

LogicalResult makeEntryScalar(Candidate &candidate) {
  FunctionOpInterface entry = candidate.entry;
  SmallVector<Operation *> returns = candidate.getReturns();
  if (returns.size() != 1)
    return failure();
  Operation *terminator = returns.front();
  ImplicitLocOpBuilder atEnd(entry.getLoc(), terminator);
  SmallVector<Value> elements;
  auto observe = [&](Value value, ArrayRef<int64_t> sizes) {
    for (int64_t index = 0; index < core::countElements(sizes); ++index)
      elements.push_back(readElement(atEnd, value, sizes, index));
  };

  BitVector results;
  for (Value value : terminator->getOperands()) {
    results.push_back(!value.getType().isIntOrIndexOrFloat());
    if (!results.back())
      continue;
    const core::Datum *held = candidate.recall(value, Moment::Last);
    if (!canSpell(value.getType(), held))
      return failure();
    observe(value, held->sizes);
  }
  if (failed(entry.eraseResults(results)))
    return failure();
  terminator->eraseOperands(results);

  auto atStart =
      ImplicitLocOpBuilder::atBlockBegin(entry.getLoc(), &entry.front());
  BitVector arguments;
  for (auto [value, given] :
       llvm::zip(entry.getArguments(), candidate.input.arguments)) {
    arguments.push_back(!value.getType().isIntOrIndexOrFloat());
    if (!arguments.back())
      continue;
    if (!canSpell(value.getType(), &given.value))
      return failure();
    Value built = makeArgument(atStart, value.getType(), given);
    if (!built)
      return failure();
    value.replaceAllUsesWith(built);
    if (isa<MemRefType>(built.getType()))
      observe(built, given.value.sizes);
  }
  candidate.eraseArguments(arguments);
  candidate.addResults(elements);
  return success();
}

} // namespace lockstep::reduce
