// Derives features from MLIR's actions, from the IR, and from edge counters.

#include "fuzz/campaign/Feedback.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/xxhash.h"

// The linker defines these if any object of the program has edge counters.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::weak]] uint8_t __start___sancov_cntrs[];
extern "C" [[gnu::weak]] uint8_t __stop___sancov_cntrs[];
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

using namespace mlir;

namespace lockstep {

uint32_t hashName(StringRef name) { return llvm::xxh3_64bits(name); }

void OpSet::insert(StringRef name) { insert(hashName(name)); }

static MutableArrayRef<uint8_t> getEdgeCounters() {
  return {__start___sancov_cntrs, __stop___sancov_cntrs};
}

/// Adds to `hash` all that a pass could change in `op` itself. Addresses stand
/// for what they point to, which is right only within one module.
static void addIdentity(Operation *op, uint64_t &hash) {
  auto addWord = [&](uint64_t word) {
    hash = llvm::rotl((hash ^ word) * 0x9e3779b97f4a7c15, 29);
  };
  auto add = [&](const void *address) {
    addWord(reinterpret_cast<uintptr_t>(address));
  };
  add(op->getName().getAsOpaquePointer());
  add(op->getBlock());
  add(op->getRawDictionaryAttrs().getAsOpaquePointer());
  const char *properties = op->getPropertiesStorage().as<const char *>();
  for (int at = 0, size = op->getPropertiesStorageSize(); at < size; at += 8)
    addWord(llvm::support::endian::read64le(properties + at));
  for (OpOperand &operand : op->getOpOperands())
    add(operand.get().getAsOpaquePointer());
  for (Type type : op->getResultTypes())
    add(type.getAsOpaquePointer());
  for (BlockOperand &successor : op->getBlockOperands())
    add(successor.get());
  for (Region &region : op->getRegions())
    for (Block &block : region)
      for (BlockArgument argument : block.getArguments())
        add(argument.getType().getAsOpaquePointer());
}

uint64_t getIdentity(Operation *module) {
  uint64_t hash = 0;
  module->walk([&](Operation *op) { addIdentity(op, hash); });
  return hash;
}

/// Types of one class are likely to take the same path through a pass.
static uint32_t classify(Type type) {
  if (auto shaped = dyn_cast<ShapedType>(type)) {
    uint32_t kind = isa<VectorType>(type) ? 1 : isa<TensorType>(type) ? 2 : 3;
    return 8 * kind + shaped.hasStaticShape();
  }
  if (auto integer = dyn_cast<IntegerType>(type))
    return integer.getWidth() == 1 ? 1 : 2;
  return isa<IndexType>(type) ? 3 : 4;
}

uint32_t Feedback::getHash(StringRef interned) {
  auto [entry, isNew] = hashes.try_emplace(interned.data());
  if (isNew)
    entry->second = hashName(interned);
  return entry->second;
}

uint32_t Feedback::getTypeClass(Operation *op) {
  if (op->getNumResults() == 0)
    return 0;
  Type type = op->getResult(0).getType();
  auto [entry, isNew] = hashes.try_emplace(type.getAsOpaquePointer());
  if (isNew)
    entry->second = classify(type);
  return entry->second;
}

// An op's patterns are tried in a fixed order until one fires, so the number
// tried tells which that was.
void Feedback::noteAttempt(Operation *op) {
  if (op != subject) {
    endAttempts();
    subject = op;
    subjectHash = getHash(op->getName().getStringRef()) + getTypeClass(op);
  }
  ++attempts;
}

void Feedback::endAttempts() {
  if (subject)
    add(combine(combine(target, subjectHash), std::min(attempts, 48u)));
  subject = nullptr;
  attempts = 0;
}

void Feedback::count(uint32_t trait, int sign) {
  Balance &balance = balances[trait % balances.size()];
  if (balance.trait == 0) {
    balance.trait = trait;
    usedBalances.push_back(trait % balances.size());
  }
  balance.change += sign;
}

void Feedback::takeCensus(Operation *op, uint32_t parent, int sign) {
  uint32_t name = getHash(op->getName().getStringRef());
  addIdentity(op, identity);
  if (sign < 0)
    sourceOps.insert(name);
  if (enabled) {
    count(name + getTypeClass(op), sign);
    count(combine(name, parent), sign);
  }
  for (Region &region : op->getRegions())
    for (Block &block : region)
      for (Operation &child : block)
        takeCensus(&child, name, sign);
}

void Feedback::addEdges() {
  for (auto [edge, hits] : llvm::enumerate(getEdgeCounters()))
    if (hits)
      add(combine(edge, llvm::Log2_32(hits)));
}

void Feedback::begin(Operation *module, uint32_t newTarget) {
  for (uint16_t used : usedBalances)
    balances[used] = {};
  usedBalances.clear();
  features.clear();
  numPatternFeatures = 0;
  target = newTarget;
  subject = nullptr;
  attempts = 0;
  sourceOps = {};
  identity = 0;
  takeCensus(module, 0, -1);
  identityBefore = identity;
  if (enabled)
    module->getContext()->registerActionHandler(
        [this](function_ref<void()> transform, const tracing::Action &action) {
          if (isa<ApplyPatternAction>(&action))
            noteAttempt(cast<Operation *>(action.getContextIRUnits().front()));
          transform();
        });
}

bool Feedback::end(Operation *module) {
  module->getContext()->registerActionHandler(nullptr);
  endAttempts();
  numPatternFeatures = features.size();
  identity = 0;
  takeCensus(module, 0, +1);
  if (enabled)
    addEdges();
  for (uint16_t used : usedBalances) {
    // Most passes erase dead ops and fold, so a loss says little of the pass.
    auto [trait, change] = balances[used];
    if (change > 0)
      add(combine(combine(target, trait), change > 2));
    else if (change < 0)
      add(combine(trait, 0));
  }
  bool changed = identity != identityBefore;
  if (enabled && changed)
    add(target);
  return changed;
}

} // namespace lockstep
