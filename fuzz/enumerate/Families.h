// The registry of families of programs, which `prove --exhaustive` covers.

#ifndef LOCKSTEP_FUZZ_ENUMERATE_FAMILIES_H
#define LOCKSTEP_FUZZ_ENUMERATE_FAMILIES_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

#include <deque>
#include <functional>
#include <string>

namespace lockstep {

class Draft;
struct Pipeline;

/// A set of programs, of which finitely many have each size.
struct Family {
  /// For `--profile`.
  std::string name;
  /// Says exactly which programs are members, in words that follow "every".
  /// `$N` stands for the bound on their size.
  std::string description;
  /// Writes a program of the draft's size. Its one function must be `@f`.
  std::function<void(Draft &)> write;

  std::string describe(unsigned bound) const;
};

class Families {
public:
  /// The first is the one for passes that nothing is known about.
  void add(const Family &family) { families.push_back(family); }
  /// Says that the family gives the pass with the flag `pass` something to do.
  void fit(llvm::StringRef pass, llvm::StringRef family) {
    fits[pass] = family.str();
  }

  /// The family of that name, or an error that lists the names.
  llvm::Expected<const Family &> find(llvm::StringRef name) const;
  /// That of the first pass that has one.
  llvm::Expected<const Family &> findFor(const Pipeline &pipeline) const;
  const std::deque<Family> &getAll() const { return families; }

private:
  std::deque<Family> families;
  llvm::StringMap<std::string> fits;
};

/// Adds the families for MLIR's own passes.
void registerUpstreamFamilies(Families &families);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_ENUMERATE_FAMILIES_H
