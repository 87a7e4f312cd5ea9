// Generates the ops of the `vector` dialect that read and write shaped values.

#include "fuzz/generate/Dialects.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::vector;

namespace lockstep::inline gen {
namespace {

/// Where a vector lies in a tensor or buffer.
struct Transfer {
  VectorType type;
  AffineMap map;
  Values indices;
  SmallVector<bool> inBounds;
  Value mask;
};

} // namespace

static Fact someBase(ProgramBuilder &g, Access access) {
  bool onTensor = g.has("tensor") && (!g.has("memref") || g.chance(50));
  return someShaped(g, onTensor ? Kind::Tensor : Kind::Buffer, access);
}

/// A transfer that may be permuted, broadcast, masked or partly out of bounds.
/// If `given`, that is its type, whose rank is at most that of `base`.
static Transfer someTransfer(ProgramBuilder &g, const Fact &base, Access access,
                             VectorType given = nullptr) {
  size_t rank = base.extents.size();
  size_t vectorRank = given          ? given.getRank()
                      : g.chance(50) ? rank
                                     : std::min<size_t>(rank, g.between(1, 2));
  SmallVector<int64_t> dims = g.chance(g.theme.odd)
                                  ? somePermutation(g, rank)
                                  : llvm::to_vector(llvm::seq<int64_t>(rank));
  Transfer transfer;
  transfer.indices.resize(rank);
  Shape shape;
  SmallVector<AffineExpr> exprs;
  bool isWhole = g.chance(35);
  for (int64_t dim : ArrayRef(dims).take_back(vectorRank)) {
    int64_t room = leastOf(g, base.extents[dim]);
    int64_t size = given     ? given.getDimSize(shape.size())
                   : isWhole ? std::min<int64_t>(room, 8)
                   : g.chance(g.theme.odd / 2)
                       ? std::min<int64_t>(room, 6) + 1
                       : g.between(1, std::min<int64_t>(room, 4));
    bool fits = size <= room && !g.chance(g.theme.odd / 3);
    transfer.indices[dim] = indexIn(g, 0, fits ? room - size : room - 1);
    transfer.inBounds.push_back(fits && g.chance(80));
    shape.push_back(size);
    exprs.push_back(g.getAffineDimExpr(dim));
  }
  for (auto [index, extent] : llvm::zip(transfer.indices, base.extents))
    if (!index)
      index = indexIn(g, 0, leastOf(g, extent) - 1);
  bool broadcasts = access == Access::Read && !given && shape.size() < 3 &&
                    g.chance(g.theme.odd / 3);
  if (broadcasts) {
    size_t at = g.below(shape.size() + 1);
    shape.insert(shape.begin() + at, g.between(1, 3));
    exprs.insert(exprs.begin() + at, g.getAffineConstantExpr(0));
    transfer.inBounds.insert(transfer.inBounds.begin() + at, true);
  }
  transfer.type = VectorType::get(shape, getElementTypeOrSelf(base.type));
  transfer.map = AffineMap::get(rank, 0, exprs, g.getContext());
  if (vectorRank > 0 && g.chance(g.theme.odd / 2 + 5))
    transfer.mask =
        someMask(g, inferTransferOpMaskType(transfer.type, transfer.map));
  return transfer;
}

/// Whether to put a transfer's mask on a vector.mask around it.
static bool masksOutside(ProgramBuilder &g, const Transfer &transfer) {
  return transfer.mask && g.allows(19) && g.chance(25);
}

static Value read(ProgramBuilder &g, Value base, const Transfer &transfer) {
  Type element = transfer.type.getElementType();
  Value padding =
      g.chance(50) ? constant(g, element, 0) : someValue(g, element);
  bool isOutside = masksOutside(g, transfer);
  Operation *op = TransferReadOp::create(
      g, transfer.type, base, transfer.indices, transfer.map, padding,
      isOutside ? nullptr : transfer.mask,
      g.getBoolArrayAttr(transfer.inBounds));
  if (isOutside)
    op = maskOperation(g, op, transfer.mask);
  noteAccess(g, base, Access::Read);
  return g.add(op->getResult(0)).value;
}

/// Gives what stands for `base` afterwards.
static Fact write(ProgramBuilder &g, Value vector, const Fact &base,
                  const Transfer &transfer) {
  bool isOutside = masksOutside(g, transfer);
  Operation *op = TransferWriteOp::create(
      g, vector, base.value, transfer.indices, AffineMapAttr::get(transfer.map),
      isOutside ? nullptr : transfer.mask,
      g.getBoolArrayAttr(transfer.inBounds));
  if (isOutside)
    op = maskOperation(g, op, transfer.mask);
  noteAccess(g, base.value, Access::Write);
  return base.root ? base : g.addLike(op->getResult(0), base);
}

/// `transfer`, or one that differs from it in a single respect.
static Transfer nearly(ProgramBuilder &g, Transfer transfer, const Fact &base) {
  if (transfer.type.getRank() == 0 || !g.chance(g.theme.odd + 15))
    return transfer;
  if (g.chance(45))
    return someTransfer(g, base, Access::Write, transfer.type);
  // The same place, with the lanes in another order.
  if (transfer.map.getNumDims() > 1 && g.chance(45)) {
    transfer.map = transfer.map.compose(AffineMap::getPermutationMap(
        somePermutation(g, transfer.map.getNumDims()), g.getContext()));
    for (auto [lane, isIn] : llvm::enumerate(transfer.inBounds))
      isIn = isIn && llvm::all_equal(base.extents) &&
             llvm::all_equal(transfer.indices) &&
             transfer.type.getDimSize(lane) <= leastOf(g, base.extents[0]);
    transfer.mask = nullptr;
    return transfer;
  }
  transfer.mask =
      transfer.mask
          ? nullptr
          : someMask(g, inferTransferOpMaskType(transfer.type, transfer.map));
  return transfer;
}

static bool transferRead(ProgramBuilder &g) {
  Fact base = someBase(g, Access::Read);
  return bool(read(g, base.value, someTransfer(g, base, Access::Read)));
}

static bool transferWrite(ProgramBuilder &g) {
  Fact base = someBase(g, Access::Write);
  Value vector = g.pick([&](const Fact &fact) {
    return kindOf(fact.type) == Kind::Vector && !fact.extents.empty() &&
           fact.extents.size() <= base.extents.size() &&
           getElementTypeOrSelf(fact.type) == getElementTypeOrSelf(base.type);
  });
  Transfer transfer = someTransfer(
      g, base, Access::Write,
      vector && g.chance(70) ? cast<VectorType>(vector.getType()) : nullptr);
  if (!vector || vector.getType() != transfer.type)
    vector = someValue(g, transfer.type);
  write(g, vector, base, transfer);
  return true;
}

/// Reads, computes, and writes back in the same place or into a twin.
static bool transferUpdate(ProgramBuilder &g) {
  Fact base = someBase(g, Access::Write);
  Transfer transfer = someTransfer(g, base, Access::Write);
  Value vector = read(g, base.value, transfer);
  if (g.chance(65))
    vector = transformed(g, vector);
  if (g.chance(25))
    base = g.factOf(shapedValue(g, kindOf(base.type), base.extents,
                                transfer.type.getElementType(), Access::Write));
  write(g, vector, base, nearly(g, transfer, base));
  return true;
}

/// Writes that may overlap, and then a read that may be forwarded from one.
static bool transferChain(ProgramBuilder &g) {
  Fact base = someBase(g, Access::Write);
  Transfer first = someTransfer(g, base, Access::Write);
  base = write(g, someValue(g, first.type), base, first);
  if (g.chance(60)) {
    Transfer second = g.chance(60)
                          ? someTransfer(g, base, Access::Write, first.type)
                          : nearly(g, first, base);
    base = write(g, someValue(g, first.type), base, second);
  }
  if (g.chance(80))
    read(g, base.value, nearly(g, first, base));
  return true;
}

/// Writes a vector into a tile, and puts a part of that tile into a tensor, as
/// vectorising a padded tile does.
static bool transferTile(ProgramBuilder &g) {
  Fact whole = someBase(g, Access::Write);
  if (whole.root || whole.extents.empty() || !isStatic(whole.extents))
    return false;
  Shape part = whole.extents, padded;
  for (int64_t &size : part) {
    size = g.between(1, std::min<int64_t>(size, 3));
    padded.push_back(size + g.below(2));
  }
  Value tile = shapedValue(g, Kind::Tensor, padded, elementOf(whole));
  Transfer transfer = {VectorType::get(padded, elementOf(whole)),
                       g.getMultiDimIdentityMap(padded.size()),
                       Values(padded.size(), indexConstant(g, 0)),
                       SmallVector<bool>(padded.size(), g.chance(80))};
  Value vector = someValue(g, transfer.type);
  Fact base = g.factOf(tile);
  tile = write(g, vector, base, nearly(g, transfer, base)).value;
  Slice from = someSlice(g, padded, part),
        to = someSlice(g, whole.extents, part);
  if (g.chance(70))
    from.offsets.assign(part.size(), g.getIndexAttr(0));
  Value piece = tensor::ExtractSliceOp::create(g, tile, from.offsets,
                                               from.sizes, from.strides);
  return built(g,
               tensor::InsertSliceOp::create(g, piece, whole.value, to.offsets,
                                             to.sizes, to.strides),
               whole.extents);
}

namespace {
enum class Lanewise : uint8_t { Plain, Masked, Compressed, Indexed };
} // namespace

/// A load or store of neighbouring elements of a buffer.
template <Access Direction, Lanewise Style>
static bool contiguous(ProgramBuilder &g) {
  Fact base = someShaped(g, Kind::Buffer, Direction);
  auto buffer = cast<MemRefType>(base.type);
  if (base.extents.empty() || !buffer.isLastDimUnitStride() ||
      !isPacked(buffer.getElementType()))
    return false;
  int64_t room = leastOf(g, base.extents.back());
  int64_t lanes = g.between(1, std::min<int64_t>(room, 4));
  Shape shape(base.extents.size(), 1);
  shape.back() = lanes;
  bool hasRows = Style == Lanewise::Plain && shape.size() > 1 && g.chance(30);
  if (hasRows)
    shape.end()[-2] = std::min<int64_t>(leastOf(g, base.extents.end()[-2]), 2);
  auto type = VectorType::get(ArrayRef(shape).take_back(1 + hasRows),
                              buffer.getElementType());
  Values at;
  for (auto [extent, size] : llvm::zip(base.extents, shape))
    at.push_back(indexIn(g, 0, leastOf(g, extent) - size));
  noteAccess(g, base.value, Direction);
  bool reads = Direction == Access::Read;
  if (Style == Lanewise::Plain && reads)
    return built(g, LoadOp::create(g, type, base.value, at));

  Value value = someValue(g, type);
  if (Style == Lanewise::Plain)
    return StoreOp::create(g, value, base.value, at);
  Value mask = someMask(g, type);
  if (Style == Lanewise::Masked)
    return reads ? built(g, MaskedLoadOp::create(g, type, base.value, at, mask,
                                                 value))
                 : MaskedStoreOp::create(g, base.value, at, mask, value);
  if (Style == Lanewise::Compressed)
    return reads ? built(g, ExpandLoadOp::create(g, type, base.value, at, mask,
                                                 value))
                 : CompressStoreOp::create(g, base.value, at, mask, value,
                                           IntegerAttr());
  SmallVector<int64_t> order = g.chance(50)
                                   ? somePermutation(g, lanes)
                                   : llvm::to_vector(llvm::seq<int64_t>(lanes));
  Value offsets =
      constant(g, DenseElementsAttr::get(VectorType::get(lanes, g.getI64Type()),
                                         ArrayRef(order)));
  return reads ? built(g, GatherOp::create(g, type, base.value, at, offsets,
                                           mask, value))
               : ScatterOp::create(g, Type(), base.value, at, offsets, mask,
                                   value);
}

/// Reads or writes a whole buffer as one vector.
static bool typeCast(ProgramBuilder &g) {
  Fact base = someShaped(g, Kind::Buffer, Access::Write);
  auto buffer = cast<MemRefType>(base.type);
  // The rows of a vector are padded to a power of two.
  if (!buffer.hasStaticShape() || !buffer.getLayout().isIdentity() ||
      buffer.getRank() != 1 || !llvm::isPowerOf2_64(base.extents[0]) ||
      !isPacked(buffer.getElementType()))
    return false;
  Value whole = TypeCastOp::create(g, base.value);
  if (g.chance(50))
    return built(g, memref::LoadOp::create(g, whole));
  noteAccess(g, base.value, Access::Write);
  return memref::StoreOp::create(g, someValue(g, getElementTypeOrSelf(whole)),
                                 whole);
}

void addVectorMemoryGenerators(Generators &generators) {
  StringRef group = "vector.transfer";
  auto add = [&](StringRef name, unsigned weight,
                 bool (*build)(ProgramBuilder &)) {
    generators.addOp(group, {("vector." + name).str(), weight, build});
  };
  add("transfer_read", 20, transferRead);
  add("transfer_write", 20, transferWrite);
  add("transfer update", 15, transferUpdate);
  add("transfer chain", 12, transferChain);
  add("transfer into a tile", 4, transferTile);
  group = "vector.memory";
  using enum Access;
  using enum Lanewise;
  add("type_cast", 4, typeCast);
  add("load", 15, contiguous<Read, Plain>);
  add("store", 15, contiguous<Write, Plain>);
  add("maskedload", 6, contiguous<Read, Masked>);
  add("maskedstore", 6, contiguous<Write, Masked>);
  add("expandload", 3, contiguous<Read, Compressed>);
  add("compressstore", 3, contiguous<Write, Compressed>);
  add("gather", 4, contiguous<Read, Indexed>);
  add("scatter", 4, contiguous<Write, Indexed>);
}

} // namespace lockstep::inline gen
