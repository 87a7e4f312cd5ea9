// The registry of op generators and profiles, and the way to make programs.

#ifndef LOCKSTEP_FUZZ_GENERATE_GENERATORS_H
#define LOCKSTEP_FUZZ_GENERATE_GENERATORS_H

#include "fuzz/generate/Choices.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace lockstep {

/// Holds what only op generators need, whose names are common words.
inline namespace gen {
class ProgramBuilder;
} // namespace gen

/// Makes one kind of statement: an op, or a few that belong together.
struct OpGenerator {
  std::string name;
  /// How often it is chosen, against the others of its group.
  unsigned weight = 10;
  /// Builds at the insertion point. Returns false if it does not fit there.
  std::function<bool(ProgramBuilder &)> build;
  /// The oldest major version of MLIR that parses what it builds.
  unsigned since = 16;
  /// Whether it only computes numbers from numbers. Such ops fill the bodies of
  /// structured ops, and are applied to whole vectors and tensors.
  bool pointwise = false;
};

/// A kind of program.
struct Profile {
  /// A group of op generators, and its share of the statements.
  struct Share {
    std::string group;
    unsigned weight = 10;
  };

  std::string name;
  std::string description;
  std::vector<Share> groups;
  /// Each program computes with a few of these scalar types, as MLIR writes
  /// them. A type may be listed twice to make it likelier.
  std::vector<std::string> types = {"i32"};
  /// The most ops in a program, when the user names no number.
  unsigned ops = 30;
  /// Fills the empty module, with an entry named `f`. If null, the entry is a
  /// func.func of statements from `groups`.
  std::function<void(ProgramBuilder &)> build = nullptr;
  /// Whether it suits a pass that nothing is known about.
  bool general = true;
};

/// Everything that can be generated. A dialect joins by adding to it; it must
/// not change once a Generator uses it.
class Generators {
public:
  /// Adds `generator` to a group such as "arith.int", which it may create.
  void addOp(llvm::StringRef group, OpGenerator generator);
  void addProfile(Profile profile);

  /// Says that these profiles give the pass with the flag `pass` something to
  /// do, and respect its preconditions. A profile may be named twice.
  void fit(llvm::StringRef pass, llvm::ArrayRef<llvm::StringRef> profiles);

  /// Names dialects that generators build, so that they get loaded.
  template <typename... Dialects>
  void addDialects() {
    registry.insert<Dialects...>();
  }

  /// The profile of that name, or an error that lists the names.
  llvm::Expected<const Profile &> profile(llvm::StringRef name) const;
  const std::deque<Profile> &profiles() const { return allProfiles; }

  /// The profiles that fit a pipeline, given as text, whole or bare, with or
  /// without options. Never empty; a better fit may appear more than once.
  std::vector<const Profile *> profilesFor(llvm::StringRef pipeline) const;

  llvm::ArrayRef<OpGenerator> group(llvm::StringRef name) const;
  const mlir::DialectRegistry &dialects() const { return registry; }

private:
  llvm::StringMap<std::vector<OpGenerator>> groups;
  std::deque<Profile> allProfiles;
  llvm::StringMap<std::vector<std::string>> fits;
  mlir::DialectRegistry registry;
};

/// Adds the generators and profiles of MLIR's own dialects.
void registerUpstreamGenerators(Generators &generators);

struct GenerateOptions {
  /// About how many ops a program has. With 0, each program draws a size up to
  /// its profile's.
  unsigned ops = 0;
  /// The oldest major version of MLIR that must parse the program.
  unsigned mlirVersion = 22;
  /// Whether each program keeps to a random subset of its profile's op kinds.
  bool swarm = true;

  static constexpr unsigned maxOps = 100'000;
  /// Refuses what a user may ask for, but no generator can make.
  llvm::Error validate() const;
};

/// Makes programs in one context, whose dialects it loads. Keep it for as long
/// as the context: it caches types and reuses its memory. Not thread-safe.
class Generator {
public:
  Generator(const Generators &generators, mlir::MLIRContext &context);
  ~Generator();

  /// A module that verifies and has an entry `@f`. The same choices give the
  /// same module.
  mlir::OwningOpRef<mlir::ModuleOp>
  generate(const Profile &profile, Choices &choices,
           const GenerateOptions &options = {});

  /// A copy of `module`, which may hold any ops, with a few small edits. Given
  /// a `donor`, an edit may splice in its ops. The result verifies; it is null
  /// if no such edit was found.
  mlir::OwningOpRef<mlir::ModuleOp> mutate(mlir::ModuleOp module,
                                           Choices &choices,
                                           mlir::ModuleOp donor = nullptr,
                                           const GenerateOptions &options = {});

private:
  std::unique_ptr<ProgramBuilder> builder;
};

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_GENERATE_GENERATORS_H
