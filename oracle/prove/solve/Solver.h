// Asks Z3 whether some terms can all hold.

#ifndef LOCKSTEP_ORACLE_PROVE_SOLVE_SOLVER_H
#define LOCKSTEP_ORACLE_PROVE_SOLVE_SOLVER_H

#include "oracle/prove/Deadline.h"
#include "oracle/prove/terms/World.h"

namespace lockstep::prover {

/// How terms are put to the solver. What a theory cannot express becomes an
/// unknown function, so in each of them "unsatisfiable" is true of the terms,
/// while a model may be spurious.
enum class Theory : uint8_t {
  /// Linear integer arithmetic, with explicit wrapping.
  Integers,
  /// The same, with products and quotients of unknowns.
  Polynomials,
  /// Bit-vectors, without products, quotients and floats.
  EasyBits,
  /// Bit-vectors and IEEE floats.
  Exact,
};

struct Query {
  TermRange assertions;
  Theory theory;
  /// In Z3's units of work, so that answers do not depend on the machine.
  unsigned budget;
  Deadline deadline;
};

struct Reply {
  enum class Status : uint8_t { Unsatisfiable, Satisfiable, Unknown };

  Status status = Status::Unknown;
  World model;
};

Reply solve(Terms &terms, const Query &query);
/// The same question as an SMT-LIB script.
std::string toSmtLib(Terms &terms, const Query &query);

/// The solver takes a Forall for an unknown truth value. This gives lemmas that
/// tie those in `assertions` to some instances of their bodies.
TermList instantiateQuantifiers(Terms &terms, TermRange assertions);
/// Whether `Theory::EasyBits` takes this node for an unknown function, and
/// `Theory::Exact` does not.
bool isHard(Term term);
/// Whether `Theory::Integers` does so, and `Theory::Polynomials` does not.
bool isNonlinear(Term term);

} // namespace lockstep::prover

#endif // LOCKSTEP_ORACLE_PROVE_SOLVE_SOLVER_H
