// Values in the form that users read and write.

#include "oracle/interpret/Json.h"

#include "oracle/core/Evaluate.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <charconv>
#include <cmath>

using namespace lockstep::core;
using llvm::ArrayRef;
using llvm::StringRef;
using llvm::Twine;

namespace lockstep {

static std::string formatFloat(double value) {
  if (std::isnan(value))
    return "\"nan\"";
  if (std::isinf(value))
    return value < 0 ? "\"-inf\"" : "\"inf\"";
  if (value == 0)
    return std::signbit(value) ? "\"-0.0\"" : "0.0";
  char digits[32];
  std::string text(digits, std::to_chars(digits, std::end(digits), value).ptr);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string formatElement(const Datum &datum, size_t index) {
  if (datum.isPoison(index))
    return "\"poison\"";
  if (datum.element.isFloat())
    return formatFloat(toDouble(datum.element, datum.cells[index].bits));
  return llvm::toString(datum.get(index), 10,
                        /*Signed=*/datum.element.width > 1);
}

/// Writes `...` for the elements from `limit` on.
static void formatNested(const Datum &datum, ArrayRef<int64_t> sizes,
                         size_t &next, size_t limit, std::string &text) {
  if (sizes.empty()) {
    text += formatElement(datum, next++);
    return;
  }
  text += '[';
  for (int64_t i = 0; i < sizes.front(); ++i) {
    text += i ? ", " : "";
    if (next >= limit) {
      text += "...";
      break;
    }
    formatNested(datum, sizes.drop_front(), next, limit, text);
  }
  text += ']';
}

static std::string formatDatum(const Datum &datum, size_t limit) {
  std::string text;
  size_t next = 0;
  formatNested(datum, datum.sizes, next, limit, text);
  return text;
}

std::string formatDatum(const Datum &datum) {
  return formatDatum(datum, SIZE_MAX);
}

template <typename Range>
static std::string formatPorts(ArrayRef<Port> ports, Range &&data) {
  llvm::SmallVector<std::string> entries;
  for (auto [port, datum] : llvm::zip(ports, data))
    if (port.form != Port::Form::None)
      entries.push_back(formatDatum(datum));
  return "[" + llvm::join(entries, ", ") + "]";
}

std::string formatArguments(const Input &input, const Signature &signature) {
  return formatPorts(
      signature.arguments,
      llvm::map_range(input.arguments, std::mem_fn(&Argument::value)));
}

std::string formatResults(const Outcome &outcome, const Signature &signature) {
  switch (outcome.status) {
  case Outcome::Status::Returned:
    return formatPorts(signature.results, outcome.results);
  case Outcome::Status::Aborted:
    return "\"abort\"";
  case Outcome::Status::Undefined:
    return "\"ub\"";
  default:
    return "\"timeout\"";
  }
}

std::string describeInput(const Input &input, const Signature &signature) {
  constexpr size_t mostElements = 16;
  auto nameOf = [&](size_t i) {
    const std::string &name = signature.arguments[i].name;
    return name.empty() ? "%arg" + std::to_string(i) : name;
  };
  llvm::SmallVector<std::string> parts;
  for (auto [i, argument] : llvm::enumerate(input.arguments)) {
    if (signature.arguments[i].form == Port::Form::None)
      continue;
    parts.push_back(nameOf(i) + " = " +
                    formatDatum(argument.value, mostElements));
    for (auto [j, earlier] :
         llvm::enumerate(ArrayRef(input.arguments).take_front(i)))
      if (argument.placement && earlier.placement &&
          argument.placement->storage == earlier.placement->storage)
        parts.back() += " (overlaps " + nameOf(j) + ")";
  }
  for (const auto &[name, contents] : input.globals)
    parts.push_back("@" + name + " = " + formatDatum(contents, mostElements));
  return parts.empty() ? "no arguments" : llvm::join(parts, ", ");
}

namespace {

/// Reads numbers from their digits, which llvm::json would round to 64 bits.
class ArgumentParser {
public:
  explicit ArgumentParser(StringRef text) : rest(text) {}
  llvm::Error parse(const Signature &signature, Input &input);

private:
  llvm::Error parseNested(Datum &datum, unsigned depth);
  llvm::Error parseElement(Datum &datum);
  bool consume(char symbol) {
    rest = rest.ltrim();
    return rest.consume_front(StringRef(&symbol, 1));
  }
  llvm::Error fail(const Twine &expected) {
    return llvm::createStringError(
        "expected " + expected +
        (rest.empty()
             ? " at the end"
             : " at '" + llvm::json::fixUTF8(rest.take_front(12)) + "'"));
  }

  StringRef rest;
  /// How deep the elements of the present argument lie, once one is seen.
  std::optional<unsigned> rank;
};

} // namespace

static std::optional<llvm::APInt> parseInteger(StringRef word, unsigned width) {
  if (word == "true" || word == "false")
    return llvm::APInt(width, word == "true");
  bool isNegative = word.consume_front("-");
  llvm::APInt value;
  if (word.size() > maxIntegerWidth || word.getAsInteger(10, value))
    return std::nullopt;
  value = value.zext(std::max(value.getBitWidth(), width) + 1);
  if (isNegative)
    value.negate();
  if (!value.isSignedIntN(width) && !value.isIntN(width))
    return std::nullopt;
  return value.trunc(width);
}

llvm::Error ArgumentParser::parseElement(Datum &datum) {
  rest = rest.ltrim();
  StringRef token = rest.take_until(
      [](char c) { return c == ',' || c == ']' || llvm::isSpace(c); });
  StringRef word =
      token.size() > 2 && token.front() == '"' && token.back() == '"'
          ? token.drop_front().drop_back()
          : token;
  std::optional<llvm::APInt> bits;
  if (word == "poison") {
    bits = llvm::APInt(datum.element.width, 0);
  } else if (datum.element.isInt()) {
    bits = parseInteger(word, datum.element.width);
  } else {
    llvm::APFloat value(datum.element.floatSemantics());
    if (!llvm::errorToBool(
            value.convertFromString(word, llvm::APFloat::rmNearestTiesToEven)
                .takeError()))
      bits = value.bitcastToAPInt();
  }
  if (!bits)
    return fail("a value of type " + datum.element.str());
  if (datum.cells.size() == maxElements)
    return fail("at most " + Twine(maxElements) + " elements");
  rest = rest.drop_front(token.size());
  datum.cells.emplace_back();
  datum.set(datum.cells.size() - 1, *bits);
  datum.cells.back().marks = word == "poison" ? Poison : 0u;
  return llvm::Error::success();
}

llvm::Error ArgumentParser::parseNested(Datum &datum, unsigned depth) {
  if (!consume('[')) {
    if (rank.value_or(depth) != depth || datum.sizes.size() != depth)
      return fail("an array");
    rank = depth;
    return parseElement(datum);
  }
  if (depth >= rank.value_or(maxRank))
    return fail("a value, not a deeper array,");
  if (datum.sizes.size() == depth)
    datum.sizes.push_back(dynamic);
  int64_t count = 0;
  for (; !consume(']'); ++count) {
    if (count && !consume(','))
      return fail("',' or ']'");
    if (llvm::Error error = parseNested(datum, depth + 1))
      return error;
  }
  if (datum.sizes[depth] != dynamic && datum.sizes[depth] != count)
    return fail("rows of equal length");
  datum.sizes[depth] = count;
  return llvm::Error::success();
}

llvm::Error ArgumentParser::parse(const Signature &signature, Input &input) {
  size_t wanted = llvm::count_if(
      signature.arguments, [](const Port &port) { return port.numValues(); });
  auto wrongCount = [&] {
    return llvm::createStringError("the function takes " + Twine(wanted) +
                                   (wanted == 1 ? " argument" : " arguments"));
  };
  if (!consume('['))
    return fail("a JSON array");
  bool isFirst = true;
  for (const Port &port : signature.arguments) {
    Datum &datum = input.arguments.emplace_back().value;
    datum.element = port.element;
    if (port.form == Port::Form::None)
      continue;
    if (consume(']'))
      return wrongCount();
    if (!std::exchange(isFirst, false) && !consume(','))
      return fail("','");
    rank.reset();
    if (llvm::Error error = parseNested(datum, 0))
      return error;
    // An empty array cannot show its inner sizes.
    while (datum.cells.empty() && datum.sizes.size() < port.sizes.size())
      datum.sizes.push_back(
          std::max<int64_t>(port.sizes[datum.sizes.size()], 0));
  }
  if (!consume(']'))
    return rest.empty() ? fail("']'") : wrongCount();
  return rest.trim().empty() ? llvm::Error::success() : fail("nothing more");
}

llvm::Expected<Input> parseArguments(StringRef text,
                                     const Signature &signature) {
  Input input;
  if (llvm::Error error = ArgumentParser(text).parse(signature, input))
    return error;
  if (llvm::Error error = checkInput(input, signature))
    return error;
  return input;
}

static bool fits(ArrayRef<int64_t> actual, ArrayRef<int64_t> declared) {
  return llvm::equal(actual, declared, [](int64_t have, int64_t want) {
    return want == dynamic || have == want;
  });
}

static bool fitsLayout(const Placement &placement, const Datum &datum,
                       const Port &port) {
  if (!port.isView() || placement.strides.size() != datum.sizes.size())
    return false;
  return port.isUnranked() ||
         (fits(placement.strides, port.strides) &&
          fits(placement.offset, port.offset) &&
          (!port.contiguous ||
           placement.strides == rowMajorStrides(datum.sizes)));
}

llvm::Error checkInput(const Input &input, const Signature &signature) {
  if (input.arguments.size() != signature.arguments.size())
    return llvm::createStringError(
        "the function takes " + Twine(signature.arguments.size()) +
        " arguments, not " + Twine(input.arguments.size()));
  for (auto [i, port, argument] :
       llvm::enumerate(signature.arguments, input.arguments)) {
    const Datum &datum = argument.value;
    const char *fault = nullptr;
    if (port.form == Port::Form::None)
      continue;
    if (datum.element != port.element)
      fault = "type";
    else if ((!port.isUnranked() && !fits(datum.sizes, port.sizes)) ||
             llvm::any_of(datum.sizes, [](int64_t size) { return size < 0; }) ||
             countElements(datum.sizes) !=
                 static_cast<int64_t>(datum.cells.size()))
      fault = "shape";
    else if (argument.placement &&
             !fitsLayout(*argument.placement, datum, port))
      fault = "layout";
    if (fault)
      return llvm::createStringError("argument " + Twine(i) +
                                     " does not have the " + fault +
                                     " that the function declares");
  }
  return llvm::Error::success();
}

} // namespace lockstep
