// Lists upstream's passes, their options and their preconditions.

#include "fuzz/campaign/Catalogue.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;

namespace lockstep {

// clang-format off
static constexpr CatalogueEntry catalogue[] = {
    // Any dialect.
    {"canonicalize", 160,
     "|top-down=false |region-simplify=aggressive",
     "inline sccp lower-affine scf-for-to-while convert-scf-to-cf "
     "scf-for-loop-peeling linalg-generalize-named-ops one-shot-bufferize "
     "affine-loop-unroll lift-cf-to-scf"},
    {"control-flow-sink", 6},
    {"cse", 6, "", "inline affine-loop-unroll lower-affine"},
    {"duplicate-function-elimination", 3},
    {"generate-runtime-verification", 8, "verbose-level=0"},
    {"inline", 8, "default-pipeline=cse|"},
    {"loop-invariant-code-motion", 12, "", "lower-affine convert-linalg-to-loops"},
    {"loop-invariant-subset-hoisting", 12},
    {"mem2reg", 8, "|region-simplify=false", "convert-scf-to-cf sroa"},
    {"remove-dead-values", 12, "|canonicalize=false", "convert-scf-to-cf"},
    {"sccp", 12, "", "convert-scf-to-cf inline"},
    {"sroa", 5},
    {"symbol-dce", 2, "", "inline"},
    {"symbol-privatize", 1, "exclude=f"},
    {"topological-sort", 1},

    // affine
    {"affine-data-copy-generate", 16,
     "generate-dma=false fast-mem-space=0|fast-mem-space=1 "
     "|fast-mem-capacity=1 |skip-non-unit-stride-loops", "affine-loop-tile"},
    {"affine-expand-index-ops", 6},
    {"affine-expand-index-ops-as-affine", 6},
    {"affine-fold-memref-alias-ops", 6},
    {"affine-loop-coalescing", 12, "", "affine-loop-normalize"},
    {"affine-loop-fusion", 30,
     "|maximal|compute-tolerance=1 |mode=producer|mode=sibling",
     "convert-linalg-to-affine-loops affine-loop-normalize"},
    {"affine-loop-invariant-code-motion", 16, "", "convert-linalg-to-affine-loops"},
    {"affine-loop-normalize", 8, "|promote-single-iter", "affine-parallelize affine-loop-tile"},
    {"affine-loop-tile", 12,
     "tile-size=2|tile-size=3|tile-size=4|tile-sizes=2,3|cache-size=1 |separate"},
    {"affine-loop-unroll", 16,
     "unroll-factor=2|unroll-factor=3|unroll-factor=4|unroll-factor=-1 "
     "|cleanup-unroll|unroll-up-to-factor|unroll-num-reps=2|unroll-full-threshold=4"},
    {"affine-loop-unroll-jam", 10,
     "unroll-jam-factor=2|unroll-jam-factor=3|unroll-jam-factor=4"},
    {"affine-parallelize", 12, "|parallel-reductions |max-nested=1"},
    {"affine-pipeline-data-transfer", 4},
    {"affine-raise-from-memref", 6, "", "convert-linalg-to-affine-loops"},
    {"affine-scalrep", 16, "", "affine-loop-unroll affine-loop-fusion"},
    {"affine-simplify-min-max", 8},
    {"affine-simplify-structures", 8, "", "affine-loop-tile"},
    {"affine-super-vectorize", 14,
     "virtual-vector-size=2|virtual-vector-size=4|virtual-vector-size=2,4|"
     "virtual-vector-size=4+test-fastest-varying=0|"
     "virtual-vector-size=2+test-fastest-varying=1|"
     "virtual-vector-size=2,2+test-fastest-varying=1,0|"
     "virtual-vector-size=2+vectorize-reductions|"
     "virtual-vector-size=4+vectorize-reductions",
     "convert-linalg-to-affine-loops"},
    {"lower-affine", 10, "", "affine-parallelize affine-loop-tile"},

    // arith and math
    {"arith-emulate-unsupported-floats", 4,
     "source-types=bf16|source-types=f16 target-type=f32"},
    {"arith-emulate-wide-int", 16,
     "widest-int-supported=32|widest-int-supported=16"},
    {"arith-expand", 10, "|include-bf16 |include-f8e8m0|include-f4e2m1"},
    {"arith-int-range-narrowing", 16,
     "int-bitwidths-supported=8|int-bitwidths-supported=16|"
     "int-bitwidths-supported=32|int-bitwidths-supported=1,8,16,32"},
    {"arith-unsigned-when-equivalent", 8},
    {"convert-math-to-funcs", 5, "|convert-ctlz"},
    {"int-range-optimizations", 20, "", "lower-affine arith-expand"},
    {"math-expand-ops", 18},
    {"math-extend-to-supported-types", 3, "target-type=f32"},
    {"math-sincos-fusion", 2},
    {"math-uplift-to-fma", 3},

    // scf and cf
    {"convert-scf-to-cf", 10, "|allow-pattern-rollback=false", "lower-affine"},
    {"lift-cf-to-scf", 10, "", "convert-scf-to-cf"},
    {"scf-for-loop-canonicalization", 8, "", "scf-parallel-loop-tiling scf-for-loop-peeling"},
    {"scf-for-loop-peeling", 12, "|peel-front|skip-partial=false"},
    {"scf-for-loop-range-folding", 8},
    {"scf-for-loop-specialization", 8},
    {"scf-for-to-while", 6},
    {"scf-forall-to-for", 4},
    {"scf-forall-to-parallel", 4},
    {"scf-parallel-for-to-nested-fors", 4},
    {"scf-parallel-loop-fusion", 12, "", "convert-linalg-to-parallel-loops scf-forall-to-parallel"},
    {"scf-parallel-loop-specialization", 5, "", "scf-parallel-loop-tiling"},
    {"scf-parallel-loop-tiling", 10,
     "parallel-loop-tile-sizes=2|parallel-loop-tile-sizes=4|"
     "parallel-loop-tile-sizes=3,2 |no-min-max-bounds",
     "convert-linalg-to-parallel-loops"},

    // memref
    {"bubble-down-memory-space-casts", 2},
    {"expand-realloc", 3, "|emit-deallocs=false"},
    {"expand-strided-metadata", 8, "", "one-shot-bufferize"},
    {"flatten-memref", 12},
    {"fold-memref-alias-ops", 10, "", "one-shot-bufferize"},
    {"memref-emulate-wide-int", 4, "widest-int-supported=32|widest-int-supported=16"},
    {"memref-expand", 3},
    {"normalize-memrefs", 6},
    {"reify-result-shapes", 4},
    {"resolve-ranked-shaped-type-result-dims", 4},
    {"resolve-shaped-type-result-dims", 4},

    // bufferization
    {"buffer-deallocation-pipeline", 8, "|private-function-dynamic-ownership",
     "one-shot-bufferize"},
    {"buffer-deallocation-simplification", 5, "", "ownership-based-buffer-deallocation"},
    {"buffer-hoisting", 8, "", "one-shot-bufferize"},
    {"buffer-loop-hoisting", 12, "", "one-shot-bufferize"},
    {"buffer-results-to-out-params", 6,
     "|modify-public-functions |hoist-static-allocs|hoist-dynamic-allocs",
     "one-shot-bufferize"},
    {"bufferization-lower-deallocations", 4, "", "ownership-based-buffer-deallocation"},
    {"convert-bufferization-to-memref", 3, "", "ownership-based-buffer-deallocation"},
    {"drop-equivalent-buffer-results", 3, "", "one-shot-bufferize"},
    {"eliminate-empty-tensors", 10},
    {"empty-tensor-to-alloc-tensor", 2},
    {"one-shot-bufferize", 24,
     "|bufferize-function-boundaries |allow-return-allocs-from-loops "
     "|copy-before-write|analysis-heuristic=top-down|"
     "analysis-heuristic=bottom-up-from-terminators|"
     "unknown-type-conversion=identity-layout-map|"
     "function-boundary-type-conversion=identity-layout-map",
     "eliminate-empty-tensors linalg-fuse-elementwise-ops"},
    {"optimize-allocation-liveness", 6},
    {"ownership-based-buffer-deallocation", 8, "|private-function-dynamic-ownership",
     "one-shot-bufferize"},
    {"promote-buffers-to-stack", 8, "|max-rank-of-allocated-memref=2"},

    // tensor and linalg
    {"convert-elementwise-to-linalg", 4},
    {"convert-linalg-to-affine-loops", 5, "", "one-shot-bufferize"},
    {"convert-linalg-to-loops", 5, "", "one-shot-bufferize"},
    {"convert-linalg-to-parallel-loops", 5, "", "one-shot-bufferize"},
    {"convert-tensor-to-linalg", 3},
    {"fold-tensor-subset-ops", 10},
    {"linalg-block-pack-matmul", 4,
     "block-factors=2,2,2|block-factors=2,3,4 |allow-padding=false "
     "|lhs-transpose-outer-blocks|lhs-transpose-inner-blocks|"
     "rhs-transpose-inner-blocks=false|mnk-order=2,0,1|mnk-padded-multiples=4,4,4"},
    {"linalg-detensorize", 4, "|aggressive-mode"},
    {"linalg-fold-into-elementwise", 4, "", "linalg-morph-ops"},
    {"linalg-fold-unit-extent-dims", 10, "|use-rank-reducing-slices",
     "linalg-generalize-named-ops"},
    {"linalg-fuse-elementwise-ops", 16, "",
     "linalg-generalize-named-ops convert-elementwise-to-linalg"},
    {"linalg-generalize-named-ops", 4},
    {"linalg-inline-scalar-operands", 4, "", "linalg-fold-unit-extent-dims"},
    {"linalg-morph-ops", 5,
     "named-to-category|named-to-generic|category-to-generic|generic-to-named"},
    {"linalg-specialize-generic-ops", 14, "", "linalg-generalize-named-ops"},
    {"simplify-depthwise-conv", 1},

    // vector
    {"convert-vector-to-scf", 10,
     "|full-unroll |lower-tensors |target-rank=0", "affine-super-vectorize"},
    {"lower-vector-mask", 4},
    {"lower-vector-multi-reduction", 6,
     "lowering-strategy=inner-parallel|lowering-strategy=inner-reduction"},
    {"lower-vector-to-from-elements-to-shuffle-tree", 4},
};
// clang-format on

ArrayRef<CatalogueEntry> getCatalogue() { return catalogue; }

const CatalogueEntry *findInCatalogue(StringRef pass) {
  const CatalogueEntry *found =
      llvm::find_if(catalogue, [&](const CatalogueEntry &entry) {
        return entry.pass == pass;
      });
  return found == std::end(catalogue) ? nullptr : found;
}

std::vector<std::string> CatalogueEntry::getVariants() const {
  std::vector<std::string> variants = {""};
  for (StringRef group : llvm::split(options, ' ')) {
    std::vector<std::string> longer;
    for (StringRef variant : variants)
      for (StringRef option : llvm::split(group, '|'))
        longer.push_back(
            StringRef((variant + " " + option).str()).trim().str());
    variants = std::move(longer);
  }
  for (std::string &variant : variants) {
    llvm::replace(variant, '+', ' ');
    variant = variant.empty() ? pass.str() : (pass + "{" + variant + "}").str();
  }
  return variants;
}

template <typename Op>
static bool contains(ModuleOp module, function_ref<bool(Op)> matches) {
  return module
      .walk([&](Op op) {
        return matches(op) ? WalkResult::interrupt() : WalkResult::advance();
      })
      .wasInterrupted();
}

/// Lowering an scf op makes blocks, which some regions may not have.
static bool admitsBlocks(ModuleOp module) {
  auto isScf = [](Operation *op) {
    return isa_and_nonnull<scf::SCFDialect>(op->getDialect());
  };
  return !contains<Operation *>(module, [&](Operation *op) {
    Operation *parent = op->getParentOp();
    return isScf(op) && !isScf(parent) &&
           parent->hasTrait<OpTrait::SingleBlock>();
  });
}

/// These passes run before buffers are given their deallocations.
static bool freesNothing(ModuleOp module) {
  return !contains<memref::DeallocOp>(module, [](auto) { return true; });
}

/// Ownership follows values, and so loses a buffer that is stored in another.
static bool hasPlainOwnership(ModuleOp module) {
  return freesNothing(module) &&
         !contains<memref::StoreOp>(module, [](memref::StoreOp op) {
           return isa<BaseMemRefType>(op.getValue().getType());
         });
}

/// A subview out of bounds is harmless until it is used, but is just what a
/// check at run time is there to stop. The verifier vouches for static ones.
static bool hasStaticSubViews(ModuleOp module) {
  return !contains<memref::SubViewOp>(module, [](memref::SubViewOp op) {
    return op->getNumOperands() > 1 || !op.getSourceType().hasStaticShape();
  });
}

PassPrecondition getPrecondition(StringRef pass) {
  return llvm::StringSwitch<PassPrecondition>(pass)
      .Case("convert-scf-to-cf", admitsBlocks)
      .Cases({"buffer-hoisting", "buffer-loop-hoisting"}, freesNothing)
      .Cases({"buffer-deallocation-pipeline",
              "ownership-based-buffer-deallocation"},
             hasPlainOwnership)
      .Case("generate-runtime-verification", hasStaticSubViews)
      .Default(nullptr);
}

} // namespace lockstep
