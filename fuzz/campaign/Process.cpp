// Forks, measures and talks to processes.

#include "fuzz/campaign/Process.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/Process.h"

#include <csignal>
#include <fstream>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using llvm::sys::RetryAfterSignal;

namespace lockstep {

static double readClock(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return time.tv_sec + time.tv_nsec * 1e-9;
}

double getTime() { return readClock(CLOCK_MONOTONIC); }

double getCpuTime(pid_t process) {
  clockid_t clock;
  return clock_getcpuclockid(process, &clock) == 0 ? readClock(clock) : 0;
}

size_t getResidentBytes(pid_t process) {
  size_t mapped = 0, resident = 0;
  std::ifstream("/proc/" + std::to_string(process) + "/statm") >> mapped >>
      resident;
  return resident * llvm::sys::Process::getPageSizeEstimate();
}

Link::~Link() {
  if (descriptor >= 0)
    close(descriptor);
}

// A message is its kind, the number of its fields, and each with its size.
void Link::send(const Message &message) const {
  std::string bytes;
  auto addNumber = [&](uint32_t number) {
    bytes.append(reinterpret_cast<const char *>(&number), sizeof number);
  };
  addNumber(llvm::to_underlying(message.kind));
  addNumber(message.fields.size());
  for (const std::string &field : message.fields) {
    addNumber(field.size());
    bytes += field;
  }
  for (llvm::StringRef rest = bytes; !rest.empty();) {
    ssize_t sent = RetryAfterSignal(-1, ::send, descriptor, rest.data(),
                                    rest.size(), MSG_NOSIGNAL);
    if (sent < 0)
      return;
    rest = rest.drop_front(sent);
  }
}

std::optional<Message> Link::receive() const {
  auto read = [&](void *into, size_t size) {
    for (size_t done = 0; done < size;) {
      ssize_t got =
          RetryAfterSignal(-1, recv, descriptor,
                           static_cast<char *>(into) + done, size - done, 0);
      if (got <= 0)
        return false;
      done += got;
    }
    return true;
  };
  uint32_t header[2];
  if (!read(header, sizeof header))
    return std::nullopt;
  Message message{static_cast<Message::Kind>(header[0])};
  message.fields.resize(header[1]);
  for (std::string &field : message.fields) {
    uint32_t size;
    if (!read(&size, sizeof size))
      return std::nullopt;
    field.resize(size);
    if (!read(field.data(), size))
      return std::nullopt;
  }
  return message;
}

bool Link::waitFor(double seconds) const {
  pollfd watched{descriptor, POLLIN, 0};
  return poll(&watched, 1, static_cast<int>(seconds * 1000)) > 0;
}

llvm::Expected<Fork> Fork::create() {
  auto fail = [] {
    return llvm::createStringError("cannot start a process: " +
                                   llvm::sys::StrError());
  };
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    return fail();
  Link parentEnd(ends[0]), childEnd(ends[1]);
  llvm::outs().flush();
  pid_t parent = getpid(), child = fork();
  if (child < 0)
    return fail();
  if (child > 0)
    return Fork{child, std::move(parentEnd)};

  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent)
    _exit(1);
  return Fork{0, std::move(childEnd)};
}

int Fork::wait() {
  int status = 0;
  rusage usage{};
  RetryAfterSignal(-1, wait4, child, &status, 0, &usage);
  for (timeval time : {usage.ru_utime, usage.ru_stime})
    cpuSeconds += time.tv_sec + time.tv_usec * 1e-6;
  link = Link();
  return status;
}

} // namespace lockstep
