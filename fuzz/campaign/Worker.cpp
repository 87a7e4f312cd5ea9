// Runs cases, keeps those that cover something, and hands on those that fail.

#include "fuzz/campaign/Worker.h"

#include "fuzz/campaign/Engine.h"
#include "fuzz/pipeline/Source.h"
#include "fuzz/triage/Triage.h"

#include <unistd.h>

using namespace llvm;

namespace lockstep {

/// libFuzzer is shown only what is new to the whole campaign, so a restarted
/// worker does not collect the common features all over again.
LOCKSTEP_COUNTERS static uint8_t novelties[2048];

static constexpr std::chrono::milliseconds proofTimeout{500};
/// One case in this many has its patterns traced, besides the novel ones.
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
  Verdict verdict = result.judgement.verdict;
  // Edits of a failing program would mostly fail for the same reason.
  bool sound =
      !result.failure && verdict != Verdict::Rejected && !isFault(verdict);
  bool novel = sound && addCoverage();
  if (verdict == Verdict::Tested && shouldProve(novel))
    prove(result);
  verdict = result.judgement.verdict;
  if (isFault(verdict) || verdict == Verdict::Conditional)
    report(input, result);
  if (novel || (sound && job.state->cases % traceInterval == 0))
    study(input, result, novel);
}

bool Worker::addCoverage() {
  bool novel = false;
  for (Feature feature : harness.getFeedback().getFeatures()) {
    if (commons.coverage.insert(feature)) {
      novelties[feature % std::size(novelties)] = 1;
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

/// Stores the case if it is novel, and finds out which patterns it fires.
void Worker::study(const Case &input, const CaseResult &result, bool novel) {
  if (!commons.options.feedback)
    return;
  mlir::OwningOpRef<mlir::ModuleOp> rebuilt;
  if (!result.source && !(rebuilt = harness.rebuild(input, result.step)))
    return;

  if (novel) {
    std::string text = printModule(rebuilt ? *rebuilt : result.source);
    Case entry{Case::Tag::Text, text,         input.pipeline, {},
               input.function,  input.profile};
    Expected<Corpus::Id> id =
        commons.corpus.add(entry, harness.getFeedback().getFeatures());
    if (!id)
      fail(id.takeError());
    job.source.keep(input, *id);
  }
  if (!rebuilt)
    return;
  for (const auto &[name, fired] : harness.tracePatterns(input, *rebuilt)) {
    uint32_t hash = hashName(name) + 2 * result.target + fired;
    if (commons.patterns.insert(hash % numFeatures))
      keeper.send({Message::Kind::Pattern,
                   {utostr(result.target), name, fired ? "fired" : ""}});
  }
}

void Worker::report(const Case &input, const CaseResult &result) {
  const Judgement &judgement = result.judgement;
  Breadcrumb &breadcrumb = *job.breadcrumb;
  breadcrumb.target = result.target;
  breadcrumb.ops = harness.getFeedback().getSourceOps();
  if (!job.shouldExamine(
          {result.target, judgement.verdict, breadcrumb.ops, judgement.needs}))
    return;

  Finding failure = harness.describe(input, result);
  std::string symptom;
  if (result.failure)
    symptom =
        getSymptom(harness.getPipeline(input, result.step), *result.failure);
  breadcrumb.enter(Phase::Wait);
  keeper.send(
      {Message::Kind::Failure, {formatCase(failure), failure.before, symptom}});
  keeper.receive();
  breadcrumb.enter(Phase::Own);
}

} // namespace lockstep
