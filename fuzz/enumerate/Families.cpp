// The registry of families of programs.

#include "fuzz/enumerate/Families.h"

#include "fuzz/pipeline/Pipeline.h"

#include "llvm/ADT/StringExtras.h"

using namespace lockstep;
using namespace llvm;

std::string Family::describe(unsigned bound) const {
  return "every " + join(split(description, "$N"), utostr(bound));
}

Expected<const Family &> Families::find(StringRef name) const {
  SmallVector<StringRef> names;
  for (const Family &family : families) {
    if (family.name == name)
      return family;
    names.push_back(family.name);
  }
  return createStringError(
      "no profile '" + name +
      "' can be enumerated; these can: " + join(names, ", "));
}

Expected<const Family &> Families::findFor(const Pipeline &pipeline) const {
  for (const Pipeline::Step &step : pipeline.steps)
    if (auto fit = fits.find(step.name); fit != fits.end())
      return find(fit->second);
  return find(families.empty() ? "" : families.front().name);
}
