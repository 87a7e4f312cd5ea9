// Writes terms for people.

#include "oracle/prove/terms/Term.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lockstep::prover {
namespace {

class Printer {
public:
  Printer(const Terms &terms, const DenseMap<Term, std::string> &labels)
      : terms(terms), labels(labels) {}

  std::string print(Term term) {
    if (auto label = labels.find(term); label != labels.end())
      return label->second;
    if (!budget)
      return "...";
    --budget;
    TermRange operands = term->operands;
    switch (term->kind) {
    case Kind::Constant:
      if (term->isBool())
        return term->isTrue() ? "true" : "false";
      return toString(term->value, 10, /*Signed=*/true);
    case Kind::Variable:
      return terms.getName(term).str();
    case Kind::Bound:
      return formatv("k{0}.{1}", term->imm >> 16, term->imm & 0xffff);
    case Kind::Apply:
      return call(terms.getName(term), operands);
    case Kind::Ite:
      return nested(operands[0]) + " ? " + join(operands.drop_front(), " : ");
    case Kind::Not:
      return printNegation(operands[0]);
    case Kind::All:
      return join(operands, " && ");
    case Kind::Sum:
      return printSum(term);
    case Kind::Product:
      return join(operands, " * ");
    case Kind::Core:
      if (StringRef symbol = getSymbol(term->op); !symbol.empty())
        return join(operands, symbol);
      return call(core::getName(term->op), operands);
    case Kind::Overflows:
      return call((core::getName(term->op) + "-overflows").str(), operands);
    case Kind::Select:
      return nested(operands[0]) + "[" + list(operands.drop_front()) + "]";
    case Kind::Store:
      return nested(operands[0]) + "[" + list(operands.drop_front(2)) +
             " := " + print(operands[1]) + "]";
    case Kind::Lambda:
      return call("each", operands);
    case Kind::Fold:
      return call("fold", operands);
    case Kind::Forall:
      return call("forall", operands);
    }
    llvm_unreachable("every kind is handled");
  }

private:
  static StringRef getSymbol(Op op) {
    static constexpr std::pair<Op, StringRef> symbols[] = {
        {Op::Eq, " == "},    {Op::Slt, " < "},    {Op::Ult, " <u "},
        {Op::And, " & "},    {Op::Or, " | "},     {Op::Xor, " ^ "},
        {Op::Shl, " << "},   {Op::LShr, " >>u "}, {Op::AShr, " >> "},
        {Op::SDiv, " / "},   {Op::UDiv, " /u "},  {Op::SRem, " rem "},
        {Op::URem, " urem "}};
    const auto *found =
        find_if(symbols, [&](const auto &entry) { return entry.first == op; });
    return found == std::end(symbols) ? StringRef() : found->second;
  }

  std::string nested(Term term) {
    bool isInfix = is_contained({Kind::Ite, Kind::Not, Kind::All, Kind::Sum},
                                term->kind) ||
                   (term->kind == Kind::Core && !getSymbol(term->op).empty());
    return isInfix ? "(" + print(term) + ")" : print(term);
  }
  std::string join(TermRange operands, StringRef separator) {
    return llvm::join(
        map_to_vector(operands, [&](Term term) { return nested(term); }),
        separator);
  }
  std::string list(TermRange operands) {
    return llvm::join(
        map_to_vector(operands, [&](Term term) { return print(term); }), ", ");
  }
  std::string call(StringRef name, TermRange operands) {
    return operands.empty() ? name.str()
                            : name.str() + "(" + list(operands) + ")";
  }

  std::string printNegation(Term term) {
    if (term->is(Op::Eq))
      return join(term->operands, " != ");
    if (term->is(Op::Slt) || term->is(Op::Ult))
      return join(term->operands, term->is(Op::Slt) ? " >= " : " >=u ");
    if (term->kind != Kind::All)
      return "!" + nested(term);
    return llvm::join(map_to_vector(term->operands,
                                    [&](Term part) {
                                      return part->kind == Kind::Not
                                                 ? print(part->operands[0])
                                                 : printNegation(part);
                                    }),
                      " || ");
  }

  std::string printSum(Term term) {
    Linear linear(term);
    std::string text;
    auto append = [&](const APInt &coefficient, Term part) {
      if (coefficient.isNegative())
        text += text.empty() ? "-" : " - ";
      else if (!text.empty())
        text += " + ";
      if (!part || !coefficient.abs().isOne())
        text += toString(coefficient.abs(), 10, false) + (part ? " * " : "");
      if (part)
        text += nested(part);
    };
    for (auto &[part, coefficient] : linear.parts)
      append(coefficient, part);
    if (!linear.constant.isZero())
      append(linear.constant, nullptr);
    return text;
  }

  const Terms &terms;
  const DenseMap<Term, std::string> &labels;
  /// A term may share subterms, and be huge as a tree.
  unsigned budget = 80;
};

} // namespace

std::string Terms::print(Term term) const {
  return Printer(*this, labels).print(term);
}

} // namespace lockstep::prover
