// A plugin whose pass fails in each way that a pass can, for tests.
//
//   unruly{does=crash on=arith.muli}

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

#include <thread>

using namespace mlir;

namespace {

struct Unruly : PassWrapper<Unruly, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Unruly)

  Unruly() = default;
  Unruly(const Unruly &other) : PassWrapper(other) {}
  StringRef getArgument() const override { return "unruly"; }

  void runOnOperation() override {
    getOperation().walk([&](Operation *op) {
      if (op->getName().getStringRef() == on)
        misbehave(op);
    });
  }
  void misbehave(Operation *op);

  Option<std::string> does{*this, "does"};
  Option<std::string> on{*this, "on", llvm::cl::init("arith.subi")};
};

} // namespace

void Unruly::misbehave(Operation *op) {
  if (does == "miscompile") {
    op->setOperands({op->getOperand(1), op->getOperand(0)});
  } else if (does == "invalid") {
    op->eraseOperand(0);
  } else if (does == "crash") {
    __builtin_trap();
  } else if (does == "exit") {
    exit(0);
  } else if (does == "reject") {
    op->emitError("cannot handle this");
    signalPassFailure();
  } else if (does == "chatter") {
    llvm::outs() << "chatter\n";
    llvm::errs() << "chatter\n";
    op->setAttr("seen", UnitAttr::get(&getContext()));
  }
  while (does == "sleep")
    std::this_thread::sleep_for(std::chrono::seconds(1));
  for (volatile bool spin = does == "spin"; spin;)
    continue;
  for (std::vector<std::string> hoard; does == "eat";)
    hoard.emplace_back(1 << 20, 'x');
}

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Unruly", "1",
          [] { PassRegistration<Unruly>(); }};
}
