// Intercepts MLIR's pattern actions, to skip or to observe them.

#include "fuzz/campaign/Patterns.h"

#include "fuzz/campaign/Feedback.h"
#include "fuzz/triage/Blame.h"

#include "mlir/Rewrite/PatternApplicator.h"

using namespace mlir;

namespace lockstep {

using Attempt = function_ref<void(function_ref<void()> apply,
                                  const std::string &pattern, Operation *op)>;

/// Calls `runPass`, and leaves each attempt at a pattern to `attempt`.
static void intercept(MLIRContext &context, function_ref<void()> runPass,
                      Attempt attempt) {
  std::string printed;
  context.registerActionHandler(
      [&](function_ref<void()> transform, const tracing::Action &action) {
        if (!isa<ApplyPatternAction>(&action))
          return transform();
        auto *op = cast<Operation *>(action.getContextIRUnits().front());
        printed.clear();
        llvm::raw_string_ostream os(printed);
        action.print(os);
        attempt(transform,
                getPatternName(printed, op->getName().getStringRef()), op);
      });
  runPass();
  context.registerActionHandler(nullptr);
}

uint32_t getPatternKey(StringRef pattern, StringRef op) {
  return (hashName(pattern) * 31 + hashName(op)) | 1;
}

bool runWithoutPatterns(MLIRContext &context, ArrayRef<uint32_t> keys,
                        function_ref<void()> runPass) {
  bool skipped = false;
  intercept(context, runPass,
            [&](function_ref<void()> apply, StringRef pattern, Operation *op) {
              StringRef name = op->getName().getStringRef();
              if (llvm::is_contained(keys, getPatternKey(pattern, name)))
                skipped = true;
              else
                apply();
            });
  return skipped;
}

std::map<std::string, bool> tracePatterns(Operation *module,
                                          PatternFilter settled,
                                          function_ref<void()> runPass) {
  std::map<std::string, bool> traced;
  // After an attempt that failed, the next on that op starts from the same IR.
  Operation *failedOn = nullptr;
  uint64_t latest = 0;
  intercept(*module->getContext(), runPass,
            [&](function_ref<void()> apply, const std::string &pattern,
                Operation *op) {
              bool isFresh = std::exchange(failedOn, nullptr) == op;
              if (settled(pattern) || traced[pattern])
                return apply();
              uint64_t before = isFresh ? latest : getIdentity(module);
              apply();
              latest = getIdentity(module);
              if (latest == before)
                failedOn = op;
              else
                traced[pattern] = true;
            });
  return traced;
}

} // namespace lockstep
