// The state of a program in the making: its theme, budget and values in scope.

#ifndef LOCKSTEP_FUZZ_GENERATE_PROGRAMBUILDER_H
#define LOCKSTEP_FUZZ_GENERATE_PROGRAMBUILDER_H

#include "fuzz/generate/Generators.h"

#include "mlir/IR/Builders.h"
#include "llvm/ADT/DenseMap.h"

namespace lockstep::inline gen {

/// The signed values that an integer is known, or hoped, to take.
struct Range {
  int64_t low = INT64_MIN;
  int64_t high = INT64_MAX;

  bool within(int64_t min, int64_t max) const {
    return low >= min && high <= max;
  }
  /// Whether sums and products of such ranges cannot overflow.
  bool isSmall() const { return within(-4096, 4096); }
};

/// The sizes that a shaped value has at run time, whatever its type says. A
/// negative extent `~n` stands for `ProgramBuilder::frame.sizes[n]`.
using Shape = llvm::SmallVector<int64_t, 4>;

/// Who owns the memory of a buffer.
enum class Storage : uint8_t { Borrowed, Constant, Heap, Stack };

/// What is known of a value in scope.
struct Fact {
  mlir::Value value;
  /// Its type, or `none` if no statement may pick it.
  mlir::Type type;
  Range range;
  Shape extents;
  /// For a buffer, the one that it is a view of, or else itself.
  mlir::Value root;
  Storage storage = Storage::Borrowed;
  /// For a root, whether it has been written since it was last read.
  bool isUnread = false;
  /// Whether it is a block argument that stands for what a statement computed.
  bool isResult = false;
  /// Whether it only says more of a value that was defined outside its scope.
  bool isRefinement = false;
  /// Whether affine ops take it as a dimension, or as a symbol.
  bool isDim = false;
  bool isSymbol = false;
};

/// What the statements of one program have in common. Patterns match ops with
/// equal types, shapes and operands, so each program draws from little.
struct Theme {
  llvm::SmallVector<mlir::Type, 4> types;
  /// The usual trip count, and the usual extents and rank.
  int64_t trips = 4;
  llvm::SmallVector<int64_t, 4> extents;
  unsigned rank = 1;
  /// Percentages: of operands that are constants; of ops with flags that make
  /// poison; of operands left unguarded; of shapes that are dynamic; of
  /// subscripts and maps that are not the plainest.
  unsigned constants = 30, flags = 0, daring = 0, dynamic = 0, odd = 30;
  /// Whether buffers are freed, and the percentage of them that are local.
  bool frees = false;
  unsigned locals = 50;
  /// The percentage chance of each further result that is also used elsewhere.
  unsigned repeats = 0;
  /// The percentage chance that a statement is built if it may well be
  /// undefined. Like `flags` and `daring`, it falls above `usualOps`.
  unsigned hazards = 100;
  static constexpr unsigned usualOps = 30;
};

/// The induction variable and the bounds of a counted loop.
struct Loop {
  mlir::Value counter, lower, upper, step;
};

/// What the ops around the insertion point allow. Scope saves and restores it.
struct Place {
  /// How many regions lie between here and the function's body.
  unsigned depth = 0;
  /// About how often a statement here runs in one call.
  unsigned runs = 1;
  /// Whether a statement may end this block and go on in another.
  bool allowsBlocks = false;
  /// Whether statements must have no effects but on buffers of their own: those
  /// at or after `firstWritable` among the facts.
  bool isUnordered = false;
  size_t firstWritable = 0;
  /// The root of a buffer that other iterations write, and none may touch.
  mlir::Value contended;
  /// The innermost counted loop of this function, if there is one.
  Loop loop;
};

/// A size that is only known at run time.
struct DynamicSize {
  /// Null until it is needed.
  mlir::Value value;
  /// A value that has this size in dimension `dim`, if one is known.
  mlir::Value source;
  unsigned dim = 0;
  Range range = {2, 5};
};

/// The function being built.
struct Frame {
  /// Where shared constants go. They are kept ahead of all other ops.
  mlir::Block *entry = nullptr;
  mlir::Operation *lastShared = nullptr;
  llvm::SmallVector<std::pair<mlir::Attribute, mlir::Value>, 16> constants;
  /// How many more arguments it may be given.
  unsigned spareArguments = 0;
  /// How many more arguments may be used as sizes or indices, unguarded.
  unsigned spareHopes = 0;
  /// Its arguments, and shared values that are computed from them.
  llvm::SmallVector<Fact, 8> arguments;
  /// The first `openSizes` are those that arguments may have.
  llvm::SmallVector<DynamicSize, 4> sizes;
  static constexpr size_t openSizes = 2;
  /// The first of the builder's facts that this function can see.
  size_t firstFact = 0;
  unsigned callDepth = 0;
};

/// What pointwise generators compute on.
enum class Lanes : uint8_t { Scalar, Vector, Tensor };

/// An OpBuilder that makes choices and knows the values in scope. Values.h,
/// Shapes.h and Regions.h build on it.
///
///   generators.addOp("toy", {"toy.add", 10, [](ProgramBuilder &g) {
///     Value lhs = someValue(g, g.getI32Type());
///     g.add(toy::AddOp::create(g, lhs, partner(g, lhs)));
///     return true;
///   }});
class ProgramBuilder : public mlir::ImplicitLocOpBuilder,
                       public Choices,
                       private mlir::OpBuilder::Listener {
public:
  ProgramBuilder(const Generators &generators, mlir::MLIRContext &context);
  ProgramBuilder(const ProgramBuilder &) = delete;

  /// Forgets the last program, draws a theme, and points at the end of `into`.
  void start(mlir::ModuleOp into, const Profile &profile,
             const Choices &choices, const GenerateOptions &options);

  /// Builds one statement of the profile. Returns false if none fitted.
  bool statement();
  /// Builds statements until about `ops` ops are added; at least one.
  void statements(unsigned ops);
  /// Builds one pointwise statement.
  bool compute(Lanes on = Lanes::Scalar);
  /// How many more ops the program should get.
  unsigned opsLeft() const { return budget > built ? budget - built : 0; }
  /// A part of what is left, for a nested region.
  unsigned nestedOps();

  /// Whether the profile has this group, and whether this MLIR version's ops
  /// may be used.
  bool has(llvm::StringRef group) const;
  bool allows(unsigned version) const { return mlirVersion >= version; }

  /// Brings `value` into scope. The reference lasts until the next is added.
  Fact &add(mlir::Value value);
  void addAll(mlir::ValueRange values);
  /// As `add`, for a value with the extents and the root of `model`.
  Fact &addLike(mlir::Value value, const Fact &model);
  /// What is known of `value`: for one not in scope, what its type says.
  Fact factOf(mlir::Value value);
  Fact *find(mlir::Value value);

  /// A value in scope that `accepts`, or null. It favours the latest of those
  /// not yet used, which makes chains of producers and consumers.
  mlir::Value pick(llvm::function_ref<bool(const Fact &)> accepts);
  mlir::Value pick(mlir::Type wanted);

  /// A new argument of the function. `frame.spareArguments` must not be 0.
  Fact &addArgument(mlir::Type type);
  /// Builds at the head of the function, where the result dominates all.
  mlir::Value share(llvm::function_ref<mlir::Value()> build);
  /// A name for a new symbol of the module.
  std::string freshName(llvm::StringRef stem);

  const Generators &generators;
  mlir::ModuleOp module;
  Theme theme;
  Frame frame;
  Place place;
  Lanes lanes = Lanes::Scalar;
  /// The values in scope, oldest first, but for the function's own arguments.
  std::vector<Fact> facts;

private:
  struct Weighted {
    const OpGenerator *generator;
    unsigned weight;
  };
  /// Generators with running totals of their weights.
  using Table = std::vector<Weighted>;

  void notifyOperationInserted(mlir::Operation *, InsertPoint) override {
    ++built;
  }
  void drawTheme();
  void drawTables(bool swarm);
  bool buildFrom(const Table &table);
  Fact describe(mlir::Value value) const;

  const Profile *profile = nullptr;
  llvm::DenseMap<const Profile *, llvm::SmallVector<mlir::Type>> profileTypes;
  Table all, pointwise;
  /// What built the last statement.
  const OpGenerator *latest = nullptr;
  unsigned mlirVersion = 22, budget = 0, built = 0, symbols = 0;
};

/// While it lives, statements go to the end of a block nested in the current
/// one. Its values leave scope with it.
class Scope {
public:
  Scope(ProgramBuilder &g, mlir::Block *block);
  Scope(const Scope &) = delete;
  ~Scope();

  /// The facts added since it was opened.
  llvm::MutableArrayRef<Fact> facts() const {
    return llvm::MutableArrayRef(g.facts).drop_front(firstFact);
  }
  /// Whether a value of these extents makes sense outside.
  bool outlives(const Fact &fact) const;

  ProgramBuilder &g;
  const size_t firstFact;

private:
  mlir::OpBuilder::InsertionGuard guard;
  Place outer;
  size_t sizes;
};

/// The scope of a function's entry block, which sees no outer value.
class FunctionScope : public Scope {
public:
  /// Up to `arguments` are added to `entry` as they are needed.
  FunctionScope(ProgramBuilder &g, mlir::Block *entry, unsigned arguments);
  ~FunctionScope();

private:
  Frame caller;
};

} // namespace lockstep::inline gen

#endif // LOCKSTEP_FUZZ_GENERATE_PROGRAMBUILDER_H
