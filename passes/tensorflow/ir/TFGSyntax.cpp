// TensorFlow's syntax for tfg nodes, terminators and region ops.

#include "passes/tensorflow/ir/Tokens.h"

#include "mlir/IR/Builders.h"

using namespace mlir;

namespace lockstep::tfg {

using Operands = SmallVector<OpAsmParser::UnresolvedOperand>;
using Delimiter = AsmParser::Delimiter;

static Type getTokenType(OpAsmParser &parser) {
  return tf_type::ControlType::get(parser.getContext());
}

namespace {
/// The operands of an op that is being parsed, whose types come last.
struct ParsedOperands {
  explicit ParsedOperands(OpAsmParser &parser) : parser(parser) {}

  ParseResult parseOne() { return parser.parseOperand(data.emplace_back()); }
  ParseResult parseTokens() {
    return parser.parseOperandList(tokens, Delimiter::OptionalSquare);
  }
  /// `(%a, %b) [%t]`, each part optional.
  ParseResult parseLists() {
    Operands listed;
    if (parser.parseOperandList(listed, Delimiter::OptionalParen))
      return failure();
    data.append(listed);
    return parseTokens();
  }

  /// Nothing, `: T, T`, `: (T, T)` or `: (T, T) -> (T)`. Adds the data results.
  ParseResult parseTypes(OperationState &state) {
    SMLoc location = parser.getCurrentLocation();
    if (succeeded(parser.parseOptionalColon())) {
      if (failed(parser.parseOptionalLParen())) {
        if (parser.parseTypeList(types))
          return failure();
      } else if ((failed(parser.parseOptionalRParen()) &&
                  (parser.parseTypeList(types) || parser.parseRParen())) ||
                 parser.parseOptionalArrowTypeList(state.types)) {
        return failure();
      }
    }
    return failure(
        parser.resolveOperands(data, types, location, state.operands) ||
        parser.resolveOperands(tokens, getTokenType(parser), state.operands));
  }

  /// The attributes and types of an op that has a token result.
  ParseResult parseEnd(OperationState &state) {
    if (parser.parseOptionalAttrDict(state.attributes) || parseTypes(state))
      return failure();
    state.addTypes(getTokenType(parser));
    return success();
  }

  /// For an op with `singles` operands before its list of data.
  void addSegmentSizes(OperationState &state, unsigned singles) const {
    SmallVector<int32_t> sizes(singles, 1);
    sizes.push_back(data.size() - singles);
    sizes.push_back(tokens.size());
    state.addAttribute(YieldOp::getOperandSegmentSizeAttr(),
                       parser.getBuilder().getDenseI32ArrayAttr(sizes));
  }

  OpAsmParser &parser;
  Operands data;
  Operands tokens;
  SmallVector<Type> types;
};
} // namespace

static void printTokens(Operation *op, OpAsmPrinter &printer) {
  if (OperandRange tokens = getTokenOperands(op); !tokens.empty())
    printer << " [" << tokens << ']';
}

static void printData(ValueRange data, OpAsmPrinter &printer) {
  if (!data.empty())
    printer << '(' << data << ')';
}

static void printAttributes(Operation *op, OpAsmPrinter &printer,
                            SmallVector<StringRef> elided = {}) {
  if (op->isRegistered())
    elided.push_back(YieldOp::getOperandSegmentSizeAttr());
  printer.printOptionalAttrDict(op->getAttrs(), elided);
}

static void printTypes(ValueRange data, ValueRange results,
                       OpAsmPrinter &printer, bool bracket = false) {
  if (data.empty() && results.empty())
    return;
  // A list that starts with a function type would read as a signature.
  if (!bracket && results.empty() && !isa<FunctionType>(data[0].getType())) {
    printer << " : " << data.getTypes();
    return;
  }
  printer << " : (" << data.getTypes() << ')';
  if (!results.empty())
    printer << " -> (" << results.getTypes() << ')';
}

static void printRegion(Region &region, OpAsmPrinter &printer) {
  printer << ' ';
  printer.printRegion(region);
}

void detail::nameResults(Operation *op, OpAsmSetValueNameFn setName) {
  if (op->getNumResults() == 0 || !isToken(op->getResults().back()))
    return;
  if (op->getNumResults() > 1)
    setName(op->getResult(0), op->getName().stripDialect());
  setName(op->getResults().back(), "ctl");
}

//===----------------------------------------------------------------------===//
// Nodes
//===----------------------------------------------------------------------===//

/// Each keyword, and the attribute that keeps its string.
static constexpr std::pair<StringLiteral, StringLiteral> nodeKeywords[] = {
    {"device", "_mlir_device"},
    {"assigned_device", "_mlir_assigned_device"},
    {"name", "_mlir_name"}};

static ParseResult parseNode(OpAsmParser &parser, OperationState &state) {
  ParsedOperands operands(parser);
  if (operands.parseLists())
    return failure();
  for (auto [keyword, attribute] : nodeKeywords) {
    if (failed(parser.parseOptionalKeyword(keyword)))
      continue;
    std::string text;
    if (parser.parseLParen() || parser.parseString(&text) ||
        parser.parseRParen())
      return failure();
    state.addAttribute(attribute, parser.getBuilder().getStringAttr(text));
  }
  return operands.parseEnd(state);
}

static void printNode(Operation *op, OpAsmPrinter &printer) {
  printData(getDataOperands(op), printer);
  printTokens(op, printer);
  SmallVector<StringRef> elided;
  for (auto [keyword, attribute] : nodeKeywords) {
    auto text = op->getAttrOfType<StringAttr>(attribute);
    if (!text || !isa<NoneType>(text.getType()))
      continue;
    printer << ' ' << keyword << '(' << text << ')';
    elided.push_back(attribute);
  }
  printAttributes(op, printer, elided);
  printTypes(getDataOperands(op), getDataResults(op), printer);
}

std::optional<Dialect::ParseOpHook>
TFGDialect::getParseOperationHook(StringRef) const {
  return ParseOpHook(parseNode);
}

llvm::unique_function<void(Operation *, OpAsmPrinter &)>
TFGDialect::getOperationPrinter(Operation *op) const {
  // What the node syntax cannot say prints in generic form.
  StringRef name = op->getName().stripDialect();
  auto isWordCharacter = [](char c) { return llvm::isAlnum(c) || c == '_'; };
  bool isWord = !name.empty() && !llvm::isDigit(name.front()) &&
                llvm::all_of(name, isWordCharacter);
  if (!isWord || op->getNumRegions() != 0 || op->getNumSuccessors() != 0 ||
      op->getPropertiesAsAttribute() ||
      getDataResults(op).size() + 1 != op->getNumResults())
    return nullptr;
  return printNode;
}

namespace {
struct NodeAsmInterface : OpAsmOpInterface::FallbackModel<NodeAsmInterface> {
  void getAsmResultNames(Operation *op, OpAsmSetValueNameFn setName) const {
    detail::nameResults(op, setName);
  }
  void getAsmBlockArgumentNames(Operation *, Region &,
                                OpAsmSetValueNameFn) const {}
  void getAsmBlockNames(Operation *, OpAsmSetBlockNameFn) const {}
  static StringRef getDefaultDialect() { return ""; }
};
} // namespace

void *TFGDialect::getRegisteredInterfaceForOp(TypeID interface,
                                              OperationName name) {
  static NodeAsmInterface asmInterface;
  bool wanted =
      interface == TypeID::get<OpAsmOpInterface>() && !name.isRegistered();
  return wanted ? &asmInterface : nullptr;
}

//===----------------------------------------------------------------------===//
// Terminators
//===----------------------------------------------------------------------===//

ParseResult ReturnOp::parse(OpAsmParser &parser, OperationState &state) {
  ParsedOperands operands(parser);
  SmallVector<Attribute> tokenAttrs;
  auto parseToken = [&]() -> ParseResult {
    NamedAttrList attrs;
    if (parser.parseOperand(operands.tokens.emplace_back()) ||
        parser.parseOptionalAttrDict(attrs))
      return failure();
    tokenAttrs.push_back(attrs.getDictionary(parser.getContext()));
    return success();
  };
  if (parser.parseOperandList(operands.data, Delimiter::OptionalParen) ||
      parser.parseCommaSeparatedList(Delimiter::OptionalSquare, parseToken))
    return failure();
  state.addAttribute(getControlRetAttrsAttrName(state.name),
                     parser.getBuilder().getArrayAttr(tokenAttrs));
  return failure(parser.parseOptionalAttrDict(state.attributes) ||
                 operands.parseTypes(state));
}

void ReturnOp::print(OpAsmPrinter &printer) {
  printData(getDataOperands(*this), printer);
  if (OperandRange tokens = getTokenOperands(*this); !tokens.empty()) {
    printer << " [";
    llvm::interleaveComma(
        llvm::zip(tokens, getControlRetAttrs()), printer, [&](auto pair) {
          auto [token, attrs] = pair;
          printer << token;
          printer.printOptionalAttrDict(cast<DictionaryAttr>(attrs).getValue());
        });
    printer << ']';
  }
  printAttributes(*this, printer, {getControlRetAttrsAttrName()});
  printTypes(getDataOperands(*this), {}, printer);
}

static ParseResult parsePassed(ParsedOperands &operands,
                               OperationState &state) {
  unsigned singles = operands.data.size();
  if (operands.parseLists())
    return failure();
  operands.addSegmentSizes(state, singles);
  return failure(operands.parser.parseOptionalAttrDict(state.attributes) ||
                 operands.parseTypes(state));
}

static void printPassed(Operation *op, ValueRange data, OpAsmPrinter &printer) {
  printData(data, printer);
  printTokens(op, printer);
  printAttributes(op, printer);
  printTypes(data, {}, printer);
}

ParseResult YieldOp::parse(OpAsmParser &parser, OperationState &state) {
  ParsedOperands operands(parser);
  return parsePassed(operands, state);
}

void YieldOp::print(OpAsmPrinter &printer) {
  printPassed(*this, getArgs(), printer);
}

ParseResult ConditionOp::parse(OpAsmParser &parser, OperationState &state) {
  ParsedOperands operands(parser);
  return failure(operands.parseOne() ||
                 parser.parseColonType(operands.types.emplace_back()) ||
                 parsePassed(operands, state));
}

void ConditionOp::print(OpAsmPrinter &printer) {
  printer << ' ' << getCond() << " : " << Type(getCond().getType())
          << (getArgs().empty() ? "" : " ");
  printPassed(*this, getArgs(), printer);
}

//===----------------------------------------------------------------------===//
// Region ops
//===----------------------------------------------------------------------===//

static void printLoopStart(Operation *op, OpAsmPrinter &printer) {
  printData(cast<LoopOpInterface>(op).getInit(), printer);
  printTokens(op, printer);
}

static void printLoopEnd(Operation *op, OpAsmPrinter &printer) {
  printAttributes(op, printer);
  printTypes(getDataOperands(op), getDataResults(op), printer,
             /*bracket=*/true);
}

ParseResult detail::parseFor(OpAsmParser &parser, OperationState &state) {
  ParsedOperands operands(parser);
  if (operands.parseLists())
    return failure();
  for (StringRef keyword : {"from", "to", "by"})
    if (parser.parseKeyword(keyword) || operands.parseOne())
      return failure();
  // The bounds are written last, but are the first operands.
  Operands &data = operands.data;
  std::rotate(data.begin(), data.end() - 3, data.end());
  operands.addSegmentSizes(state, 3);
  return failure(parser.parseRegion(*state.addRegion()) ||
                 operands.parseEnd(state));
}

void detail::printFor(Operation *op, OpAsmPrinter &printer) {
  printLoopStart(op, printer);
  printer << " from " << op->getOperand(0) << " to " << op->getOperand(1)
          << " by " << op->getOperand(2);
  printRegion(op->getRegion(0), printer);
  printLoopEnd(op, printer);
}

ParseResult detail::parseWhile(OpAsmParser &parser, OperationState &state) {
  ParsedOperands operands(parser);
  if (operands.parseLists())
    return failure();
  operands.addSegmentSizes(state, 0);
  return failure(
      parser.parseRegion(*state.addRegion()) || parser.parseKeyword("do") ||
      parser.parseRegion(*state.addRegion()) || operands.parseEnd(state));
}

void detail::printWhile(Operation *op, OpAsmPrinter &printer) {
  printLoopStart(op, printer);
  printRegion(op->getRegion(0), printer);
  printer << " do";
  printRegion(op->getRegion(1), printer);
  printLoopEnd(op, printer);
}

static void printBranchStart(Operation *op, OpAsmPrinter &printer) {
  printer << ' ' << op->getOperand(0);
  printTokens(op, printer);
}

static void printBranchEnd(Operation *op, OpAsmPrinter &printer) {
  printAttributes(op, printer);
  printer << " : ";
  printer.printFunctionalType(getDataOperands(op).getTypes(),
                              getDataResults(op).getTypes());
}

ParseResult detail::parseIf(OpAsmParser &parser, OperationState &state) {
  ParsedOperands operands(parser);
  if (operands.parseOne() || operands.parseTokens())
    return failure();
  for (StringRef keyword : {"then", "else"})
    if (parser.parseKeyword(keyword) || parser.parseRegion(*state.addRegion()))
      return failure();
  return operands.parseEnd(state);
}

void detail::printIf(Operation *op, OpAsmPrinter &printer) {
  printBranchStart(op, printer);
  printer << " then";
  printRegion(op->getRegion(0), printer);
  printer << " else";
  printRegion(op->getRegion(1), printer);
  printBranchEnd(op, printer);
}

ParseResult detail::parseCase(OpAsmParser &parser, OperationState &state) {
  ParsedOperands operands(parser);
  auto parseBranch = [&] { return parser.parseRegion(*state.addRegion()); };
  return failure(operands.parseOne() || operands.parseTokens() ||
                 parser.parseCommaSeparatedList(parseBranch) ||
                 operands.parseEnd(state));
}

void detail::printCase(Operation *op, OpAsmPrinter &printer) {
  printBranchStart(op, printer);
  llvm::interleave(
      op->getRegions(), [&](Region &region) { printRegion(region, printer); },
      [&] { printer << ','; });
  printBranchEnd(op, printer);
}

} // namespace lockstep::tfg
