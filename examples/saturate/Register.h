// Makes the `sat` dialect and its passes known to a tool.

#ifndef SATURATE_REGISTER_H
#define SATURATE_REGISTER_H

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace sat {
void registerDialect(mlir::DialectRegistry &registry);
void registerPasses();
} // namespace sat

#endif // SATURATE_REGISTER_H
