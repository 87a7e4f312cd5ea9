// Proves that one program refines another, for all inputs.

#ifndef LOCKSTEP_ORACLE_PROVE_PROVE_H
#define LOCKSTEP_ORACLE_PROVE_PROVE_H

#include "oracle/interpret/Compare.h"

#include <chrono>

namespace lockstep {

struct ProveOptions {
  std::chrono::milliseconds timeout{10'000};
  Assumptions assumed = 0;
  /// If not empty, each obligation is written as SMT-LIB to a file whose path
  /// starts with this.
  std::string smtPrefix;
};

struct Proof {
  /// A miscompile's input has been replayed in the interpreter.
  Judgement judgement;
  /// Lines for the user: the invariant of each pair of loops.
  std::vector<std::string> invariants;
};

/// The two programs must have one signature: see `core::adapt`.
Proof prove(const core::Program &source, const core::Program &target,
            const ProveOptions &options = {});

std::string getSolverVersion();

} // namespace lockstep

#endif // LOCKSTEP_ORACLE_PROVE_PROVE_H
