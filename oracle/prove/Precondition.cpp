// Parses preconditions, and emits them as core ops.

#include "oracle/prove/Precondition.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace lockstep::core;

namespace lockstep {

struct Precondition::Expr {
  enum class Form : uint8_t { Number, Name, Apply };

  Form form = Form::Number;
  /// The digits, the name, or the operator or function.
  std::string text;
  std::vector<Expr> operands;
};

namespace {

using Expr = Precondition::Expr;

/// Bounds the parser's recursion, and the depth of the tree.
constexpr size_t maxLength = 2000;

struct Operator {
  StringLiteral symbol;
  unsigned precedence;
};
/// Longest first. Unlike in C, the bitwise ones bind tighter than comparisons.
constexpr Operator operators[] = {
    {"||", 1}, {"&&", 2}, {"==", 3}, {"!=", 3}, {"<=", 3}, {">=", 3},
    {"<<", 7}, {">>", 7}, {"<", 3},  {">", 3},  {"|", 4},  {"^", 5},
    {"&", 6},  {"+", 8},  {"-", 8},  {"*", 9},  {"/", 9},  {"%", 9}};

class Parser {
public:
  explicit Parser(StringRef text) : text(text), rest(text) {}

  Expected<Expr> parseAll() {
    Expr expr = parseBinary(1);
    if (!rest.ltrim().empty())
      fail("an operator");
    if (!problem.empty())
      return createStringError(problem);
    return expr;
  }

private:
  void fail(const Twine &expected) {
    if (problem.empty())
      problem =
          ("expected " + expected + " at column " +
           Twine(text.size() - rest.ltrim().size() + 1) + " of '" + text + "'")
              .str();
    rest = {};
  }
  bool accept(StringRef symbol) {
    rest = rest.ltrim();
    return rest.consume_front(symbol);
  }
  void expect(StringRef symbol) {
    if (!accept(symbol))
      fail("'" + symbol + "'");
  }
  std::string takeWord() {
    StringRef word = rest.take_while(
        [](char c) { return isAlnum(c) || StringRef("_.$").contains(c); });
    rest = rest.drop_front(word.size());
    return word.str();
  }

  Expr parseBinary(unsigned least) {
    Expr lhs = parseOperand();
    while (true) {
      rest = rest.ltrim();
      const Operator *next = find_if(
          operators, [&](Operator op) { return rest.starts_with(op.symbol); });
      if (next == std::end(operators) || next->precedence < least)
        return lhs;
      accept(next->symbol);
      Expr both{Expr::Form::Apply, next->symbol.str()};
      both.operands.push_back(std::move(lhs));
      both.operands.push_back(parseBinary(next->precedence + 1));
      lhs = std::move(both);
    }
  }

  Expr parseOperand() {
    if (accept("(")) {
      Expr inner = parseBinary(1);
      expect(")");
      return inner;
    }
    if (accept("!"))
      return {Expr::Form::Apply, "!", {parseOperand()}};
    if (accept("-")) {
      if (!rest.empty() && isDigit(rest.front()))
        return {Expr::Form::Number, "-" + takeWord()};
      return {Expr::Form::Apply, "neg", {parseOperand()}};
    }
    if (accept("%")) {
      std::string name = takeWord();
      if (name.empty())
        fail("the name of an argument");
      return {Expr::Form::Name, "%" + name};
    }
    if (!rest.empty() && isDigit(rest.front()))
      return {Expr::Form::Number, takeWord()};
    return parseCall();
  }

  Expr parseCall() {
    StringRef start = rest;
    Expr call{Expr::Form::Apply, takeWord()};
    unsigned arity = StringSwitch<unsigned>(call.text)
                         .Case("isnan", 1)
                         .Cases({"dim", "ult", "ule", "ugt", "uge"}, 2)
                         .Default(0);
    if (!arity) {
      rest = start;
      fail("a number, an argument such as %n, or one of dim, isnan, ult, ule, "
           "ugt and uge");
    }
    for (unsigned i = 0; i < arity; ++i) {
      expect(i ? "," : "(");
      call.operands.push_back(parseBinary(1));
    }
    expect(")");
    return call;
  }

  StringRef text;
  StringRef rest;
  std::string problem;
};

/// After a failure it goes on with stand-ins, and keeps the first message.
class Emitter {
public:
  Emitter(Builder &b, const Signature &signature, ValRange arguments)
      : b(b), signature(signature), arguments(arguments) {}

  Val condition(const Expr &expr) {
    Val value = scalar(expr, Type::boolean());
    if (value.type() != Type::boolean())
      return fail("a condition is needed, not a value of type " +
                  value.type().str());
    return value;
  }

  std::string problem;

private:
  Val fail(const Twine &why, Type type = Type::boolean()) {
    if (problem.empty())
      problem = why.str();
    return b.poison(type);
  }

  static bool isUntyped(const Expr &expr) {
    return expr.form == Expr::Form::Number ||
           (expr.form == Expr::Form::Apply && all_of(expr.operands, isUntyped));
  }

  /// An argument goes by its name, or else as `%argN` by its position.
  const Port *lookUp(StringRef name, ValRange &values) {
    for (bool byPosition : {false, true}) {
      values = arguments;
      for (auto [position, port] : enumerate(signature.arguments)) {
        if (name == (byPosition ? "%arg" + utostr(position) : port.name))
          return &port;
        values = values.drop_front(port.numValues());
      }
    }
    fail("the function has no argument " + name);
    return nullptr;
  }

  Val number(StringRef text, Type type) {
    double real = 0;
    if (type.isFloat() && !text.getAsDouble(real))
      return b.floatConstant(type, real);
    StringRef digits = text;
    bool negative = digits.consume_front("-");
    APInt bits;
    if (type.isFloat() ||
        digits.getAsInteger(digits.starts_with("0x") ? 0 : 10, bits))
      return fail("'" + text + "' is not a number of type " + type.str(), type);
    bits = bits.zext(bits.getBitWidth() + 1);
    if (negative)
      bits.negate();
    // Bit patterns are written in hexadecimal; a decimal number that wrapped
    // around would silently mean another.
    bool isPattern =
        !negative && (digits.starts_with("0x") || type == Type::boolean());
    if ((isPattern ? bits.getActiveBits() : bits.getSignificantBits()) >
        type.width)
      return fail(text + " does not fit " + type.str(), type);
    return b.constant(type, bits.sextOrTrunc(type.width));
  }

  Val dimension(const Expr &call) {
    ValRange values;
    const Port *port = lookUp(call.operands[0].text, values);
    unsigned position = 0;
    if (!port || port->isUnranked() ||
        StringRef(call.operands[1].text).getAsInteger(10, position) ||
        position >= port->sizes.size())
      return fail("dim takes a ranked argument and one of its dimensions");
    if (port->isArray())
      return b.dim(values.front(), position);
    return View::unpack(values.take_front(port->numValues())).sizes[position];
  }

  /// `hint` is the type that a bare number takes.
  Val scalar(const Expr &expr, Type hint) {
    if (expr.form == Expr::Form::Number)
      return number(expr.text, hint);
    if (expr.form == Expr::Form::Name) {
      ValRange values;
      const Port *port = lookUp(expr.text, values);
      if (!port || port->form != Port::Form::Scalar || port->opaque)
        return fail(expr.text + " is not an integer or a float");
      return values.front();
    }
    if (expr.text == "dim")
      return dimension(expr);
    const Expr &first = expr.operands.front(), &last = expr.operands.back();
    if (expr.text == "!")
      return !condition(first);
    if (expr.text == "&&" || expr.text == "||") {
      Val lhs = condition(first), rhs = condition(last);
      return expr.text == "&&" ? lhs && rhs : lhs || rhs;
    }
    if (hint == Type::boolean())
      hint = Type::integer(64);
    if (expr.operands.size() == 1)
      return unary(expr.text, scalar(first, hint));
    if (isUntyped(first)) {
      Val rhs = scalar(last, hint);
      return binary(expr.text, scalar(first, rhs.type()), rhs);
    }
    Val lhs = scalar(first, hint);
    return binary(expr.text, lhs, scalar(last, lhs.type()));
  }

  Val unary(StringRef symbol, Val value) {
    bool isFloat = value.type().isFloat();
    if (symbol == "isnan")
      return isFloat ? b.isNaN(value) : fail("isnan takes a float");
    return isFloat ? b.emit(Op::FNeg, value.type(), {value}) : -value;
  }

  Val binary(StringRef symbol, Val lhs, Val rhs) {
    if (lhs.type().isFloat() || rhs.type().isFloat()) {
      unsigned relations = StringSwitch<unsigned>(symbol)
                               .Case("==", Equal)
                               .Case("!=", Less | Greater | Unordered)
                               .Case("<", Less)
                               .Case("<=", Less | Equal)
                               .Case(">", Greater)
                               .Case(">=", Greater | Equal)
                               .Default(0);
      if (!relations || lhs.type() != rhs.type())
        return fail("a float can only be compared with one of its own type");
      return b.fcmp(relations, lhs, rhs);
    }
    Type type = Type::integer(std::max(lhs.type().width, rhs.type().width));
    bool isSigned = !symbol.starts_with("u");
    lhs = b.resize(lhs, type, isSigned);
    rhs = b.resize(rhs, type, isSigned);
    if (is_contained({">", ">=", "ugt", "uge"}, symbol))
      std::swap(lhs, rhs);
    Op op = StringSwitch<Op>(symbol)
                .Case("==", Op::Eq)
                .Case("!=", Op::Ne)
                .Cases({"<", ">"}, Op::Slt)
                .Cases({"<=", ">="}, Op::Sle)
                .Cases({"ult", "ugt"}, Op::Ult)
                .Cases({"ule", "uge"}, Op::Ule)
                .Case("+", Op::Add)
                .Case("-", Op::Sub)
                .Case("*", Op::Mul)
                .Case("/", Op::SDiv)
                .Case("%", Op::SRem)
                .Case("&", Op::And)
                .Case("|", Op::Or)
                .Case("^", Op::Xor)
                .Case("<<", Op::Shl)
                .Default(Op::AShr);
    bool compares = op >= Op::Eq && op <= Op::Sle;
    return b.emit(op, compares ? Type::boolean() : type, {lhs, rhs});
  }

  Builder &b;
  const Signature &signature;
  ValRange arguments;
};

} // namespace

Expected<Precondition> Precondition::parse(StringRef text) {
  if (text.size() > maxLength)
    return createStringError("a precondition may have at most " +
                             Twine(maxLength) + " characters");
  Expected<Expr> expr = Parser(text).parseAll();
  if (!expr)
    return expr.takeError();
  Precondition precondition;
  precondition.root = std::make_shared<Expr>(std::move(*expr));
  return precondition;
}

Error Precondition::emit(Builder &builder, const Signature &signature,
                         ValRange arguments) const {
  Emitter emitter(builder, signature, arguments);
  // Each conjunct is required alone, so that the input chooser learns from the
  // bound that failed.
  SmallVector<const Expr *> pending{root.get()};
  while (!pending.empty()) {
    const Expr *expr = pending.pop_back_val();
    if (expr->form == Expr::Form::Apply && expr->text == "&&")
      pending.append({&expr->operands[1], &expr->operands[0]});
    else
      builder.require(emitter.condition(*expr),
                      "the precondition does not hold");
  }
  if (!emitter.problem.empty())
    return createStringError(emitter.problem);
  return Error::success();
}

} // namespace lockstep
