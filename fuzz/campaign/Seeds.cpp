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

/// Starts a message that is an error and not a seed.
static constexpr char errorMark = '\r';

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

/// The file's chunks, in a form that this process parses, with their lines.
static std::vector<std::pair<std::string, unsigned>>
readChunks(StringRef path, const PassHost &host) {
  std::string contents = expectedToOptional(readFile(path)).value_or("");
  std::vector<std::pair<std::string, unsigned>> chunks;
  for (const Chunk &chunk : splitChunks(contents))
    if (!chunk.expectsError())
      chunks.emplace_back(chunk.text, chunk.firstLine);
  if (!host.opt)
    return chunks;

  if (auto outputs = expectedToOptional(
          host.opt->run(to_vector(make_first_range(chunks)), Pipeline())))
    for (auto [chunk, output] : zip(chunks, *outputs))
      if (!output.failure)
        chunk.first = std::move(output.text);
  return chunks;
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
    for (const auto &[text, line] : readChunks(path, host)) {
      if (auto module = parseModule({text, line}, path, *context))
        sendSeeds(**module, channel);
      else
        channel.send(errorMark + toString(module.takeError()));
    }
  });

  std::set<std::string> distinct;
  for (const std::string &path : paths) {
    Expected<std::set<std::string>> files = listFiles(path);
    if (!files)
      return files.takeError();
    size_t count = 0;
    std::set<std::string> errors;
    for (const std::string &file : *files)
      pool.submit({file, [&](const Isolated &read) {
                     for (const std::string &message : read.messages) {
                       if (message.front() == errorMark) {
                         errors.insert(message.substr(1));
                       } else {
                         ++count;
                         distinct.insert(message);
                       }
                     }
                   }});
    pool.drain();
    if (count == 0 && errors.empty())
      return createStringError(formatv(
          "{0}: no program of at most {1} KiB here", path, maxSeedSize >> 10));
    if (count == 0)
      return createStringError(*errors.begin() + "; no program in " + path +
                               " parses (a dialect of your own needs --opt or "
                               "--load-dialect-plugin)");
  }

  std::vector<Seed> seeds;
  for (StringRef message : distinct) {
    auto [function, text] = message.split('\n');
    seeds.push_back({function.str(), text.str()});
  }
  return seeds;
}

} // namespace lockstep
