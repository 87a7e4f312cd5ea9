// Writes each program of a family in turn.

#ifndef LOCKSTEP_FUZZ_ENUMERATE_DRAFT_H
#define LOCKSTEP_FUZZ_ENUMERATE_DRAFT_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace lockstep {

/// The text of one program, and the decisions that lead to it. The code that
/// writes a draft is run once for each way in which its decisions can fall, so
/// it must depend on nothing else. Values are named in the order of their
/// making, so no two programs differ only in names.
///
///   draft.op("i32", "toy.add $0, $1", {draft.use("i32"), draft.use("i32")});
///
/// In a format, `$0` to `$9` stand for the words that follow it. Decisions are
/// safe among those words, since braces fix the order of evaluation.
class Draft {
public:
  using Words = std::initializer_list<llvm::StringRef>;

  /// Calls `visit` with each program of this size that `write` can write, until
  /// it returns false. Returns whether it came to the end.
  static bool forEach(unsigned size, llvm::function_ref<void(Draft &)> write,
                      llvm::function_ref<bool(llvm::StringRef)> visit);

  /// How many there are, or `limit` if that is less.
  static size_t count(unsigned size, llvm::function_ref<void(Draft &)> write,
                      size_t limit);

  // Decisions.

  /// Each number below `count` in turn. With 0, discards the program.
  unsigned choose(size_t count);
  bool either() { return choose(2); }
  template <typename T>
  T oneOf(std::initializer_list<T> options) {
    return options.begin()[choose(options.size())];
  }
  /// Leaves this program out of the family.
  void discard() { isDiscarded = true; }

  /// Calls `writeOp` once for each op of a block. The outermost block gets all
  /// that is left of `size`; a nested one gets each possible share in turn.
  void sequence(llvm::function_ref<void()> writeOp);

  // Text.

  void write(llvm::StringRef format, Words words = {});
  /// A name that no other value has.
  std::string name();
  /// Writes an op with one result, brings that into scope, and returns it.
  std::string op(llvm::StringRef type, llvm::StringRef format,
                 Words words = {});
  /// Indents what `body` writes, and then takes its values out of scope.
  void nest(llvm::function_ref<void()> body);

  // Values.

  /// Brings a result into scope. A program that leaves the result's region
  /// without using it is discarded.
  void define(llvm::StringRef name, llvm::StringRef type);
  /// The same for a block argument, which may go unused.
  void defineArgument(llvm::StringRef name, llvm::StringRef type);
  /// Lets `use` give the function up to `count` arguments of this type.
  void allowInputs(llvm::StringRef type, unsigned count);
  /// Each value of this type in scope in turn, and then a new argument.
  std::string use(llvm::StringRef type);
  /// Counts the value of that name as used, and returns the name.
  std::string useNamed(llvm::StringRef name);
  /// An argument of the function that `use` never gives.
  std::string parameter(llvm::StringRef name, llvm::StringRef type);
  /// An integer constant at the head of the function.
  std::string constant(int64_t value, llvm::StringRef type);

  /// Writes a func.func `@f` around `body`. It returns each result in its
  /// outermost block that nothing else uses.
  void function(llvm::function_ref<void()> body);

  /// What the family's bound limits: usually, the number of ops.
  const unsigned size;

private:
  struct Decision {
    unsigned taken, count;
  };
  struct Named {
    std::string name, type;
    bool awaitsUse = false;
  };

  Draft(unsigned size, std::vector<Decision> &path, bool keepsText)
      : size(size), path(path), keepsText(keepsText), opsLeft(size) {}
  static bool explore(unsigned size, llvm::function_ref<void(Draft &)> write,
                      llvm::function_ref<bool(llvm::StringRef)> visit,
                      bool keepsText);

  /// Decisions to repeat; those past its end are appended.
  std::vector<Decision> &path;
  size_t numDecided = 0;
  bool keepsText, isDiscarded = false;
  unsigned opsLeft, openSequences = 0;

  std::string text;
  unsigned depth = 0, numNames = 0;
  llvm::SmallVector<Named, 8> scope, inputs, parameters;
  /// The type of each argument that `use` may still add.
  llvm::SmallVector<std::string, 4> spareInputs;
  std::vector<std::string> constants;
};

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_ENUMERATE_DRAFT_H
