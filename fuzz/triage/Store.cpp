// Keeps findings on disk.
//
// Writers hold a lock on DIR/.lock, build what is new in DIR/.staging, and
// rename it into place. Whatever is in DIR/.staging when the lock is taken was
// left by a writer that died.

#include "fuzz/triage/Store.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace lockstep {
namespace {

constexpr StringLiteral faultsFolder = "findings";
constexpr StringLiteral conditionalFolder = "conditional";
/// Keeps a stored case readable; the least in order stay, in any merge.
constexpr size_t maxSymptoms = 32;

Error check(std::error_code code, const Twine &path) {
  return code ? createFileError(path, code) : Error::success();
}

std::error_code tryWrite(const Twine &path, StringRef contents) {
  std::error_code code;
  raw_fd_ostream os(path.str(), code);
  if (!code) {
    os << contents;
    os.flush();
    // Some file systems report a full disk only now. Standard output stays
    // open.
    if (path.str() != "-")
      os.close();
    code = os.error();
    os.clear_error();
  }
  return code;
}

Error writeFile(const Twine &path, StringRef contents) {
  return check(tryWrite(path, contents), path);
}

Error writeFolder(const std::string &folder, const Finding &finding) {
  if (Error error = check(fs::create_directories(folder), folder))
    return error;
  std::map<std::string, std::string> files = finding.files;
  files["before.mlir"] = finding.before;
  if (!finding.after.empty())
    files["after.mlir"] = finding.after;
  files["case.json"] = formatCase(finding);
  for (const auto &[name, contents] : files)
    if (Error error = writeFile(Twine(folder) + "/" + name, contents))
      return error;
  return Error::success();
}

std::vector<std::string> listFolders(const Twine &parent) {
  std::vector<std::string> folders;
  std::error_code code;
  for (fs::directory_iterator entry(parent, code), end; !code && entry != end;
       entry.increment(code))
    if (!sys::path::filename(entry->path()).starts_with(".") &&
        fs::is_directory(entry->path()))
      folders.push_back(entry->path());
  sort(folders);
  return folders;
}

/// Runs `write` with the lock held, and an empty staging folder.
Error transact(const Store &store,
               function_ref<Error(const std::string &staging)> write) {
  std::string lockPath = (store.getDirectory() + "/.lock").str();
  int lock = open(lockPath.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (lock < 0)
    return createFileError(lockPath, errnoAsErrorCode());
  scope_exit unlock([&] { close(lock); });
  if (sys::RetryAfterSignal(-1, flock, lock, LOCK_EX) != 0)
    return createFileError(lockPath, errnoAsErrorCode());

  std::string staging = (store.getDirectory() + "/.staging").str();
  for (const std::string &old : listFolders(staging + "/old"))
    if (std::string home = store.getFolder(sys::path::filename(old));
        !fs::exists(home))
      if (Error error = check(fs::rename(old, home), home))
        return error;
  auto clean = [&] { std::ignore = fs::remove_directories(staging); };
  clean();
  if (Error error = check(fs::create_directory(staging), staging))
    return error;
  Error error = write(staging);
  if (!error || !fs::exists(staging + "/old"))
    clean();
  return error;
}

/// Puts the folder `fresh` at `home`, whether or not one is there.
Error install(const std::string &fresh, const std::string &home,
              const std::string &staging) {
  StringRef parent = sys::path::parent_path(home);
  if (Error error = check(fs::create_directories(parent), parent))
    return error;
  if (fs::exists(home)) {
    if (renameat2(AT_FDCWD, fresh.c_str(), AT_FDCWD, home.c_str(),
                  RENAME_EXCHANGE) == 0)
      return Error::success();
    // NFS cannot exchange. `transact` undoes a move that was cut short.
    std::string old = staging + "/old/" + sys::path::filename(home).str();
    if (Error error = check(fs::create_directory(staging + "/old"), staging))
      return error;
    if (Error error = check(fs::rename(home, old), home))
      return error;
  }
  return check(fs::rename(fresh, home), home);
}

Error replaceCase(const Finding &finding, const std::string &home,
                  const std::string &staging) {
  std::string fresh = staging + "/case.json";
  if (Error error = writeFile(fresh, formatCase(finding)))
    return error;
  return check(fs::rename(fresh, home + "/case.json"), home);
}

void trimSymptoms(Finding &finding) {
  while (finding.symptoms.size() > maxSymptoms)
    finding.symptoms.erase(std::prev(finding.symptoms.end()));
}

/// A total order on examples, so that merging is commutative.
bool isBetterExample(const Finding &lhs, const Finding &rhs) {
  auto rank = [](const Finding &finding) {
    Finding example = finding;
    example.counts.clear();
    example.symptoms.clear();
    return std::tuple(
        finding.flaky, finding.confirmation != Confirmation::Confirmed,
        finding.ops, finding.pipeline.size(), finding.before.size(),
        finding.before, formatCase(example), finding.after, finding.files);
  };
  return rank(lhs) < rank(rhs);
}

bool looksLikeFinding(const Twine &folder) {
  return fs::exists(folder + "/case.json") ||
         fs::exists(folder + "/before.mlir");
}

void loadInto(Collection &collection, const std::string &folder) {
  Expected<Finding> finding = loadFinding(folder);
  if (finding)
    collection.entries.push_back({folder, std::move(*finding)});
  else
    collection.problems.push_back(toString(finding.takeError()));
}

} // namespace

Expected<Collection> loadFindings(StringRef path) {
  fs::file_status status;
  if (Error error = check(fs::status(path, status), path))
    return error;
  if (!fs::is_directory(status))
    return createFileError(path, createStringError("not a folder"));
  Collection collection;
  if (looksLikeFinding(path)) {
    loadInto(collection, path.str());
    return collection;
  }
  for (const std::string &folder : listFolders(path)) {
    StringRef name = sys::path::filename(folder);
    if (looksLikeFinding(folder))
      loadInto(collection, folder);
    else if (name == faultsFolder || name == conditionalFolder)
      for (const std::string &inner : listFolders(folder))
        loadInto(collection, inner);
  }
  return collection;
}

std::string getStoredName(const Finding &finding) {
  std::string name =
      StringRef(finding.cause).split(' ').first.take_front(80).str();
  for (char &c : name)
    c = isAlnum(c) ? c : '-';
  // One cause may end as a hang or as a crash, by which limit it meets first.
  bool isRunaway = finding.kind == Verdict::Crash &&
                   StringRef(finding.cause).ends_with(" runaway");
  StringRef kind = getName(isRunaway ? Verdict::Hang : finding.kind);
  return (Twine(name.empty() ? "pipeline" : name) + "-" + kind + "-" +
          utohexstr(xxh3_64bits(finding.cause) >> 32, /*LowerCase=*/true, 8))
      .str();
}

bool isStream(StringRef path) {
  fs::file_status status;
  return path == "-" || (!fs::status(path, status) && fs::is_other(status));
}

Error writeAtomically(StringRef path, StringRef contents) {
  if (isStream(path))
    return writeFile(path, contents);
  SmallString<128> fresh;
  fs::createUniquePath("%%%%%%%%", fresh, /*MakeAbsolute=*/false);
  fresh = (path + ".temp-" + fresh).str();
  std::error_code code = tryWrite(fresh, contents);
  if (!code)
    code = fs::rename(fresh, path);
  if (code)
    std::ignore = fs::remove(fresh);
  return check(code, path);
}

Expected<Store> Store::open(StringRef directory) {
  Store store(directory.size() > 1 ? directory.rtrim('/') : directory);
  if (Error error = check(
          fs::create_directories(directory + "/" + faultsFolder), directory))
    return error;
  if (Error error =
          transact(store, [](const std::string &) { return Error::success(); }))
    return error;
  return store;
}

std::string Store::getFolder(StringRef name) const {
  bool conditional = name.rsplit('-').first.ends_with("-conditional");
  return (directory + "/" + (conditional ? conditionalFolder : faultsFolder) +
          "/" + name)
      .str();
}

std::optional<Finding> Store::find(const Finding &finding) const {
  return expectedToOptional(loadFinding(getFolder(getStoredName(finding))));
}

Collection Store::load() const {
  Expected<Collection> collection = loadFindings(directory);
  if (!collection)
    return {{}, {toString(collection.takeError())}};
  return std::move(*collection);
}

Expected<Store::Change> Store::add(Finding &finding) {
  assert(!finding.cause.empty() && "only a grouped finding can be stored");
  finding.name = getStoredName(finding);
  std::string home = getFolder(finding.name);
  Change change = Change::New;
  Error error = transact(*this, [&](const std::string &staging) -> Error {
    if (std::optional<Finding> stored = find(finding)) {
      change =
          isBetterExample(finding, *stored) ? Change::Smaller : Change::Counted;
      if (change == Change::Counted)
        std::swap(finding, *stored);
      finding.symptoms.merge(stored->symptoms);
      for (const auto &[origin, count] : stored->counts)
        finding.counts[origin] = std::max(finding.counts[origin], count);
    } else if (fs::exists(home)) {
      // Damaged, or of a newer format: either way, not ours to delete.
      SmallString<128> aside;
      fs::createUniquePath(home + ".unread-%%%%", aside, false);
      if (Error error = check(fs::rename(home, aside), home))
        return error;
    }
    trimSymptoms(finding);
    if (change == Change::Counted)
      return replaceCase(finding, home, staging);
    if (Error error = writeFolder(staging + "/new", finding))
      return error;
    return install(staging + "/new", home, staging);
  });
  if (error)
    return error;
  return change;
}

Error Store::count(StringRef name, StringRef origin, uint64_t times,
                   StringRef symptom) {
  return transact(*this, [&](const std::string &staging) -> Error {
    std::string home = getFolder(name);
    Expected<Finding> finding = loadFinding(home);
    if (!finding)
      return finding.takeError();
    finding->counts[origin.str()] += times;
    if (!symptom.empty())
      finding->symptoms.insert(symptom.str());
    trimSymptoms(*finding);
    return replaceCase(*finding, home, staging);
  });
}

} // namespace lockstep
