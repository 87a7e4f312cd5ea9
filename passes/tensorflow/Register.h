// Makes the TensorFlow dialects and passes known to a tool.

#ifndef LOCKSTEP_PASSES_TENSORFLOW_REGISTER_H
#define LOCKSTEP_PASSES_TENSORFLOW_REGISTER_H

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace lockstep {

// Each does nothing in a tool that already has them, so the plugin loads there.
void registerTensorFlowDialects(mlir::DialectRegistry &registry);
void registerTensorFlowPasses();

} // namespace lockstep

#endif // LOCKSTEP_PASSES_TENSORFLOW_REGISTER_H
