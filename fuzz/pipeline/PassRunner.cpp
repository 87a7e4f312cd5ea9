// Looks passes up in this process, and runs them.

#include "fuzz/pipeline/PassRunner.h"

#include "fuzz/pipeline/Child.h"
#include "fuzz/pipeline/Source.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"

#include <unistd.h>

using namespace lockstep;
using namespace mlir;
using llvm::createStringError;
using llvm::Error;
using llvm::Expected;

static constexpr auto implicitNesting = OpPassManager::Nesting::Implicit;

static const PassRegistryEntry *lookUp(StringRef name) {
  if (const PassRegistryEntry *pipeline = PassPipelineInfo::lookup(name))
    return pipeline;
  return PassInfo::lookup(name);
}

bool lockstep::isRegisteredPass(StringRef name) { return lookUp(name); }

std::vector<std::string> lockstep::getRegisteredPasses() {
  // MLIR has no other way to list them.
  return parsePassList(captureStream(STDOUT_FILENO, printRegisteredPasses));
}

static Error addStep(const Pipeline::Step &step, OpPassManager &manager) {
  const PassRegistryEntry *entry = lookUp(step.name);
  if (!entry)
    return unknownName("pass", step.name, getRegisteredPasses());

  std::string options = llvm::join(step.options, " "), message;
  auto keepMessage = [&](const Twine &text) {
    message += text.str();
    return failure();
  };
  bool added = false;
  auto add = [&] {
    added = succeeded(entry->addToPipeline(manager, options, keepMessage));
  };
  // A bad value is reported on standard error, and not to the handler.
  if (options.empty())
    add();
  else
    message += captureStream(STDERR_FILENO, add);
  if (added)
    return Error::success();

  StringRef cause = StringRef(message).trim().split('\n').first;
  cause.consume_front("<Pass-Options-Parser>: ");
  cause =
      cause.substr(cause.contains("for the -") ? cause.find("for the -") : 0);
  return createStringError("bad options '" + options + "' for the pass '" +
                           step.name + "'" + (cause.empty() ? "" : ": ") +
                           cause);
}

namespace {
/// Opens a protected method: no public one says where a pass over an interface
/// can run.
struct PassAccess : Pass {
  static bool canRunOn(const Pass &pass, RegisteredOperationName name) {
    bool (Pass::*method)(RegisteredOperationName) const =
        &PassAccess::canScheduleOn;
    return (pass.*method)(name);
  }
};
} // namespace

/// The op to nest `pass` in, which is the module if it can run there.
static std::string chooseAnchor(const Pass &pass) {
  if (std::optional<StringRef> name = pass.getOpName())
    return name->str();
  static MLIRContext &context =
      *new MLIRContext(MLIRContext::Threading::DISABLED);
  auto accepts = [&](StringRef name) {
    return PassAccess::canRunOn(
        pass, *RegisteredOperationName::lookup(name, &context));
  };
  if (accepts(ModuleOp::getOperationName()))
    return ModuleOp::getOperationName().str();
  context.loadDialect<func::FuncDialect>();
  return accepts("func.func") ? "func.func" : "any";
}

Expected<Pipeline> lockstep::resolvePipeline(Pipeline pipeline) {
  StringRef module = ModuleOp::getOperationName();
  for (Pipeline::Step &step : pipeline.steps) {
    // A manager of any op takes each pass as it is.
    OpPassManager manager(implicitNesting);
    if (Error error = addStep(step, manager))
      return error;
    if (PassPipelineInfo::lookup(step.name))
      continue;

    const Pass &pass = *manager.begin();
    StringRef anchor = step.anchors.empty() ? module : step.anchors.back();
    if (anchor == module) {
      if (std::string needed = chooseAnchor(pass); needed != module)
        step.anchors.push_back(std::move(needed));
    } else if (anchor != "any" && pass.getOpName().value_or(anchor) != anchor) {
      return createStringError("the pass '" + step.name + "' runs on '" +
                               *pass.getOpName() + "', not on '" + anchor +
                               "'");
    }
  }
  pipeline.bare = false;
  return pipeline;
}

Error lockstep::checkHarmless(ModuleOp module) {
  std::string words;
  llvm::raw_string_ostream os(words);
  // Any attribute of a script may become a pass's name or option.
  auto write = [&](Operation *op) { os << op->getAttrDictionary() << ' '; };
  bool appliesPass = false;
  module.walk([&](Operation *op) {
    StringRef name = op->getName().getStringRef();
    appliesPass |= name == "transform.apply_registered_pass";
    if (name.starts_with("transform."))
      write(op);
  });
  return appliesPass ? checkHarmless(words) : Error::success();
}

PassRunner::PassRunner(MLIRContext &context)
    : manager(&context, ModuleOp::getOperationName(), implicitNesting) {}

Expected<std::unique_ptr<PassRunner>>
PassRunner::create(const Pipeline &pipeline, MLIRContext &context) {
  std::unique_ptr<PassRunner> runner(new PassRunner(context));
  ArrayRef<std::string> open;
  SmallVector<OpPassManager *> managers = {&runner->manager};
  for (const Pipeline::Step &step : pipeline.steps) {
    size_t shared = llvm::mismatch(open, step.anchors).first - open.begin();
    managers.truncate(shared + 1);
    open = step.anchors;
    for (StringRef anchor : open.drop_front(shared))
      managers.push_back(anchor == "any" ? &managers.back()->nestAny()
                                         : &managers.back()->nest(anchor));
    if (Error error = addStep(step, *managers.back()))
      return error;
  }
  runner->interpretsTransforms = pipeline.interpretsTransforms();
  return runner;
}

std::optional<PassFailure> PassRunner::run(ModuleOp module) {
  if (interpretsTransforms)
    if (Error error = checkHarmless(module))
      return PassFailure{Verdict::Rejected, toString(std::move(error))};

  std::vector<std::string> errors;
  ScopedDiagnosticHandler handler(module.getContext(), [&](Diagnostic &note) {
    if (note.getSeverity() == DiagnosticSeverity::Error)
      errors.push_back(note.str());
  });
  if (succeeded(manager.run(module)))
    return std::nullopt;
  if (errors.empty())
    return PassFailure{Verdict::Rejected, "a pass failed without a message"};

  // A pass that gives up may leave invalid IR too, but the manager then does
  // not verify it. So the IR is to blame if the verifier repeats an error.
  std::optional<std::string> invalid = findVerifierError(module);
  if (invalid && llvm::is_contained(errors, *invalid))
    return PassFailure{Verdict::InvalidIR, *invalid};
  return PassFailure{Verdict::Rejected, errors.front()};
}
