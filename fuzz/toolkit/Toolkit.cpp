// Fills a toolkit with what MLIR itself has.

#include "fuzz/toolkit/Toolkit.h"

#include "fuzz/enumerate/AnyDialect.h"

#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"

#include <mutex>

using namespace lockstep;
using namespace mlir;

Toolkit::Toolkit() : semantics(Semantics::upstream()) {
  static std::once_flag passesRegistered;
  std::call_once(passesRegistered, registerAllPasses);
  registerAllDialects(dialects);
  registerAllExtensions(dialects);
  registerUpstreamGenerators(generators);
  registerUpstreamFamilies(families);
  addAnyDialect(dialects, semantics);
}

std::unique_ptr<MLIRContext> Toolkit::makeContext() const {
  auto context =
      std::make_unique<MLIRContext>(dialects, MLIRContext::Threading::DISABLED);
  context->allowUnregisteredDialects();
  context->printOpOnDiagnostic(false);
  return context;
}
