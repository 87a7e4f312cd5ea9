// Reads known findings, and writes a campaign's result where it was asked for.

#include "fuzz/driver/CampaignFlags.h"

#include "fuzz/campaign/Summary.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace lockstep {

CampaignFlags::CampaignFlags()
    : known("known", cl::value_desc("DIR"),
            cl::desc("Findings that do not fail the run; may be repeated")),
      junit("junit", cl::value_desc("FILE"), cl::desc("Write JUnit XML")),
      summary("summary", cl::value_desc("FILE"),
              cl::desc("Append a summary in Markdown")) {}

void warn(StringRef message) { errs() << "warning: " << message << '\n'; }

static Error writeFile(const std::string &path, sys::fs::OpenFlags flags,
                       function_ref<void(raw_ostream &)> print) {
  if (path.empty())
    return Error::success();
  if (StringRef folder = sys::path::parent_path(path); !folder.empty())
    std::ignore = sys::fs::create_directories(folder);
  std::error_code error;
  raw_fd_ostream file(path, error, flags);
  if (!error) {
    print(file);
    file.flush();
    error = file.error();
    file.clear_error();
  }
  return error ? createFileError(path, error) : Error::success();
}

Expected<std::vector<Finding>> CampaignFlags::prepare() const {
  std::vector<Finding> findings;
  for (const std::string &path : known) {
    Expected<Collection> collection = loadFindings(path);
    if (!collection)
      return collection.takeError();
    for (const std::string &problem : collection->problems)
      warn(problem);
    for (Collection::Entry &entry : collection->entries)
      findings.push_back(std::move(entry.finding));
  }
  for (const std::string &path : {junit.getValue(), summary.getValue()})
    if (Error error = writeFile(path, sys::fs::OF_Append, [](raw_ostream &) {}))
      return error;
  return findings;
}

Error CampaignFlags::tell(const CampaignResult &result) const {
  if (json)
    printJsonLines(result, outs());
  else
    printSummary(result, outs());
  outs().flush();
  return joinErrors(
      writeFile(junit, sys::fs::OF_None,
                [&](raw_ostream &os) { printJUnit(result, os); }),
      writeFile(summary, sys::fs::OF_Append,
                [&](raw_ostream &os) { printMarkdown(result, os); }));
}

} // namespace lockstep
