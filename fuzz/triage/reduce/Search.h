// Decides which edit to try next. It knows nothing of what edits do.

#ifndef LOCKSTEP_FUZZ_TRIAGE_REDUCE_SEARCH_H
#define LOCKSTEP_FUZZ_TRIAGE_REDUCE_SEARCH_H

#include "fuzz/triage/reduce/Size.h"

namespace lockstep::reduce {

/// Where a search stands. It is plain data, so that a new process can go on
/// from where one died.
///
/// Each edit is tried on all of its opportunities, then on halves, and so on,
/// from the last to the first so that a success moves none that are still to
/// come. A round stops at `pieces` pieces, so the work on a large program is a
/// geometric series for as long as coarse steps succeed.
struct Cursor {
  unsigned edit = 0;
  /// Zero before the edit's first sweep.
  size_t chunk = 0;
  /// Of the opportunities that this sweep has yet to try.
  size_t end = 0;
  size_t pieces = 8;
  uint64_t opsBeforeRound = UINT64_MAX;
  bool progressed = false;
  /// An edit of this round stopped short of single opportunities.
  bool skipped = false;
  /// The edits of structure have all stalled once. Until then, a candidate must
  /// fail on the input that it inherits: another could lead to another fault.
  bool settled = false;

  /// The candidate that was last made is now the best.
  void noteSuccess();
};

class Search {
public:
  /// `cursor` is kept up to date before each edit runs.
  Search(Candidate start, Cursor &cursor, Translation &translation,
         bool keepConstants);

  /// The next candidate that verifies and is smaller than the best.
  std::optional<Candidate> next();
  /// Makes it the best, unless a change of its input has made it no smaller.
  /// Candidates that were made before are then stale.
  bool accept(Candidate &candidate);

  const Candidate &getBest() const { return best; }
  /// A copy of the best, to edit.
  Candidate copyBest();

private:
  bool startSweep();
  void advanceEdit();

  Candidate best;
  Size size;
  std::optional<Trace> trace;
  Cursor &cursor;
  Translation &translation;
  bool keepConstants;
};

} // namespace lockstep::reduce

#endif // LOCKSTEP_FUZZ_TRIAGE_REDUCE_SEARCH_H
