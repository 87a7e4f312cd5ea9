// Tests whether one program refines another.

#ifndef LOCKSTEP_ORACLE_INTERPRET_COMPARE_H
#define LOCKSTEP_ORACLE_INTERPRET_COMPARE_H

#include "oracle/interpret/Run.h"

#include <memory>

namespace lockstep {

/// An input on which the target does what the source cannot.
struct Counterexample {
  enum class Broke : uint8_t {
    Definedness,
    Termination,
    Poison,
    Value,
    Memory,
    Events,
  };

  Broke broke = Broke::Value;
  /// The result that differs, if one does.
  std::optional<unsigned> result;
  Input input;
  Outcome want;
  Outcome got;
};

/// The answer of either engine.
struct Judgement {
  Verdict verdict = Verdict::Unknown;
  /// A phrase for the user, such as `result 0 differs: before 7, after 14`.
  std::string reason;
  /// How many defined inputs were compared.
  unsigned inputs = 0;
  /// For `conditional`: what must be assumed.
  Assumptions needs = 0;
  /// For `miscompile`, and for `conditional` where an input shows the need.
  std::optional<Counterexample> counterexample;
};

struct CompareOptions {
  /// Stop after this many defined inputs; after a quarter of a number this
  /// large, if runs are not short.
  unsigned inputs = 1024;
  /// The source's budget for one input; the target gets several times that.
  uint64_t stepsPerInput = 50'000'000;
  /// Stop once the source has taken this many steps in all.
  uint64_t totalSteps = 20'000'000;
  uint64_t seed = 0;
  Assumptions assumed = 0;
  /// Tried before any other.
  llvm::ArrayRef<Input> first;

  /// For a campaign: few inputs, and short runs.
  static CompareOptions quick() { return {10, 20'000, 100'000}; }
};

/// Reuse one for speed. The two programs must have one signature: see
/// `core::adapt`.
class Comparer {
public:
  Comparer();
  ~Comparer();

  /// Gives `tested`, `miscompile`, `conditional`, `vacuous`, `unsupported` or
  /// `unknown`.
  Judgement compare(const core::Program &source, const core::Program &target,
                    const CompareOptions &options = {});
  /// The same, on `input` alone.
  Judgement replay(const core::Program &source, const core::Program &target,
                   const Input &input, CompareOptions options = {});

private:
  struct State;
  std::unique_ptr<State> state;
};

} // namespace lockstep

#endif // LOCKSTEP_ORACLE_INTERPRET_COMPARE_H
