// Runs code that may crash, hang or eat memory, in a child process.

#ifndef LOCKSTEP_FUZZ_PIPELINE_ISOLATE_H
#define LOCKSTEP_FUZZ_PIPELINE_ISOLATE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace lockstep {

struct Limits {
  /// On the clock. Zero for no limit.
  std::chrono::milliseconds time{10'000};
  /// Resident bytes. Zero for no limit.
  size_t memory = size_t{4} << 30;
};

/// How a child ended before its work did.
struct Death {
  enum class Cause : uint8_t { Crash, Hang, OutOfMemory };

  Cause cause = Cause::Crash;
  /// Zero if it exited by itself.
  int signal = 0;
  /// The line of a failed assertion, a fatal error or a sanitizer's report.
  std::string assertion;
  /// Function names, innermost first, without those of signal handling.
  std::vector<std::string> frames;
  /// The end of its standard error.
  std::string log;

  /// From a status of `waitpid`, and what the child wrote to standard error.
  static Death fromLog(int status, llvm::StringRef log);
  /// One line, such as `Segmentation fault in mlir::foo`.
  std::string describe() const;
};

/// Makes a fatal signal write this process's stack to standard error, at once
/// and in a form that `Death::fromLog` reads. Children here have it already.
void printStackOnCrash();

/// A child's line to its parent.
class Channel {
public:
  explicit Channel(int descriptor) : descriptor(descriptor) {}

  /// The message arrives even if the child dies later.
  void send(llvm::StringRef message);
  /// Gives the child `time` from now, in place of what it has left.
  void restartClock(std::chrono::milliseconds time);

private:
  int descriptor;
};

struct Isolated {
  std::vector<std::string> messages;
  std::optional<Death> death;
};

/// Forks, so the process must have one thread. The child's standard output and
/// error are kept from the user's. No child outlives its parent.
Isolated isolate(llvm::function_ref<void(Channel &)> work, Limits limits = {});

/// Children that each serve many requests, and are replaced when they die. They
/// are forked as needed, so they see the parent's memory as it was then.
class Pool {
public:
  struct Task {
    std::string request;
    /// Called in the parent; it may submit more.
    std::function<void(Isolated)> done;
    /// Tasks with one nonzero key share state that a child keeps, so they go to
    /// the child that has it, unless another would stand idle.
    uint64_t key = 0;
  };
  using Serve = std::function<void(llvm::StringRef request, Channel &)>;

  /// `limits.time` holds for each request.
  Pool(unsigned jobs, Limits limits, Serve serve);
  ~Pool();

  void submit(Task task);
  /// Returns when every task is done.
  void drain();

private:
  struct State;
  std::unique_ptr<State> state;
};

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_PIPELINE_ISOLATE_H
