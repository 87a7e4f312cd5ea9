// Generates the named products, convolutions and poolings of `linalg`.

#include "fuzz/generate/Structured.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace lockstep::inline gen {
namespace {

/// Each operand is a letter for each of its dimensions. `X` is a window over
/// the image: `x` is its place in the result, and `u` its tap in the filter.
/// Likewise `Y`, `y` and `v`, and `Z`, `z` and `w`.
struct Product {
  StringRef name, lhs, rhs, result;
  unsigned weight = 1, since = 16;
};

} // namespace

// clang-format off
static constexpr Product products[] = {
    {"dot", "k", "k", "", 4},
    {"matvec", "mk", "k", "m", 4},
    {"vecmat", "k", "kn", "n", 4},
    {"matmul", "mk", "kn", "mn", 40},
    {"quantized_matmul", "mk", "kn", "mn", 2},
    {"batch_matvec", "bmk", "bk", "bm", 2},
    {"batch_vecmat", "bk", "bkn", "bn", 2, 19},
    {"batch_matmul", "bmk", "bkn", "bmn", 10},
    {"batch_reduce_matmul", "bmk", "bkn", "mn", 4},
    {"mmt4d", "mkab", "nkcb", "mnac"},
    {"contract", "mk", "kn", "mn", 4, 22},
    {"contract", "bmk", "k", "mb", 2, 22},
    {"conv_1d", "X", "u", "x", 3},
    {"conv_2d", "XY", "uv", "xy", 3},
    {"conv_3d", "XYZ", "uvw", "xyz"},
    {"conv_1d_nwc_wcf", "nXc", "ucf", "nxf", 2},
    {"conv_1d_ncw_fcw", "ncX", "fcu", "nfx", 2},
    {"conv_2d_nhwc_hwcf", "nXYc", "uvcf", "nxyf"},
    {"conv_2d_nhwc_hwcf_q", "nXYc", "uvcf", "nxyf"},
    {"conv_2d_nhwc_fhwc", "nXYc", "fuvc", "nxyf"},
    {"conv_2d_nchw_fchw", "ncXY", "fcuv", "nfxy"},
    {"conv_2d_ngchw_fgchw", "ngcXY", "fgcuv", "ngfxy", 1, 19},
    {"conv_3d_ndhwc_dhwcf", "nXYZc", "uvwcf", "nxyzf"},
    {"depthwise_conv_1d_nwc_wc", "nXc", "uc", "nxc", 2},
    {"depthwise_conv_1d_ncw_cw", "ncX", "cu", "ncx", 1, 19},
    {"depthwise_conv_1d_nwc_wcm", "nXc", "ucm", "nxcm"},
    {"depthwise_conv_2d_nhwc_hwc", "nXYc", "uvc", "nxyc"},
    {"depthwise_conv_2d_nchw_chw", "ncXY", "cuv", "ncxy"},
    {"depthwise_conv_2d_nhwc_hwcm", "nXYc", "uvcm", "nxycm", 2},
    {"depthwise_conv_2d_nhwc_hwcm_q", "nXYc", "uvcm", "nxycm"},
    {"pooling_nwc_sum", "nXc", "u", "nxc"},
    {"pooling_nwc_max", "nXc", "u", "nxc"},
    {"pooling_nwc_min", "nXc", "u", "nxc"},
    {"pooling_nwc_max_unsigned", "nXc", "u", "nxc"},
    {"pooling_ncw_sum", "ncX", "u", "ncx"},
    {"pooling_nhwc_sum", "nXYc", "uv", "nxyc"},
    {"pooling_nhwc_max", "nXYc", "uv", "nxyc"},
    {"pooling_nhwc_min", "nXYc", "uv", "nxyc"},
    {"pooling_nhwc_max_unsigned", "nXYc", "uv", "nxyc"},
    {"pooling_nhwc_min_unsigned", "nXYc", "uv", "nxyc"},
    {"pooling_nchw_max", "ncXY", "uv", "ncxy"},
};
// clang-format on

/// The indexing maps of operands with these letters. The loops are those of the
/// result, after a batch that is summed and before all else that is.
static ArrayAttr mapsOf(ProgramBuilder &g, const Product &product,
                        ArrayRef<StringRef> operands) {
  std::string loops = product.result.str();
  for (char letter : product.lhs)
    if (!product.result.contains(letter))
      loops.insert(letter == 'b' ? 0 : loops.size(), 1, letter);
  return g.getAffineMapArrayAttr(
      llvm::map_to_vector(operands, [&](StringRef letters) {
        auto dims = llvm::map_to_vector(
            letters, [&](char letter) { return unsigned(loops.find(letter)); });
        return AffineMap::getMultiDimMapWithTargets(loops.size(), dims,
                                                    g.getContext());
      }));
}

static bool buildProduct(ProgramBuilder &g, const Product &product) {
  StringRef name = product.name;
  std::string lhs = product.lhs.str(), rhs = product.rhs.str();
  SmallVector<NamedAttribute, 3> attributes;
  if (name == "matmul")
    attributes = someCast(g);
  if (llvm::is_contained(
          {"matmul", "batch_matmul", "batch_reduce_matmul", "contract"},
          name)) {
    for (std::string *side : {&lhs, &rhs})
      if (g.allows(22) && side->size() > 1 && g.chance(g.theme.odd / 2))
        std::swap(side->back(), side->end()[-2]);
    if (name == "contract" || lhs != product.lhs || rhs != product.rhs)
      attributes.emplace_back("indexing_maps",
                              mapsOf(g, product, {lhs, rhs, product.result}));
  }

  Subject first(g, lhs.size());
  bool isQuantized = name.ends_with("_q") || name.starts_with("quantized");
  bool hasWindows = product.lhs.contains('X');
  Type total = isQuantized ? g.getI32Type() : accumulatorFor(g, first.element);
  bool wantsIntegers = isQuantized || name.ends_with("unsigned");
  if (first.element.isIndex() || g.place.runs > 8 ||
      (hasWindows && (!first.isArithmetic() || !isStatic(first.extents))) ||
      (wantsIntegers && !(first.element.isInteger() && total.isInteger())))
    return false;

  llvm::SmallDenseMap<char, int64_t> sizes;
  Shape strides, dilations;
  // The plain convolutions, such as conv_2d, have no such attributes.
  bool isStrided = hasWindows && name.count('_') > 1;
  for (auto [letter, extent] : llvm::zip(lhs, first.extents)) {
    sizes[letter] = extent;
    if (!llvm::isUpper(letter))
      continue;
    int64_t stride = strides.emplace_back(1 + (isStrided && g.chance(35)));
    int64_t dilation = dilations.emplace_back(1 + (isStrided && g.chance(35)));
    int64_t taps =
        std::min(g.oneOf<int64_t>({1, 2, 2}), (extent - 1) / dilation + 1);
    sizes['u' + letter - 'X'] = taps;
    sizes[llvm::toLower(letter)] =
        (extent - 1 - (taps - 1) * dilation) / stride + 1;
  }
  if (isStrided) {
    attributes.emplace_back("strides", g.getI64TensorAttr(strides));
    attributes.emplace_back("dilations", g.getI64TensorAttr(dilations));
  }
  auto shapeOf = [&](StringRef letters) {
    return llvm::map_to_vector<4>(letters, [&](char letter) {
      int64_t extent = lhs.size() > 3
                           ? g.between(1, 2)
                           : std::min<int64_t>(someExtent(g, first.kind), 4);
      return sizes.try_emplace(letter, extent).first->second;
    });
  };
  Values inputs = {first.value, first.input(shapeOf(rhs))};
  for (int i = 0; isQuantized && i < 2; ++i)
    inputs.push_back(someValue(g, total));
  Value output = someOutput(g, first.kind, shapeOf(product.result), total,
                            /*isRead=*/true, inputs);
  return buildNamed(g, name, inputs, output, attributes);
}

void addLinalgProductGenerators(Generators &generators) {
  for (const Product &product : products)
    generators.addOp(
        "linalg.product",
        {("linalg." + product.name).str(), product.weight,
         [&](ProgramBuilder &g) { return buildProduct(g, product); },
         product.since});
}

} // namespace lockstep::inline gen
