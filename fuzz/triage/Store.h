// A folder of findings, one for each cause.

#ifndef LOCKSTEP_FUZZ_TRIAGE_STORE_H
#define LOCKSTEP_FUZZ_TRIAGE_STORE_H

#include "fuzz/triage/Finding.h"

#include <optional>
#include <vector>

namespace lockstep {

/// Findings read from disk.
struct Collection {
  struct Entry {
    std::string folder;
    Finding finding;
  };
  /// In order of folder.
  std::vector<Entry> entries;
  /// A message for each finding that is damaged or too new, naming its file.
  std::vector<std::string> problems;
};

/// Reads one finding, a folder of them, or a campaign's folder (`findings/` and
/// `conditional/`). Fails only if `path` is not a folder.
llvm::Expected<Collection> loadFindings(llvm::StringRef path);

/// Keeps `DIR/findings/NAME` and `DIR/conditional/NAME`, where NAME follows
/// from the cause. Any number of processes may use one folder at once, and a
/// store may be used on both sides of a fork. A finding appears or changes in
/// one step, so neither a kill nor a full disk leaves half of one.
class Store {
public:
  /// Makes the folder if it is missing; fails if it cannot be written.
  static llvm::Expected<Store> open(llvm::StringRef directory);

  enum class Change : uint8_t { New, Smaller, Counted };
  /// Joins `finding`, which must have a cause, to any stored one of that cause:
  /// the smaller example stays, symptoms are united, and each origin keeps its
  /// greater count. So the order of additions never matters, and merging is
  /// adding each finding of each folder. `finding` becomes what is now stored.
  llvm::Expected<Change> add(Finding &finding);

  /// Adds `times` to the count of `origin` in the finding of that name.
  llvm::Error count(llvm::StringRef name, llvm::StringRef origin,
                    uint64_t times, llvm::StringRef symptom = {});

  /// The stored finding of `finding`'s cause, if there is a readable one.
  std::optional<Finding> find(const Finding &finding) const;
  Collection load() const;

  llvm::StringRef getDirectory() const { return directory; }
  /// Where the finding of that name is, or would be.
  std::string getFolder(llvm::StringRef name) const;

private:
  explicit Store(llvm::StringRef directory) : directory(directory) {}

  std::string directory;
};

/// The name under which a store keeps `finding`: the culprit, the kind and a
/// hash, all of which follow from its cause.
std::string getStoredName(const Finding &finding);

/// Whether `path` is `-`, a pipe or a device, which cannot be replaced.
bool isStream(llvm::StringRef path);
/// Replaces the file in one step, or writes to the stream.
llvm::Error writeAtomically(llvm::StringRef path, llvm::StringRef contents);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_TRIAGE_STORE_H
