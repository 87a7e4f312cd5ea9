// Generates the `bufferization` dialect, keeping the promises of its flags.

#include "fuzz/generate/Dialects.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::bufferization;

namespace lockstep::inline gen {

static bool allocTensor(ProgramBuilder &g) {
  Fact source = someShaped(g, Kind::Tensor);
  return built(g,
               AllocTensorOp::create(g, cast<RankedTensorType>(source.type), {},
                                     source.value),
               source.extents);
}

/// A tensor of a buffer that nothing else uses, as `restrict` demands.
static bool toTensor(ProgramBuilder &g) {
  Shape extents = someShape(g, Kind::Tensor);
  Type element = someType(g);
  Value buffer = localBuffer(g, extents, element, Storage::Heap);
  g.facts.pop_back();
  return built(g,
               ToTensorOp::create(g, typeOf(Kind::Tensor, extents, element),
                                  buffer, /*restrict=*/true,
                                  /*writable=*/g.chance(60)),
               extents);
}

/// Reads a tensor through its buffer at once, before anything may reuse that.
static bool toBuffer(ProgramBuilder &g) {
  Fact source = someShaped(g, Kind::Tensor);
  auto type = cast<ShapedType>(source.type);
  Value buffer = ToBufferOp::create(
      g, MemRefType::get(type.getShape(), type.getElementType()), source.value,
      /*read_only=*/true);
  return built(g,
               memref::LoadOp::create(g, buffer, someIndices(g, source.value)));
}

static bool materializeInTensor(ProgramBuilder &g) {
  Fact source = someShaped(g, Kind::Tensor);
  return built(
      g,
      MaterializeInDestinationOp::create(g, source.value, valueLike(g, source))
          .getResult(),
      source.extents);
}

static bool materializeInBuffer(ProgramBuilder &g) {
  // The destination comes first, or the source could not be computed in it.
  Fact target = someShaped(g, Kind::Buffer, Access::Write);
  if (!cast<MemRefType>(target.type).isStrided())
    return false;
  Value source = shapedValue(g, Kind::Tensor, target.extents,
                             getElementTypeOrSelf(target.type));
  if (g.chance(50))
    source = transformed(g, source);
  // `restrict` promises that no other such op has this buffer.
  bool isOnly = target.storage != Storage::Borrowed &&
                llvm::none_of(target.value.getUsers(),
                              llvm::IsaPred<MaterializeInDestinationOp>);
  bool isShared = llvm::any_of(target.root.getUsers(), [](Operation *user) {
    auto other = dyn_cast<MaterializeInDestinationOp>(user);
    return other && other.getRestrict();
  });
  if (isShared || target.value != target.root)
    return false;
  if (g.chance(30))
    built(g, someElement(g, target.value));
  MaterializeInDestinationOp::create(g, Type(), source, target.value,
                                     /*restrict=*/isOnly, /*writable=*/true);
  noteAccess(g, target.value, Access::Write);
  return true;
}

/// A tensor of its own, released after its last use.
static bool deallocTensor(ProgramBuilder &g) {
  Fact source = someShaped(g, Kind::Tensor);
  SmallVector<Value> indices = someIndices(g, source.value);
  Value own = AllocTensorOp::create(g, cast<RankedTensorType>(source.type), {},
                                    source.value);
  built(g, tensor::ExtractOp::create(g, own, indices));
  return DeallocTensorOp::create(g, own);
}

static bool cloneOp(ProgramBuilder &g) {
  // Writing to either side afterwards is undefined.
  Shape extents = someShape(g, Kind::Buffer);
  Value source = localBuffer(g, extents, someType(g), Storage::Heap);
  g.facts.pop_back();
  Value copy = CloneOp::create(g, source);
  if (g.chance(50))
    memref::DeallocOp::create(g, source);
  built(g, copy, extents);
  g.facts.back().storage = Storage::Constant;
  return true;
}

/// Frees some of a few new buffers and their aliases, and reads those it keeps.
static bool dealloc(ProgramBuilder &g) {
  Shape extents = {g.between(1, 2)};
  Type element = someType(g);
  Values buffers;
  for (unsigned count = g.between(1, 3); count; --count) {
    buffers.push_back(localBuffer(g, extents, element, Storage::Heap));
    g.facts.pop_back();
  }
  if (g.chance(60)) {
    Value test = condition(g), first = g.among(buffers);
    buffers.push_back(
        arith::SelectOp::create(g, test, first, g.among(buffers)));
  }
  auto someAlias = [&]() -> Value {
    Value buffer = g.among(buffers);
    if (g.chance(75))
      return buffer;
    return memref::CastOp::create(
        g, MemRefType::get(ShapedType::kDynamic, element), buffer);
  };
  Values freed, conditions, retained;
  for (unsigned count = g.between(1, 3); count; --count) {
    freed.push_back(someAlias());
    if (g.chance(25))
      freed.back() = memref::ExtractStridedMetadataOp::create(g, freed.back())
                         .getBaseBuffer();
    conditions.push_back(g.chance(35) ? constant(g, g.getI1Type(), g.chance(75))
                                      : condition(g));
  }
  for (unsigned count = g.between(1, 3); count; --count)
    retained.push_back(someAlias());
  g.addAll(DeallocOp::create(g, freed, conditions, retained).getResults());
  for (Value kept : retained)
    g.add(memref::LoadOp::create(g, kept, indexConstant(g, 0)));
  return true;
}

void addBufferizationGenerators(Generators &generators) {
  generators.addDialects<BufferizationDialect>();
  auto add = [&](StringRef name, bool (*build)(ProgramBuilder &),
                 unsigned since) {
    generators.addOp("bufferization",
                     {("bufferization." + name).str(), 10, build, since});
  };
  add("alloc_tensor", allocTensor, 16);
  generators.addOp("bufferization",
                   {"bufferization.dealloc_tensor", 2, deallocTensor});
  generators.addOp("bufferization.life", {"bufferization.clone", 10, cloneOp});
  generators.addOp("bufferization.life",
                   {"bufferization.dealloc", 20, dealloc, 19});
  add("to_tensor", toTensor, 22);
  add("to_buffer", toBuffer, 22);
  add("materialize_in_destination", materializeInTensor, 19);
  add("materialize_in_destination of a buffer", materializeInBuffer, 19);
}

} // namespace lockstep::inline gen
