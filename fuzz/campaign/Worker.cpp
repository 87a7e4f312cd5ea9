// Runs cases, keeps those that cover something, and hands on those that fail.

#include "fuzz/campaign/Worker.h"

#include "fuzz/campaign/Engine.h"
#include "fuzz/triage/Triage.h"

#include <unistd.h>

using namespace llvm;

namespace lockstep {

static constexpr std::chrono::milliseconds proofTimeout{500};
/// One case in this many has its patterns traced, besides those that seem to
/// fire a new one.
static constexpr uint64_t traceInterval = 1024;

Worker::Worker(Job &job, Harness &harness, Link keeper)
    : job(job), commons(job.commons), harness(harness),
      keeper(std::move(keeper)) {
  printStackOnCrash();
  // If a pass calls exit, libFuzzer's own handler must not write an artefact.
  std::atexit([] { _exit(1); });
  if (job.state->retrying) {
    runHere(job.breadcrumb->getInput().str());
    job.state->retrying = false;
  }
}

void Worker::fail(Error error) {
  keeper.send({Message::Kind::Fatal, {toString(std::move(error))}});
  _exit(0);
}

void Worker::test(StringRef bytes) {
  if (job.isOver() || (job.state->retiring && batch.empty()))
    _exit(0);
  if (!commons.host.opt)
    return runHere(bytes);
  if (Case::decode(bytes))
    batch.push_back(bytes.str());
  if (!batch.empty() &&
      (job.source.isTurnOver() || batch.size() == job.getCasesLeft()))
    runBatch();
}

void Worker::runHere(StringRef bytes) {
  std::optional<Case> input = Case::decode(bytes);
  if (!input)
    return;
  job.breadcrumb->setInput(bytes);
  CaseResult result =
      harness.run(*input, [&](unsigned target, const OpSet &ops) {
        return !commons.isRepeatable() && job.steering.shouldSkip(target, ops);
      });
  if (input->tag == Case::Tag::Choices)
    input->body = input->body.take_front(harness.getBytesWanted());
  conclude(*input, result);
}

void Worker::runBatch() {
  std::vector<Case> inputs;
  inputs.reserve(batch.size());
  for (const std::string &bytes : batch)
    inputs.push_back(*Case::decode(bytes));
  job.breadcrumb->setInput(batch.front());
  if (Error error = harness.runOutside(inputs, [&](size_t index,
                                                   CaseResult &result) {
        // If the worker dies, it is most likely on the next case.
        job.breadcrumb->setInput(batch[std::min(index + 1, batch.size() - 1)]);
        conclude(inputs[index], result);
      }))
    fail(std::move(error));
  batch.clear();
}

void Worker::conclude(const Case &input, CaseResult &result) {
  if (!result.ran)
    return;
  job.count(result);
  if (result.changed)
    balanceInputs(result.judgement.inputs);
  Verdict verdict = result.judgement.verdict;
  // Edits of a failing program would mostly fail for the same reason.
  bool sound =
      !result.failure && verdict != Verdict::Rejected && !isFault(verdict);
  bool novel = sound && addCoverage();
  bool traced = result.changed && shouldTrace();
  if (verdict == Verdict::Tested && shouldProve(novel))
    prove(result);
  verdict = result.judgement.verdict;
  if (isFault(verdict) || verdict == Verdict::Conditional)
    report(input, result);
  if (novel)
    keep(input, result);
  if (traced)
    trace(input, result);
}

/// Some programs have few defined inputs, or no arguments. The time that they
/// leave goes to later ones, which keeps the average up.
void Worker::balanceInputs(unsigned compared) {
  constexpr int average = 9, mostExtra = 20;
  inputsOwed = std::clamp(inputsOwed + average - int(compared), 0, 1000);
  harness.setInputs(CompareOptions::quick().inputs +
                    std::min(inputsOwed / 4, mostExtra));
}

/// libFuzzer is shown only what is new to the whole campaign, so a restarted
/// worker does not collect the common features all over again.
bool Worker::addCoverage() {
  bool novel = false;
  for (Feature feature : harness.getFeedback().getFeatures()) {
    if (commons.coverage.insert(feature)) {
      showFeature(feature);
      novel = true;
    }
  }
  job.schedule.getTurn().novel += novel;
  return novel;
}

/// Novel cases come first; others use what is left of a smaller share.
bool Worker::shouldProve(bool novel) const {
  if (!commons.options.prove)
    return false;
  if (commons.isRepeatable())
    return novel || !commons.options.feedback;
  return job.state->proofSeconds <= (novel ? 0.6 : 0.3) * commons.getElapsed();
}

void Worker::prove(CaseResult &result) {
  Counts &counts = job.counts[result.target];
  ++counts.attempted;
  // Charged beforehand, in case the solver has to be killed.
  double allowed = std::chrono::duration<double>(proofTimeout).count();
  double start = getTime();
  job.state->proofSeconds += allowed;
  Judgement judgement = harness.prove(proofTimeout);
  job.state->proofSeconds += getTime() - start - allowed;

  counts.proved += judgement.verdict == Verdict::Proved;
  counts.faults += isFault(judgement.verdict);
  if (judgement.counterexample)
    result.judgement = std::move(judgement);
}

void Worker::keep(const Case &input, const CaseResult &result) {
  std::string text = harness.printSource(input, result);
  if (text.empty())
    return;
  Case entry{Case::Tag::Text, text,         input.pipeline, {},
             input.function,  input.profile};
  Expected<Corpus::Id> id =
      commons.corpus.add(entry, harness.getFeedback().getFeatures());
  if (!id)
    fail(id.takeError());
  job.source.keep(input, *id);
}

/// A pattern that fires for the first time mostly gives a feature of its own.
bool Worker::shouldTrace() {
  bool wanted = job.state->cases % traceInterval == 0;
  for (Feature feature : harness.getFeedback().getPatternFeatures())
    wanted |= commons.traced.insert(feature);
  return wanted && commons.options.feedback && !commons.host.opt;
}

/// Tells the supervisor which patterns the case tries, and which it fires.
void Worker::trace(const Case &input, const CaseResult &result) {
  mlir::OwningOpRef<mlir::ModuleOp> module =
      harness.rebuild(input, result.step);
  if (!module)
    return;
  auto getFeature = [&](StringRef pattern, bool fired) {
    return combine(hashName(pattern), 2 * result.target + fired) % numFeatures;
  };
  auto hasFired = [&](StringRef pattern) {
    return commons.patterns.contains(getFeature(pattern, true));
  };
  for (const auto &[name, fired] :
       harness.tracePatterns(input, *module, hasFired))
    if (commons.patterns.insert(getFeature(name, fired)))
      keeper.send({Message::Kind::Pattern,
                   {utostr(result.target), name, fired ? "fired" : ""}});
}

static uint32_t hashManner(const Judgement &judgement) {
  const std::optional<Counterexample> &shown = judgement.counterexample;
  if (judgement.verdict == Verdict::Conditional || !shown)
    return judgement.needs;
  return combine(hashName(shown->got.reason), to_underlying(shown->broke));
}

void Worker::report(const Case &input, const CaseResult &result) {
  const Judgement &judgement = result.judgement;
  std::string symptom;
  if (result.failure)
    symptom =
        getSymptom(harness.getPipeline(input, result.step), *result.failure);
  Steering::Suspect &suspect = job.state->suspect;
  suspect = {result.target, judgement.verdict,
             harness.getFeedback().getSourceOps(),
             result.failure ? hashName(symptom) : hashManner(judgement)};
  suspect.explained = harness.passesWithout(
      job.steering.getBlamed(suspect.target, suspect.kind), input, result);
  if (!job.shouldExamine(suspect))
    return;

  Finding failure = harness.describe(input, result);
  job.breadcrumb->enter(Phase::Wait);
  keeper.send(
      {Message::Kind::Failure, {formatCase(failure), failure.before, symptom}});
  keeper.receive();
  job.breadcrumb->enter(Phase::Own);
}

} // namespace lockstep
