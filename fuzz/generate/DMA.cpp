// Generates loops that stage the rows of a buffer in fast memory.

#include "fuzz/generate/Dialects.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace lockstep::inline gen {

/// Copies `count` elements of `source` from `from` on to the start of `fast`.
static void transfer(ProgramBuilder &g, Value source, ValueRange from,
                     Value fast, Value tag, Value count) {
  Value zero = indexConstant(g, 0);
  if (g.chance(20)) {
    memref::DmaStartOp::create(g, source, from, fast, zero, count, tag, zero);
    memref::DmaWaitOp::create(g, tag, zero, count);
    return;
  }
  AffineMap start = g.getConstantAffineMap(0);
  affine::AffineDmaStartOp::create(g, source,
                                   g.getMultiDimIdentityMap(from.size()), from,
                                   fast, start, {}, tag, start, {}, count);
  affine::AffineDmaWaitOp::create(g, tag, start, {}, count);
}

static bool stagedLoop(ProgramBuilder &g) {
  if (!mayLoop(g) || g.place.isUnordered)
    return false;
  int64_t rows = g.between(1, g.theme.trips), width = g.between(1, 3);
  Type element = someType(g);
  Value source = shapedValue(g, Kind::Buffer, {rows, width}, element);
  if (source.getType() != MemRefType::get({rows, width}, element))
    return false;
  Value fast =
      memref::AllocOp::create(g, MemRefType::get(width, element, {}, 1));
  Value tag = memref::AllocOp::create(g, MemRefType::get(1, g.getI32Type()));
  someShaped(g, Kind::Buffer, Access::Write);
  int64_t first = g.chance(g.theme.odd) ? g.below(rows) : 0;
  auto loop =
      affine::AffineForOp::create(g, first, rows, 1 + g.chance(g.theme.odd));
  Scope scope(g, loop.getBody());
  g.setInsertionPointToStart(loop.getBody());
  g.place.runs *= rows;
  Fact &row = g.add(loop.getInductionVar());
  row.range = {first, rows - 1};
  row.isDim = true;
  transfer(g, source, {loop.getInductionVar(), indexConstant(g, 0)}, fast, tag,
           indexConstant(g, width));
  g.add(fast);
  g.add(someElement(g, fast));
  g.statements(g.nestedOps() / 2);
  storeAll(g, finish(scope));
  return true;
}

void addDMAGenerators(Generators &generators) {
  generators.addOp("affine.dma", {"loop with transfers", 10, stagedLoop});
}

} // namespace lockstep::inline gen
