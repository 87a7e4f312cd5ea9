// Allocates and fills buffers, and reads and writes their elements.

#include "fuzz/generate/AffineMaps.h"
#include "fuzz/generate/Shapes.h"
#include "fuzz/generate/Values.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace lockstep::inline gen {

bool mayAccess(ProgramBuilder &g, const Fact &buffer, Access access) {
  if (buffer.root == g.place.contended)
    return false;
  if (access == Access::Read)
    return true;
  Fact *root = g.find(buffer.root);
  if (root && root->storage == Storage::Constant)
    return false;
  if (!g.place.isUnordered)
    return true;
  return root && root->storage != Storage::Borrowed &&
         size_t(root - g.facts.data()) >= g.place.firstWritable;
}

void noteAccess(ProgramBuilder &g, Value buffer, Access access) {
  if (Fact *view = g.find(buffer); view && view->root)
    if (Fact *root = g.find(view->root))
      root->isUnread = access == Access::Write;
}

Value globalBuffer(ProgramBuilder &g, MemRefType type, bool isConstant) {
  std::string name = g.freshName("global");
  {
    OpBuilder::InsertionGuard guard(g);
    g.setInsertionPointToStart(g.module.getBody());
    ShapedType contents =
        typeOf(Kind::Tensor, type.getShape(), type.getElementType());
    memref::GlobalOp::create(g, name, g.getStringAttr("private"), type,
                             distinctElements(g, contents), isConstant,
                             nullptr);
  }
  return memref::GetGlobalOp::create(g, type, name);
}

void fillWithLoops(ProgramBuilder &g, Value buffer, ArrayRef<int64_t> extents,
                   Value filler) {
  OpBuilder::InsertionGuard guard(g);
  bool isAffine = g.has("affine") && isStatic(extents);
  SmallVector<Value> indices;
  for (int64_t extent : extents) {
    if (extent == 1) {
      indices.push_back(indexConstant(g, 0));
      continue;
    }
    Block *body =
        isAffine ? affine::AffineForOp::create(g, 0, extent).getBody()
                 : scf::ForOp::create(g, indexConstant(g, 0), sizeOf(g, extent),
                                      indexConstant(g, 1))
                       .getBody();
    indices.push_back(body->getArgument(0));
    g.setInsertionPointToStart(body);
  }
  if (isAffine)
    affine::AffineStoreOp::create(g, filler, buffer, indices);
  else
    memref::StoreOp::create(g, filler, buffer, indices);
}

static Value allocate(ProgramBuilder &g, ArrayRef<int64_t> extents,
                      Type element, Storage storage) {
  auto type = cast<MemRefType>(typeOf(Kind::Buffer, extents, element));
  SmallVector<Value> sizes = dynamicSizes(g, type, extents);
  if (storage == Storage::Heap)
    return memref::AllocOp::create(g, type, sizes);
  return memref::AllocaOp::create(g, type, sizes);
}

static Value addOwned(ProgramBuilder &g, Value buffer,
                      ArrayRef<int64_t> extents, Storage storage) {
  Fact &fact = g.add(buffer);
  fact.extents = Shape(extents);
  fact.storage = storage;
  fact.isUnread = true;
  return buffer;
}

Value emptyBuffer(ProgramBuilder &g, ArrayRef<int64_t> extents, Type element,
                  Storage storage) {
  return addOwned(g, allocate(g, extents, element, storage), extents, storage);
}

Value localBuffer(ProgramBuilder &g, ArrayRef<int64_t> extents, Type element,
                  Storage storage) {
  Value buffer = allocate(g, extents, element, storage);
  auto type = cast<MemRefType>(buffer.getType());
  bool isSingle = isStatic(extents) && type.getNumElements() == 1;
  if (isStatic(extents) && !isSingle && g.chance(60)) {
    Value source = g.pick([&](const Fact &fact) {
      return fact.type == type && ArrayRef(fact.extents) == extents &&
             mayAccess(g, fact, Access::Read);
    });
    if (!source || g.chance(40))
      source = globalBuffer(g, type, /*isConstant=*/true);
    memref::CopyOp::create(g, source, buffer);
  } else if (g.has("linalg")) {
    linalg::FillOp::create(g, someValue(g, element), buffer);
  } else {
    fillWithLoops(g, buffer, extents, someValue(g, element));
  }
  return addOwned(g, buffer, extents, storage);
}

static bool prefersAffine(ProgramBuilder &g) {
  return g.has("affine") && !g.chance(g.theme.odd / 4);
}

Value someElement(ProgramBuilder &g, Value value) {
  switch (kindOf(value.getType())) {
  case Kind::Scalar:
    return value;
  case Kind::Vector: {
    // MLIR 16 writes vector.extract in another way.
    if (auto type = cast<VectorType>(value.getType()); !g.allows(19)) {
      auto flat = VectorType::get(type.getNumElements(), type.getElementType());
      if (type.getRank() == 0)
        value = vector::BroadcastOp::create(g, flat, value);
      else if (type != flat)
        value = vector::ShapeCastOp::create(g, flat, value);
      return vector::ReductionOp::create(g, vector::CombiningKind::ADD, value);
    }
    Shape position;
    for (int64_t extent : cast<VectorType>(value.getType()).getShape())
      position.push_back(g.below(extent));
    return vector::ExtractOp::create(g, value, position);
  }
  case Kind::Tensor:
    return tensor::ExtractOp::create(g, value, someIndices(g, value));
  case Kind::Buffer:
    noteAccess(g, value, Access::Read);
    if (!prefersAffine(g))
      return memref::LoadOp::create(g, value, someIndices(g, value));
    Applied place = someSubscripts(g, value);
    return affine::AffineLoadOp::create(g, value, place.map, place.operands);
  }
  llvm_unreachable("unknown kind");
}

void readOuterElement(ProgramBuilder &g, unsigned percent) {
  if (!g.chance(percent))
    return;
  bool wantsBuffer = g.has("memref") && g.chance(50);
  if (wantsBuffer && g.frame.spareArguments && g.has("tensor") && g.chance(50))
    g.addArgument(MemRefType::get(g.among(g.theme.extents), someType(g)));
  Value source = g.pick([&](const Fact &fact) {
    Kind kind = kindOf(fact.type);
    return kind == Kind::Buffer ? mayAccess(g, fact, Access::Read)
                                : kind == Kind::Tensor && !wantsBuffer;
  });
  if (source)
    g.add(someElement(g, source));
}

void overwriteInputsOf(ProgramBuilder &g, Operation *op) {
  Value buffer;
  op->walk([&](memref::LoadOp load) { buffer = load.getMemRef(); });
  if (!buffer || !g.find(buffer) || !g.chance(60))
    return;
  Fact fact = g.factOf(buffer);
  if (mayAccess(g, fact, Access::Write))
    fillWithLoops(g, buffer, fact.extents,
                  someValue(g, getElementTypeOrSelf(buffer)));
}

void storeElement(ProgramBuilder &g, Value element, Value buffer) {
  noteAccess(g, buffer, Access::Write);
  if (!prefersAffine(g)) {
    memref::StoreOp::create(g, element, buffer, someIndices(g, buffer));
    return;
  }
  Applied place = someSubscripts(g, buffer);
  affine::AffineStoreOp::create(g, element, buffer, place.map, place.operands);
}

} // namespace lockstep::inline gen
