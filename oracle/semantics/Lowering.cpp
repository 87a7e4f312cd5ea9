// Lowers ops and regions, and keeps what each MLIR value stands for.

#include "oracle/semantics/SmallFloats.h"
#include "oracle/semantics/Translator.h"

#include "mlir/IR/RegionGraphTraits.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using lockstep::core::Port;

namespace lockstep {

using Style = Semantics::Style;

Lowering::Lowering(Translator &translator, unsigned function,
                   ArrayRef<core::Type> arguments)
    : Builder(*translator.program, function, arguments), translator(translator),
      function(function) {}

const Port &Lowering::getPort(Type type) {
  return translator.getInfo(type).port;
}

SmallVector<core::Type, 8> Lowering::getTypes(TypeRange types) {
  SmallVector<core::Type, 8> result;
  for (Type type : types)
    getPort(type).appendTypes(indexType(), result);
  return result;
}

/// The range lasts until the next `bind`.
ValRange Lowering::lookUp(Value value) {
  auto found = translator.bindings.find(value);
  if (found != translator.bindings.end())
    return {translator.boundValues.data() + found->second.first,
            found->second.count};
  translator.fail(value.getParentBlock()->getParentOp(),
                  "a value is used before it is defined");
  bind(value, poisonOf(value.getType()));
  return lookUp(value);
}

Val Lowering::get(Value value) { return lookUp(value).front(); }

Vals Lowering::getAll(ValueRange values) {
  Vals all;
  for (Value value : values)
    llvm::append_range(all, lookUp(value));
  return all;
}

Val Lowering::get(OpFoldResult mixed) {
  if (auto value = dyn_cast<Value>(mixed))
    return get(value);
  return index(
      cast<IntegerAttr>(cast<Attribute>(mixed)).getValue().getSExtValue());
}

Vals Lowering::getAll(ArrayRef<OpFoldResult> mixed) {
  return llvm::map_to_vector<4>(mixed,
                                [&](OpFoldResult one) { return get(one); });
}

Vals Lowering::indices(ArrayRef<int64_t> numbers) {
  return llvm::map_to_vector<4>(numbers,
                                [&](int64_t number) { return index(number); });
}

View Lowering::getView(Value memref) { return View::unpack(lookUp(memref)); }

Vals Lowering::getSizes(Value shaped) {
  const Port &port = getPort(shaped.getType());
  if (port.form == Port::Form::View)
    return getView(shaped).sizes;
  Vals sizes;
  for (auto [d, size] : llvm::enumerate(port.sizes))
    sizes.push_back(size == core::dynamic ? dim(get(shaped), d) : index(size));
  return sizes;
}

void Lowering::bind(ValueRange values, ValRange with) {
  std::vector<Val> &bound = translator.boundValues;
  const TranslateOptions &options = *translator.options;
  for (Value value : values) {
    const Port &port = getPort(value.getType());
    core::Span span{static_cast<uint32_t>(bound.size()), port.numValues()};
    if (with.size() < span.count) {
      translator.fail(value.getParentBlock()->getParentOp(),
                      "an op in it gives too few values");
      return;
    }
    for (Val part : with.take_front(span.count))
      bound.push_back(part);
    with = with.drop_front(span.count);
    translator.bindings[value] = span;

    // Like machine code, take from the type whatever the type fixes.
    if (port.form == Port::Form::View) {
      Val *next = &bound[span.first + 1];
      for (ArrayRef<int64_t> numbers :
           {ArrayRef(port.offset), ArrayRef(port.sizes),
            ArrayRef(port.strides)})
        for (int64_t number : numbers)
          if (Val &part = *next++; number != core::dynamic)
            part = index(number);
    }
    if (options.onValue)
      options.onValue(value, function, lookUp(value));
    if (options.nameOf && span.count)
      if (std::string name = options.nameOf(value); !name.empty())
        getFunction().valueNames.try_emplace(get(value).id, std::move(name));
  }
}

Vals Lowering::unsupported(Operation *op, const Twine &why) {
  translator.fail(op, why);
  return poisonOf(op->getResultTypes());
}

Vals Lowering::lowerElementwise(Operation *op, function_ref<Vals()> meaning) {
  Vals sizes;
  SmallVector<std::pair<Value, core::Span>, 3> shaped;
  for (Value operand : op->getOperands()) {
    const Port &port = getPort(operand.getType());
    if (!port.isArray())
      continue;
    Vals own = port.isUnranked() ? dims(get(operand)) : getSizes(operand);
    if (shaped.empty())
      sizes = own;
    for (auto [size, other] : llvm::zip(sizes, own))
      if (size.id != other.id)
        require(size == other, "operands differ in shape");
    shaped.emplace_back(operand, translator.bindings[operand]);
  }

  std::vector<Val> &bound = translator.boundValues;
  Vals arrays = generateMany(sizes, [&](ValRange at) {
    for (auto [operand, whole] : shaped) {
      translator.bindings[operand] = {static_cast<uint32_t>(bound.size()), 1};
      bound.push_back(extract(bound[whole.first], at));
    }
    return meaning();
  });
  for (auto [operand, whole] : shaped)
    translator.bindings[operand] = whole;
  Vals results;
  for (auto [type, array] : llvm::zip_equal(op->getResultTypes(), arrays)) {
    results.push_back(array);
    if (getPort(type).isUnranked())
      results.push_back(lookUp(shaped.front().first).back());
  }
  return results;
}

static core::Site getSite(Operation *op) {
  core::Site site{op->getName().getStringRef()};
  if (isa<UnknownLoc>(op->getLoc()))
    return site;
  if (auto place = op->getLoc()->findInstanceOf<FileLineColLoc>()) {
    site.line = place.getLine();
    site.column = place.getColumn();
  }
  return site;
}

void Lowering::lower(Operation *op, function_ref<Vals()> meaning) {
  llvm::SaveAndRestore<uint32_t> outerSite(site, getProgram().sites.size());
  getProgram().sites.push_back(getSite(op));
  llvm::SaveAndRestore nested(translator.nesting, translator.nesting + 1);
  if (translator.nesting > maxNesting)
    translator.fail(op,
                    "regions nest more than " + Twine(maxNesting) + " deep");
  if (translator.error.empty())
    bind(op->getResults(), meaning());
}

void Lowering::lower(Operation *op) {
  const Semantics::Meaning *meaning = translator.findMeaning(op->getName());
  Style style = meaning ? meaning->style : Style::FunctionBody;
  bool converts = style == Style::Conversion;
  if (converts)
    style = Style::Elementwise;
  bool hasOpaque = false, hidesShape = false;
  unsigned arrayForms = 0;
  Type previous;
  auto inspect = [&](Type type) {
    if (std::exchange(previous, type) == type)
      return;
    const Translator::TypeInfo &info = translator.getInfo(type);
    hasOpaque |= info.port.isView() || info.hidesShape ||
                 (info.port.opaque && !(converts && isSmallFloat(type)));
    hidesShape |= info.hidesShape;
    if (info.isScalable)
      getProgram().narrowed = oneVectorScale;
    arrayForms |= info.port.isArray() << info.port.isUnranked();
    if (info.refusal)
      translator.fail(op, info.refusal);
  };
  for (OpOperand &operand : op->getOpOperands())
    inspect(operand.get().getType());
  for (unsigned i = 0; i < op->getNumResults(); ++i)
    inspect(op->getResult(i).getType());

  bool mixesRanks = arrayForms == 3;
  lower(op, [&] {
    if (style == Style::FunctionBody || (style == Style::Plain && hidesShape) ||
        (style == Style::Elementwise && (hasOpaque || mixesRanks)))
      return uninterpreted(op);
    if (style == Style::Elementwise && arrayForms)
      return lowerElementwise(op, [&] { return meaning->lower(op, *this); });
    return meaning->lower(op, *this);
  });
}

/// Whether the terminator simply hands its operands to the enclosing op.
static bool leavesRegion(Operation &terminator, bool hasMeaning) {
  return !hasMeaning && terminator.getNumSuccessors() == 0 &&
         terminator.hasTrait<OpTrait::IsTerminator>() &&
         (terminator.hasTrait<OpTrait::ReturnLike>() ||
          terminator.getDialect() == terminator.getParentOp()->getDialect() ||
          !isa<FunctionOpInterface>(terminator.getParentOp()));
}

Vals Lowering::region(Region &region, ValRange arguments) {
  if (region.empty())
    return {};
  Block &entry = region.front();
  bind(entry.getArguments(), arguments);
  if (entry.empty())
    return {};
  Operation &terminator = entry.back();
  if (!leavesRegion(terminator, translator.findMeaning(terminator.getName())))
    return lowerGraph(region);
  for (Operation &op : llvm::make_range(entry.begin(), std::prev(entry.end())))
    lower(&op);
  return getAll(terminator.getOperands());
}

core::BlockId Lowering::getBlock(Block *block) {
  return translator.blocks.lookup(block);
}

Vals Lowering::lowerGraph(Region &region) {
  Operation *owner = region.getParentOp();
  // Each block comes after its dominators; one that nothing reaches is left
  // out.
  llvm::ReversePostOrderTraversal<Block *> order(&region.front());
  for (Block *block : llvm::drop_begin(order))
    translator.blocks[block] = makeBlock(getTypes(block->getArgumentTypes()));

  std::optional<core::BlockId> exit;
  for (Block *block : order) {
    if (!block->isEntryBlock())
      bind(block->getArguments(), enter(getBlock(block)));
    if (block->empty()) {
      translator.fail(owner, "a block is empty");
      continue;
    }
    for (Operation &op :
         llvm::make_range(block->begin(), std::prev(block->end())))
      lower(&op);
    Operation &terminator = block->back();
    bool hasMeaning = translator.findMeaning(terminator.getName());
    if (hasMeaning) {
      lower(&terminator);
    } else if (!leavesRegion(terminator, false)) {
      if (owner != translator.functions.front())
        translator.fail(&terminator, "a terminator with no semantics");
      // With no successor, it is the last event; `uninterpreted` refuses
      // others.
      lower(&terminator);
      emitEffect(core::Op::Abort);
      getProgram().narrowed = "an unknown terminator was taken to end the run";
    } else {
      Vals results = getAll(terminator.getOperands());
      if (!exit)
        exit = makeBlock(core::getTypes(results));
      if (core::getTypes(results) != core::getTypes(getArguments(*exit)))
        translator.fail(owner,
                        "its region ends with values of differing types");
      jump(*exit, results);
    }
  }
  if (exit)
    return enter(*exit);
  auto asFunction = dyn_cast<FunctionOpInterface>(owner);
  return enter(makeBlock(asFunction ? getTypes(asFunction.getResultTypes())
                                    : getTypes(owner->getResultTypes())));
}

} // namespace lockstep
