// The op generators of MLIR's own dialects, and what they share.

#ifndef LOCKSTEP_FUZZ_GENERATE_DIALECTS_H
#define LOCKSTEP_FUZZ_GENERATE_DIALECTS_H

#include "fuzz/generate/Regions.h"
#include "fuzz/generate/Shapes.h"
#include "fuzz/generate/Values.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"

namespace lockstep::inline gen {

void addAffineGenerators(Generators &generators);
void addAffineIndexGenerators(Generators &generators);
void addArithGenerators(Generators &generators);
void addBufferizationGenerators(Generators &generators);
void addControlFlowGenerators(Generators &generators);
void addDMAGenerators(Generators &generators);
void addFuncGenerators(Generators &generators);
void addIndexGenerators(Generators &generators);
void addLinalgGenerators(Generators &generators);
void addLinalgNamedGenerators(Generators &generators);
void addLinalgProductGenerators(Generators &generators);
void addMathGenerators(Generators &generators);
void addMemRefGenerators(Generators &generators);
void addMemRefViewGenerators(Generators &generators);
void addParallelLoopGenerators(Generators &generators);
void addRangeGenerators(Generators &generators);
void addSCFGenerators(Generators &generators);
void addTensorGenerators(Generators &generators);
void addTensorSliceGenerators(Generators &generators);
void addVectorGenerators(Generators &generators);
void addVectorMathGenerators(Generators &generators);
void addVectorMemoryGenerators(Generators &generators);

/// Builds an entry that takes and gives each integer as two halves, which
/// passes that retype wide integers can leave alone.
void buildEntryOfHalves(ProgramBuilder &g);

/// Adds the profiles, and says which fit each upstream pass.
void addUpstreamProfiles(Generators &generators);

/// Brings `result` into scope, and says that a statement was built.
inline bool built(ProgramBuilder &g, mlir::Value result) {
  g.add(result);
  return true;
}

/// As `built`, for a shaped result with these extents.
inline bool built(ProgramBuilder &g, mlir::Value result, Shape extents) {
  g.add(result).extents = std::move(extents);
  return true;
}

inline mlir::Type elementOf(const Fact &fact) {
  return mlir::getElementTypeOrSelf(fact.type);
}

/// Whether numbers of this type lie in a vector as they do in memory.
inline bool isPacked(mlir::Type type) {
  return type.isIntOrFloat() && widthOf(type) >= 8 &&
         llvm::isPowerOf2_32(widthOf(type));
}

/// A way to combine numbers of `type` whose order does not matter.
mlir::arith::AtomicRMWKind someReduction(ProgramBuilder &g, mlir::Type type);
/// A value like `value` that the next statement, if it can, computes from it.
mlir::Value transformed(ProgramBuilder &g, mlir::Value value);
/// The body of a tensor.generate or tensor.pad.
mlir::Block *elementBody(ProgramBuilder &g, llvm::ArrayRef<int64_t> extents,
                         mlir::Type element);
/// A vector whose rank is at least `least`.
mlir::TypedValue<mlir::VectorType> someVector(ProgramBuilder &g,
                                              size_t least = 1);
/// A vector of that shape, or a scalar if it has no dimensions.
inline mlir::Type partType(llvm::ArrayRef<int64_t> shape, mlir::Type element) {
  return shape.empty() ? element : mlir::VectorType::get(shape, element);
}
/// A vector of `i1`, of the shape of `type`.
mlir::Value someMask(ProgramBuilder &g, mlir::VectorType type);
/// An operand that divides without undefined behaviour, on most inputs.
mlir::Value divisorFor(ProgramBuilder &g, mlir::Value dividend);
/// An operand that shifts without poison, on most inputs.
mlir::Value shiftFor(ProgramBuilder &g, mlir::Value shifted);
/// An integer comparison, or a cast between integers.
bool compareIntegers(ProgramBuilder &g);
bool castIntegers(ProgramBuilder &g);
/// With the theme's chance, gives a float op fastmath flags.
void maybeFastMath(ProgramBuilder &g, mlir::Operation *op);

} // namespace lockstep::inline gen

#endif // LOCKSTEP_FUZZ_GENERATE_DIALECTS_H
