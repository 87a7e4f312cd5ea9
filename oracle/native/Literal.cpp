// Builds constants and buffers from data, and reads their elements.

#include "oracle/native/Literal.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace lockstep {
namespace {

TypedAttr getElement(Type type, const core::Datum *value, size_t index) {
  unsigned width = type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
  APInt bits(width, 0);
  if (value && index < value->cells.size() && !value->isPoison(index))
    bits = value->get(index).sextOrTrunc(width);
  if (auto number = dyn_cast<FloatType>(type))
    return FloatAttr::get(type, APFloat(number.getFloatSemantics(), bits));
  return IntegerAttr::get(type, bits);
}

SmallVector<int64_t> getPosition(ArrayRef<int64_t> sizes, int64_t index) {
  return sizes.empty() ? SmallVector<int64_t>()
                       : delinearize(index, computeStrides(sizes));
}

SmallVector<Value> makeIndices(ImplicitLocOpBuilder &builder,
                               ArrayRef<int64_t> numbers) {
  return llvm::map_to_vector(numbers, [&](int64_t number) -> Value {
    return arith::ConstantIndexOp::create(builder, number);
  });
}

/// The tightest layout that the type allows.
std::optional<Placement> chooseLayout(MemRefType type,
                                      ArrayRef<int64_t> sizes) {
  Placement placement;
  if (failed(type.getStridesAndOffset(placement.strides, placement.offset)))
    return std::nullopt;
  if (ShapedType::isDynamic(placement.offset))
    placement.offset = 0;
  int64_t extent = 1;
  for (auto [stride, size] : llvm::zip(placement.strides, sizes))
    if (ShapedType::isStatic(stride))
      extent += std::abs(stride) * std::max<int64_t>(size - 1, 0);
  for (size_t dimension = sizes.size(); dimension--;)
    if (int64_t &stride = placement.strides[dimension];
        ShapedType::isDynamic(stride))
      stride = std::exchange(extent,
                             extent * std::max<int64_t>(sizes[dimension], 1));
  return placement;
}

Value makeView(ImplicitLocOpBuilder &builder, MemRefType type,
               ArrayRef<int64_t> sizes, const Placement &placement,
               Value storage) {
  auto [strides, offset] = type.getStridesAndOffset();
  if (ShapedType::isStatic(offset) && offset != placement.offset)
    return nullptr;
  if (!storage)
    storage = memref::AllocOp::create(
        builder,
        MemRefType::get({getExtent(placement, sizes)}, type.getElementType(),
                        AffineMap(), type.getMemorySpace()));
  auto spell = [&](int64_t declared, int64_t actual) -> OpFoldResult {
    if (ShapedType::isStatic(declared))
      return builder.getIndexAttr(actual);
    return makeIndices(builder, actual).front();
  };
  SmallVector<OpFoldResult> spelledSizes, spelledStrides;
  for (size_t dimension = 0; dimension < sizes.size(); ++dimension) {
    spelledSizes.push_back(spell(type.getDimSize(dimension), sizes[dimension]));
    spelledStrides.push_back(
        spell(strides[dimension], placement.strides[dimension]));
  }
  return memref::ReinterpretCastOp::create(builder, type, storage,
                                           spell(offset, placement.offset),
                                           spelledSizes, spelledStrides);
}

Value makeBuffer(ImplicitLocOpBuilder &builder, MemRefType type,
                 const Argument &argument, Value storage) {
  ArrayRef<int64_t> sizes = argument.value.sizes;
  if (!storage && type.getLayout().isIdentity()) {
    SmallVector<int64_t> open;
    for (auto [declared, size] : llvm::zip(type.getShape(), sizes))
      if (ShapedType::isDynamic(declared))
        open.push_back(size);
    return memref::AllocOp::create(builder, type, makeIndices(builder, open));
  }
  std::optional<Placement> placement = chooseLayout(type, sizes);
  if (placement && argument.placement)
    placement = argument.placement;
  return placement ? makeView(builder, type, sizes, *placement, storage)
                   : nullptr;
}

} // namespace

Value makeLiteral(OpBuilder &builder, Location location, Type type,
                  const core::Datum *value) {
  Type element = getElementTypeOrSelf(type);
  if (!element.isSignlessIntOrIndexOrFloat() || isa<BaseMemRefType>(type))
    return nullptr;
  builder.getContext()->loadDialect<arith::ArithDialect>();
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped)
    return arith::ConstantOp::create(builder, location,
                                     getElement(type, value, 0));

  if (!shaped.hasStaticShape()) {
    if (!value || failed(verifyCompatibleShape(
                      shaped, RankedTensorType::get(value->sizes, element))))
      return nullptr;
    builder.getContext()->loadDialect<tensor::TensorDialect>();
    return tensor::CastOp::create(
        builder, location, type,
        makeLiteral(builder, location,
                    RankedTensorType::get(value->sizes, element), value));
  }
  SmallVector<Attribute> elements;
  bool fits = value && std::ssize(value->cells) == shaped.getNumElements();
  for (size_t index = 0; index < (fits ? value->cells.size() : 1); ++index)
    elements.push_back(getElement(element, value, index));
  return arith::ConstantOp::create(builder, location,
                                   DenseElementsAttr::get(shaped, elements));
}

Value makeArgument(ImplicitLocOpBuilder &builder, Type type,
                   const Argument &argument, Value storage) {
  auto bufferType = dyn_cast<MemRefType>(type);
  if (!bufferType)
    return makeLiteral(builder, builder.getLoc(), type, &argument.value);
  if (!bufferType.getElementType().isSignlessIntOrIndexOrFloat())
    return nullptr;
  builder.getContext()
      ->loadDialect<arith::ArithDialect, memref::MemRefDialect>();
  Value buffer = makeBuffer(builder, bufferType, argument, storage);
  if (buffer)
    fillBuffer(builder, buffer, argument.value);
  return buffer;
}

int64_t getExtent(const Placement &placement, ArrayRef<int64_t> sizes) {
  int64_t extent = placement.offset + 1;
  for (auto [stride, size] : llvm::zip(placement.strides, sizes))
    extent += std::max<int64_t>(stride, 0) * std::max<int64_t>(size - 1, 0);
  return extent;
}

void fillBuffer(ImplicitLocOpBuilder &builder, Value buffer,
                const core::Datum &contents) {
  Type element = getElementTypeOrSelf(buffer);
  for (size_t index = 0; index < contents.cells.size(); ++index) {
    Value stored = arith::ConstantOp::create(
        builder, getElement(element, &contents, index));
    memref::StoreOp::create(
        builder, stored, buffer,
        makeIndices(builder, getPosition(contents.sizes, index)));
  }
}

Value readElement(ImplicitLocOpBuilder &builder, Value value,
                  ArrayRef<int64_t> sizes, int64_t index) {
  MLIRContext *context = builder.getContext();
  context->loadDialect<arith::ArithDialect>();
  SmallVector<int64_t> position = getPosition(sizes, index);
  if (isa<VectorType>(value.getType())) {
    context->loadDialect<vector::VectorDialect>();
    return vector::ExtractOp::create(builder, value, position);
  }
  if (isa<MemRefType>(value.getType())) {
    context->loadDialect<memref::MemRefDialect>();
    return memref::LoadOp::create(builder, value,
                                  makeIndices(builder, position));
  }
  if (!isa<TensorType>(value.getType()))
    return value;
  context->loadDialect<tensor::TensorDialect>();
  return tensor::ExtractOp::create(builder, value,
                                   makeIndices(builder, position));
}

} // namespace lockstep
