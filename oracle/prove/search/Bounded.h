// Compares the runs that pass only a few loop headers.

#ifndef LOCKSTEP_ORACLE_PROVE_SEARCH_BOUNDED_H
#define LOCKSTEP_ORACLE_PROVE_SEARCH_BOUNDED_H

#include "oracle/prove/Session.h"

namespace lockstep::prover {

class Unrolling {
public:
  explicit Unrolling(Session &session);

  /// Lets each program go this many more steps.
  void extend(unsigned steps);
  /// Whether the target refines the source wherever both have ended. A witness
  /// is an input, and one that can be replayed if there is such.
  Decision compare();
  /// An input on which the source is defined and returns, if one is found.
  Sample *findRun();
  /// Whether there are no longer runs, so that `compare` is a proof.
  bool isComplete();

private:
  struct Run {
    Frontier frontier;
    Conditions conditions;
  };

  Facts assumeSource();

  Session &session;
  Terms &terms;
  Run source, target;
};

} // namespace lockstep::prover

#endif // LOCKSTEP_ORACLE_PROVE_SEARCH_BOUNDED_H
