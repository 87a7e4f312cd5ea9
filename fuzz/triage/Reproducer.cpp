// Tells the forms of a failing case apart, and reads each.

#include "fuzz/triage/Reproducer.h"

#include "fuzz/case/Case.h"
#include "fuzz/pipeline/Source.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace lockstep {
namespace {

/// The contents of an MLIR string literal.
std::string unescape(StringRef literal) {
  std::string text, byte;
  while (!literal.empty()) {
    if (literal.consume_front("\\") && literal.size() >= 2 &&
        tryGetFromHex(literal.take_front(2), byte)) {
      text += byte;
      literal = literal.drop_front(2);
    } else {
      text += literal.take_front();
      literal = literal.substr(1);
    }
  }
  return text;
}

/// Goes by the text, so that it serves IR that only `--opt` can parse.
std::string findReproducerPipeline(StringRef contents) {
  static const Regex entry(R"re(pipeline: *"(([^"\\]|\\.)*)")re");
  SmallVector<StringRef> groups;
  size_t start = contents.rfind("mlir_reproducer:");
  return entry.match(contents.substr(start), &groups) ? unescape(groups[1])
                                                      : "";
}

Expected<Finding> readArtefact(const Case &input, const Toolkit &toolkit) {
  Finding finding;
  finding.kind = Verdict::Crash;
  finding.pipeline = input.getWholePipeline();
  finding.function = input.function;
  if (input.tag == Case::Tag::Text && !input.edit) {
    finding.before = splitChunks(input.body).front().text;
    return finding;
  }
  Isolated built = isolate([&](Channel &channel) {
    std::unique_ptr<mlir::MLIRContext> context = toolkit.makeContext();
    auto module = CaseBuilder(toolkit.generators, *context).build(input);
    channel.send(module ? "" : toString(module.takeError()));
    channel.send(module ? printModule(**module) : "");
  });
  if (built.death || !built.messages[0].empty())
    return createStringError(
        "its program cannot be built: " +
        (built.death ? built.death->describe() : built.messages[0]));
  finding.before = built.messages[1];
  return finding;
}

Expected<Collection> readOneFile(StringRef path, const Toolkit &toolkit) {
  Expected<std::string> contents = readFile(path);
  if (!contents)
    return contents.takeError();
  // The fuzzer writes an artefact's text beside it, which holds even after the
  // generator has changed.
  if (std::string twin = (path + ".mlir").str(); sys::fs::is_regular_file(twin))
    if (std::optional<std::string> text = expectedToOptional(readFile(twin));
        text && Case::decode(*text))
      *contents = std::move(*text);

  Collection collection;
  if (std::optional<Case> input = Case::decode(*contents)) {
    Expected<Finding> finding = readArtefact(*input, toolkit);
    if (!finding)
      return createFileError(path, finding.takeError());
    collection.entries.push_back({path.str(), std::move(*finding)});
    return collection;
  }
  if (contents->starts_with("// lockstep case"))
    return createFileError(
        path, createStringError("its header is damaged, or of a newer format"));

  for (Chunk chunk : splitChunks(*contents)) {
    Finding finding;
    finding.kind = Verdict::Crash;
    finding.function.clear();
    finding.pipeline = findReproducerPipeline(chunk.text);
    // Empty lines keep locations those of the file.
    finding.before = std::string(chunk.firstLine - 1, '\n') + chunk.text.str();
    collection.entries.push_back({path.str(), std::move(finding)});
  }
  return collection;
}

} // namespace

Collection loadReproducers(StringRef path, const Toolkit &toolkit) {
  if (sys::path::filename(path) == "case.json" && sys::fs::exists(path))
    path =
        sys::path::has_parent_path(path) ? sys::path::parent_path(path) : ".";
  Expected<Collection> collection = sys::fs::is_directory(path)
                                        ? loadFindings(path)
                                        : readOneFile(path, toolkit);
  if (!collection)
    return {{}, {toString(collection.takeError())}};
  return std::move(*collection);
}

Expected<Pipeline> resolveStored(const PassHost &host, StringRef pipeline) {
  if (Error error = checkHarmless(pipeline))
    return error;
  return host.resolve(pipeline);
}

void recordHost(Finding &finding, const PassHost &host) {
  finding.lower = host.lower ? host.lower->str() : "";
  finding.opt = host.opt ? host.opt->getName() : "";
  finding.plugins = host.plugins;
}

Expected<PassHost> prepareReplay(Finding &finding, PassHost host,
                                 const Pipeline *chosen) {
  if (!chosen && finding.pipeline.empty())
    return createStringError("it names no pipeline; give one with -p");
  Expected<Pipeline> pipeline =
      chosen ? *chosen : resolveStored(host, finding.pipeline);
  if (!pipeline)
    return pipeline.takeError();
  finding.pipeline = pipeline->str();
  if (!host.lower && !finding.lower.empty())
    if (Error error = resolveStored(host, finding.lower).moveInto(host.lower))
      return error;
  recordHost(finding, host);
  return host;
}

std::string locateError(const Collection::Entry &entry, StringRef error) {
  if (!sys::fs::is_directory(entry.folder)) {
    bool isInText = error.consume_front("before.mlir:");
    return (entry.folder + (isInText ? ":" : ": ") + error).str();
  }
  return (entry.folder +
          (error.starts_with("before.mlir:") ? "/" : "/case.json: ") + error)
      .str();
}

} // namespace lockstep
