// The programs that a campaign keeps, as text, because they covered something.

#ifndef LOCKSTEP_FUZZ_CAMPAIGN_CORPUS_H
#define LOCKSTEP_FUZZ_CAMPAIGN_CORPUS_H

#include "fuzz/campaign/Feedback.h"
#include "fuzz/case/Case.h"

namespace lockstep {

/// The folder `corpus` of a campaign. Each entry is a case of text that lists
/// its features, in a file named by its hash, so any number of processes may
/// share the folder, and joining two needs no pass to run.
class Corpus {
public:
  using Id = uint64_t;

  struct Entry {
    Id id;
    size_t size;
    std::string pipeline, profile;
    std::vector<Feature> features;
  };

  explicit Corpus(llvm::StringRef campaignFolder);

  llvm::Error create() const;
  llvm::Expected<Id> add(Case entry, llvm::ArrayRef<Feature> features) const;
  /// The encoded case; nothing if it is gone.
  std::optional<std::string> read(Id id) const;

  /// Smallest first. Files that are not entries are left out, and left alone.
  std::vector<Entry> list() const;
  /// Copies the entries of `other`.
  llvm::Error addAll(const Corpus &other) const;
  /// Keeps the smallest entry of each feature, and says how many that is. The
  /// result does not depend on how the entries came together.
  size_t minimize() const;

private:
  std::string getPath(Id id) const;
  llvm::Expected<Id> write(llvm::StringRef bytes) const;

  std::string folder;
};

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_CAMPAIGN_CORPUS_H
