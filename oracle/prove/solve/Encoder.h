// Translates terms to Z3's.

#ifndef LOCKSTEP_ORACLE_PROVE_SOLVE_ENCODER_H
#define LOCKSTEP_ORACLE_PROVE_SOLVE_ENCODER_H

#include "oracle/prove/terms/Term.h"

#include <memory>
#include <z3.h>

namespace lockstep::prover {

/// Handles logic and unknown functions; a subclass represents numbers. A term
/// of width one is a Boolean.
class Encoder {
public:
  Encoder(Terms &terms, Z3_context z3) : terms(terms), z3(z3) {}
  virtual ~Encoder() = default;

  Z3_ast encode(Term term);

  /// What defines the helper constants, and the ranges of unknowns.
  std::vector<Z3_ast> lemmas;
  /// The variables, applications and selections, each after its operands.
  std::vector<Term> unknowns;

protected:
  using Asts = SmallVector<Z3_ast, 4>;

  virtual Z3_sort getNumberSort(unsigned width) = 0;
  virtual Z3_ast getNumber(const APInt &value) = 0;
  /// A Sum, Product, Core or Overflows node; null to leave it unknown.
  virtual Z3_ast encodeArithmetic(Term term) = 0;
  /// May add a lemma about an equation between numbers.
  virtual void noteEquation(Term, Z3_ast) {}
  /// States what is known of the values of an unknown number.
  virtual void constrain(Term term, Z3_ast ast) = 0;

  Z3_sort getSort(unsigned width);
  Z3_ast apply(const llvm::Twine &name, unsigned width, TermRange operands);
  Z3_ast makeFresh(Z3_sort sort);
  Z3_ast both(Z3_ast lhs, Z3_ast rhs);
  Z3_ast either(Z3_ast lhs, Z3_ast rhs);

  Terms &terms;
  Z3_context z3;

private:
  Z3_ast compute(Term term);
  Z3_ast leaveUnknown(Term term);

  DenseMap<Term, Z3_ast> results;
  unsigned freshCount = 0;
};

std::unique_ptr<Encoder> makeBitEncoder(Terms &terms, Z3_context z3,
                                        bool isExact);
std::unique_ptr<Encoder> makeIntegerEncoder(Terms &terms, Z3_context z3,
                                            bool multiplies);

} // namespace lockstep::prover

#endif // LOCKSTEP_ORACLE_PROVE_SOLVE_ENCODER_H
