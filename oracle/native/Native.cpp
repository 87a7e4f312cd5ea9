// Lowers a module to LLVM, and runs it through MLIR's JIT.

#include "oracle/native/Native.h"

#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/TargetSelect.h"

#include <cstdio>
#include <sys/mman.h>
#include <unistd.h>

using namespace mlir;
using llvm::createStringError;

namespace lockstep {
namespace {

/// Runs `work` with standard output going to memory.
llvm::Expected<std::string> captureOutput(function_ref<void()> work) {
  int file = memfd_create("output", MFD_CLOEXEC);
  if (file < 0)
    return llvm::errorCodeToError(llvm::errnoAsErrorCode());
  std::fflush(stdout);
  int saved = dup(STDOUT_FILENO);
  dup2(file, STDOUT_FILENO);
  work();
  std::fflush(stdout);
  dup2(saved, STDOUT_FILENO);
  close(saved);
  auto text = llvm::MemoryBuffer::getOpenFileSlice(
      file, "output", lseek(file, 0, SEEK_END), 0, /*IsVolatile=*/true);
  close(file);
  if (!text)
    return llvm::errorCodeToError(text.getError());
  return (*text)->getBuffer().str();
}

/// The names of the ops and dialects in use, and words for the kinds of values.
llvm::StringSet<> collectNeeds(ArrayRef<ModuleOp> modules) {
  llvm::StringSet<> needs;
  for (ModuleOp module : modules)
    module.walk([&](Operation *op) {
      needs.insert(op->getName().getStringRef());
      needs.insert(op->getName().getDialectNamespace());
      if (isa<CallOpInterface>(op) &&
          llvm::any_of(op->getOperandTypes(), llvm::IsaPred<TensorType>))
        needs.insert("tensor calls");
      auto note = [&](Type type) {
        if (isa<TensorType>(type))
          needs.insert("tensors");
        if (isa<VectorType>(type))
          needs.insert("vectors");
        if (auto buffer = dyn_cast<MemRefType>(type);
            buffer && !buffer.isStrided())
          needs.insert("layouts");
      };
      llvm::for_each(op->getResultTypes(), note);
      for (Region &region : op->getRegions())
        llvm::for_each(region.getArgumentTypes(), note);
    });
  return needs;
}

} // namespace

std::string getLoweringPipeline(ArrayRef<ModuleOp> modules) {
  llvm::StringSet<> needs = collectNeeds(modules);
  SmallVector<StringRef> passes;
  auto add = [&](std::initializer_list<StringRef> reasons, StringRef pass) {
    if (llvm::any_of(reasons, [&](StringRef r) { return needs.contains(r); }))
      passes.push_back(pass);
  };
  add({"layouts"}, "normalize-memrefs");
  add({"vector.mask"}, "func.func(lower-vector-mask)");
  add({"tensors"}, "convert-elementwise-to-linalg");
  // Copying leaves the analysis no room for error, but crashes on a call.
  add({"tensors"}, needs.contains("tensor calls")
                       ? "one-shot-bufferize{bufferize-function-boundaries "
                         "allow-return-allocs-from-loops}"
                       : "one-shot-bufferize{bufferize-function-boundaries "
                         "allow-return-allocs-from-loops copy-before-write}");
  add({"bufferization"}, "convert-bufferization-to-memref");
  add({"linalg", "tensors"}, "convert-linalg-to-loops");
  add({"scf.forall"}, "scf-forall-to-for");
  add({"affine.delinearize_index", "affine.linearize_index"},
      "affine-expand-index-ops");
  add({"affine.vector_load", "affine.vector_store"}, "lower-affine");
  add({"vector.multi_reduction"}, "func.func(lower-vector-multi-reduction)");
  add({"vectors"}, "convert-vector-to-scf");
  add({"memref.realloc"}, "expand-realloc");
  add({"memref.subview", "memref.expand_shape", "memref.collapse_shape",
       "memref.realloc", "tensors"},
      "expand-strided-metadata");
  add({"math.ipowi", "math.fpowi"}, "convert-math-to-funcs");
  passes.push_back("lower-affine");
  passes.push_back("convert-scf-to-cf");
  add({"math"}, "convert-math-to-llvm,convert-math-to-libm");
  add({"vectors"}, "convert-vector-to-llvm");
  passes.push_back("convert-to-llvm");
  passes.push_back("reconcile-unrealized-casts");
  return "builtin.module(" + llvm::join(passes, ",") + ")";
}

std::string getRuntimeLibrary() {
  return LOCKSTEP_RUNTIME_FOLDER "/libmlir_c_runner_utils.so";
}

llvm::Expected<std::vector<std::string>>
runNative(ModuleOp module, ArrayRef<std::string> mains, StringRef lowering,
          function_ref<void()> compiled) {
  MLIRContext *context = module.getContext();
  std::string message;
  ScopedDiagnosticHandler handler(context, [&](Diagnostic &diagnostic) {
    if (message.empty() &&
        diagnostic.getSeverity() == DiagnosticSeverity::Error)
      message = diagnostic.str();
  });
  llvm::raw_string_ostream errors(message);
  FailureOr<OpPassManager> passes = parsePassPipeline(lowering, errors);
  PassManager manager(context, ModuleOp::getOperationName());
  if (succeeded(passes))
    static_cast<OpPassManager &>(manager) = std::move(*passes);
  if (failed(passes) || failed(manager.run(module)))
    return createStringError("cannot lower: " + message);

  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  registerBuiltinDialectTranslation(*context);
  registerLLVMDialectTranslation(*context);
  std::string library = getRuntimeLibrary();
  StringRef libraries[] = {library};
  ExecutionEngineOptions options;
  options.jitCodeGenOptLevel = llvm::CodeGenOptLevel::None;
  options.sharedLibPaths = libraries;
  options.enableGDBNotificationListener = false;
  options.enablePerfNotificationListener = false;
  auto engine = ExecutionEngine::create(module, options);
  if (!engine)
    return createStringError("cannot compile: " + toString(engine.takeError()) +
                             ": " + message);
  SmallVector<void (*)(void **)> entries;
  for (const std::string &main : mains)
    if (llvm::Error error =
            (*engine)->lookupPacked(main).moveInto(entries.emplace_back()))
      return error;
  if (compiled)
    compiled();
  std::vector<std::string> outputs;
  for (auto *entry : entries)
    if (llvm::Error error = captureOutput([&] {
                              entry(nullptr);
                            }).moveInto(outputs.emplace_back()))
      return error;
  return outputs;
}

} // namespace lockstep
