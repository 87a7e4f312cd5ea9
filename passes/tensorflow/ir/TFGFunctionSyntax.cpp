// TensorFlow's syntax for tfg.func and tfg.graph.

#include "passes/tensorflow/ir/TFG.h"

#include "mlir/IR/Builders.h"
#include "mlir/Interfaces/FunctionImplementation.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;

namespace lockstep::tfg {

static constexpr StringLiteral tokenSuffix = ".ctl";

ParseResult GraphOp::parse(OpAsmParser &parser, OperationState &state) {
  tf_type::VersionAttr version;
  Region &nodes = *state.addRegion();
  if (parser.parseAttribute(version, getVersionAttrName(state.name),
                            state.attributes) ||
      parser.parseOptionalAttrDictWithKeyword(state.attributes) ||
      parser.parseRegion(nodes))
    return failure();
  if (nodes.empty())
    nodes.emplaceBlock();
  return success();
}

void GraphOp::print(OpAsmPrinter &printer) {
  printer << ' ' << Attribute(getVersion());
  printer.printOptionalAttrDictWithKeyword((*this)->getAttrs(),
                                           {getVersionAttrName()});
  printer << ' ';
  printer.printRegion(getNodes());
}

ParseResult FuncOp::parse(OpAsmParser &parser, OperationState &state) {
  (void)impl::parseOptionalVisibilityKeyword(parser, state.attributes);
  StringAttr name;
  SmallVector<OpAsmParser::Argument> written;
  SmallVector<Type> results;
  SmallVector<DictionaryAttr> resultAttrs;
  if (parser.parseSymbolName(name, getSymNameAttrName(state.name),
                             state.attributes) ||
      parser.parseArgumentList(written, AsmParser::Delimiter::Paren,
                               /*allowType=*/true, /*allowAttrs=*/true) ||
      (succeeded(parser.parseOptionalArrow()) &&
       call_interface_impl::parseFunctionResultList(parser, results,
                                                    resultAttrs)) ||
      parser.parseOptionalAttrDictWithKeyword(state.attributes))
    return failure();

  Builder &builder = parser.getBuilder();
  SmallVector<OpAsmParser::Argument> arguments;
  SmallVector<Type> inputs;
  for (const OpAsmParser::Argument &data : written) {
    OpAsmParser::Argument token = data;
    // The context keeps the name alive for the parser.
    token.ssaName.name = builder.getStringAttr(data.ssaName.name + tokenSuffix);
    token.type = builder.getType<tf_type::ControlType>();
    token.attrs = {};
    arguments.append({data, token});
    inputs.append({data.type, token.type});
  }
  state.addAttribute(getFunctionTypeAttrName(state.name),
                     TypeAttr::get(builder.getFunctionType(inputs, results)));
  call_interface_impl::addArgAndResultAttrs(
      builder, state, arguments, resultAttrs, getArgAttrsAttrName(state.name),
      getResAttrsAttrName(state.name));
  return parser.parseRegion(*state.addRegion(), arguments);
}

void FuncOp::print(OpAsmPrinter &printer) {
  auto breakLine = [&](size_t column) {
    printer.printNewline();
    printer.getStream().indent(column);
  };
  size_t column = getOperationName().size() + getSymName().size() + 3;
  printer << ' ';
  if (std::optional<StringRef> visibility = getSymVisibility()) {
    printer << *visibility << ' ';
    column += visibility->size() + 1;
  }
  printer.printSymbolName(getSymName());
  printer << '(';
  for (unsigned index = 0; index < getNumArguments(); index += 2) {
    if (index != 0) {
      printer << ',';
      breakLine(column);
    }
    printer.printRegionArgument(
        getArgument(index), function_interface_impl::getArgAttrs(*this, index));
  }
  printer << ')';

  for (auto [index, type] : llvm::enumerate(getResultTypes())) {
    printer << (index == 0 ? "" : ",");
    breakLine(index == 0 ? 4 : 8);
    printer << (index == 0 ? "-> (" : "") << type;
    printer.printOptionalAttrDict(getResultAttrs(index));
    printer << (index + 1 == getNumResults() ? ")" : "");
  }
  printer.printNewline();
  printer.printOptionalAttrDictWithKeyword((*this)->getAttrs(),
                                           getAttributeNames());
  printer << ' ';
  printer.printRegion(getBody(), /*printEntryBlockArgs=*/false);
}

/// A token's name is never declared, so it must print as exactly that of its
/// argument plus the suffix. These names leave the printer nothing to change.
void FuncOp::getAsmBlockArgumentNames(Region &region,
                                      OpAsmSetValueNameFn setName) {
  llvm::StringSet<> taken;
  ArrayAttr attrs = getArgAttrsAttr();
  for (unsigned index = 0; index + 1 < region.getNumArguments(); index += 2) {
    // This also runs on ops that do not verify.
    auto own = attrs && index < attrs.size()
                   ? dyn_cast<DictionaryAttr>(attrs[index])
                   : nullptr;
    auto given = own ? own.getAs<StringAttr>("tfg.name") : nullptr;
    std::string name =
        given && !given.empty() ? given.str() : "arg" + std::to_string(index);
    for (char &c : name)
      if (!llvm::isAlnum(c) && !StringRef("$._-").contains(c))
        c = '_';
    if (llvm::isDigit(name.front()))
      name.insert(0, "_");
    while (taken.contains(name) || taken.contains(name + tokenSuffix.str()))
      name += "_" + std::to_string(index);
    std::string token = name + tokenSuffix.str();
    taken.insert(name);
    taken.insert(token);
    setName(region.getArgument(index), name);
    setName(region.getArgument(index + 1), token);
  }
}

} // namespace lockstep::tfg
