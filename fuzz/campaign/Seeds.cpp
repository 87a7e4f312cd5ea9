// Reads the user's programs, one function to a seed.

#include "fuzz/campaign/Plan.h"
#include "fuzz/case/Case.h"
#include "fuzz/check/Functions.h"
#include "fuzz/pipeline/Source.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <set>

using namespace llvm;
using mlir::ModuleOp;

namespace lockstep {

/// A case holds a header, a seed and a donor.
static constexpr size_t maxSeedSize = maxCaseSize * 2 / 5;

static Expected<std::set<std::string>> listFiles(const std::string &path) {
  std::set<std::string> files;
  if (!sys::fs::is_directory(path)) {
    if (Error error = readFile(path).takeError())
      return error;
    files.insert(path);
    return files;
  }
  std::error_code error;
  for (sys::fs::recursive_directory_iterator entry(path, error, false), end;
       entry != end && !error; entry.increment(error))
    if (is_contained({".mlir", ".mlirbc"}, sys::path::extension(entry->path())))
      files.insert(entry->path());
  if (error)
    return createFileError(path, error);
  return files;
}

/// The file's chunks, in a form that this process parses.
static std::vector<std::string> readChunks(StringRef path,
                                           const PassHost &host) {
  std::string contents = expectedToOptional(readFile(path)).value_or("");
  std::vector<std::string> chunks;
  for (const Chunk &chunk : splitChunks(contents))
    if (!chunk.expectsError())
      chunks.push_back(chunk.text.str());
  if (!host.opt)
    return chunks;

  std::vector<std::string> generic;
  if (auto outputs = expectedToOptional(host.opt->run(chunks, Pipeline())))
    for (OutsideOpt::Output &output : *outputs)
      generic.push_back(std::move(output.text));
  return generic;
}

/// Sends each seed as its function's name, a newline, and its text.
static void sendSeeds(ModuleOp module, Channel &channel) {
  auto send = [&](StringRef function, ModuleOp part) {
    std::string text = printModule(part);
    if (text.size() <= maxSeedSize && !function.contains('\n'))
      channel.send((function + "\n" + text).str());
  };
  std::vector<FunctionPair> functions = chooseFunctions(module);
  if (functions.empty() && !module.getBody()->empty())
    send("", module);
  for (const FunctionPair &function : functions) {
    mlir::OwningOpRef<ModuleOp> part = module.clone();
    keepOnlyFunction(*part, function.name);
    send(function.name, *part);
  }
}

Expected<std::vector<Seed>> loadSeeds(ArrayRef<std::string> paths,
                                      const Toolkit &toolkit,
                                      const PassHost &host, unsigned jobs) {
  // Tests of a verifier are apt to crash it, so children do the parsing.
  std::unique_ptr<mlir::MLIRContext> context;
  Pool pool(jobs, host.limits, [&](StringRef path, Channel &channel) {
    if (!context)
      context = toolkit.makeContext();
    for (const std::string &chunk : readChunks(path, host))
      if (auto module =
              expectedToOptional(parseModule({chunk}, path, *context)))
        sendSeeds(**module, channel);
  });

  std::set<std::string> distinct;
  for (const std::string &path : paths) {
    Expected<std::set<std::string>> files = listFiles(path);
    if (!files)
      return files.takeError();
    size_t count = 0;
    for (const std::string &file : *files)
      pool.submit({file, [&](const Isolated &read) {
                     count += read.messages.size();
                     distinct.insert(read.messages.begin(),
                                     read.messages.end());
                   }});
    pool.drain();
    if (count == 0)
      return createStringError(
          formatv("{0}: no program here parses and has at most {1} KiB; for a "
                  "dialect of your own, give --opt or --load-dialect-plugin",
                  path, maxSeedSize >> 10));
  }

  std::vector<Seed> seeds;
  for (StringRef message : distinct) {
    auto [function, text] = message.split('\n');
    seeds.push_back({function.str(), text.str()});
  }
  return seeds;
}

} // namespace lockstep
