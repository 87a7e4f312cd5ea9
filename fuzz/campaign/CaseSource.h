// Decides what one job runs next.

#ifndef LOCKSTEP_FUZZ_CAMPAIGN_CASESOURCE_H
#define LOCKSTEP_FUZZ_CAMPAIGN_CASESOURCE_H

#include "fuzz/campaign/Corpus.h"
#include "fuzz/campaign/Mutation.h"
#include "fuzz/campaign/Schedule.h"

namespace lockstep {

/// Cases come in turns that share their pipelines. They are new, or edits of
/// what libFuzzer, this job or an earlier campaign kept, or of the user's
/// programs. What is kept here survives the death of a worker, as libFuzzer's
/// own corpus does not.
class CaseSource {
public:
  /// An entry of an earlier campaign's corpus, to run again.
  struct Replay {
    Corpus::Id id;
    unsigned arm;
    llvm::StringRef pipeline;
  };

  /// `replays` of one pipeline should be adjacent. With `batches`, turns are
  /// long, for they share a process.
  CaseSource(const Plan &plan, const Corpus &corpus, Schedule &schedule,
             std::vector<Replay> replays, uint64_t seed, bool batches);

  /// Encodes the next case. `suggested` is from libFuzzer's corpus.
  void next(llvm::StringRef suggested, llvm::SmallVectorImpl<char> &bytes);
  /// Whether the last case ended its turn.
  bool isTurnOver() const { return left == 0; }

  /// Offers a case of the current turn for later edits. `id` is its text.
  void keep(const Case &input, Corpus::Id id);

private:
  enum class Mode : uint8_t { Generate, Follow, EditKept, EditSeeds, Replay };

  struct Kept {
    Corpus::Id id;
    /// Zero if there is only the text.
    uint16_t size;
    char choices[maxChoicesSize];

    llvm::StringRef getChoices() const { return {choices, size}; }
  };
  struct ArmState {
    uint32_t numKept, seedsUsed;
    /// For batches: how many cases its next turn has.
    uint32_t turnSize;
  };
  struct State {
    uint64_t turns, replayed;
  };

  void startTurn(llvm::StringRef suggested);
  bool startReplay();
  bool startFollowing(llvm::StringRef suggested);
  unsigned getTurnSize();
  const Kept *drawKept();
  void remember(Corpus::Id id, llvm::StringRef choices);
  bool loadText(Corpus::Id id);
  void setText(llvm::StringRef function, llvm::StringRef program);
  void makeChoices();
  void makeText();

  const Plan &plan;
  const Corpus &corpus;
  Schedule &schedule;
  std::vector<Replay> replays;
  uint64_t seed;
  bool batches;
  size_t keptPerArm;
  Shared<Kept> kept;
  Shared<ArmState> arms;
  Shared<State> state;

  // The current turn, which ends with its worker.
  Choices random{uint64_t{0}};
  Mode mode = Mode::Generate;
  unsigned arm = 0, left = 0, made = 0;
  Case current;
  std::string followed, function, text;
  llvm::SmallVector<char, 2 * maxChoicesSize> choices;
};

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_CAMPAIGN_CASESOURCE_H
