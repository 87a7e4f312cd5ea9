// Lowers what reaches beyond a function: calls, globals, prints and unknown
// ops.

#include "oracle/semantics/Translator.h"

#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Support/DebugStringHelper.h"

using namespace mlir;
using lockstep::core::External;
using lockstep::core::Port;

namespace lockstep {

using core::Op;

/// Uses that agree in name, key and signature share an external.
static std::string identify(const External &external) {
  std::string identity = external.name + '\0' + external.key;
  llvm::raw_string_ostream os(identity);
  for (const auto *ports :
       {&external.signature.arguments, &external.signature.results}) {
    for (const Port &port : *ports) {
      os << ' ' << static_cast<int>(port.form) << port.element.str()
         << port.opaque << port.contiguous << '+' << port.offset << port.layout;
      for (int64_t number :
           llvm::concat<const int64_t>(port.sizes, port.strides))
        os << ',' << number;
    }
    os << ';';
  }
  return identity;
}

Vals Lowering::runExternal(External external, ValRange operands) {
  SmallVector<core::Type, 8> types;
  for (const Port &port : external.signature.results)
    port.appendTypes(indexType(), types);
  std::vector<External> &all = getProgram().externals;
  auto [entry, isNew] =
      translator.externals.try_emplace(identify(external), all.size());
  if (isNew)
    all.push_back(std::move(external));
  return emitMany(Op::External, types, operands, entry->second);
}

void Lowering::print(StringRef text, Val value) {
  External external{text.str(), "", External::Effect::Prints};
  if (value)
    external.signature.arguments.push_back(Port::scalar(value.type()));
  runExternal(std::move(external), value ? ValRange(value) : ValRange());
}

static External::Effect getEffect(Operation *op) {
  auto effects = dyn_cast<MemoryEffectOpInterface>(op);
  if (effects && effects.hasNoEffect())
    return External::Effect::Pure;
  return effects && effects.onlyHasEffect<MemoryEffects::Read>()
             ? External::Effect::Reads
             : External::Effect::Writes;
}

/// Leaves out the notes that analyses attach, which are named `__like_this__`.
static std::string describeAttributes(Operation *op) {
  SmallVector<NamedAttribute> kept(op->getAttrDictionary().getValue());
  llvm::erase_if(kept, [](NamedAttribute attribute) {
    StringRef name = attribute.getName();
    return name.starts_with("__") && name.ends_with("__");
  });
  return debugString(DictionaryAttr::getWithSorted(op->getContext(), kept));
}

bool Lowering::isRegistered(Operation *op) {
  const auto &isKnown = translator.options->isRegisteredElsewhere;
  return op->isRegistered() || (isKnown && isKnown(op->getName()));
}

Vals Lowering::uninterpreted(Operation *op,
                             std::optional<External::Effect> effect) {
  if (op->getNumRegions() || op->getNumSuccessors() ||
      op->hasTrait<OpTrait::IsTerminator>())
    return unsupported(op, op->getNumRegions()
                               ? "an op with regions and no semantics"
                               : "a terminator with no semantics");
  External external{op->getName().getStringRef().str(), describeAttributes(op),
                    effect.value_or(getEffect(op)),
                    !effect && isRegistered(op)};
  if (!op->isRegistered() && op->getPropertiesStorage())
    if (Attribute properties = op->getPropertiesAsAttribute())
      external.key += debugString(properties);
  // An event's answers do not depend on its key, but a function's do.
  if (external.effect != External::Effect::Writes)
    external.key += debugString(FunctionType::get(
        op->getContext(), op->getOperandTypes(), op->getResultTypes()));
  external.signature = {translator.getOuterPorts(op, op->getOperandTypes()),
                        translator.getOuterPorts(op, op->getResultTypes())};
  // A token only orders the op, so gaining one does not make it another op.
  llvm::erase_if(external.signature.arguments, [](const Port &port) {
    return port.form == Port::Form::None;
  });
  return runExternal(std::move(external), getAll(op->getOperands()));
}

/// The first and the last cell of a view that is not empty.
static std::pair<Val, Val> getReach(Lowering &b, const View &view) {
  Val first = view.offset, last = view.offset;
  for (auto [size, stride] : llvm::zip_equal(view.sizes, view.strides)) {
    Val reach = (size - 1) * stride;
    first = first + b.smin(reach, b.index(0));
    last = last + b.smax(reach, b.index(0));
  }
  return {first, last};
}

static void assumeDisjoint(Lowering &b, ValueRange arguments) {
  SmallVector<Value> views;
  for (Value argument : arguments) {
    if (b.getPort(argument.getType()).form != Port::Form::View)
      continue;
    for (Value earlier : views) {
      if (b.elementType(earlier.getType()) != b.elementType(argument.getType()))
        continue;
      View lhs = b.getView(earlier), rhs = b.getView(argument);
      auto [lhsFirst, lhsLast] = getReach(b, lhs);
      auto [rhsFirst, rhsLast] = getReach(b, rhs);
      b.assume(NoAlias, (lhs.buffer != rhs.buffer) | (lhsLast < rhsFirst) |
                            (rhsLast < lhsFirst));
    }
    views.push_back(argument);
  }
}

static Operation *findSymbol(std::optional<SymbolTableCollection> &symbols,
                             Operation *from, SymbolRefAttr name) {
  if (!symbols)
    symbols.emplace();
  return symbols->lookupNearestSymbolFrom(from, name);
}

Vals Lowering::call(Operation *caller, SymbolRefAttr name,
                    ValueRange arguments) {
  auto callee = dyn_cast_if_present<FunctionOpInterface>(
      findSymbol(translator.symbols, caller, name));
  if (!callee)
    return unsupported(caller, "its callee is not a function");
  if (callee.isExternal()) {
    // A pass may drop or share a call that is declared to touch no memory.
    bool isPure = callee->hasAttr("llvm.readnone");
    return runExternal(
        {("@" + callee.getName()).str(),
         "",
         isPure ? External::Effect::Pure : External::Effect::Writes,
         isPure,
         {translator.getOuterPorts(caller, callee.getArgumentTypes()),
          translator.getOuterPorts(caller, callee.getResultTypes())}},
        getAll(arguments));
  }
  assumeDisjoint(*this, arguments);
  return emitMany(Op::Call, getTypes(callee.getResultTypes()),
                  getAll(arguments), translator.getFunctionNumber(callee));
}

View Lowering::global(Operation *symbol, function_ref<core::Global()> define) {
  std::vector<core::Global> &globals = getProgram().globals;
  auto [entry, isNew] = translator.numbers.try_emplace(symbol, globals.size());
  unsigned number = entry->second;
  if (isNew)
    globals.push_back(define());
  Vals sizes = indices(globals[number].port.sizes);
  return {emit(Op::Global, core::Type::buffer(), {}, 0, number), index(0),
          sizes, rowMajorStrides(sizes)};
}

} // namespace lockstep
