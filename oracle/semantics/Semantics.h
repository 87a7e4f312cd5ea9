// The table of op meanings.

#ifndef LOCKSTEP_ORACLE_SEMANTICS_SEMANTICS_H
#define LOCKSTEP_ORACLE_SEMANTICS_SEMANTICS_H

#include "oracle/semantics/Lowering.h"

#include "llvm/ADT/StringMap.h"

#include <functional>

namespace lockstep {

/// The one `vector.vscale` at which scalable vectors are tested. At 1, a pass
/// that forgot the scale would go unnoticed.
constexpr int64_t vectorScale = 2;

/// A meaning is a function `(OpClass op, Lowering &b)` that returns the op's
/// results: a `Val`, `Vals`, a `View`, or nothing.
class Semantics {
public:
  enum class Style : uint8_t {
    /// Not applied to a shaped type that has no semantics, such as a sparse
    /// tensor; the op is then uninterpreted.
    Plain,
    /// Written for scalars, and applied to each element of vectors and tensors.
    /// Not applied to any type that has no semantics.
    Elementwise,
    /// Elementwise, and applied to the types of SmallFloats.h too.
    Conversion,
    /// Only passes values on, so it is applied to all types.
    Structural,
    /// Of a function: its arguments are bound, and it returns what a call does.
    /// Without one, a function's body is run as a region.
    FunctionBody,
  };
  struct Meaning {
    Style style;
    std::function<Vals(mlir::Operation *, Lowering &)> lower;
  };
  /// Describes a type, or declines. `index` is the type of `index`.
  using TypeRule =
      std::function<std::optional<core::Port>(mlir::Type, core::Type index)>;

  /// With every upstream dialect that Lockstep knows.
  static Semantics upstream();

  template <typename OpT, typename F>
  void add(F meaning, Style style = Style::Plain) {
    add(OpT::getOperationName(), style, wrap<OpT>(std::move(meaning)));
  }
  template <typename OpT, typename F>
  void addElementwise(F meaning) {
    add<OpT>(std::move(meaning), Style::Elementwise);
  }
  template <typename OpT, typename F>
  void addStructural(F meaning) {
    add<OpT>(std::move(meaning), Style::Structural);
  }
  /// By name, which also serves an op that is not registered.
  void add(llvm::StringRef name, Style style,
           std::function<Vals(mlir::Operation *, Lowering &)> lower) {
    byName[name] = {style, std::move(lower)};
  }
  /// For each op with the interface that has no meaning of its own.
  template <typename Interface, typename F>
  void addInterface(F meaning) {
    byInterface.push_back(
        {[](mlir::OperationName name) {
           return name.hasInterface<Interface>();
         },
         {Style::Plain, wrap<Interface>(std::move(meaning))}});
  }
  /// Later rules come first, and all come before the built-in ones.
  void addType(TypeRule rule) { typeRules.push_back(std::move(rule)); }

  const Meaning *find(mlir::OperationName name) const;
  /// A type that no rule knows is an opaque scalar.
  core::Port describe(mlir::Type type, core::Type index) const;
  /// Those that were added by class or by name.
  std::vector<llvm::StringRef> getOpNames() const;

private:
  template <typename OpT, typename F>
  static auto wrap(F meaning) {
    return [meaning = std::move(meaning)](mlir::Operation *op,
                                          Lowering &b) -> Vals {
      using Result = std::invoke_result_t<F, OpT, Lowering &>;
      if constexpr (std::is_void_v<Result>)
        return meaning(llvm::cast<OpT>(op), b), Vals();
      else if constexpr (std::is_same_v<Result, View>)
        return meaning(llvm::cast<OpT>(op), b).pack();
      else
        return {meaning(llvm::cast<OpT>(op), b)};
    };
  }

  llvm::StringMap<Meaning> byName;
  std::vector<std::pair<bool (*)(mlir::OperationName), Meaning>> byInterface;
  std::vector<TypeRule> typeRules;
};

} // namespace lockstep

#endif // LOCKSTEP_ORACLE_SEMANTICS_SEMANTICS_H
