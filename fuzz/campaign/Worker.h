// The process that runs a job's cases, until one kills it.

#ifndef LOCKSTEP_FUZZ_CAMPAIGN_WORKER_H
#define LOCKSTEP_FUZZ_CAMPAIGN_WORKER_H

#include "fuzz/campaign/Job.h"

namespace lockstep {

class Worker {
public:
  Worker(Job &job, Harness &harness, Link keeper);

  /// Runs an encoded case, or adds it to a batch. Ends the process when the job
  /// is over or the worker should retire.
  void test(llvm::StringRef bytes);

private:
  void runHere(llvm::StringRef bytes);
  void runBatch();
  void conclude(const Case &input, CaseResult &result);
  void balanceInputs(unsigned compared);
  bool addCoverage();
  bool shouldProve(bool novel) const;
  void prove(CaseResult &result);
  void keep(const Case &input, const CaseResult &result);
  bool shouldTrace();
  void trace(const Case &input, const CaseResult &result);
  void report(const Case &input, const CaseResult &result);
  [[noreturn]] void fail(llvm::Error error);

  Job &job;
  Commons &commons;
  Harness &harness;
  Link keeper;
  std::vector<std::string> batch;
  /// How far the changed cases are short of their inputs, in all.
  int inputsOwed = 0;
};

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_CAMPAIGN_WORKER_H
