// Tells why a process died, from what it wrote as it did.

#include "fuzz/pipeline/Isolate.h"
#include "fuzz/pipeline/SharedMemory.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

#include <atomic>
#include <csignal>
#include <cstring>
#include <dlfcn.h>
#include <execinfo.h>
#include <sys/prctl.h>
#include <sys/wait.h>

using namespace lockstep;
using llvm::StringRef;

static constexpr size_t maxFrames = 12;
static constexpr size_t maxLogSize = 16 << 10;
/// The stack is printed last, and is at most this long.
static constexpr size_t maxStackSize = 1 << 20;

/// Drops the parameters and template arguments of a demangled name.
static std::string shortenFunctionName(StringRef name) {
  std::string result;
  unsigned depth = 0;
  while (!name.empty()) {
    if (name.consume_front("(anonymous namespace)::"))
      continue;
    char next = name.front();
    name = name.drop_front();
    if (next == '(' && depth == 0)
      break;
    if (next == '<')
      ++depth;
    else if (next == '>' && depth > 0)
      --depth;
    else if (depth == 0)
      result += next;
  }
  // What stands before a space is a template's result type.
  return result.substr(result.rfind(' ') + 1);
}

namespace {
struct NamedAddress {
  std::atomic<void *> claimed, ready;
  char line[240];
};
} // namespace

/// To name an address, `dladdr` reads every symbol of MLIR, which takes
/// milliseconds. Forks have the same addresses, so they share the answers.
static const auto &namedAddresses = *new Shared<NamedAddress>(1 << 14);

/// In the form of LLVM's own stack traces.
static std::string describeAddress(void *address) {
  NamedAddress &slot =
      namedAddresses[llvm::hash_value(address) % namedAddresses.size()];
  if (slot.ready == address)
    return slot.line;
  Dl_info info = {};
  dladdr(address, &info);
  std::string line = llvm::formatv(
      "{0} {1} {2}",
      info.dli_fname ? llvm::sys::path::filename(info.dli_fname) : "(error)",
      address,
      info.dli_sname ? shortenFunctionName(llvm::demangle(info.dli_sname))
                     : "");
  if (void *free = nullptr;
      line.size() < sizeof slot.line &&
      slot.claimed.compare_exchange_strong(free, address)) {
    llvm::copy(line, slot.line);
    slot.ready = address;
  }
  return line;
}

static void printStackAndDie(int signal) {
  void *stack[2 * maxFrames];
  for (int depth = 0, size = backtrace(stack, std::size(stack)); depth < size;
       ++depth)
    llvm::errs() << (llvm::Twine(depth) + " " + describeAddress(stack[depth]) +
                     "\n")
                        .str();
  // Writing a core file of this size would take seconds.
  prctl(PR_SET_DUMPABLE, 0);
  raise(signal);
}

void lockstep::printStackOnCrash() {
  // The handler needs a stack of its own to report that the stack overflowed.
  static char handlerStack[256 << 10];
  stack_t stack = {handlerStack, 0, sizeof handlerStack};
  sigaltstack(&stack, nullptr);

  struct sigaction action = {};
  action.sa_handler = printStackAndDie;
  action.sa_flags = SA_ONSTACK | SA_RESETHAND | SA_NODEFER;
  for (int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP})
    sigaction(signal, &action, nullptr);
}

namespace {
struct StackFrame {
  StringRef library;
  std::string name;
};
} // namespace

/// Reads LLVM's `3 libMLIR.so 0x7f01 mlir::f(int) + 39`, and a sanitizer's
/// `#3 0x7f01 in mlir::f(int) file.cpp:9`.
static std::optional<StackFrame> parseFrame(StringRef line) {
  line = line.ltrim(" #");
  unsigned depth;
  if (line.consumeInteger(10, depth))
    return std::nullopt;
  auto [library, rest] = line.split(" 0x");
  auto [address, function] = rest.split(' ');
  library = library.trim();
  if (address.size() < 3 || library.contains(' ') ||
      !llvm::all_of(address, llvm::isHexDigit))
    return std::nullopt;
  if (function.consume_front("in ") && !function.contains("("))
    function = function.split(' ').first;
  std::string name = shortenFunctionName(function.rsplit(" + ").first);
  // Of the address of a nameless function, the offset in its page is the same
  // in each run.
  if (name.empty())
    name = (library + "@" + address.take_back(3)).str();
  return StackFrame{library, name};
}

static bool isPartOfDying(const StackFrame &frame) {
  StringRef name = frame.name;
  return frame.library.starts_with("libc.so") ||
         frame.library.starts_with("libstdc++") ||
         frame.library.starts_with("libgcc") ||
         name.starts_with("llvm::report") ||
         name.starts_with("llvm::llvm_unreachable");
}

static bool isAssertion(StringRef line) {
  return (line.contains("Assertion ") && line.contains(" failed")) ||
         line.starts_with("LLVM ERROR: ") ||
         line.starts_with("UNREACHABLE executed") ||
         line.starts_with("terminate called") ||
         line.contains(": runtime error: ") ||
         line.contains(": symbol lookup error: ") ||
         (line.starts_with("SUMMARY: ") && line.contains("Sanitizer"));
}

Death Death::fromLog(int status, StringRef log) {
  Death death;
  if (WIFSIGNALED(status))
    death.signal = WTERMSIG(status);
  // A shell script that wraps the program reports its signal so.
  else if (WEXITSTATUS(status) > 128 && WEXITSTATUS(status) < 128 + SIGRTMIN)
    death.signal = WEXITSTATUS(status) - 128;
  death.log = log.take_back(maxLogSize).str();

  std::vector<StackFrame> stack;
  for (StringRef line : llvm::split(log.take_back(maxStackSize), '\n')) {
    if (std::optional<StackFrame> frame = parseFrame(line))
      stack.push_back(std::move(*frame));
    else if (death.assertion.empty() && isAssertion(line))
      death.assertion = line.trim().str();
  }
  // The C library's first frame is where the signal came in.
  auto first = stack.begin();
  if (!stack.empty() && !stack.front().library.empty())
    first = std::find_if_not(llvm::find_if(stack, isPartOfDying), stack.end(),
                             isPartOfDying);
  for (; first != stack.end() && death.frames.size() < maxFrames; ++first)
    death.frames.push_back(std::move(first->name));

  StringRef assertion = death.assertion;
  if (assertion.contains("out of memory") || assertion.contains("bad_alloc"))
    death.cause = Cause::OutOfMemory;
  return death;
}

std::string Death::describe() const {
  if (cause == Cause::Hang && assertion.empty())
    return "ran past the time limit";
  if (cause == Cause::OutOfMemory)
    return "ran past the memory limit";
  if (!assertion.empty())
    return assertion;
  std::string text = signal ? strsignal(signal) : "exited early";
  auto named = llvm::find_if(
      frames, [](StringRef frame) { return !frame.contains('@'); });
  if (named != frames.end())
    text += (named == frames.begin() ? " in " : " under ") + *named;
  return text;
}
