// Removes the values that a tfg loop carries but never changes.

#include "passes/tensorflow/ir/Dependencies.h"
#include "passes/tensorflow/ir/LoopUtils.h"
#include "passes/tensorflow/transforms/Passes.h"

#include "llvm/ADT/MapVector.h"

namespace lockstep {
#define GEN_PASS_DEF_ELIMINATEPASSTHROUGHITERARGS
#include "passes/tensorflow/transforms/Passes.h.inc"
} // namespace lockstep

using namespace mlir;
using namespace lockstep;
using namespace lockstep::tfg;

namespace {

/// Rewrites the tokens of each op once, however many loops have a say in them.
/// That keeps the pass linear when one op uses the results of many loops.
class TokenEdits {
public:
  void add(Operation *user, Value token) { added[user].push_back(token); }

  /// Notes the users, because one may already have the replacement.
  void replace(Value token, Value replacement) {
    for (Operation *user : token.getUsers())
      if (acceptsTokens(user))
        added.try_emplace(user);
    token.replaceAllUsesWith(replacement);
  }

  void apply() {
    for (auto &[user, gained] : added) {
      // Each token of a return has attributes of its own, so all of them stay.
      bool keepsRepeats = isa<ReturnOp>(user);
      llvm::SmallDenseSet<Value, 8> seen;
      SmallVector<Value> tokens;
      for (Value token : getTokenOperands(user))
        if (seen.insert(token).second || keepsRepeats)
          tokens.push_back(token);
      for (Value token : gained)
        if (seen.insert(token).second)
          tokens.push_back(token);
      setTokenOperands(user, tokens);
    }
  }

private:
  llvm::MapVector<Operation *, SmallVector<Value, 2>> added;
};

} // namespace

static bool isRemovable(LoopOpInterface loop, ArrayRef<SlotValues> regions,
                        unsigned slot) {
  Value init = loop.getInit()[slot];
  Value result = loop->getResult(slot);
  auto hasInitType = [&](Value value) {
    return value.getType() == init.getType();
  };
  for (const SlotValues &region : regions) {
    Value argument = region.arguments[slot];
    if (region.passed[slot] != argument || !hasInitType(argument))
      return false;
  }
  bool hasToken = *lookUpToken(init) != nullptr;
  return hasToken && hasInitType(result) &&
         llvm::all_of(result.getUsers(), acceptsTokens);
}

/// Leaves the slot with no use but its own passing on.
static void bypass(LoopOpInterface loop, ArrayRef<SlotValues> regions,
                   unsigned slot, TokenEdits &edits) {
  Value init = loop.getInit()[slot];
  Value initToken = *lookUpToken(init);
  for (const SlotValues &region : regions) {
    OpOperand *passing = region.passed.getBase() + slot;
    region.arguments[slot].replaceUsesWithIf(
        init, [&](OpOperand &use) { return &use != passing; });
    edits.replace(region.tokens[slot], initToken);
  }
  // The slot's data edges were also ordering edges, which tokens now supply.
  if (init.getDefiningOp())
    edits.add(loop, initToken);
  Value result = loop->getResult(slot);
  for (Operation *user : result.getUsers())
    edits.add(user, loop.getCtl());
  result.replaceAllUsesWith(init);
}

/// Returns the slots that are left to erase.
static llvm::BitVector bypassSlots(LoopOpInterface loop, TokenEdits &edits) {
  SmallVector<SlotValues, 2> regions = *getSlotValues(loop);
  llvm::BitVector slots(loop.getInit().size());
  for (unsigned slot = 0; slot < slots.size(); ++slot)
    slots[slot] = isRemovable(loop, regions, slot);
  for (unsigned slot : slots.set_bits())
    bypass(loop, regions, slot, edits);
  return slots;
}

namespace {
struct EliminatePassthroughIterArgs
    : lockstep::impl::EliminatePassthroughIterArgsBase<
          EliminatePassthroughIterArgs> {
  void runOnOperation() override {
    TokenEdits edits;
    SmallVector<std::pair<LoopOpInterface, llvm::BitVector>> bypassed;
    // Producers go first, so that a use is not handed down a chain of loops,
    // gaining a token from each.
    for (const BlockGraph &graph : findDependencies(getOperation()))
      for (unsigned place : graph.sort())
        if (auto loop = dyn_cast<LoopOpInterface>(graph.ops[place]))
          if (llvm::BitVector slots = bypassSlots(loop, edits); slots.any())
            bypassed.emplace_back(loop, std::move(slots));
    edits.apply();

    if (bypassed.empty())
      markAllAnalysesPreserved();
    for (auto &[loop, slots] : bypassed)
      if (failed(eraseSlots(loop, slots)))
        return signalPassFailure();
  }
};
} // namespace
