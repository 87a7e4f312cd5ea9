// One watched child process, for the rest of this folder.

#ifndef LOCKSTEP_FUZZ_PIPELINE_CHILD_H
#define LOCKSTEP_FUZZ_PIPELINE_CHILD_H

#include "fuzz/pipeline/Isolate.h"

#include "llvm/ADT/ArrayRef.h"

#include <sys/types.h>

namespace lockstep {

/// A file in memory. Unlike a pipe, it never blocks its writer.
class MemoryFile {
public:
  explicit MemoryFile(llvm::StringRef contents = "");
  MemoryFile(const MemoryFile &) = delete;
  ~MemoryFile();

  int getDescriptor() const { return descriptor; }
  size_t size() const;
  std::string read() const;
  void clear();

private:
  int descriptor;
};

/// What `body` writes to the standard stream `descriptor`.
std::string captureStream(int descriptor, llvm::function_ref<void()> body);

/// What travels between a child and its parent: a tag, a length, then bytes.
enum class Frame : char { Message, Clock, Done };
void sendFrame(int socket, Frame tag, llvm::StringRef bytes);
/// Blocks. Gives nothing once the other end is closed.
std::optional<std::string> receiveFrame(int socket);

class Child {
public:
  using Clock = std::chrono::steady_clock;

  /// Forks. The child has its own process group, and `body` is given its end of
  /// the socket.
  Child(llvm::function_ref<void(int socket)> body, Limits limits);
  /// Kills the child's whole group.
  ~Child();

  void request(llvm::StringRef bytes);
  /// Sleeps until one of `children` may have news, or for `atMost`.
  static void wait(llvm::ArrayRef<Child *> children,
                   std::chrono::milliseconds atMost = tick);
  /// Whether it has sent `Frame::Done` or has ended. Enforces the limits.
  bool poll();
  /// After `poll` has said yes. Any end before `Frame::Done` is a death.
  Isolated take();
  /// Waits, then takes.
  Isolated finish();

  /// As `waitpid` gives it, once the child has ended.
  std::optional<int> status;
  MemoryFile output, errors;

private:
  /// How often memory is measured.
  static constexpr std::chrono::milliseconds tick{50};

  void receive();
  void restartClock(std::chrono::milliseconds time);
  void kill();
  size_t measureMemory() const;

  Limits limits;
  pid_t pid = 0;
  int socket = -1;
  bool closed = false, done = false;
  std::optional<Death::Cause> stoppedFor;
  Clock::time_point deadline, lateFrom, nextMeasurement;
  std::string received;
  std::vector<std::string> messages;
};

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_PIPELINE_CHILD_H
