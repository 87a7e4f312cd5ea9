// The dialect `any`, whose ops stand for ops of which little is known.

#ifndef LOCKSTEP_FUZZ_ENUMERATE_ANYDIALECT_H
#define LOCKSTEP_FUZZ_ENUMERATE_ANYDIALECT_H

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace lockstep {

class Semantics;

/// To passes, `any.pure` is pure; it means an unknown function of its operands
/// and attributes. Every other `any.NAME` is unregistered, and so an event.
void addAnyDialect(mlir::DialectRegistry &dialects, Semantics &semantics);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_ENUMERATE_ANYDIALECT_H
