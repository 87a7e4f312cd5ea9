// Draws new cases, and varies the generator's choices.

#ifndef LOCKSTEP_FUZZ_CAMPAIGN_MUTATION_H
#define LOCKSTEP_FUZZ_CAMPAIGN_MUTATION_H

#include "fuzz/campaign/Plan.h"
#include "fuzz/case/Case.h"

namespace lockstep {

/// Enough for a hundred statements; later ones follow from the first record.
constexpr size_t maxChoicesSize = 100 * Choices::recordSize;

/// A case of `arm` without a body: a variant of its pass, and sometimes a short
/// sequence to feed it.
Case drawCase(const Plan &plan, unsigned arm, Choices &random);

void drawChoices(llvm::SmallVectorImpl<char> &choices, Choices &random);

/// Changes, inserts, erases or repeats a few statements, or takes some from
/// `donor`.
void mutateChoices(llvm::SmallVectorImpl<char> &choices, llvm::StringRef donor,
                   Choices &random);

/// Erases a run of statements, if there is any.
void shortenChoices(llvm::SmallVectorImpl<char> &choices, Choices &random);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_CAMPAIGN_MUTATION_H
