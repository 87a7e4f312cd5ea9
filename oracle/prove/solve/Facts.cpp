// Learns rewrites from facts.

#include "oracle/prove/solve/Facts.h"

using namespace llvm;

namespace lockstep::prover {

static bool isUnknown(Term term) {
  return term->kind == Kind::Variable || term->kind == Kind::Apply;
}

void Facts::add(TermRange facts) { addVerbatim(rewriter(facts)); }

void Facts::addVerbatim(TermRange facts) {
  for (Term whole : facts) {
    for (Term fact : getConjuncts(whole)) {
      if (!members.insert(fact).second)
        continue;
      list.push_back(fact);
      Term opposite = terms->negate(fact);
      isContradictory |= fact->isFalse() || members.contains(opposite);
      bool isDenial = fact->kind == Kind::Not;
      rewriter.set(isDenial ? opposite : fact, terms->boolean(!isDenial));
      if (!fact->is(Op::Eq))
        continue;
      // An older term cannot hold a newer one, so this makes terms smaller.
      Term kept = fact->operands[0], dropped = fact->operands[1];
      if (dropped->isConstant() || !isUnknown(dropped))
        std::swap(kept, dropped);
      if (kept->isConstant() || (isUnknown(dropped) && isOlder(kept, dropped)))
        rewriter.set(dropped, kept);
    }
  }
}

} // namespace lockstep::prover
