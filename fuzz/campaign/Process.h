// What a campaign's processes need of the system: forks, clocks and messages.

#ifndef LOCKSTEP_FUZZ_CAMPAIGN_PROCESS_H
#define LOCKSTEP_FUZZ_CAMPAIGN_PROCESS_H

#include "llvm/Support/Error.h"

#include <optional>
#include <string>
#include <sys/types.h>
#include <vector>

namespace lockstep {

/// Seconds on a clock that all processes share.
double getTime();
double getCpuTime(pid_t process);
/// Zero if the process is gone.
size_t getResidentBytes(pid_t process);

struct Message {
  enum class Kind : uint8_t {
    /// To a keeper: `case.json`, the program, and a symptom. It is answered.
    Failure,
    Answer,
    /// A stored finding's name, "known" or nothing, its kind, and a summary.
    Finding,
    /// A target's number, a pattern, and "fired" or nothing.
    Pattern,
    /// A line for the user.
    Note,
    /// Why the campaign cannot go on.
    Fatal,
  };

  Kind kind;
  std::vector<std::string> fields;
};

/// One end of the line between a parent and its child.
class Link {
public:
  explicit Link(int descriptor = -1) : descriptor(descriptor) {}
  Link(Link &&other) noexcept
      : descriptor(std::exchange(other.descriptor, -1)) {}
  Link &operator=(Link &&other) noexcept {
    std::swap(descriptor, other.descriptor);
    return *this;
  }
  ~Link();

  /// Does nothing if the other end is gone.
  void send(const Message &message) const;
  /// Waits. Nothing means that the other end is gone.
  std::optional<Message> receive() const;
  /// Whether `receive` has something to say within that time.
  bool waitFor(double seconds) const;

  int getDescriptor() const { return descriptor; }

private:
  int descriptor;
};

/// One side of a fork. The child is killed when its parent ends.
struct Fork {
  static llvm::Expected<Fork> create();

  bool isChild() const { return child == 0; }
  /// Waits for the child to end, and gives its status as `waitpid` does.
  int wait();

  pid_t child = 0;
  Link link;
  /// After `wait`: what the child and its own children used.
  double cpuSeconds = 0;
};

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_CAMPAIGN_PROCESS_H
