// Edits of the failing input.

#include "fuzz/triage/reduce/Edits.h"

#include "llvm/ADT/APFloat.h"

using namespace llvm;

namespace lockstep::reduce {

static SmallVector<APInt> getSimplerBits(const core::Datum &scalar) {
  if (scalar.element.isInt())
    return getSimplerValues(scalar.get());
  return map_to_vector(
      getSimplerValues(APFloat(scalar.element.floatSemantics(), scalar.get())),
      [](const APFloat &value) { return value.bitcastToAPInt(); });
}

static void shrinkDatum(core::Datum &datum, Selection &selection) {
  if (datum.cells.empty())
    return;
  if (datum.sizes.empty()) {
    SmallVector<APInt> simpler = getSimplerBits(datum);
    for (const APInt &bits : reverse(simpler))
      if (selection.take())
        datum.set(0, bits);
    return;
  }
  if (selection.take())
    datum = core::Datum(datum.element, datum.sizes);
  if (selection.take())
    datum = reshapeDatum({}, datum.element, datum.sizes);
}

void shrinkInput(Candidate &candidate, Selection &selection) {
  if (!candidate.entry)
    return;
  Input &input = candidate.input;
  for (auto [argument, type] :
       zip(input.arguments, candidate.entry.getArgumentTypes())) {
    core::Datum &value = argument.value;
    shrinkDatum(value, selection);
    if (argument.placement && selection.take())
      argument.placement.reset();
    auto shaped = dyn_cast<mlir::ShapedType>(type);
    if (!shaped || !shaped.hasRank())
      continue;
    for (auto [dimension, size] : enumerate(core::Sizes(value.sizes)))
      if (std::cmp_less(dimension, shaped.getRank()) &&
          shaped.isDynamicDim(dimension))
        for (int64_t smaller : {size - 1, size / 2})
          if (size > 1 && selection.take()) {
            core::Sizes sizes = value.sizes;
            sizes[dimension] = smaller;
            value = reshapeDatum(value, value.element, sizes);
            argument.placement.reset();
          }
  }
  for (core::Datum &global : make_second_range(input.globals))
    shrinkDatum(global, selection);
  if (!input.globals.empty() && selection.take())
    input.globals.clear();
}

} // namespace lockstep::reduce
