// Builds the bodies of loops and branches so that all they compute is used.

#ifndef LOCKSTEP_FUZZ_GENERATE_REGIONS_H
#define LOCKSTEP_FUZZ_GENERATE_REGIONS_H

#include "fuzz/generate/ProgramBuilder.h"

namespace lockstep::inline gen {

using Values = llvm::SmallVector<mlir::Value, 4>;

/// Whether a region, or a loop, is worth starting here.
bool mayNest(ProgramBuilder &g);
bool mayLoop(ProgramBuilder &g);

/// Ends the statements of `scope`: reads and frees its buffers, and gives the
/// values that nothing uses yet. Each makes sense outside the scope. Only with
/// `buffersEscape` can one be a buffer.
Values finish(Scope &scope, bool buffersEscape = false);

/// Finishes `scope` into values like `models`, which use all it computed.
Values finishLike(Scope &scope, llvm::ArrayRef<Fact> models);

/// Stores some of `values` in buffers, and gives the rest.
Values storeAll(ProgramBuilder &g, const Values &values);

/// Makes `block` the only block of `region`. Bodies are built before their
/// ops, since the body decides the results.
void adopt(mlir::Region &region, mlir::Block *block);

/// The values that a loop carries.
class Carried {
public:
  /// Picks `count` initial values, of which those in `given` come first.
  Carried(ProgramBuilder &g, unsigned count, mlir::ValueRange given = {});

  /// Adds the block arguments, and brings them into scope.
  void enter(mlir::Block *body);
  /// Finishes `scope`, and gives the values for the next iteration. It may
  /// carry more values, to use all that the body computed.
  Values next(Scope &scope, mlir::Value inductionVariable);
  /// The initial values. Call it once the body's scope is closed.
  Values inits();
  /// Brings the loop's results into scope.
  void leave(mlir::ValueRange results);

private:
  mlir::Value oddYield(size_t position, mlir::Value inductionVariable,
                       const Values &earlier);

  ProgramBuilder &g;
  mlir::Block *block = nullptr;
  /// The value of each is its initial value, or null if that is yet to pick.
  llvm::SmallVector<Fact, 3> models;
  Values arguments;
};

/// The regions of an op that runs one of them, and the results they agree on.
class Branches {
public:
  /// Builds `count` blocks of statements. `enter` may add what is known in
  /// the first.
  Branches(ProgramBuilder &g, unsigned count,
           llvm::function_ref<void()> enter = nullptr);

  llvm::SmallVector<mlir::Type> resultTypes() const;
  /// Ends each block with a `Yield`, and moves it to a region of `op`.
  template <typename Yield>
  void attachTo(mlir::Operation *op) {
    for (auto [region, block, values] :
         llvm::zip(op->getRegions(), blocks, yields)) {
      mlir::OpBuilder::InsertionGuard guard(g);
      g.setInsertionPointToEnd(block);
      Yield::create(g, values);
      adopt(region, block);
    }
    for (auto [result, model] : llvm::zip(op->getResults(), models))
      g.addLike(result, model);
  }

private:
  void addBranch(llvm::function_ref<void()> enter);

  ProgramBuilder &g;
  llvm::SmallVector<mlir::Block *, 4> blocks;
  llvm::SmallVector<Values, 2> yields;
  llvm::SmallVector<Fact, 3> models;
};

/// The bounds of a counted loop, which is short and may be empty.
struct Bounds {
  mlir::Value lower, upper, step;
  /// Of the induction variable.
  Range range;
  unsigned trips = 0;
};
Bounds someBounds(ProgramBuilder &g, mlir::Type type, bool isUnsigned = false);
/// Brings into scope, at the top of a loop's body, what holds there.
void enterLoop(ProgramBuilder &g, const Bounds &bounds, mlir::Value counter);

/// Builds a graph of blocks that always ends, from the current block on. It
/// passes values like `state` from block to block. Each way out is ended by
/// `exit`, with the last of them.
void buildGraph(ProgramBuilder &g, llvm::ArrayRef<Fact> state,
                llvm::function_ref<void(mlir::ValueRange)> exit);

/// Changes one op inside `region` a little, if all are arithmetic: a
/// predicate, the order of operands, or the op for its sibling.
void perturb(ProgramBuilder &g, mlir::Region &region);

/// Builds a func.func of about `ops` ops, at the insertion point.
void buildEntry(ProgramBuilder &g, llvm::StringRef name, unsigned ops);

} // namespace lockstep::inline gen

#endif // LOCKSTEP_FUZZ_GENERATE_REGIONS_H
