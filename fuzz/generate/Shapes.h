// Finds or makes vectors, tensors and buffers, and places inside them.

#ifndef LOCKSTEP_FUZZ_GENERATE_SHAPES_H
#define LOCKSTEP_FUZZ_GENERATE_SHAPES_H

#include "fuzz/generate/ProgramBuilder.h"

#include "mlir/Dialect/Utils/ReshapeOpsUtils.h"

namespace lockstep::inline gen {

enum class Kind : uint8_t { Scalar, Vector, Tensor, Buffer };
enum class Access : uint8_t { Read, Write };

Kind kindOf(mlir::Type type);
bool isStatic(llvm::ArrayRef<int64_t> extents);
/// The smallest that an extent can be.
int64_t leastOf(ProgramBuilder &g, int64_t extent);
/// An extent as an `index` value.
mlir::Value sizeOf(ProgramBuilder &g, int64_t extent);
/// A new dynamic extent, for the rest of the scope.
int64_t newExtent(ProgramBuilder &g, const DynamicSize &size);
/// `index` as an attribute or, with the theme's chance, as a constant.
mlir::OpFoldResult spelled(ProgramBuilder &g, int64_t index);
/// The sizes of the dimensions that are dynamic in `type`.
llvm::SmallVector<mlir::Value> dynamicSizes(ProgramBuilder &g,
                                            mlir::ShapedType type,
                                            llvm::ArrayRef<int64_t> extents);
/// The type with these extents, which is static where it can be.
mlir::ShapedType typeOf(Kind kind, llvm::ArrayRef<int64_t> extents,
                        mlir::Type element);
/// The shape of `type` with some dimensions made dynamic, or static again.
Shape castShape(ProgramBuilder &g, llvm::ArrayRef<int64_t> extents);

int64_t someExtent(ProgramBuilder &g, Kind kind);
Shape someShape(ProgramBuilder &g, Kind kind);
llvm::SmallVector<int64_t> somePermutation(ProgramBuilder &g, size_t rank);
/// A constant whose elements differ, so that a misplaced one shows.
mlir::DenseElementsAttr distinctElements(ProgramBuilder &g,
                                         mlir::ShapedType type);

/// Any value of that kind whose contents are defined.
Fact someShaped(ProgramBuilder &g, Kind kind, Access access = Access::Read);
/// A value with these extents, though its type may not show them all.
mlir::Value shapedValue(ProgramBuilder &g, Kind kind,
                        llvm::ArrayRef<int64_t> extents, mlir::Type element,
                        Access access = Access::Read);
mlir::Value shapedValueOfType(ProgramBuilder &g, mlir::ShapedType type,
                              llvm::ArrayRef<int64_t> extents);
/// A new value with defined contents.
mlir::Value freshShaped(ProgramBuilder &g, Kind kind,
                        llvm::ArrayRef<int64_t> extents, mlir::Type element);
mlir::Value emptyTensor(ProgramBuilder &g, llvm::ArrayRef<int64_t> extents,
                        mlir::Type element);

/// Whether a statement here may touch `buffer` in that way.
bool mayAccess(ProgramBuilder &g, const Fact &buffer, Access access);
/// Records an access, so that what is written gets read in the end.
void noteAccess(ProgramBuilder &g, mlir::Value buffer, Access access);
/// Allocates a buffer, whose contents are poison.
mlir::Value emptyBuffer(ProgramBuilder &g, llvm::ArrayRef<int64_t> extents,
                        mlir::Type element, Storage storage);
/// Allocates a buffer and gives it contents.
mlir::Value localBuffer(ProgramBuilder &g, llvm::ArrayRef<int64_t> extents,
                        mlir::Type element, Storage storage);
/// Stores `filler` in each element, with a loop for each dimension.
void fillWithLoops(ProgramBuilder &g, mlir::Value buffer,
                   llvm::ArrayRef<int64_t> extents, mlir::Value filler);
/// A new memref.global with contents, as a value.
mlir::Value globalBuffer(ProgramBuilder &g, mlir::MemRefType type,
                         bool isConstant);

/// Indices of an element of `shaped`, in bounds.
llvm::SmallVector<mlir::Value> someIndices(ProgramBuilder &g,
                                           mlir::Value shaped);
/// An element of `value`, or `value` itself if it is a scalar.
mlir::Value someElement(ProgramBuilder &g, mlir::Value value);
/// With that chance, brings into scope an element of a tensor or buffer.
void readOuterElement(ProgramBuilder &g, unsigned percent);
/// Sometimes overwrites a buffer that the regions of `op` load from. Whatever
/// moves those regions later must then change the result.
void overwriteInputsOf(ProgramBuilder &g, mlir::Operation *op);
void storeElement(ProgramBuilder &g, mlir::Value element, mlir::Value buffer);

/// A strided box inside a tensor or buffer.
struct Slice {
  using Numbers = llvm::SmallVector<mlir::OpFoldResult>;
  Numbers offsets, sizes, strides;
  /// The shape of the slice's type, and its extents. Both may lack dimensions
  /// of size one.
  Shape shape, extents;
};
/// A slice inside `whole`. If `part` is given, it has those extents, which must
/// have the same rank and fit.
Slice someSlice(ProgramBuilder &g, llvm::ArrayRef<int64_t> whole,
                std::optional<llvm::ArrayRef<int64_t>> part = std::nullopt);

/// Two shapes of the same elements, and which dimensions of the longer make up
/// each of the shorter.
struct Reshape {
  Shape extents;
  llvm::SmallVector<mlir::ReassociationIndices> groups;
};
/// Joins or splits dimensions.
Reshape someCollapse(ProgramBuilder &g, llvm::ArrayRef<int64_t> extents);
Reshape someExpansion(ProgramBuilder &g, llvm::ArrayRef<int64_t> extents);
/// The shape of the type that expands one of type `from`, and all its sizes.
std::pair<Shape, Slice::Numbers>
expandedShape(ProgramBuilder &g, mlir::ShapedType from, const Reshape &reshape);
/// Brings `value` into scope. Each of `extents` that is ShapedType::kDynamic
/// becomes a new one, which is at least 1.
Fact &addMeasured(ProgramBuilder &g, mlir::Value value, Shape extents);

} // namespace lockstep::inline gen

#endif // LOCKSTEP_FUZZ_GENERATE_SHAPES_H
