// One watched child process.

#include "fuzz/pipeline/Child.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace lockstep;
using namespace std::chrono_literals;
using llvm::StringRef;
using llvm::sys::RetryAfterSignal;

namespace {
struct FrameHeader {
  uint64_t tag;
  uint64_t size;
};
} // namespace

/// Nothing can be checked once the system has no process or file to give.
static int require(int result, StringRef what) {
  if (result >= 0)
    return result;
  llvm::errs() << "lockstep: error: cannot " << what << ": "
               << llvm::sys::StrError() << "\n";
  _exit(2);
}

MemoryFile::MemoryFile(StringRef contents)
    : descriptor(require(memfd_create("lockstep", MFD_CLOEXEC),
                         "make a file in memory")) {
  if (contents.empty())
    return;
  llvm::raw_fd_ostream(descriptor, /*shouldClose=*/false) << contents;
  lseek(descriptor, 0, SEEK_SET);
}

MemoryFile::~MemoryFile() { close(descriptor); }

size_t MemoryFile::size() const {
  struct stat status;
  return fstat(descriptor, &status) == 0 ? status.st_size : 0;
}

std::string MemoryFile::read() const {
  std::string contents(size(), '\0');
  size_t filled = 0;
  while (filled < contents.size()) {
    ssize_t count =
        pread(descriptor, &contents[filled], contents.size() - filled, filled);
    if (count <= 0)
      break;
    filled += count;
  }
  contents.resize(filled);
  return contents;
}

void MemoryFile::clear() {
  // The child shares the offset.
  if (lseek(descriptor, 0, SEEK_CUR) != 0 && ftruncate(descriptor, 0) == 0)
    lseek(descriptor, 0, SEEK_SET);
}

std::string lockstep::captureStream(int descriptor,
                                    llvm::function_ref<void()> body) {
  MemoryFile file;
  llvm::outs().flush();
  int saved = dup(descriptor);
  dup2(file.getDescriptor(), descriptor);
  body();
  llvm::outs().flush();
  dup2(saved, descriptor);
  close(saved);
  return file.read();
}

void lockstep::sendFrame(int socket, Frame tag, StringRef bytes) {
  FrameHeader header{static_cast<uint64_t>(tag), bytes.size()};
  std::string frame(reinterpret_cast<const char *>(&header), sizeof header);
  frame += bytes;
  for (StringRef rest = frame; !rest.empty();) {
    ssize_t count = RetryAfterSignal(-1, ::send, socket, rest.data(),
                                     rest.size(), MSG_NOSIGNAL);
    // The other end has died, which its watcher will learn.
    if (count < 0)
      return;
    rest = rest.drop_front(count);
  }
}

static bool receiveAll(int socket, void *data, size_t size) {
  for (size_t filled = 0; filled < size;) {
    ssize_t count =
        RetryAfterSignal(-1, ::recv, socket, static_cast<char *>(data) + filled,
                         size - filled, 0);
    if (count <= 0)
      return false;
    filled += count;
  }
  return true;
}

std::optional<std::string> lockstep::receiveFrame(int socket) {
  FrameHeader header;
  if (!receiveAll(socket, &header, sizeof header))
    return std::nullopt;
  std::string bytes(header.size, '\0');
  if (!receiveAll(socket, bytes.data(), bytes.size()))
    return std::nullopt;
  return bytes;
}

Child::Child(llvm::function_ref<void(int)> body, Limits limits)
    : limits(limits) {
  int ends[2];
  require(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends),
          "make a socket pair");
  llvm::outs().flush();
  fflush(nullptr);
  pid_t parent = getpid();
  pid = require(fork(), "start a process");
  // Both sides set the group, so that it exists before either goes on.
  setpgid(pid, pid);
  if (pid == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
      _exit(1);
    for (int signal : {SIGINT, SIGTERM, SIGALRM, SIGXFSZ})
      std::signal(signal, SIG_DFL);
    close(ends[0]);
    dup2(output.getDescriptor(), STDOUT_FILENO);
    dup2(errors.getDescriptor(), STDERR_FILENO);
    body(ends[1]);
    _exit(0);
  }
  close(ends[1]);
  socket = ends[0];
  restartClock(limits.time);
}

Child::~Child() {
  kill();
  close(socket);
}

void Child::kill() {
  if (status)
    return;
  // Until it is reaped, the child keeps its number from being reused.
  ::kill(-pid, SIGKILL);
  int result = 0;
  RetryAfterSignal(-1, ::waitpid, pid, &result, 0);
  status = result;
}

void Child::restartClock(std::chrono::milliseconds time) {
  Clock::time_point now = Clock::now();
  deadline = time == 0ms ? Clock::time_point::max() : now + time;
  lateFrom = time == 0ms ? Clock::time_point::max() : now + time / 4;
  nextMeasurement = now + tick;
}

void Child::request(StringRef bytes) {
  output.clear();
  errors.clear();
  restartClock(limits.time);
  sendFrame(socket, Frame::Message, bytes);
}

void Child::wait(llvm::ArrayRef<Child *> children,
                 std::chrono::milliseconds atMost) {
  llvm::SmallVector<pollfd> sockets;
  std::chrono::nanoseconds time = std::min(atMost, tick);
  for (Child *child : children) {
    // A child closes its socket just before it can be reaped.
    if (child->closed)
      time = 200us;
    else
      sockets.push_back({child->socket, POLLIN, 0});
  }
  timespec timeout{0, time.count()};
  ppoll(sockets.data(), sockets.size(), &timeout, nullptr);
}

void Child::receive() {
  char buffer[1 << 16];
  while (!closed) {
    ssize_t count = recv(socket, buffer, sizeof buffer, MSG_DONTWAIT);
    if (count < 0 && (errno == EAGAIN || errno == EINTR))
      break;
    closed = count <= 0;
    if (!closed)
      received.append(buffer, count);
  }

  StringRef rest = received;
  for (FrameHeader header; rest.size() >= sizeof header;) {
    std::memcpy(&header, rest.data(), sizeof header);
    if (rest.size() - sizeof header < header.size)
      break;
    StringRef bytes = rest.substr(sizeof header, header.size);
    rest = rest.drop_front(sizeof header + header.size);
    int64_t time = 0;
    if (static_cast<Frame>(header.tag) == Frame::Message)
      messages.push_back(bytes.str());
    else if (static_cast<Frame>(header.tag) == Frame::Done)
      done = true;
    else if (!bytes.getAsInteger(10, time))
      restartClock(std::chrono::milliseconds(time));
  }
  received.erase(0, received.size() - rest.size());
}

// Measured, because a limit on address space would stop a sanitized program
// from starting.
size_t Child::measureMemory() const {
  size_t pages = 0;
  if (auto statm = llvm::MemoryBuffer::getFileAsStream(
          "/proc/" + llvm::Twine(pid) + "/statm"))
    (*statm)->getBuffer().split(' ').second.consumeInteger(10, pages);
  return pages * getpagesize() + output.size() + errors.size();
}

bool Child::poll() {
  receive();
  if (done || status)
    return true;

  siginfo_t ended = {};
  waitid(P_PID, pid, &ended, WEXITED | WNOHANG | WNOWAIT);
  if (ended.si_pid == 0) {
    Clock::time_point now = Clock::now();
    if (now >= deadline) {
      stoppedFor = Death::Cause::Hang;
    } else if (limits.memory && now >= nextMeasurement) {
      nextMeasurement = now + tick;
      if (measureMemory() > limits.memory)
        stoppedFor = Death::Cause::OutOfMemory;
    }
    if (!stoppedFor)
      return false;
  }
  kill();
  receive();
  return true;
}

Isolated Child::take() {
  Isolated result{std::exchange(messages, {})};
  if (std::exchange(done, false))
    return result;
  result.death = Death::fromLog(*status, errors.read());
  if (!stoppedFor)
    return result;
  // Which limit an endless loop that allocates meets first depends on the speed
  // of the machine, and its verdict should not.
  bool ranAway =
      stoppedFor == Death::Cause::OutOfMemory && Clock::now() >= lateFrom;
  result.death->cause = ranAway ? Death::Cause::Hang : *stoppedFor;
  result.death->assertion =
      ranAway ? "kept growing until the memory limit" : "";
  return result;
}

Isolated Child::finish() {
  do
    wait(this);
  while (!poll());
  return take();
}
