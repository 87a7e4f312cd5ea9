// The types of the core IR.

#ifndef LOCKSTEP_ORACLE_CORE_TYPE_H
#define LOCKSTEP_ORACLE_CORE_TYPE_H

#include <cstdint>
#include <string>

namespace llvm {
struct fltSemantics;
} // namespace llvm

namespace lockstep::core {

/// Larger integers, buffers and arrays are refused as `unsupported`.
constexpr unsigned maxIntegerWidth = 4096;
constexpr int64_t maxElements = int64_t{1} << 22;
constexpr unsigned maxRank = 16;

enum class Kind : uint8_t { Int, F16, BF16, F32, F64, Buffer };

/// A scalar, or an immutable array of scalars whose rank is fixed and whose
/// sizes are known when it is made. Any scalar, and any element, may be poison.
struct Type {
  Kind kind = Kind::Int;
  /// -1 for a scalar.
  int8_t rank = -1;
  uint16_t width = 0;

  static constexpr Type integer(unsigned width) {
    return {Kind::Int, -1, static_cast<uint16_t>(width)};
  }
  static constexpr Type boolean() { return integer(1); }
  static constexpr Type f16() { return {Kind::F16, -1, 16}; }
  static constexpr Type bf16() { return {Kind::BF16, -1, 16}; }
  static constexpr Type f32() { return {Kind::F32, -1, 32}; }
  static constexpr Type f64() { return {Kind::F64, -1, 64}; }
  /// The identity of one allocation: a flat, mutable sequence of cells.
  static constexpr Type buffer() { return {Kind::Buffer, -1, 64}; }

  constexpr Type array(unsigned arrayRank) const {
    return {kind, static_cast<int8_t>(arrayRank), width};
  }
  constexpr Type element() const { return {kind, -1, width}; }

  constexpr bool isArray() const { return rank >= 0; }
  // These three speak of the element, if the type is an array.
  constexpr bool isInt() const { return kind == Kind::Int; }
  constexpr bool isFloat() const { return !isInt() && kind != Kind::Buffer; }
  constexpr bool isWide() const { return width > 64; }

  const llvm::fltSemantics &floatSemantics() const;
  std::string str() const;

  friend constexpr bool operator==(Type, Type) = default;
};

} // namespace lockstep::core

#endif // LOCKSTEP_ORACLE_CORE_TYPE_H
