// Makes small edits to modules that hold any ops.

#include "fuzz/generate/Mutate.h"

#include "fuzz/generate/Regions.h"
#include "fuzz/generate/Shapes.h"
#include "fuzz/generate/Values.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;

namespace lockstep::inline gen {

/// The ops in the bodies of the functions of `module`.
static SmallVector<Operation *> opsOf(ModuleOp module) {
  SmallVector<Operation *> ops;
  module.walk([&](Operation *op) {
    if (op->getParentOfType<FunctionOpInterface>())
      ops.push_back(op);
  });
  return ops;
}

/// The values defined before `op` in its block and the blocks around it.
static SmallVector<Value> valuesBefore(Operation *op) {
  SmallVector<Value> values;
  for (; op->getBlock(); op = op->getParentOp()) {
    for (Operation *earlier = op->getPrevNode(); earlier;
         earlier = earlier->getPrevNode())
      llvm::append_range(values, earlier->getResults());
    llvm::append_range(values, op->getBlock()->getArguments());
    if (!op->getBlock()->isEntryBlock())
      llvm::append_range(values, op->getParentRegion()->getArguments());
    if (op->getParentOp()->hasTrait<OpTrait::IsIsolatedFromAbove>())
      break;
  }
  std::reverse(values.begin(), values.end());
  return values;
}

namespace {

/// One edit at one op. An edit need not keep the module valid: the verifier
/// decides.
class Edit {
public:
  Edit(ProgramBuilder &g, Operation *op, ArrayRef<Operation *> donors)
      : g(g), op(op), donors(donors), scope(g, op->getBlock(), 0) {
    g.setInsertionPoint(op);
    g.place.allowsBlocks = false;
    g.place.depth = !isa<FunctionOpInterface>(op->getParentOp());
    // Generators know what they may do only with what has all its sizes.
    for (Value value : visible = valuesBefore(op))
      if (isGenerable(value.getType()))
        g.add(value);
    firstNew = g.facts.size();
  }

  bool apply() {
    using Kind = bool (Edit::*)();
    Kind kind = g.oneOf<Kind>(
        {&Edit::replaceOperand, &Edit::replaceOperand, &Edit::swapOperands,
         &Edit::changeAttribute, &Edit::changeAttribute, &Edit::changeAttribute,
         &Edit::erase, &Edit::duplicate, &Edit::move, &Edit::wrap,
         &Edit::insertStatement, &Edit::insertStatement, &Edit::splice,
         &Edit::splice});
    return (this->*kind)();
  }

private:
  static bool isGenerable(Type type) {
    if (kindOf(type) == Kind::Scalar)
      return isPlainNumber(type);
    auto shaped = cast<ShapedType>(type);
    auto vector = dyn_cast<VectorType>(type);
    auto tensor = dyn_cast<RankedTensorType>(type);
    auto buffer = dyn_cast<MemRefType>(type);
    return shaped.hasStaticShape() && shaped.getNumElements() > 0 &&
           shaped.getNumElements() <= 256 &&
           isPlainNumber(shaped.getElementType()) &&
           !(vector && vector.isScalable()) &&
           !(tensor && tensor.getEncoding()) &&
           !(buffer &&
             (buffer.getMemorySpace() || !buffer.getLayout().isIdentity()));
  }

  static bool isPlainNumber(Type type) {
    return isa<IndexType, Float16Type, BFloat16Type, Float32Type, Float64Type>(
               type) ||
           (type.isSignlessInteger() && widthOf(type) > 0);
  }

  /// A visible value of `type` other than `old`, or a constant.
  Value otherValue(Type type, Value old = nullptr) {
    auto options = llvm::filter_to_vector(visible, [&](Value value) {
      return value.getType() == type && value != old;
    });
    if (isGenerable(type) && kindOf(type) != Kind::Buffer &&
        (options.empty() || g.chance(30)))
      return someConstant(g, type);
    return options.empty() ? nullptr : g.among(options);
  }

  /// Has `op` or a later op of its block use `value`.
  void connect(Value value) {
    SmallVector<OpOperand *> options;
    for (Operation *user = op; user && options.size() < 4;
         user = user->getNextNode())
      for (OpOperand &operand : user->getOpOperands())
        if (operand.get().getType() == value.getType())
          options.push_back(&operand);
    if (!options.empty())
      g.among(options)->set(value);
  }

  bool replaceOperand() {
    if (op->getNumOperands() == 0)
      return false;
    OpOperand &operand = op->getOpOperand(g.below(op->getNumOperands()));
    Value other = otherValue(operand.get().getType(), operand.get());
    if (other)
      operand.set(other);
    return bool(other);
  }

  bool swapOperands() {
    if (op->getNumOperands() < 2)
      return false;
    size_t i = g.below(op->getNumOperands()), j = g.below(op->getNumOperands());
    Value first = op->getOperand(i), second = op->getOperand(j);
    if (first == second || first.getType() != second.getType())
      return false;
    op->setOperand(i, second);
    op->setOperand(j, first);
    return true;
  }

  Attribute changed(Attribute attribute) {
    if (auto integer = dyn_cast<IntegerAttr>(attribute))
      if (isPlainNumber(integer.getType()) && g.chance(60))
        // Some verifiers crash on a negative dimension.
        return IntegerAttr::get(
            integer.getType(),
            integer.getValue() +
                (integer.getValue().isZero() ? 1 : g.oneOf({1, -1})));
    if (auto typed = dyn_cast<TypedAttr>(attribute))
      if (op->hasTrait<OpTrait::ConstantLike>() &&
          isGenerable(typed.getType()) &&
          kindOf(typed.getType()) != Kind::Buffer)
        return someAttr(g, typed.getType());
    if (auto array = dyn_cast<DenseI64ArrayAttr>(attribute)) {
      SmallVector<int64_t> numbers(array.asArrayRef());
      if (numbers.empty())
        return attribute;
      int64_t &number = numbers[g.below(numbers.size())];
      if (number >= 0 && number < INT32_MAX)
        number += number ? g.oneOf({1, -1}) : 1;
      return g.getDenseI64ArrayAttr(numbers);
    }
    if (auto array = dyn_cast<ArrayAttr>(attribute); array && !array.empty()) {
      SmallVector<Attribute> elements(array.getValue());
      Attribute &element = elements[g.below(elements.size())];
      element = changed(element);
      return g.getArrayAttr(elements);
    }
    if (auto map = dyn_cast<AffineMapAttr>(attribute))
      return AffineMapAttr::get(changed(map.getValue()));
    return attribute;
  }

  AffineMap changed(AffineMap map) {
    SmallVector<AffineExpr> results(map.getResults());
    // The verifiers of some vector ops crash on a map that is no permutation.
    bool mayScale = op->getName().getDialectNamespace() != "vector";
    if (!mayScale || (results.size() > 1 && g.chance(40)))
      g.shuffle(results);
    else if (!results.empty())
      results[g.below(results.size())] =
          g.among(results) * g.oneOf({1, 1, 1, 2}) + g.between(-1, 1);
    return AffineMap::get(map.getNumDims(), map.getNumSymbols(), results,
                          g.getContext());
  }

  bool changeAttribute() {
    ArrayRef<NamedAttribute> all = op->getAttrDictionary().getValue();
    if (all.empty())
      return false;
    NamedAttribute old = g.among(all);
    Attribute value = changed(old.getValue());
    op->setAttr(old.getName(), value);
    return value != old.getValue();
  }

  bool isStatement() const {
    return !op->mightHaveTrait<OpTrait::IsTerminator>() || op->getNextNode();
  }

  bool erase() {
    if (!isStatement() || op->hasTrait<OpTrait::ConstantLike>())
      return false;
    for (Value result : op->getResults()) {
      Value other = otherValue(result.getType());
      if (!other)
        return false;
      result.replaceAllUsesWith(other);
    }
    g.clearInsertionPoint();
    op->erase();
    return true;
  }

  /// Repeats the op, on its own result if the types allow.
  bool duplicate() {
    if (!isStatement())
      return false;
    Operation *copy = g.clone(*op);
    for (Value result : copy->getResults())
      connect(result);
    return true;
  }

  bool move() {
    Operation *earlier = op->getPrevNode();
    if (!isStatement() || !earlier)
      return false;
    op->moveBefore(earlier);
    return true;
  }

  /// Puts the op in a loop that may be empty, or in a branch.
  bool wrap() {
    if (!isStatement() || op->hasTrait<OpTrait::ConstantLike>())
      return false;
    Values others;
    for (Type type : op->getResultTypes())
      if (!others.emplace_back(otherValue(type)))
        return false;
    Operation *wrapper;
    if (g.chance(50)) {
      Bounds bounds = someBounds(g, g.getIndexType());
      wrapper = scf::ForOp::create(g, bounds.lower, bounds.upper, bounds.step,
                                   others, [](auto &&...) {});
    } else {
      wrapper =
          scf::IfOp::create(g, op->getResultTypes(), condition(g), true, true);
      g.setInsertionPointToEnd(&wrapper->getRegion(1).front());
      scf::YieldOp::create(g, others);
    }
    op->replaceAllUsesWith(wrapper);
    Block *body = &wrapper->getRegion(0).front();
    op->moveBefore(body, body->end());
    for (Value carried :
         body->getArguments().drop_front(isa<scf::ForOp>(wrapper)))
      for (OpOperand &operand : op->getOpOperands())
        if (operand.get().getType() == carried.getType() && g.chance(60))
          operand.set(carried);
    g.setInsertionPointToEnd(body);
    scf::YieldOp::create(g, op->getResults());
    return true;
  }

  bool insertStatement() {
    Operation *previous = op->getPrevNode();
    g.statement();
    for (const Fact &fact : ArrayRef(g.facts).drop_front(firstNew))
      if (fact.value.use_empty())
        connect(fact.value);
    return op->getPrevNode() != previous;
  }

  /// Copies in an op from elsewhere, with operands from here.
  bool splice() {
    Operation *donor = g.among(donors);
    if (!donor->getNextNode() || donor->hasTrait<OpTrait::ConstantLike>())
      return false;
    llvm::SetVector<Value> needed(llvm::from_range, donor->getOperands());
    getUsedValuesDefinedAbove(donor->getRegions(), needed);
    IRMapping mapping;
    for (Value value : needed) {
      Operation *source = value.getDefiningOp();
      Value here = source && source->hasTrait<OpTrait::ConstantLike>()
                       ? g.clone(*source)->getResult(0)
                       : otherValue(value.getType());
      if (!here)
        return false;
      mapping.map(value, here);
    }
    for (Value result : g.clone(*donor, mapping)->getResults())
      connect(result);
    return true;
  }

  ProgramBuilder &g;
  Operation *op;
  ArrayRef<Operation *> donors;
  FunctionScope scope;
  SmallVector<Value> visible;
  size_t firstNew = 0;
};

} // namespace

/// Counts the structured ops whose iterations may clash. Their iterator types
/// promise that none do, and no verifier checks it.
static unsigned countBrokenPromises(ModuleOp module) {
  unsigned count = 0;
  module.walk([&](linalg::LinalgOp op) {
    SmallVector<unsigned> parallel;
    op.getParallelDims(parallel);
    for (OpOperand &output : op.getDpsInitsMutable()) {
      AffineMap map = op.getMatchingIndexingMap(&output);
      count += llvm::any_of(parallel, [&](unsigned dim) {
        return !map.getResultPosition(getAffineDimExpr(dim, op.getContext()));
      });
    }
    for (Operation &inner : op.getBlock()->without_terminator())
      count += !isMemoryEffectFree(&inner);
  });
  return count;
}

/// The general profile whose first group is of the dialect of `op`, which is
/// what a pass that handles `op` is likeliest to handle too.
static const Profile &profileNear(ProgramBuilder &g, Choices &choices,
                                  Operation *op) {
  SmallVector<const Profile *> near;
  for (const Profile &profile : g.generators.profiles())
    if (!profile.build && !profile.groups.empty() &&
        StringRef(profile.groups[0].group).split('.').first ==
            op->getName().getDialectNamespace())
      near.push_back(&profile);
  return near.empty() ? g.generators.profiles().front() : *choices.among(near);
}

OwningOpRef<ModuleOp> mutateModule(ProgramBuilder &g, ModuleOp module,
                                   ModuleOp donor, Choices &choices,
                                   const GenerateOptions &options) {
  SmallVector<Operation *> donors = opsOf(module);
  if (donors.empty())
    return nullptr;
  if (SmallVector<Operation *> others = donor ? opsOf(donor) : donors;
      !others.empty())
    donors = std::move(others);

  ScopedDiagnosticHandler quiet(g.getContext(), [](Diagnostic &) {});
  GenerateOptions small = options;
  small.ops = 8;
  OwningOpRef<ModuleOp> best;
  constexpr unsigned attempts = 24;
  unsigned broken = countBrokenPromises(module);
  unsigned wanted = choices.oneOf({1, 1, 2, 3});
  for (unsigned attempt = 0; attempt < attempts && wanted; ++attempt) {
    OwningOpRef<ModuleOp> copy = (best ? *best : module).clone();
    SmallVector<Operation *> ops = opsOf(*copy);
    choices.nextRecord();
    Operation *op = choices.among(ops);
    g.start(*copy, profileNear(g, choices, op), choices, small);
    bool isEdited = Edit(g, op, donors).apply();
    choices = g;
    if (isEdited && succeeded(verify(*copy)) &&
        countBrokenPromises(*copy) <= broken) {
      best = std::move(copy);
      --wanted;
    }
  }
  return best;
}

} // namespace lockstep::inline gen
