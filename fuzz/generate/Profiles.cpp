// The profiles of MLIR's own dialects, and the upstream passes that each fits.

#include "fuzz/generate/Dialects.h"

namespace lockstep::inline gen {

/// Dependence analyses give up on all but plain loops, so most of these are.
static void buildPlainEntry(ProgramBuilder &g) {
  g.theme.odd = g.oneOf({0, 10, 20});
  g.theme.dynamic = g.oneOf({0, 0, 0, 0, 10});
  g.theme.rank = g.oneOf({1, 1, 2});
  g.theme.types.truncate(1);
  buildEntry(g, "f", g.opsLeft());
}

static void buildConstantEntry(ProgramBuilder &g) {
  g.theme.constants = 70;
  g.theme.rank = 1;
  buildEntry(g, "f", g.opsLeft());
}

static void buildFreeingEntry(ProgramBuilder &g) {
  g.theme.frees = true;
  g.theme.locals = 100;
  buildEntry(g, "f", g.opsLeft());
}

// clang-format off
static void addProfiles(Generators &generators) {
  using Types = std::vector<std::string>;
  const Types integers = {"i32", "i32", "i32", "i64", "i64", "i8", "i8", "i16",
                          "index", "index", "i1", "i3", "i7", "i33"};
  const Types floats = {"f32", "f32", "f32", "f64", "f16", "bf16"};
  const Types elements = {"i32", "i32", "i32", "i64", "i64", "i8", "f32", "f32",
                          "index", "i1"};
  auto add = [&](Profile profile) { generators.addProfile(std::move(profile)); };

  add({"scalar", "integers, scf and cf, with calls",
       {{"arith.int", 60}, {"arith.odd", 3}, {"index", 3}, {"scf.for", 10},
        {"scf", 12}, {"scf.parallel", 1}, {"cf", 6}, {"func", 3}},
       integers, 40});
  add({"integer", "straight-line arithmetic on integers",
       {{"arith.int", 60}, {"arith.range", 8}, {"arith.odd", 3}, {"index", 8},
        {"math.int", 4}},
       integers, 14});
  add({"ranges", "integers of known ranges, compared at their edges",
       {{"arith.range", 45}, {"arith.int", 45}, {"index", 4},
        {"affine.index", 3}, {"scf.for", 3}},
       {"i8", "i8", "i4", "i16", "i32", "i32", "i64", "i64", "index"}, 12});
  add({"wide", "wide integers, passed in and out as halves",
       {{"arith.int", 60}, {"arith.range", 5}, {"arith.float", 8}},
       {"i64", "i64", "i64", "i64", "i32", "i32", "i16", "i128"}, 6,
       buildEntryOfHalves});
  add({"float", "straight-line arith and math on floats",
       {{"arith.float", 50}, {"math", 35}, {"arith.int", 3}}, floats, 8});
  add({"math", "the math dialect, on floats and integers",
       {{"math", 45}, {"math.int", 25}, {"arith.float", 8}, {"arith.int", 8},
        {"vector.arith", 8}},
       {"f32", "f32", "f64", "f16", "i32", "i64", "i8", "i1", "i33"}, 6});
  add({"lanes", "arith and math on vectors",
       {{"vector.arith", 200}, {"vector", 20}, {"arith.int", 10},
        {"arith.range", 3}, {"arith.float", 10}, {"math", 6}, {"math.int", 1}},
       {"i32", "i64", "i8", "index", "i1", "f32", "f32", "f16", "bf16"}, 10});
  add({"loops", "scf loops and branches on integers",
       {{"arith.int", 40}, {"arith.odd", 2}, {"affine.index", 8},
        {"scf.for", 35}, {"scf", 12}},
       integers, 24});
  add({"branches", "unstructured control flow and calls",
       {{"arith.int", 35}, {"arith.odd", 3}, {"cf", 30}, {"scf", 6},
        {"func", 8}, {"vector", 4}},
       integers, 24});
  add({"tables", "loops that look up constant vectors and tensors",
       {{"cf", 20}, {"scf.for", 12}, {"scf", 6}, {"vector", 30}, {"tensor", 12},
        {"arith.int", 15}},
       elements, 14, buildConstantEntry});
  add({"calls", "calls, with buffers and events",
       {{"arith.int", 25}, {"func", 25}, {"func.events", 3}, {"memref", 12},
        {"memref.life", 6}, {"scf", 8}, {"scf.for", 6}, {"cf", 4}},
       elements, 26});
  add({"memref", "buffers, their views and scf loops",
       {{"memref", 40}, {"memref.view", 35}, {"memref.life", 6},
        {"arith.int", 10}, {"arith.float", 4}, {"scf.for", 8}, {"scf", 4}},
       elements, 24});
  add({"buffers", "allocations that branch, loop, escape and are freed",
       {{"memref", 30}, {"memref.life", 25}, {"memref.view", 8},
        {"arith.int", 6}, {"scf.for", 15}, {"scf", 14}, {"cf", 6}, {"func", 4}},
       elements, 28});
  add({"lifetimes", "allocations that are all freed",
       {{"memref", 30}, {"memref.life", 20}, {"memref.view", 12},
        {"arith.int", 6}, {"scf.for", 8}, {"scf", 10}, {"cf", 3}, {"func", 4}},
       elements, 28, buildFreeingEntry});
  add({"ownership", "buffers that are cloned, retained and freed",
       {{"bufferization.life", 30}, {"memref", 15}, {"memref.life", 6},
        {"arith.int", 6}, {"scf", 6}, {"scf.for", 4}},
       elements, 20});
  add({"variables", "small stack buffers across control flow",
       {{"memref", 40}, {"memref.variable", 20}, {"arith.int", 15},
        {"cf", 15}, {"scf", 6}, {"scf.for", 4}},
       elements, 24});
  add({"parallel", "scf.parallel and scf.forall on buffers",
       {{"scf.parallel", 40}, {"memref", 18}, {"memref.view", 3},
        {"arith.int", 15}, {"affine.index", 4}, {"scf.for", 3}, {"func", 6}},
       elements, 24});
  add({"affine", "affine nests with dependences",
       {{"affine", 45}, {"affine.for", 14}, {"memref", 25}, {"arith.int", 10},
        {"arith.float", 5}, {"affine.index", 2}},
       {"i32", "i32", "i64", "i64", "f32", "index"}, 22});
  add({"kernels", "plain affine nests that feed one another",
       {{"affine", 50}, {"memref", 12}, {"memref.view", 2}, {"affine.for", 2},
        {"affine.vector", 3}, {"func", 2}, {"arith.int", 4}, {"arith.float", 2}},
       {"i32", "i64", "f32"}, 18, buildPlainEntry});
  add({"affine-mixed", "affine nests among views, calls, vectors and scf",
       {{"affine", 30}, {"affine.for", 15}, {"memref", 30}, {"memref.view", 8},
        {"affine.vector", 9}, {"memref.layout", 2}, {"memref.life", 2},
        {"arith.int", 8}, {"func", 7}, {"scf", 3}, {"scf.for", 3}},
       {"i32", "i32", "i64", "i64", "f32", "index"}, 26});
  add({"affine-scalar", "affine maps, and loops that carry values",
       {{"affine.for", 30}, {"affine.index", 35}, {"arith.int", 25},
        {"scf.for", 8}},
       {"index", "index", "index", "i32", "i64"}, 16});
  add({"dma", "affine loops that stage data in fast memory",
       {{"affine.dma", 30}, {"affine", 4}, {"memref", 20}, {"arith.int", 6}},
       {"i32", "i64", "f32"}, 16});
  add({"layouts", "buffers with layout maps",
       {{"memref.layout", 20}, {"affine", 15}, {"affine.for", 8}, {"memref", 35},
        {"arith.int", 5}, {"func", 6}},
       {"i32", "i64", "f32"}, 22});
  add({"tensor", "tensors, slices and reshapes",
       {{"tensor", 60}, {"tensor.slice", 25}, {"tensor.arith", 4},
        {"arith.int", 4}, {"scf.for", 4}, {"scf", 3}, {"memref", 3}},
       elements, 14});
  add({"linalg", "structured ops on tensors",
       {{"linalg", 42}, {"linalg.named", 24}, {"linalg.product", 10},
        {"tensor", 22}, {"tensor.slice", 5}, {"arith.int", 2},
        {"arith.float", 2}, {"math", 1}, {"memref", 3}},
       elements, 22});
  add({"products", "matrix products, convolutions and poolings on tensors",
       {{"linalg.product", 60}, {"linalg.named", 10}, {"linalg", 10},
        {"tensor", 8}, {"arith.int", 1}, {"arith.float", 1}},
       elements, 8});
  add({"linalg-buffers", "structured ops on buffers",
       {{"linalg", 40}, {"linalg.named", 22}, {"linalg.product", 10},
        {"memref", 8}, {"memref.view", 14}, {"arith.int", 2},
        {"arith.float", 2}},
       elements, 20});
  add({"bufferize", "tensors that are updated, shared and carried",
       {{"tensor", 22}, {"tensor.slice", 25}, {"linalg", 14}, {"linalg.named", 8},
        {"bufferization", 8}, {"vector.transfer", 5}, {"scf.for", 10}, {"scf", 7},
        {"func", 4}, {"cf", 1}, {"arith.int", 2}, {"arith.float", 1}},
       elements, 24});
  add({"vector", "vector shuffles, shapes and reductions",
       {{"vector", 75}, {"vector.math", 20}, {"arith.int", 2},
        {"arith.float", 1}, {"arith.odd", 2}, {"scf.for", 1}},
       elements, 12});
  add({"transfer", "vector transfers on tensors, in and out of loops",
       {{"vector.transfer", 45}, {"vector", 8}, {"vector.math", 5},
        {"tensor", 6}, {"tensor.slice", 18}, {"scf.for", 16}, {"arith.int", 2}},
       elements, 20});
  add({"vector-buffers", "vector accesses to buffers and their views",
       {{"vector.transfer", 30}, {"vector.memory", 22}, {"memref.view", 25},
        {"memref", 8}, {"vector", 6}, {"scf.for", 5}, {"arith.int", 2}},
       elements, 18});
  add({"mixed", "every dialect at once",
       {{"arith.int", 14}, {"arith.float", 8}, {"arith.odd", 2}, {"math", 3},
        {"index", 2}, {"scf.for", 6}, {"scf", 6}, {"scf.parallel", 2}, {"cf", 2},
        {"func", 2}, {"func.events", 1}, {"memref", 10}, {"memref.view", 4},
        {"memref.life", 2}, {"affine", 3}, {"affine.for", 2},
        {"affine.index", 3}, {"tensor", 8}, {"tensor.slice", 4},
        {"tensor.arith", 1}, {"linalg", 4}, {"linalg.named", 3}, {"vector", 7},
        {"vector.math", 4}, {"vector.transfer", 4}, {"vector.memory", 2},
        {"linalg.product", 1}},
       elements, 36});
}

static void addFits(Generators &generators) {
  using Names = std::initializer_list<llvm::StringRef>;
  auto fit = [&](Names passes, Names profiles) {
    for (llvm::StringRef pass : passes)
      generators.fit(pass, profiles);
  };

  fit({"arith-expand"}, {"integer", "float", "lanes"});
  fit({"convert-math-to-funcs", "math-expand-ops"}, {"math"});
  fit({"arith-emulate-wide-int"}, {"wide"});
  fit({"memref-emulate-wide-int"}, {"variables", "memref"});
  fit({"arith-int-range-narrowing", "arith-unsigned-when-equivalent"},
      {"ranges", "ranges", "ranges", "integer", "loops", "lanes"});
  fit({"int-range-optimizations"},
      {"ranges", "ranges", "integer", "scalar", "loops", "branches",
       "affine-scalar", "vector", "lanes", "calls", "parallel", "tensor"});
  fit({"arith-emulate-unsupported-floats", "math-expand-ops",
       "math-extend-to-supported-types", "math-uplift-to-fma",
       "math-sincos-fusion"},
      {"float", "float", "lanes"});

  fit({"scf-for-loop-peeling", "scf-for-loop-range-folding",
       "scf-for-loop-specialization", "scf-for-to-while"},
      {"loops", "loops", "loops", "scalar", "memref", "transfer"});
  fit({"scf-for-loop-canonicalization"},
      {"loops", "affine-scalar", "tensor", "bufferize", "parallel"});
  fit({"scf-parallel-loop-fusion", "scf-parallel-loop-tiling",
       "scf-parallel-loop-specialization", "scf-parallel-for-to-nested-fors",
       "scf-forall-to-for", "scf-forall-to-parallel"},
      {"parallel"});
  // The body of an affine or structured op must stay one block.
  fit({"convert-scf-to-cf"}, {"scalar", "loops", "branches", "parallel"});
  fit({"lift-cf-to-scf"}, {"branches", "branches", "scalar", "variables"});
  fit({"loop-invariant-code-motion"},
      {"loops", "loops", "scalar", "memref", "parallel", "affine-scalar",
       "bufferize", "transfer", "mixed"});
  fit({"loop-invariant-subset-hoisting"}, {"transfer", "transfer", "bufferize"});
  fit({"sccp", "remove-dead-values", "control-flow-sink"},
      {"scalar", "loops", "branches", "branches", "calls", "parallel",
       "affine-scalar", "linalg", "mixed"});
  fit({"sccp"}, {"tables", "tables"});
  fit({"inline", "symbol-dce", "duplicate-function-elimination"},
      {"calls", "calls", "branches", "affine-mixed", "parallel", "mixed"});

  fit({"affine-loop-fusion", "affine-loop-tile", "affine-parallelize",
       "affine-scalrep", "affine-data-copy-generate", "affine-super-vectorize"},
      {"kernels", "affine", "affine-mixed"});
  fit({"affine-loop-fusion", "affine-loop-unroll-jam", "affine-loop-coalescing"},
      {"kernels"});
  fit({"affine-pipeline-data-transfer"}, {"dma"});
  fit({"affine-loop-unroll", "affine-loop-unroll-jam", "affine-loop-normalize",
       "affine-loop-coalescing", "affine-loop-invariant-code-motion",
       "affine-simplify-structures", "lower-affine"},
      {"affine", "affine-mixed", "affine-scalar"});
  fit({"affine-loop-coalescing"}, {"loops"});
  fit({"affine-simplify-min-max", "affine-expand-index-ops",
       "affine-expand-index-ops-as-affine"},
      {"affine-scalar", "affine-scalar", "loops"});
  fit({"affine-raise-from-memref", "affine-fold-memref-alias-ops"},
      {"affine-mixed"});
  fit({"normalize-memrefs"}, {"layouts", "layouts", "memref"});

  fit({"fold-memref-alias-ops", "expand-strided-metadata", "flatten-memref"},
      {"memref", "vector-buffers"});
  fit({"memref-expand", "expand-realloc"}, {"memref", "buffers"});
  fit({"mem2reg", "sroa"}, {"variables", "variables", "buffers"});
  fit({"optimize-allocation-liveness"}, {"lifetimes"});
  fit({"promote-buffers-to-stack"}, {"lifetimes"});
  fit({"buffer-hoisting", "buffer-loop-hoisting", "promote-buffers-to-stack",
       "ownership-based-buffer-deallocation",
       "buffer-deallocation-pipeline", "buffer-results-to-out-params",
       "drop-equivalent-buffer-results"},
      {"buffers", "buffers", "calls", "memref"});
  fit({"buffer-deallocation-simplification", "convert-bufferization-to-memref",
       "bufferization-lower-deallocations"},
      {"ownership"});
  fit({"bubble-down-memory-space-casts"}, {"memref", "vector-buffers"});
  fit({"generate-runtime-verification"},
      {"memref", "tensor", "linalg", "linalg-buffers"});

  fit({"one-shot-bufferize"}, {"bufferize", "bufferize", "linalg", "transfer"});
  fit({"eliminate-empty-tensors", "empty-tensor-to-alloc-tensor"},
      {"bufferize", "bufferize", "linalg"});
  fit({"fold-tensor-subset-ops"}, {"transfer", "tensor"});
  fit({"resolve-shaped-type-result-dims", "reify-result-shapes",
       "resolve-ranked-shaped-type-result-dims"},
      {"tensor", "linalg", "memref"});
  fit({"convert-elementwise-to-linalg", "convert-tensor-to-linalg"}, {"tensor"});
  fit({"linalg-fuse-elementwise-ops", "linalg-detensorize",
       "linalg-fold-into-elementwise"},
      {"linalg"});
  fit({"linalg-block-pack-matmul", "simplify-depthwise-conv"}, {"products"});
  fit({"linalg-fold-unit-extent-dims", "linalg-generalize-named-ops",
       "linalg-specialize-generic-ops", "linalg-morph-ops",
       "linalg-inline-scalar-operands"},
      {"linalg", "linalg", "products", "linalg-buffers"});
  fit({"convert-linalg-to-loops", "convert-linalg-to-affine-loops",
       "convert-linalg-to-parallel-loops"},
      {"linalg-buffers"});

  fit({"lower-vector-multi-reduction",
       "lower-vector-to-from-elements-to-shuffle-tree"},
      {"vector"});
  fit({"lower-vector-mask", "convert-vector-to-scf"},
      {"vector-buffers", "transfer"});
}
// clang-format on

void addUpstreamProfiles(Generators &generators) {
  addProfiles(generators);
  addFits(generators);
}

} // namespace lockstep::inline gen
