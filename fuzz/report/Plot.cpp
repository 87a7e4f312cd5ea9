// Chooses round ticks, and draws axes and one line.

#include "fuzz/report/Plot.h"

#include <cmath>

using namespace llvm;

namespace lockstep {

static constexpr double width = 380, height = 170;
static constexpr double left = 46, right = width - 22, top = 10,
                        bottom = height - 22;

/// 1, 2 or 5 times a power of ten, such that at most four steps span `range`.
static double getStep(double range) {
  double power = std::pow(10, std::floor(std::log10(range / 4)));
  for (double factor : {1, 2, 5})
    if (4 * factor * power >= range)
      return factor * power;
  return 10 * power;
}

static std::string abbreviate(double value) {
  const char *suffix = value >= 1e9   ? "G"
                       : value >= 1e6 ? "M"
                       : value >= 1e3 ? "k"
                                      : "";
  while (value >= 1e3)
    value /= 1e3;
  std::string text;
  raw_string_ostream(text) << format("%g%s", value, suffix);
  return text;
}

void printPlot(StringRef title, ArrayRef<PlotPoint> points, raw_ostream &os) {
  double seconds = 0.1, most = 4;
  for (const PlotPoint &point : points) {
    seconds = std::max(seconds, point.seconds);
    most = std::max(most, point.value);
  }
  double valueStep = getStep(most);
  int numSteps = std::ceil(most / valueStep);
  auto x = [&](double time) { return left + (right - left) * time / seconds; };
  auto y = [&](double value) {
    return bottom - (bottom - top) * value / (numSteps * valueStep);
  };

  os << formatv("<figure><figcaption>{0}</figcaption>"
                "<svg viewBox='0 0 {1:f0} {2:f0}' role='img' aria-label='{0}'>",
                title, width, height);
  for (int tick = 0; tick <= numSteps; ++tick)
    os << formatv(
        "<path class='grid' d='M{0:f0} {1:f1}H{2:f0}'/><text x='{3:f0}' "
        "y='{1:f1}' dy='4' text-anchor='end'>{4}</text>",
        left, y(tick * valueStep), right, left - 6,
        abbreviate(tick * valueStep));
  auto [unit, unitName] = seconds > 3 * 3600 ? std::pair(3600, "h")
                          : seconds > 180    ? std::pair(60, "min")
                                             : std::pair(1, "s");
  double timeStep = getStep(seconds / unit);
  for (int tick = 0; tick * timeStep * unit <= seconds; ++tick)
    os << formatv(
        "<text x='{0:f1}' y='{1:f0}' text-anchor='middle'>{2} {3}</text>",
        x(tick * timeStep * unit), height - 5, abbreviate(tick * timeStep),
        unitName);

  os << formatv("<polyline points='{0:f0},{1:f0}", left, bottom);
  for (const PlotPoint &point : points)
    os << formatv(" {0:f1},{1:f1}", x(point.seconds), y(point.value));
  os << "'/></svg></figure>\n";
}

} // namespace lockstep
