// Draws a count over time, as SVG.

#ifndef LOCKSTEP_FUZZ_REPORT_PLOT_H
#define LOCKSTEP_FUZZ_REPORT_PLOT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/raw_ostream.h"

namespace lockstep {

struct PlotPoint {
  double seconds, value;
};

/// `points` are in order of time. The line starts at the origin.
void printPlot(llvm::StringRef title, llvm::ArrayRef<PlotPoint> points,
               llvm::raw_ostream &os);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_REPORT_PLOT_H
