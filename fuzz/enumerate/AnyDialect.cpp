// The dialect `any`, whose ops stand for ops of which little is known.

#include "fuzz/enumerate/AnyDialect.h"

#include "oracle/semantics/Semantics.h"

#include "mlir/IR/Dialect.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace lockstep;
using namespace mlir;

namespace {
struct PureOp
    : Op<PureOp, OpTrait::ZeroRegions, OpTrait::ZeroSuccessors,
         ConditionallySpeculatable::Trait, OpTrait::AlwaysSpeculatableImplTrait,
         MemoryEffectOpInterface::Trait> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PureOp)
  using Op::Op;

  static StringRef getOperationName() { return "any.pure"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }
  void getEffects(SmallVectorImpl<MemoryEffects::EffectInstance> &) {}
};

struct AnyDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(AnyDialect)

  explicit AnyDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<AnyDialect>()) {
    addOperations<PureOp>();
    allowUnknownOperations();
  }
  static constexpr StringLiteral getDialectNamespace() { return "any"; }
};
} // namespace

static Vals lowerPure(PureOp op, Lowering &b) {
  Vals results = b.uninterpreted(op);
  // It has no meaning that a pass could lean on, so a difference is a fault.
  for (core::External &external : b.getProgram().externals)
    if (external.name == PureOp::getOperationName())
      external.registered = false;
  return results;
}

void lockstep::addAnyDialect(DialectRegistry &dialects, Semantics &semantics) {
  dialects.insert<AnyDialect>();
  semantics.addStructural<PureOp>(lowerPure);
}
