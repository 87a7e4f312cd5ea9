// Nests of parallel loops, which `scf` and `affine` share.

#ifndef LOCKSTEP_ORACLE_SEMANTICS_LOOPS_H
#define LOCKSTEP_ORACLE_SEMANTICS_LOOPS_H

#include "oracle/core/Builder.h"

namespace lockstep {

/// `body` takes the indices and the carried values, and gives the next values.
inline core::Vals parallelNest(
    core::Builder &b, core::ValRange lower, core::ValRange upper,
    core::ValRange steps, core::ValRange initial,
    llvm::function_ref<core::Vals(core::ValRange, core::ValRange)> body,
    core::ValRange outer = {}) {
  size_t d = outer.size();
  if (d == lower.size())
    return body(outer, initial);
  return b.loop(
      lower[d], upper[d], steps[d], initial,
      [&](core::Val index, core::ValRange carried) {
        core::Vals indices(outer);
        indices.push_back(index);
        return parallelNest(b, lower, upper, steps, carried, body, indices);
      },
      core::Builder::Counting::Parallel);
}

/// The arguments of a loop's body: its index, then what it carries.
inline core::Vals prepend(core::Val index, core::ValRange carried) {
  core::Vals arguments = {index};
  arguments.append(carried.begin(), carried.end());
  return arguments;
}

} // namespace lockstep

#endif // LOCKSTEP_ORACLE_SEMANTICS_LOOPS_H
