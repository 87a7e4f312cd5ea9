// Joins the folders of campaigns.

#include "fuzz/campaign/Campaign.h"
#include "fuzz/campaign/Corpus.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace lockstep {

using Warn = function_ref<void(StringRef)>;

static Error mergeFindings(Store &store, StringRef folder, Warn warn) {
  Expected<Collection> collection = loadFindings(folder);
  if (!collection)
    return collection.takeError();
  for (const std::string &problem : collection->problems)
    warn(problem);
  for (Collection::Entry &entry : collection->entries) {
    if (entry.finding.cause.empty())
      warn(entry.folder + ": left out, for no campaign has given it a cause");
    else if (Error error = store.add(entry.finding).takeError())
      return error;
  }
  return Error::success();
}

/// Of two copies of one run, the one that was saved later stays.
static Error mergeRuns(StringRef into, StringRef folder, Warn warn) {
  for (const std::string &path : listRuns(folder)) {
    Expected<Statistics> run = loadRun(path);
    if (!run) {
      warn(toString(createFileError(path, run.takeError())));
      continue;
    }
    std::string copy =
        formatv("{0}/{1}/{2}", into, runsFolder, sys::path::filename(path));
    std::optional<Statistics> present = expectedToOptional(loadRun(copy));
    if (!present || present->seconds < run->seconds)
      if (Error error = writeAtomically(copy, run->serialize()))
        return error;
  }
  return Error::success();
}

Expected<CampaignResult> mergeCampaigns(StringRef into,
                                        ArrayRef<std::string> folders,
                                        ArrayRef<Finding> known, Warn warn) {
  for (const std::string &folder : folders)
    if (!sys::fs::is_directory(folder))
      return createStringError(folder + ": no such folder");

  Expected<Store> store = Store::open(into);
  if (!store)
    return store.takeError();
  Corpus corpus(into);
  if (Error error = joinErrors(corpus.create(), createRunsFolder(into)))
    return error;
  for (const std::string &folder : folders) {
    if (Error error = mergeFindings(*store, folder, warn))
      return error;
    if (Error error = mergeRuns(into, folder, warn))
      return error;
    if (Error error = corpus.addAll(Corpus(folder)))
      return error;
  }

  CampaignResult result;
  result.corpusSize = corpus.minimize();
  result.statistics = loadStatistics(
      into, [&](Error error) { warn(toString(std::move(error))); });
  for (Collection::Entry &entry : store->load().entries) {
    bool isKnown = any_of(known, [&](const Finding &finding) {
      return finding.cause == entry.finding.cause;
    });
    result.add(std::move(entry), isKnown);
  }
  return result;
}

} // namespace lockstep
