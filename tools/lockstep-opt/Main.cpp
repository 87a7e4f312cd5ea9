// mlir-opt, with the TensorFlow dialects and passes, and --check-each.

#include "fuzz/check/CheckEach.h"
#include "fuzz/toolkit/Toolkit.h"
#include "passes/harness/TensorFlow.h"

#include "mlir/Support/FileUtilities.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/ToolOutputFile.h"

using namespace mlir;
namespace cl = llvm::cl;

static LogicalResult runChecked(StringRef inputName, StringRef outputName,
                                lockstep::Toolkit &toolkit, bool remarks) {
  std::string error;
  auto input = openInputFile(inputName, &error);
  auto output = input ? openOutputFile(outputName, &error) : nullptr;
  if (!output) {
    llvm::errs() << error << "\n";
    return failure();
  }
  const MlirOptMainConfig plain = MlirOptMainConfig::createFromCLOptions();
  MlirOptMainConfig checked = plain;
  checked.setPassPipelineSetupFn([&](PassManager &manager) {
    lockstep::checkEachPass(manager, toolkit.semantics, {}, remarks);
    return plain.setupPassPipeline(manager);
  });
  if (failed(MlirOptMain(output->os(), std::move(input), toolkit.dialects,
                         checked)))
    return failure();
  output->keep();
  return success();
}

int main(int argc, char **argv) {
  lockstep::Toolkit toolkit;
  lockstep::addTensorFlow(toolkit);
  cl::opt<bool> checkEach(
      "check-each",
      cl::desc("Fail if a pass changes what a function computes"));
  cl::opt<bool> remarks(
      "check-each-remarks",
      cl::desc("As --check-each, with a remark for each other verdict"));
  auto [input, output] = registerAndParseCLIOptions(
      argc, argv, "Lockstep's optimizer driver", toolkit.dialects);
  if (!checkEach && !remarks)
    return asMainReturnCode(
        MlirOptMain(argc, argv, input, output, toolkit.dialects));
  llvm::InitLLVM llvm(argc, argv);
  return asMainReturnCode(runChecked(input, output, toolkit, remarks));
}
