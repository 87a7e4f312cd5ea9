// What the translations to Z3 share.

#include "oracle/prove/solve/Encoder.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lockstep::prover {

Z3_sort Encoder::getSort(unsigned width) {
  return width == 1 ? Z3_mk_bool_sort(z3) : getNumberSort(width);
}

Z3_ast Encoder::both(Z3_ast lhs, Z3_ast rhs) {
  return Z3_mk_and(z3, 2, Asts{lhs, rhs}.data());
}

Z3_ast Encoder::either(Z3_ast lhs, Z3_ast rhs) {
  return Z3_mk_or(z3, 2, Asts{lhs, rhs}.data());
}

Z3_ast Encoder::makeFresh(Z3_sort sort) {
  std::string name = "aux" + std::to_string(freshCount++);
  return Z3_mk_const(z3, Z3_mk_string_symbol(z3, name.c_str()), sort);
}

/// An array as an operand is an unknown number. Two arrays may then be equal
/// while their numbers differ, which loses proofs and never invents one: the
/// real function is one of those that the numbers allow.
Z3_ast Encoder::apply(const Twine &name, unsigned width, TermRange operands) {
  std::string symbol = (name + "_" + Twine(width)).str();
  Asts arguments;
  SmallVector<Z3_sort, 4> domain;
  for (Term operand : operands) {
    arguments.push_back(operand->sort.rank
                            ? apply("array" + Twine(operand->id), 32, {})
                            : encode(operand));
    domain.push_back(Z3_get_sort(z3, arguments.back()));
    symbol += (operand->sort.rank ? "_a" : "_") + utostr(operand->width());
  }
  Z3_func_decl function =
      Z3_mk_func_decl(z3, Z3_mk_string_symbol(z3, symbol.c_str()),
                      domain.size(), domain.data(), getSort(width));
  return Z3_mk_app(z3, function, arguments.size(), arguments.data());
}

/// The number makes it unique; the rest is for people.
static std::string getSymbolName(const Terms &terms, Term term) {
  std::string name = "v" + utostr(term->imm) + "_";
  for (char letter : terms.getName(term).take_front(24))
    name += isAlnum(letter) ? letter : '_';
  return name;
}

Z3_ast Encoder::leaveUnknown(Term term) {
  TermRange operands = term->operands;
  std::string name = "term" + utostr(term->id);
  bool isInput = term->kind == Kind::Variable || term->kind == Kind::Apply;
  if (isInput) {
    name = getSymbolName(terms, term);
  } else if (term->kind == Kind::Select) {
    isInput = operands[0]->kind == Kind::Variable;
    name = isInput ? getSymbolName(terms, operands[0])
                   : "term" + utostr(operands[0]->id);
    operands = operands.drop_front();
  } else if (term->kind == Kind::Fold || term->kind == Kind::Forall) {
    operands = {};
  } else {
    name = (core::getName(term->op) + "_" + Twine(unsigned(term->kind)) + "_" +
            Twine(term->imm) + "_" + Twine(unsigned(term->from)) + "_" +
            Twine(unsigned(term->to)))
               .str();
  }
  Z3_ast ast = apply(name, term->width(), operands);
  if (isInput)
    unknowns.push_back(term);
  // Operands are kept in order of age, which says nothing of their values.
  bool commutes = term->kind == Kind::Product || term->is(Op::FAdd) ||
                  term->is(Op::FMul) || term->is(Op::And) || term->is(Op::Or) ||
                  term->is(Op::Xor) ||
                  (term->kind == Kind::Overflows && term->op == Op::Mul);
  if (commutes && operands.size() == 2 && !operands[1]->isConstant())
    lemmas.push_back(Z3_mk_eq(
        z3, ast, apply(name, term->width(), {operands[1], operands[0]})));
  if (!term->isBool())
    constrain(term, ast);
  return ast;
}

Z3_ast Encoder::compute(Term term) {
  auto encodeAll = [&] {
    return map_to_vector<4>(term->operands,
                            [&](Term operand) { return encode(operand); });
  };
  switch (term->kind) {
  case Kind::Constant:
    if (term->isBool())
      return term->isTrue() ? Z3_mk_true(z3) : Z3_mk_false(z3);
    return getNumber(term->value);
  case Kind::Ite: {
    Asts parts = encodeAll();
    return Z3_mk_ite(z3, parts[0], parts[1], parts[2]);
  }
  case Kind::Not:
    return Z3_mk_not(z3, encode(term->operands[0]));
  case Kind::All:
    return Z3_mk_and(z3, term->operands.size(), encodeAll().data());
  case Kind::Core:
    if (term->op == Op::Eq) {
      Asts sides = encodeAll();
      Z3_ast equation = Z3_mk_eq(z3, sides[0], sides[1]);
      noteEquation(term, equation);
      return equation;
    }
    [[fallthrough]];
  case Kind::Sum:
  case Kind::Product:
  case Kind::Overflows:
    if (Z3_ast ast = encodeArithmetic(term))
      return ast;
    [[fallthrough]];
  default:
    return leaveUnknown(term);
  }
}

Z3_ast Encoder::encode(Term term) {
  if (Z3_ast known = results.lookup(term))
    return known;
  Z3_ast ast = compute(term);
  return results[term] = ast;
}

} // namespace lockstep::prover
