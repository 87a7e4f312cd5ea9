// The upstream passes that a campaign runs when it is given none.

#ifndef LOCKSTEP_FUZZ_CAMPAIGN_CATALOGUE_H
#define LOCKSTEP_FUZZ_CAMPAIGN_CATALOGUE_H

#include "mlir/IR/BuiltinOps.h"

#include <string>
#include <vector>

namespace lockstep {

struct CatalogueEntry {
  llvm::StringLiteral pass;
  /// Its share of the time, against the others: roughly how much it does.
  unsigned weight;
  /// Groups of alternatives, such as `factor=2|factor=4 |separate`. A variant
  /// takes one of each group; an empty alternative leaves the group out.
  /// Options that go together are joined by `+`.
  llvm::StringLiteral options = "";
  /// Passes, split by spaces, whose output gives this one more to do.
  llvm::StringLiteral feeders = "";

  /// Each bare pipeline that the options allow.
  std::vector<std::string> getVariants() const;
};

/// Every pass that transforms the supported dialects into supported dialects.
llvm::ArrayRef<CatalogueEntry> getCatalogue();
/// Null if the pass is not in the catalogue.
const CatalogueEntry *findInCatalogue(llvm::StringRef pass);

/// Whether a pass is meant for a program.
using PassPrecondition = bool (*)(mlir::ModuleOp);
/// Null for a pass that takes any program.
PassPrecondition getPrecondition(llvm::StringRef pass);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_CAMPAIGN_CATALOGUE_H
