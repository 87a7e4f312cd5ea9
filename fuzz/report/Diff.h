// Lines up two programs, and marks what differs.

#ifndef LOCKSTEP_FUZZ_REPORT_DIFF_H
#define LOCKSTEP_FUZZ_REPORT_DIFF_H

#include "llvm/ADT/StringRef.h"

#include <vector>

namespace lockstep {

struct DiffWord {
  /// With the spaces before it.
  llvm::StringRef text;
  bool differs = true;
};

/// One side is empty where the other's line has no counterpart.
struct DiffRow {
  std::vector<DiffWord> before, after;
};

/// A pass renumbers values and moves ops out of regions, so neither a new name
/// nor new indentation is a difference. A use of another value is one.
std::vector<DiffRow> diffPrograms(llvm::StringRef before,
                                  llvm::StringRef after);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_REPORT_DIFF_H
