// Builds and runs stand-alone programs, each in a child process.

#include "fuzz/triage/Confirm.h"

#include "fuzz/pipeline/Source.h"
#include "oracle/interpret/Interpreter.h"
#include "oracle/native/Harness.h"
#include "oracle/native/Native.h"

using namespace mlir;
using namespace std::chrono_literals;
using llvm::Error;

namespace lockstep {
namespace {

enum class Side : uint8_t { Before, Piped, After };

constexpr auto compileTime = 10s, runTime = 1s;

/// The child's messages, in order.
enum Message : uint8_t { Program, Main, Expected, Lowering, Started, Output };

Error executeHere(Lab &lab, const Finding &finding, Side side,
                  Channel &channel) {
  TimeLimit limit(compileTime);
  MLIRContext &context = lab.getContext();
  std::unique_ptr<Trial> trial;
  OwningOpRef<ModuleOp> module;
  std::optional<Input> input;
  core::Program source;
  if (Error error = Trial::create(lab, finding).moveInto(trial))
    return error;
  if (Error error = parseModule({finding.before}, "", context).moveInto(module))
    return error;
  if (Error error = trial->loadInput(finding, *module).moveInto(input))
    return error;
  if (!input || finding.indexWidth != 64 || lab.host.lower)
    return llvm::createStringError("stock tools cannot run this case");
  if (Error error = trial->translation.translate(
          findFunction(*module, finding.function), source))
    return error;
  Interpreter interpreter;
  interpreter.load(source);
  const Outcome &want = interpreter.run(*input, {.eventsWrite = false});

  if (side == Side::After)
    if (Error error =
            parseModule({finding.after}, "", context).moveInto(module))
      return error;
  llvm::Expected<Harness> harness =
      addMain(*module, finding.function, *input, want);
  if (!harness)
    return harness.takeError();
  std::string program = printModule(*module);
  if (side == Side::Piped) {
    auto outputs = trial->transform(*module, compileTime);
    if (!outputs)
      return outputs.takeError();
    if (outputs->front().failure)
      return llvm::createStringError(outputs->front().failure->message);
    module = std::move(outputs->front().after);
  }

  std::string lowering = getLoweringPipeline(*module), expected;
  for (const Harness::Line &line : harness->lines)
    expected += line.text + "\n";
  for (StringRef message : {program, harness->main, expected, lowering})
    channel.send(message);
  std::optional<TimeLimit> running(compileTime);
  auto output = runNative(*module, harness->main, lowering, [&] {
    channel.send("");
    running.emplace(runTime);
  });
  if (!output)
    return output.takeError();
  channel.send(output->front());
  channel.send(harness->findMismatch(output->front()).value_or(""));
  return Error::success();
}

Execution execute(Lab &lab, const Finding &finding, Side side) {
  Isolated isolated = isolate(
      [&](Channel &channel) {
        if (Error error = executeHere(lab, finding, side, channel))
          channel.send(toString(std::move(error)));
      },
      {.time = 60s, .memory = lab.host.limits.memory});
  std::vector<std::string> &messages = isolated.messages;
  Execution execution;
  if (isolated.death) {
    execution.problem = Fault::of(*isolated.death).isRunaway()
                            ? "it does not end"
                            : "it dies: " + isolated.death->describe();
  } else if (!messages.empty()) {
    execution.problem = messages.back();
    messages.pop_back();
  }
  if (messages.size() <= Lowering)
    return execution;
  execution.program = messages[Program];
  execution.main = messages[Main];
  execution.lowering = messages[Lowering];
  for (StringRef line : llvm::split(messages[Expected], '\n'))
    execution.expected.push_back(line.str());
  execution.expected.pop_back();
  execution.ran = messages.size() > Started;
  if (messages.size() > Output)
    execution.output = messages[Output];
  return execution;
}

} // namespace

Execution executeSource(Lab &lab, const Finding &finding) {
  return execute(lab, finding, Side::Before);
}

Demonstration demonstrate(Lab &lab, const Finding &finding) {
  Demonstration result;
  result.before = executeSource(lab, finding);
  if (!result.before.ran)
    return result;
  if (!result.before.problem.empty()) {
    result.confirmation = Confirmation::Disputed;
    return result;
  }
  // The pipeline sees `main` too, which may hide the fault or add another.
  for (Side side : {Side::Piped, Side::After}) {
    Execution after = execute(lab, finding, side);
    if (!after.ran)
      continue;
    if (after.problem.empty() && after.output != result.before.output)
      after.problem = "it prints something else";
    if (!after.problem.empty())
      return {Confirmation::Confirmed, result.before, after,
              side == Side::Piped};
    if (!result.after.ran)
      result = {Confirmation::Latent, result.before, after,
                side == Side::Piped};
  }
  return result;
}

} // namespace lockstep
