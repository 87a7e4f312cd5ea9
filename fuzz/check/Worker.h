// The part of a session that runs in a child process.

#ifndef LOCKSTEP_FUZZ_CHECK_WORKER_H
#define LOCKSTEP_FUZZ_CHECK_WORKER_H

#include "fuzz/check/Plan.h"

namespace lockstep {

/// A unit, or some of its functions without the others.
struct Slice {
  size_t unit = 0;
  /// Among `chooseFunctions`. With a count of zero, the chunk is left whole.
  size_t first = 0, count = 0;

  friend bool operator==(const Slice &, const Slice &) = default;
};

struct Request {
  Slice slice;
  /// The function to judge. If empty, run the pipeline and list the functions.
  std::string function;

  std::string serialize() const;
};

/// The first byte of a worker's message. A `Record` follows it.
enum class Reply : char {
  /// If the worker dies now, this is the verdict, and the death its reason.
  Risk,
  /// A function of the slice, before the pipeline runs.
  Function,
  /// The pipeline gave no valid IR.
  Failure,
  /// A function that has changed, and is yet to be judged.
  Changed,
  Verdict,
  /// In `notes`, what `Checker::getMisfits` says.
  Misfits,
  /// In `reason`, why the session cannot go on.
  Fatal,
};

class Worker {
public:
  Worker(const SessionOptions &options, const Plan &plan);
  ~Worker();

  void serve(llvm::StringRef request, Channel &channel);

private:
  class Prepared;

  const SessionOptions &options;
  const Plan &plan;
  /// Of the last request, which the next is likely to share.
  std::unique_ptr<Prepared> prepared;
};

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_CHECK_WORKER_H
