// Concrete strided layouts.

#include "oracle/interpret/Layout.h"

#include "llvm/ADT/STLExtras.h"

using namespace lockstep::core;

namespace lockstep {

/// Keeps sums of products far from overflow, and still too large for a buffer.
static int64_t clamp(int64_t number) {
  return std::clamp(number, -maxElements - 1, maxElements + 1);
}

Layout Layout::fit(const Port &port, llvm::ArrayRef<int64_t> sizes,
                   int64_t gap) {
  Layout layout{gap, Sizes(sizes), port.strides};
  if (port.isUnranked())
    layout.strides.assign(sizes.size(), dynamic);
  else if (port.offset != dynamic)
    layout.offset = port.offset;
  if (port.contiguous) {
    layout.strides = rowMajorStrides(sizes);
    return layout;
  }

  // The open strides go beyond all that the fixed ones span.
  int64_t span = 1, below = 0;
  for (auto [size, stride] : llvm::zip_equal(sizes, layout.strides)) {
    if (stride == dynamic || size == 0)
      continue;
    int64_t reach = clamp(clamp(stride) * clamp(size - 1));
    span += std::abs(reach);
    below -= std::min<int64_t>(reach, 0);
  }
  if (port.offset == dynamic)
    layout.offset += below;
  for (size_t d = sizes.size(); d--;) {
    if (layout.strides[d] != dynamic)
      continue;
    layout.strides[d] = span + gap;
    span = clamp(layout.strides[d] * std::max<int64_t>(clamp(sizes[d]), 1));
  }
  return layout;
}

Layout Layout::of(const Port &port, const Argument &argument) {
  if (!argument.placement)
    return fit(port, argument.value.sizes);
  return {argument.placement->offset, argument.value.sizes,
          argument.placement->strides};
}

std::optional<int64_t> Layout::getExtent() const {
  if (llvm::is_contained(sizes, 0))
    return 0;
  int64_t lowest = clamp(offset), highest = lowest;
  for (auto [size, stride] : llvm::zip_equal(sizes, strides))
    (stride < 0 ? lowest : highest) += clamp(stride) * clamp(size - 1);
  if (lowest < 0)
    return std::nullopt;
  return highest + 1;
}

bool Layout::mayOverlapItself() const {
  llvm::SmallVector<std::pair<int64_t, int64_t>, 4> dimensions;
  for (auto [size, stride] : llvm::zip_equal(sizes, strides))
    if (size > 1)
      dimensions.emplace_back(std::abs(clamp(stride)), clamp(size));
  llvm::sort(dimensions);
  int64_t span = 1;
  for (auto [stride, size] : dimensions) {
    if (stride < span)
      return true;
    span += stride * (size - 1);
  }
  return false;
}

} // namespace lockstep
