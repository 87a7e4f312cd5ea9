// The order of edits, and the walk over their opportunities.

#include "fuzz/triage/reduce/Search.h"

#include "fuzz/triage/reduce/Edits.h"

#include "mlir/IR/Verifier.h"

namespace lockstep::reduce {
namespace {

enum Step : uint8_t {
  /// Any range of its opportunities can be taken together.
  Ranges,
  /// Its opportunities are alternatives.
  Singles,
};

struct Entry {
  Edit *edit;
  Step step;
};

constexpr Entry edits[] = {
    // These cut a large program down fast.
    {dropSymbols, Ranges},
    {dropResults, Ranges},
    {eraseOpsKeepingInputs, Ranges},
    {eraseOps, Ranges},
    {inlineFirstIteration, Ranges},
    {replaceByFirstOperand, Ranges},
    {replaceByLastOperand, Ranges},
    {inlineCalls, Ranges},
    {eraseUnreachableBlocks, Ranges},
    {mergeBlocks, Ranges},
    {dropBlockArguments, Ranges},
    // These wait until the ones above stall.
    {takeOneBranch, Singles},
    {inlineLastIteration, Ranges},
    {inlineAnyRegion, Singles},
    {dropCases, Singles},
    {dropCarriedValues, Singles},
    {dropStructuredOperands, Singles},
    {dropDimensions, Singles},
    {dropParameters, Ranges},
    {replaceByAnyOperand, Singles},
    {replaceByConstants, Ranges},
    {decoupleOperands, Ranges},
    {dropArguments, Ranges},
    // These polish, once the ones above stall too.
    {dropFlags, Ranges},
    {dropBoundOperands, Ranges},
    {replaceByAddition, Ranges},
    {shrinkShapes, Singles},
    {shrinkElementTypes, Singles},
    {shrinkAttributes, Singles},
    {shrinkInput, Singles},
    {nameEntry, Singles},
};

bool endsStructure(unsigned edit) {
  return edit + 1 < std::size(edits) && edits[edit + 1].edit == dropFlags;
}

bool endsStage(unsigned edit) {
  return edit + 1 == std::size(edits) || endsStructure(edit) ||
         edits[edit + 1].edit == takeOneBranch;
}

} // namespace

void Cursor::noteSuccess() {
  progressed = true;
  // Another alternative has likely moved into this one's place.
  if (edits[edit].step == Singles)
    ++end;
}

Search::Search(Candidate start, Cursor &cursor, Translation &translation,
               bool keepConstants)
    : best(std::move(start)), size(Size::of(best)), cursor(cursor),
      translation(translation), keepConstants(keepConstants) {}

Candidate Search::copyBest() {
  return best.copy([this]() -> const Trace & {
    if (!trace)
      trace = best.entry ? recordTrace(translation, best.entry, best.input)
                         : Trace();
    return *trace;
  });
}

/// Moves on to the next edit, or back to the first after a stage that changed
/// something.
void Search::advanceEdit() {
  cursor.chunk = 0;
  bool again = cursor.progressed || cursor.skipped;
  if (!again && !cursor.settled && endsStructure(cursor.edit))
    again = cursor.settled = true;
  if (!endsStage(cursor.edit) || !again) {
    ++cursor.edit;
    return;
  }
  if (size.ops > cursor.opsBeforeRound / 4 * 3)
    cursor.pieces = std::min<size_t>(cursor.pieces * 4, 1 << 30);
  cursor = {.pieces = cursor.pieces,
            .opsBeforeRound = size.ops,
            .settled = cursor.settled};
}

/// Starts the edit's next sweep, if it has one.
bool Search::startSweep() {
  const Entry &entry = edits[cursor.edit];
  if (cursor.chunk == 1 || (keepConstants && entry.edit == shrinkAttributes))
    return false;
  size_t previous = std::exchange(cursor.chunk, 1);
  Selection counter;
  entry.edit(best, counter);
  size_t count = counter.getNumOffered();
  if (count && entry.step == Ranges)
    cursor.chunk = previous ? (std::min(previous, count) + 1) / 2 : count;
  if (entry.step == Ranges && cursor.chunk * cursor.pieces < count) {
    cursor.skipped = true;
    return false;
  }
  cursor.end = count;
  return count;
}

std::optional<Candidate> Search::next() {
  while (cursor.edit < std::size(edits)) {
    if (cursor.end == 0 && !startSweep()) {
      advanceEdit();
      continue;
    }
    size_t end = cursor.end;
    cursor.end -= std::min(cursor.chunk, end);
    Selection selection(cursor.end, end);
    Candidate candidate = copyBest();
    edits[cursor.edit].edit(candidate, selection);
    // An unused op may be all that a fault needs, so in the end it goes only
    // by a step of its own.
    candidate.tidy(/*keepOps=*/cursor.settled);
    if (Size::of(candidate) < size &&
        succeeded(mlir::verify(candidate.getModule())))
      return candidate;
  }
  return std::nullopt;
}

bool Search::accept(Candidate &candidate) {
  Size smaller = Size::of(candidate);
  if (smaller >= size)
    return false;
  size = smaller;
  trace.reset();
  best = std::move(candidate);
  return true;
}

} // namespace lockstep::reduce
