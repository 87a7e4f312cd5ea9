// How a value of the source language is spread over core values.

#ifndef LOCKSTEP_ORACLE_CORE_PORT_H
#define LOCKSTEP_ORACLE_CORE_PORT_H

#include "oracle/core/Datum.h"

#include <limits>

namespace lockstep::core {

/// A size, stride or offset that the type leaves open.
constexpr int64_t dynamic = std::numeric_limits<int64_t>::min();

/// Describes an argument or result, of a function or of an external op.
struct Port {
  enum class Form : uint8_t {
    /// No core value: a token.
    None,
    /// One scalar.
    Scalar,
    /// One array: a tensor or a vector.
    Array,
    /// A buffer, an offset, the sizes, then the strides. Element (i, j) is the
    /// cell at offset + i * strides[0] + j * strides[1].
    View,
    /// The elements in row-major order, then the sizes: two arrays of rank 1.
    UnrankedArray,
    /// A buffer, an offset, then the sizes and the strides as arrays of rank 1.
    UnrankedView,
  };

  Form form = Form::Scalar;
  Type element;
  /// The element's type has no semantics: its 64 bits stand for an identity.
  bool opaque = false;
  /// The element's type is `index`, so small values are the likely ones.
  bool isIndex = false;
  /// The strides of a view are the row-major ones of its sizes.
  bool contiguous = false;
  /// As an argument, it shares memory with no other.
  bool noAlias = false;
  /// As an argument that became a buffer, it may be overwritten.
  bool writable = true;
  /// A vector element adds its own sizes after those of its container.
  Sizes sizes;
  Sizes strides;
  int64_t offset = 0;
  /// A layout that is not strided. Its view is contiguous, by logical index.
  std::string layout;
  /// The name in the source text, such as `%n`, where it is known.
  std::string name;

  static Port scalar(Type type) { return {Form::Scalar, type}; }

  bool isView() const {
    return form == Form::View || form == Form::UnrankedView;
  }
  bool isArray() const {
    return form == Form::Array || form == Form::UnrankedArray;
  }
  bool isUnranked() const {
    return form == Form::UnrankedArray || form == Form::UnrankedView;
  }
  unsigned numValues() const;
  void appendTypes(Type index, llvm::SmallVectorImpl<Type> &types) const;
  /// Whether the two admit the same values, in the same form.
  bool sameType(const Port &other) const;
};

struct Signature {
  std::vector<Port> arguments;
  std::vector<Port> results;
};

} // namespace lockstep::core

#endif // LOCKSTEP_ORACLE_CORE_PORT_H
