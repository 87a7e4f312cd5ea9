// Two programs, encoded over the same inputs.

#ifndef LOCKSTEP_ORACLE_PROVE_SESSION_H
#define LOCKSTEP_ORACLE_PROVE_SESSION_H

#include "oracle/prove/encode/Machine.h"
#include "oracle/prove/solve/Decider.h"

namespace lockstep::prover {

struct Session {
  struct Options {
    Assumptions assumed;
    Deadline deadline;
    /// See `Machine::Options`.
    bool closesLoops = false;
    unsigned unrollLimit = 8;
  };

  Session(const Graph &before, const Graph &after, Options options)
      : terms(before.getProgram().index.width),
        environment(terms, before, after, options.assumed),
        decider(terms, options.deadline),
        source(environment, before,
               {false, options.closesLoops, options.deadline}),
        target(environment, after,
               {true, options.closesLoops, options.deadline}) {
    terms.reassociate = options.assumed & Reassociation;
    terms.unrollLimit = options.unrollLimit;
  }

  std::string getRefusal() const {
    return source.refusal.empty() ? target.refusal : source.refusal;
  }

  Terms terms;
  Environment environment;
  Decider decider;
  Machine source, target;
};

} // namespace lockstep::prover

#endif // LOCKSTEP_ORACLE_PROVE_SESSION_H
