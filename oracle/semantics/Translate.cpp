// Translates an entry, and then each function that it reaches.

#include "oracle/semantics/Translator.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using lockstep::core::Port;

namespace lockstep {

Translation::Translation(const Semantics &semantics, unsigned indexWidth)
    : translator(std::make_unique<Translator>(
          semantics, core::Type::integer(indexWidth))) {}
Translation::~Translation() = default;

llvm::Error Translation::translate(FunctionOpInterface entry,
                                   core::Program &program,
                                   const TranslateOptions &options) {
  return translator->translate(entry, program, options);
}

const Translator::TypeInfo &Translator::getInfo(Type type) {
  const TypeInfo *&known = types[type];
  if (known)
    return *known;
  TypeInfo &info =
      typeStorage.emplace_back(TypeInfo{semantics.describe(type, index)});
  info.hidesShape = isa<ShapedType>(type) &&
                    info.port.form == Port::Form::Scalar && info.port.opaque;
  for (Type part : {type, getElementTypeOrSelf(type)})
    if (auto vector = dyn_cast<VectorType>(part))
      info.isScalable |= vector.isScalable();
  auto integer =
      dyn_cast<IntegerType>(getElementTypeOrSelf(getElementTypeOrSelf(type)));
  if (integer && integer.getWidth() > core::maxIntegerWidth)
    info.refusal = "an integer has more than 4096 bits";
  if (info.port.sizes.size() > core::maxRank) {
    info.refusal = "a type has more than 16 dimensions";
    info.port = Port::scalar(index);
  }
  return *(known = &info);
}

const Semantics::Meaning *Translator::findMeaning(OperationName name) {
  auto [entry, isNew] = meanings.try_emplace(name);
  if (isNew)
    entry->second = semantics.find(name);
  return entry->second;
}

void Translator::fail(Operation *op, const Twine &why) {
  if (error.empty())
    error = (op->getName().getStringRef() + ": " + why).str();
}

std::vector<Port> Translator::getOuterPorts(Operation *op, TypeRange types) {
  std::vector<Port> ports;
  ports.reserve(types.size());
  for (Type type : types) {
    const TypeInfo &info = getInfo(type);
    ports.push_back(info.port);
    if (info.refusal)
      fail(op, info.refusal);
    if (info.port.element == core::Type::buffer())
      fail(op, "a memref of memrefs is shared with the outside");
  }
  return ports;
}

unsigned Translator::getFunctionNumber(FunctionOpInterface function) {
  auto [entry, isNew] = numbers.try_emplace(function, functions.size());
  if (isNew)
    functions.push_back(function);
  return entry->second;
}

/// So that no engine need know that these strides follow from the sizes.
static void deriveStrides(Lowering &b, TypeRange types,
                          MutableArrayRef<Val> values) {
  for (Type type : types) {
    const Port &port = b.getPort(type);
    size_t rank = port.sizes.size();
    if (port.form == Port::Form::View && port.contiguous &&
        llvm::is_contained(port.strides, core::dynamic)) {
      for (auto [d, size] : llvm::enumerate(port.sizes))
        if (size != core::dynamic)
          values[2 + d] = b.index(size);
      llvm::copy(b.rowMajorStrides(values.slice(2, rank)), &values[2 + rank]);
    }
    values = values.drop_front(port.numValues());
  }
}

void Translator::lowerFunction(unsigned number) {
  FunctionOpInterface function = functions[number];
  Region &body = function.getFunctionBody();
  program->functions.resize(
      std::max<size_t>(program->functions.size(), number + 1));
  program->functions[number].name = function.getName();
  SmallVector<core::Type, 8> argumentTypes;
  for (Type type : body.getArgumentTypes())
    getInfo(type).port.appendTypes(index, argumentTypes);

  Lowering b(*this, number, argumentTypes);
  Vals arguments = b.getArguments(0), results;
  if (number == 0)
    deriveStrides(b, function.getArgumentTypes(), arguments);
  if (number == 0 && options->onEntry)
    options->onEntry(b, program->signature, arguments);
  const Semantics::Meaning *meaning = findMeaning(function->getName());
  if (meaning && meaning->style == Semantics::Style::FunctionBody) {
    b.bind(body.getArguments(), arguments);
    results = meaning->lower(function, b);
  } else {
    results = b.region(body, arguments);
  }
  if (!llvm::equal(core::getTypes(results),
                   b.getTypes(function.getResultTypes())))
    fail(function, "its body does not return what its type declares");
  b.ret(results);
}

llvm::Error Translator::translate(FunctionOpInterface entry,
                                  core::Program &result,
                                  const TranslateOptions &newOptions) {
  program = &result;
  options = &newOptions;
  program->clear();
  program->index = index;
  error.clear();
  symbols.reset();
  functions.clear();
  numbers.clear();
  externals.clear();
  bindings.clear();
  boundValues.clear();
  blocks.clear();

  core::Signature &signature = program->signature;
  signature.arguments = getOuterPorts(entry, entry.getArgumentTypes());
  signature.results = getOuterPorts(entry, entry.getResultTypes());
  bool hasAttributes = entry.getAllArgAttrs() != nullptr;
  for (auto [i, port] : llvm::enumerate(signature.arguments)) {
    if (options->nameOf)
      port.name = options->nameOf(entry.getArgument(i));
    if (!hasAttributes)
      continue;
    if (auto writable =
            entry.getArgAttrOfType<BoolAttr>(i, "bufferization.writable"))
      port.writable = writable.getValue();
    port.noAlias |= entry.getArgAttr(i, "llvm.noalias") != nullptr;
  }
  if (Block *siblings = entry->getBlock())
    for (Operation &op : *siblings)
      if (auto function = dyn_cast<FunctionOpInterface>(op);
          function && function.isExternal())
        program->declarations.push_back(("@" + function.getName()).str());

  getFunctionNumber(entry);
  for (unsigned next = 0; next < functions.size() && error.empty(); ++next)
    lowerFunction(next);
  return error.empty() ? llvm::Error::success()
                       : llvm::createStringError(error);
}

} // namespace lockstep
