// The child reports all that it knows after each step, so that what it had
// learnt survives a step that kills it.

#include "fuzz/triage/Examine.h"

#include "fuzz/pipeline/SharedMemory.h"
#include "fuzz/pipeline/Source.h"
#include "fuzz/triage/Blame.h"
#include "fuzz/triage/Shape.h"
#include "fuzz/triage/reduce/Candidate.h"
#include "oracle/interpret/Json.h"

#include <random>

using namespace mlir;
using namespace std::chrono_literals;
using llvm::Error;
using llvm::Expected;

namespace lockstep {
namespace {

struct Progress {
  bool inPass = false;
  ActivePattern active;
};

constexpr unsigned replays = 3;
/// A report is this many messages.
constexpr size_t reportSize = 7;

void send(Channel &channel, const Examined &examined) {
  const Fault &fault = examined.fault;
  Finding finding = examined.finding;
  finding.reason = fault.reason;
  finding.needs = fault.needs;
  channel.send(getName(fault.verdict));
  channel.send(fault.manner);
  channel.send(llvm::join(fault.frames, "\n"));
  channel.send(std::to_string(examined.steps));
  channel.send(formatCase(finding));
  channel.send(finding.after);
  channel.send(examined.shape);
}

Examined receive(ArrayRef<std::string> report) {
  Examined examined;
  examined.finding = cantFail(parseCase(report[4]));
  examined.finding.after = report[5];
  examined.fault = {*parseVerdict(report[0]), report[1],
                    examined.finding.reason, examined.finding.needs};
  if (!report[2].empty())
    for (StringRef frame : llvm::split(report[2], '\n'))
      examined.fault.frames.push_back(frame.str());
  examined.steps = std::stoull(report[3]);
  examined.shape = report[6];
  return examined;
}

class Examiner {
public:
  Examiner(Trial &trial, const Finding &finding, Channel &channel)
      : trial(trial), channel(channel), examined{{}, finding} {}

  Error run(Depth depth, unsigned inputs, ActivePattern &active);

private:
  Error refuse(Error error) {
    examined.fault = {.verdict = Verdict::Error,
                      .reason = toString(std::move(error))};
    send(channel, examined);
    return Error::success();
  }
  void compare(ModuleOp after, const Input *hint, unsigned inputs);
  void explain(ModuleOp after, Depth depth);

  Trial &trial;
  Channel &channel;
  Examined examined;
  OwningOpRef<ModuleOp> before;
};

void Examiner::compare(ModuleOp after, const Input *hint, unsigned inputs) {
  Finding &finding = examined.finding;
  Fault &fault = examined.fault;
  std::vector<std::string> functions;
  if (!finding.function.empty())
    functions.push_back(finding.function);
  else
    for (const FunctionPair &pair : chooseFunctions(*before))
      functions.push_back(pair.name);
  fault = {.verdict = Verdict::Unchanged};
  for (const std::string &function : functions) {
    if (isUnchanged({function, findFunction(*before, function),
                     findFunction(after, function)}))
      continue;
    Fault found = trial.judge(*before, after, function, hint, inputs);
    if (fault.differs() && found.verdict != Verdict::Miscompile)
      continue;
    fault = std::move(found);
    finding.function = function;
    if (const std::optional<Counterexample> &shown = fault.counterexample) {
      const core::Signature &signature = trial.getSignature();
      finding.args = formatArguments(shown->input, signature);
      finding.want = formatResults(shown->want, signature);
      finding.got = formatResults(shown->got, signature);
      if (shown->broke == Counterexample::Broke::Poison)
        finding.got = "\"ub\"";
      finding.input = formatStoredInput(shown->input);
      examined.steps = shown->want.steps;
    }
    if (fault.verdict == Verdict::Miscompile)
      break;
  }
}

Error Examiner::run(Depth depth, unsigned inputs, ActivePattern &active) {
  Finding &finding = examined.finding;
  MLIRContext &context = trial.lab.getContext();
  if (Error error = parseModule({finding.before}, "before.mlir", context)
                        .moveInto(before))
    return refuse(std::move(error));
  if (!finding.function.empty() && !findFunction(*before, finding.function)) {
    // Only a difference needs a function to show in.
    if (finding.kind == Verdict::Miscompile)
      return refuse(
          llvm::createStringError("there is no @" + finding.function));
    finding.function.clear();
  }
  if (std::vector<FunctionPair> functions = chooseFunctions(*before);
      finding.function.empty() && functions.size() == 1)
    finding.function = functions.front().name;
  Expected<std::optional<Input>> hint = trial.loadInput(finding, *before);
  if (!hint)
    return refuse(hint.takeError());
  finding.ops = reduce::countOps(*before);
  finding.args = finding.want = finding.got = finding.input = "";
  send(channel, examined);

  if (depth >= Depth::Pattern)
    watchActivePattern(context, active);
  auto outputs = trial.transform(*before, trial.lab.passTime);
  context.registerActionHandler(nullptr);
  if (!outputs)
    return outputs.takeError();
  Transformed &output = outputs->front();
  if (output.failure) {
    examined.fault = Fault::of(*output.failure);
    send(channel, examined);
  } else {
    compare(*output.after, *hint ? &**hint : nullptr, inputs);
  }
  if (output.after)
    finding.after = printModule(*output.after, output.failure.has_value());
  send(channel, examined);
  if (examined.fault.isFinding() && depth >= Depth::Pattern)
    explain(output.after.get(), depth);
  return Error::success();
}

void Examiner::explain(ModuleOp after, Depth depth) {
  Finding &finding = examined.finding;
  const std::optional<Counterexample> &shown = examined.fault.counterexample;
  FunctionOpInterface source = findFunction(*before, finding.function);
  trial.limitSteps(examined.steps);
  Blame blame = blamePattern(trial, *before, finding.function, examined.fault);
  finding.blame.pattern = blame.pattern;
  finding.blame.op = blame.op;
  send(channel, examined);
  if (depth < Depth::Divergence || !shown)
    return;
  examined.shape = llvm::join(
      getShape(trial.lab.toolkit.semantics, source, after, blame, *shown), " ");
  // What an outside program prints has lost its locations.
  if (!trial.lab.host.opt)
    finding.blame.divergence =
        findDivergence(trial.translation, source,
                       findFunction(after, finding.function), *shown);
  send(channel, examined);
}

/// Forked children would all allocate alike, and so hide a pass that depends on
/// the order of addresses.
void scatterHeap(unsigned seed) {
  std::minstd_rand random(seed);
  static std::array<std::unique_ptr<char[]>, 4096> blocks;
  for (auto &block : blocks)
    block = std::make_unique<char[]>(16 + random() % 256);
  for (size_t step = 0; step < blocks.size(); ++step)
    blocks[random() % blocks.size()].reset();
}

Expected<Examined> examineOnce(Lab &lab, const Finding &finding, Depth depth,
                               unsigned inputs, unsigned scatter) {
  Finding setting = finding;
  setting.after.clear();
  setting.files.clear();
  setting.blame = {finding.blame.pass};
  Shared<Progress> progress;
  // The child limits its passes itself; this catches all else.
  Limits limits = lab.host.limits;
  limits.time =
      lab.host.opt || lab.passTime == 0ms ? 0ms : 4 * lab.passTime + 20s;
  Isolated isolated = isolate(
      [&](Channel &channel) {
        if (scatter)
          scatterHeap(scatter);
        Expected<std::unique_ptr<Trial>> trial = Trial::create(lab, setting);
        if (trial)
          (*trial)->inPass = &progress->inPass;
        if (Error error = trial ? Examiner(**trial, setting, channel)
                                      .run(depth, inputs, progress->active)
                                : trial.takeError())
          channel.send("!" + toString(std::move(error)));
      },
      limits);

  ArrayRef<std::string> messages = isolated.messages;
  if (messages.size() % reportSize == 1 && messages.back().starts_with("!"))
    return llvm::createStringError(messages.back().substr(1));
  messages = messages.drop_back(messages.size() % reportSize);
  Examined examined = messages.empty()
                          ? Examined{{}, setting}
                          : receive(messages.take_back(reportSize));
  Finding &seen = examined.finding;
  if (isolated.death && messages.size() <= reportSize) {
    examined.fault = Fault::of(*isolated.death);
    if (!progress->inPass)
      examined.fault = {.verdict = Verdict::Error,
                        .reason = "Lockstep itself failed on this case: " +
                                  examined.fault.reason};
    if (examined.fault.verdict == Verdict::Crash)
      progress->active.fill(seen.blame);
  }
  seen.name = finding.name;
  seen.before = finding.before;
  seen.reason = examined.fault.reason;
  if (!examined.fault.frames.empty())
    seen.files["stack.txt"] = llvm::join(examined.fault.frames, "\n") + "\n";
  if (examined.fault.isFinding())
    seen.kind = examined.fault.verdict;
  return examined;
}

} // namespace

Expected<Examined> examine(Lab &lab, const Finding &finding, Depth depth,
                           unsigned inputs) {
  return examineOnce(lab, finding, depth, inputs, /*scatter=*/0);
}

bool isErratic(Lab &lab, const Examined &crashing) {
  if (crashing.fault.verdict != Verdict::Crash || crashing.fault.isRunaway() ||
      lab.host.opt)
    return false;
  for (unsigned run = 1; run < replays; ++run) {
    std::optional<Examined> again = llvm::expectedToOptional(
        examineOnce(lab, crashing.finding, Depth::Verdict, 1, run));
    if (again && !again->fault.isLike(crashing.fault))
      return true;
  }
  return false;
}

Expected<Examined> replay(const Lab &lab, const Finding &finding, Depth depth,
                          unsigned inputs) {
  Lab bare(lab.toolkit, lab.host);
  bare.passTime = lab.passTime;
  bare.getContext();
  Expected<Examined> first = examine(bare, finding, depth, inputs);
  if (!first || first->fault.isRunaway() ||
      first->fault.verdict == Verdict::Error)
    return first;
  // Whether the first run needed a dialect that nothing loaded is now known.
  if (first->fault.verdict != Verdict::Crash)
    bare.warm(finding);
  bool flaky = false;
  for (unsigned run = 1; run < replays; ++run) {
    Expected<Examined> again = examineOnce(
        bare, finding, first->fault.isFinding() ? Depth::Verdict : depth,
        inputs, run);
    if (!again)
      return again;
    flaky |= again->fault.verdict != first->fault.verdict ||
             (again->finding.after != first->finding.after &&
              again->fault.verdict != Verdict::InvalidIR);
    if (again->fault.isFinding() && !first->fault.isFinding())
      *first = std::move(*again);
  }
  first->finding.flaky = flaky;
  return first;
}

} // namespace lockstep
