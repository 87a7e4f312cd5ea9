// Families that are all the ways to combine a few kinds of op.

#ifndef LOCKSTEP_FUZZ_ENUMERATE_STATEMENTS_H
#define LOCKSTEP_FUZZ_ENUMERATE_STATEMENTS_H

#include "fuzz/enumerate/Draft.h"
#include "fuzz/enumerate/Families.h"

#include <optional>

namespace lockstep {

/// One kind of op.
struct Statement {
  /// Writes the ops of a region.
  using Fill = llvm::function_ref<void()>;

  /// Which ops of this kind there are, as an item of a list.
  std::string description;
  std::function<void(Draft &, Fill)> write;
  bool isLoop = false;
};

/// Every function of such ops, nested in any way, whose operands are any values
/// in scope. It may have one argument for each entry of `inputs`, of that type.
Family combine(std::string name, std::vector<std::string> inputs,
               std::vector<Statement> statements,
               std::optional<unsigned> maxLoops = std::nullopt);

/// Kinds of op that compute on `i32`.
namespace statements {
/// `any.pure`, which stands for each op without effects that is always defined.
Statement pure(unsigned operands);
/// An unregistered op, which may do anything.
Statement event();
Statement division();
Statement load();
Statement store();
Statement branch();
Statement countedLoop();
Statement whileLoop();
} // namespace statements

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_ENUMERATE_STATEMENTS_H
