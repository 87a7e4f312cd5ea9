// Concrete strided layouts.

#ifndef LOCKSTEP_ORACLE_INTERPRET_LAYOUT_H
#define LOCKSTEP_ORACLE_INTERPRET_LAYOUT_H

#include "oracle/interpret/Run.h"

namespace lockstep {

struct Layout {
  int64_t offset = 0;
  core::Sizes sizes;
  core::Sizes strides;

  /// Takes what the port leaves open to be as small as it can be, with `gap`
  /// unused cells around each row.
  static Layout fit(const core::Port &port, llvm::ArrayRef<int64_t> sizes,
                    int64_t gap = 0);
  static Layout of(const core::Port &port, const Argument &argument);

  /// How many cells a buffer needs to hold every element: more than
  /// `maxElements` if it is that many, and nothing if one lies below zero.
  std::optional<int64_t> getExtent() const;
  /// False only if no two elements share a cell.
  bool mayOverlapItself() const;
  /// Visits each element's cell, in row-major order.
  template <typename F>
  void forEachCell(F visit) const {
    core::Sizes index(sizes.size());
    uint64_t cell = offset;
    for (int64_t n = core::countElements(sizes); n--;) {
      visit(cell);
      for (size_t d = sizes.size(); d--;) {
        cell += strides[d];
        if (++index[d] < sizes[d])
          break;
        cell -= static_cast<uint64_t>(strides[d]) * sizes[d];
        index[d] = 0;
      }
    }
  }

  friend bool operator==(const Layout &, const Layout &) = default;
};

} // namespace lockstep

#endif // LOCKSTEP_ORACLE_INTERPRET_LAYOUT_H
