// The steps that edits share.

#include "fuzz/triage/reduce/Candidate.h"

#include "fuzz/check/Functions.h"
#include "oracle/native/Literal.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/Iterators.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;

namespace lockstep::reduce {

/// A builder at the start of the function, or other scope, that holds `value`.
static OpBuilder atStartOfScope(Value value) {
  Region *region = value.getParentRegion();
  while (!region->getParentOp()->hasTrait<OpTrait::IsIsolatedFromAbove>() &&
         region->getParentOp()->isRegistered())
    region = region->getParentRegion();
  return OpBuilder::atBlockBegin(&region->front());
}

Candidate::Candidate(OwningOpRef<ModuleOp> module, StringRef function,
                     Input input, Rules rules)
    : entry(findFunction(*module, function)), input(std::move(input)),
      rules(rules), module(std::move(module)) {
  tidy();
}

Candidate Candidate::copy(std::function<const Trace &()> getTrace) const {
  IRMapping mapping;
  Candidate result;
  result.module = cast<ModuleOp>(getModule()->clone(mapping));
  if (entry)
    result.entry =
        cast<FunctionOpInterface>(mapping.lookup(entry.operator->()));
  result.input = input;
  result.rules = rules;
  result.getTrace = std::move(getTrace);
  for (auto [original, value] : mapping.getValueMap()) {
    result.originals[value] = original;
    if (isa<BlockArgument>(value) && value.use_empty())
      result.unusedBefore.insert(value.getAsOpaquePointer());
  }
  for (Operation *op : llvm::make_second_range(mapping.getOperationMap()))
    if (op->use_empty())
      result.unusedBefore.insert(op);
  return result;
}

bool Candidate::isNewlyUnused(Operation *op) const {
  return op->getNumResults() && op->use_empty() && !unusedBefore.contains(op);
}

void Candidate::tidy(bool keepOps) {
  if (!entry || entry.isExternal()) {
    std::vector<FunctionPair> functions = chooseFunctions(*module);
    entry = functions.empty() ? nullptr : functions.front().before;
    input = {};
  }
  if (entry)
    input.arguments.resize(entry.getNumArguments());
  if (!getTrace)
    return;

  module->walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
    if (isNewlyUnused(op) && (!keepOps || isConstant(op)) &&
        wouldOpBeTriviallyDead(op))
      op->erase();
  });
  if (entry) {
    BitVector unused;
    for (Value argument : entry.getArguments())
      unused.push_back(argument.use_empty() &&
                       !unusedBefore.contains(argument.getAsOpaquePointer()));
    eraseArguments(unused);
  }
  getTrace = nullptr;
  originals.clear();
}

void Candidate::exposeUnused() {
  SmallVector<Operation *> returns = getReturns();
  if (returns.size() != 1)
    return;
  SmallVector<Value> values;
  for (Block &block : entry.getFunctionBody())
    if (block.isEntryBlock() || &block == returns.front()->getBlock())
      for (Operation &op : block)
        if (isNewlyUnused(&op) && !isConstant(&op))
          for (Value result : op.getResults())
            if (!rules.scalarsOnly || result.getType().isIntOrIndexOrFloat())
              values.push_back(result);
  addResults(values);
}

std::string Candidate::getFunction() const {
  std::string name;
  for (Operation *op = entry; op && op != getModule(); op = op->getParentOp())
    if (auto symbol = op->getAttrOfType<StringAttr>("sym_name"))
      name.insert(0, symbol.str() + (name.empty() ? "" : "::"));
  return name;
}

const core::Datum *Candidate::recall(Value value, Moment moment) {
  if (!getTrace)
    return nullptr;
  const Trace &trace = getTrace();
  auto history = trace.find(originals.lookup(value));
  if (history == trace.end())
    return nullptr;
  return moment == Moment::First ? &history->second.sightings.front().value
                                 : &history->second.last;
}

Value Candidate::standIn(Value value, Moment moment) {
  Operation *scope = value.getParentRegion()->getParentOp();
  if (!scope->hasTrait<OpTrait::IsIsolatedFromAbove>())
    scope = scope->getParentWithTrait<OpTrait::IsIsolatedFromAbove>();
  if (entry && scope == entry &&
      (!rules.scalarsOnly || value.getType().isIntOrIndexOrFloat())) {
    const core::Datum *held = recall(value, moment);
    return addArgument(value.getType(), held ? *held : core::Datum());
  }
  if (Value constant = makeConstant(value, moment))
    return constant;
  ImplicitLocOpBuilder builder(value.getLoc(), atStartOfScope(value));
  if (auto type = dyn_cast<MemRefType>(value.getType())) {
    Argument fresh;
    const core::Datum *held = recall(value, moment);
    for (auto [dimension, size] : llvm::enumerate(type.getShape()))
      fresh.value.sizes.push_back(ShapedType::isStatic(size) ? size
                                  : held && dimension < held->sizes.size()
                                      ? held->sizes[dimension]
                                      : 1);
    if (Value buffer = makeArgument(builder, type, fresh))
      return buffer;
  }
  return UnrealizedConversionCastOp::create(builder, value.getLoc(),
                                            value.getType(), ValueRange())
      .getResult(0);
}

Value Candidate::makeConstant(Value value, Moment moment) {
  const core::Datum *held = recall(value, moment);
  OpBuilder builder = atStartOfScope(value);
  return makeLiteral(builder, value.getLoc(), value.getType(), held);
}

Value Candidate::addArgument(Type type, core::Datum value) {
  unsigned index = entry.getNumArguments();
  std::ignore = entry.insertArgument(index, type, {}, entry.getLoc());
  input.arguments.push_back({std::move(value)});
  return entry.getArguments().back();
}

void Candidate::eraseArguments(const BitVector &arguments) {
  if (arguments.none() || failed(entry.eraseArguments(arguments)))
    return;
  for (unsigned index = arguments.size(); index--;)
    if (arguments[index] && index < input.arguments.size())
      input.arguments.erase(input.arguments.begin() + index);
}

SmallVector<Operation *> Candidate::getReturns() {
  SmallVector<Operation *> returns;
  if (entry)
    for (Block &block : entry.getFunctionBody())
      if (!block.empty() && block.back().hasTrait<OpTrait::ReturnLike>() &&
          block.back().getNumOperands() == entry.getNumResults())
        returns.push_back(&block.back());
  return returns;
}

void Candidate::addResults(ValueRange values) {
  if (values.empty())
    return;
  Operation *terminator = getReturns().front();
  SmallVector<unsigned> positions(values.size(), entry.getNumResults());
  std::ignore = entry.insertResults(positions, values.getTypes(), {});
  terminator->insertOperands(terminator->getNumOperands(), values);
}

bool isTerminator(Operation *op) {
  return op->mightHaveTrait<OpTrait::IsTerminator>() && !op->getNextNode() &&
         !isa_and_nonnull<ModuleOp>(op->getParentOp());
}

bool isConstant(Operation *op) {
  return op->hasTrait<OpTrait::ConstantLike>() ||
         (isa<UnrealizedConversionCastOp>(op) && !op->getNumOperands());
}

Operation *eraseResults(Operation *op, const BitVector &results) {
  SmallVector<Value> kept;
  for (OpResult result : op->getResults())
    if (!results[result.getResultNumber()])
      kept.push_back(result);
  Operation *fresh = Operation::create(
      op->getLoc(), op->getName(), ValueRange(kept).getTypes(),
      op->getOperands(), op->getRawDictionaryAttrs(),
      op->getPropertiesStorage(), op->getSuccessors(), op->getNumRegions());
  OpBuilder(op).insert(fresh);
  for (auto [from, to] : llvm::zip(op->getRegions(), fresh->getRegions()))
    to.takeBody(from);
  for (auto [from, to] : llvm::zip(kept, fresh->getResults()))
    from.replaceAllUsesWith(to);
  op->erase();
  return fresh;
}

unsigned countOps(Operation *root) {
  unsigned count = 0;
  root->walk([&](Operation *op) {
    count += !isa<ModuleOp, FunctionOpInterface>(op) &&
             (!op->hasTrait<OpTrait::IsTerminator>() || op->getNumSuccessors());
  });
  return count;
}

unsigned countUnknowns(Operation *root) {
  unsigned count = 0;
  root->walk([&](UnrealizedConversionCastOp cast) {
    count += !cast.getNumOperands();
  });
  return count;
}

bool hasScalarSignature(FunctionOpInterface function) {
  auto isScalar = [](Type type) { return type.isIntOrIndexOrFloat(); };
  return llvm::all_of(function.getArgumentTypes(), isScalar) &&
         llvm::all_of(function.getResultTypes(), isScalar);
}

} // namespace lockstep::reduce
