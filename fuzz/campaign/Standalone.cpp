// Lets libFuzzer own the corpus and the crashes, and adds each crash's text.

#include "fuzz/campaign/Standalone.h"

#include "fuzz/campaign/Engine.h"
#include "fuzz/campaign/Harness.h"
#include "fuzz/campaign/Mutation.h"
#include "fuzz/campaign/Process.h"
#include "fuzz/pipeline/SharedMemory.h"
#include "fuzz/pipeline/Source.h"
#include "fuzz/triage/Store.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SHA1.h"

#include <csignal>
#include <sys/wait.h>

using namespace llvm;

namespace lockstep {

static constexpr StringLiteral help =
    R"(Usage: lockstep-fuzzer [options] [libFuzzer's flags] [FOLDER... | FILE...]

Fuzzes MLIR passes until the first fault. Each artefact gets a twin NAME.mlir
with its program as text; `lockstep repro` takes either.

  --pipeline=PIPELINE  What to fuzz; may be repeated. Without it: the pass after
                       `--` in this program's name, or else the built-in list
  --profile=NAME       The kind of program to generate
  --ops=N              About how many ops a program has
  --assume=NAME        Accept passes that lean on this assumption
  -help=1              List libFuzzer's flags

Examples:
  lockstep-fuzzer --pipeline=canonicalize -max_total_time=60 corpus/
  lockstep-fuzzer -minimize_crash=1 -runs=10000 crash-1a2b
)";

namespace {

struct Settings {
  std::vector<std::string> pipelines;
  PlanOptions plan;
  CheckOptions check;
  // From libFuzzer's flags.
  std::string artifactPrefix, exactArtifactPath;
  bool minimizing = false;
};

class Fuzzer : public EngineClient {
public:
  Fuzzer(const Toolkit &toolkit, const Plan &plan, const Settings &settings,
         Breadcrumb &breadcrumb)
      : toolkit(toolkit), plan(plan), settings(settings),
        breadcrumb(breadcrumb) {}

  void test(StringRef bytes) override;
  void mutate(StringRef bytes, unsigned seed,
              SmallVectorImpl<char> &next) override;
  /// Call in another process, after the one that ran the cases has died.
  void writeText();

private:
  Case interpret(StringRef bytes) const;
  void renewHarness();

  const Toolkit &toolkit;
  const Plan &plan;
  const Settings &settings;
  Breadcrumb &breadcrumb;
  PassHost host;
  std::optional<Harness> harness;
  uint64_t cases = 0;
};

} // namespace

/// Any bytes are a case. Those without a header are choices, and a pipeline
/// that is not being fuzzed gives way to one that is.
Case Fuzzer::interpret(StringRef bytes) const {
  Choices random(hashName(bytes.take_front(Choices::recordSize)));
  auto draw = [&] {
    return drawCase(plan, random.below(plan.arms.size()), random);
  };
  std::optional<Case> input = Case::decode(bytes);
  if (!input) {
    input = draw();
    input->body = bytes;
  }
  auto isFuzzed = [&](StringRef text) { return plan.findTarget(text); };
  if (!isFuzzed(input->pipeline) || !all_of(input->feeders, isFuzzed)) {
    input->pipeline = draw().pipeline;
    input->feeders.clear();
  }
  return *input;
}

void Fuzzer::renewHarness() {
  harness.emplace(toolkit, host, plan, settings.check, /*feedback=*/true,
                  breadcrumb);
  ExitOnError("error: ", 2)(harness->warmUp());
}

void Fuzzer::test(StringRef bytes) {
  // A context never frees what it interns.
  if (cases++ % 200'000 == 0)
    renewHarness();
  if (bytes.size() < 2 || bytes.size() > maxCaseSize)
    return;
  breadcrumb.setInput(bytes);
  breadcrumb.step = 0;
  Case input = interpret(bytes);
  CaseResult result = harness->run(input);
  const Judgement &judgement = result.judgement;
  if (isFault(judgement.verdict)) {
    errs() << formatv("==lockstep== {0} after {1}: {2}\n",
                      getName(judgement.verdict), input.getWholePipeline(),
                      judgement.reason);
    abort();
  }
  if (result.ran)
    for (Feature feature : harness->getFeedback().getFeatures())
      showFeature(feature);
  breadcrumb.setInput("");
}

void Fuzzer::mutate(StringRef bytes, unsigned seed,
                    SmallVectorImpl<char> &next) {
  Choices random(seed);
  Case input = interpret(bytes);
  SmallVector<char> choices;
  if (!settings.minimizing && (!Case::decode(bytes) || random.chance(30))) {
    input = drawCase(plan, random.below(plan.arms.size()), random);
    drawChoices(choices, random);
  } else if (input.tag == Case::Tag::Choices) {
    choices.assign(input.body.begin(), input.body.end());
    if (settings.minimizing)
      shortenChoices(choices, random);
    else
      mutateChoices(choices, input.body, random);
  } else {
    input.edit = random.bits();
    input.features = {};
  }
  if (input.tag == Case::Tag::Choices)
    input.body = {choices.data(), choices.size()};
  input.encode(next);
  // Or libFuzzer would cut off one byte, and start a process for each such
  // gain. An input of one byte is not run.
  if (settings.minimizing && next.size() >= bytes.size())
    next.assign(1, 0);
}

void Fuzzer::writeText() {
  std::string bytes = breadcrumb.getInput().str();
  std::string hash = toHex(SHA1::hash(arrayRefFromStringRef(bytes)), true);
  std::string artefact = settings.exactArtifactPath;
  for (StringRef kind : {"crash-", "timeout-", "oom-"})
    if (!sys::fs::exists(artefact))
      artefact = (settings.artifactPrefix + kind + hash).str();
  if (bytes.empty() || !sys::fs::exists(artefact))
    return;

  unsigned step = breadcrumb.step;
  Case input = interpret(bytes);
  Isolated rebuilt = isolate([&](Channel &channel) {
    renewHarness();
    if (mlir::OwningOpRef<mlir::ModuleOp> module =
            harness->rebuild(input, step))
      channel.send(printModule(*module));
  });
  if (rebuilt.messages.empty())
    return;
  Case asText{Case::Tag::Text,
              rebuilt.messages[0],
              input.getPipeline(step),
              {},
              input.function};
  SmallVector<char> encoded;
  asText.encode(encoded);
  std::string path = artefact + ".mlir";
  if (Error error = writeAtomically(path, {encoded.data(), encoded.size()}))
    errs() << "error: " << toString(std::move(error)) << '\n';
  else
    errs() << "==lockstep== its program is in " << path << '\n';
}

static Error readOption(StringRef option, Settings &settings) {
  auto [name, value] = option.split('=');
  if (name == "--pipeline") {
    settings.pipelines.push_back(value.str());
  } else if (name == "--profile") {
    settings.plan.profile = value;
  } else if (name == "--ops") {
    if (value.getAsInteger(10, settings.plan.ops) ||
        settings.plan.ops > maxCaseOps)
      return createStringError(
          formatv("--ops takes a number up to {0}", maxCaseOps));
  } else if (name == "--assume") {
    std::optional<Assumption> assumption = parseAssumption(value);
    if (!assumption)
      return createStringError("there is no assumption '" + value + "'");
    settings.check.compare.assumed |= *assumption;
  } else if (name == "-artifact_prefix") {
    settings.artifactPrefix = value;
  } else if (name == "-exact_artifact_path") {
    settings.exactArtifactPath = value;
  } else if (name == "-minimize_crash_internal_step") {
    settings.minimizing = true;
  } else if (name.starts_with("--")) {
    return createStringError("there is no option '" + name + "'; see --help");
  }
  return Error::success();
}

/// The pipelines that were fuzzed by name when these artefacts were written.
static Error addPipelinesOfArtefacts(ArrayRef<std::string> arguments,
                                     std::vector<std::string> &pipelines) {
  for (const std::string &path : arguments) {
    if (!sys::fs::is_regular_file(path))
      continue;
    std::string bytes = expectedToOptional(readFile(path)).value_or("");
    std::optional<Case> input = Case::decode(bytes);
    if (!input)
      continue;
    Expected<Pipeline> pipeline = Pipeline::parse(input->pipeline);
    if (Error error =
            pipeline ? checkHarmless(*pipeline) : pipeline.takeError())
      return createFileError(path, std::move(error));
    if (!pipeline->bare)
      pipelines.push_back(input->pipeline.str());
  }
  return Error::success();
}

static Expected<Settings> readSettings(ArrayRef<std::string> arguments) {
  Settings settings;
  for (const std::string &argument : arguments.drop_front())
    if (Error error = readOption(argument, settings))
      return error;
  // Fuzzing services pass no options, but run each program that they are given.
  StringRef inName = sys::path::filename(arguments[0]).split("--").second;
  if (settings.pipelines.empty() && !inName.empty())
    settings.pipelines.push_back(inName.str());
  if (settings.pipelines.empty())
    if (Error error =
            addPipelinesOfArtefacts(arguments.drop_front(), settings.pipelines))
      return error;
  for (const std::string &text : settings.pipelines)
    if (Error error = PassHost().resolve(text).moveInto(
            settings.plan.pipelines.emplace_back()))
      return error;
  return settings;
}

static pid_t fuzzingProcess;

int fuzzerMain(int argc, char **argv, function_ref<void(Toolkit &)> extend) {
  std::vector<std::string> arguments(argv, argv + argc);
  if (is_contained(arguments, "--help")) {
    outs() << help;
    return 0;
  }
  ExitOnError orExit("lockstep-fuzzer: error: ", 2);
  Toolkit toolkit;
  if (extend)
    extend(toolkit);
  Settings settings = orExit(readSettings(arguments));
  Plan plan = orExit(Plan::create(toolkit, {}, settings.plan));
  Shared<Breadcrumb> breadcrumb;
  Fuzzer fuzzer(toolkit, plan, settings, *breadcrumb);

  // libFuzzer's default would cut a case's header off.
  arguments.insert(arguments.begin() + 1, formatv("-max_len={0}", maxCaseSize));
  // A dying process cannot be trusted to print IR, so its parent does.
  Fork fork = orExit(Fork::create());
  if (fork.isChild())
    runLibFuzzer(std::move(arguments), fuzzer);
  fuzzingProcess = fork.child;
  for (int passedOn : {SIGINT, SIGTERM, SIGUSR1, SIGUSR2})
    signal(passedOn, [](int number) { kill(fuzzingProcess, number); });
  int status = fork.wait();
  if (status != 0)
    fuzzer.writeText();
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

} // namespace lockstep
