// What a command of the tool is, and the options that commands share.

#ifndef LOCKSTEP_FUZZ_DRIVER_COMMAND_H
#define LOCKSTEP_FUZZ_DRIVER_COMMAND_H

#include "fuzz/check/Checker.h"
#include "fuzz/pipeline/Transformer.h"
#include "fuzz/toolkit/Toolkit.h"

#include "llvm/Support/CommandLine.h"

namespace lockstep {

enum ExitCode { ExitOk = 0, ExitFault = 1, ExitError = 2, ExitUndecided = 3 };

class Invocation;

struct Command {
  llvm::StringLiteral name;
  /// One line, for the list of commands.
  llvm::StringLiteral summary;
  /// What follows the name in the usage line, such as `FILE... [options]`.
  llvm::StringLiteral usage;
  /// Indented lines, for the end of `--help`.
  llvm::StringLiteral examples;
  /// Declares its `llvm::cl` options as locals, calls `Invocation::parse`, and
  /// does the work. An error is printed, and the tool exits with 2.
  llvm::Expected<int> (*run)(Invocation &);
};

#define LOCKSTEP_COMMAND(name) extern const Command name##Command;
#include "fuzz/driver/Commands.def"

class Invocation {
public:
  Invocation(const Command &command, llvm::ArrayRef<const char *> arguments,
             Toolkit &toolkit)
      : toolkit(toolkit), command(command), arguments(arguments) {}

  /// Fills the options that are alive. Exits after `--help` or a wrong call.
  void parse();

  Toolkit &toolkit;

private:
  const Command &command;
  /// Those after the command's name.
  llvm::ArrayRef<const char *> arguments;
};

// Groups of options. A command declares those that it takes as locals.

/// `-p`, which may be repeated.
struct PipelineFlags {
  PipelineFlags();
  llvm::Expected<std::vector<Pipeline>> resolve(const PassHost &host) const;

  llvm::cl::list<std::string> pipelines;
  llvm::cl::alias longName;
};

/// `--opt`, `--lower`, the plugins, `--pass-timeout` and `--memory-limit`.
struct HostFlags {
  HostFlags();
  /// Loads the plugins into `toolkit`, or hands them to the outside program.
  llvm::Expected<PassHost> open(Toolkit &toolkit) const;

  llvm::cl::opt<std::string> opt, lower;
  llvm::cl::list<std::string> passPlugins, dialectPlugins;
  llvm::cl::opt<double> passTimeout;
  llvm::cl::opt<unsigned> memoryLimit;
};

/// `--assume` and `--index-width`.
struct MeaningFlags {
  MeaningFlags();
  llvm::Expected<CheckOptions> get() const;

  llvm::cl::list<std::string> assume;
  llvm::cl::opt<unsigned> indexWidth;
};

/// `--json`.
struct JsonFlag : llvm::cl::opt<bool> {
  JsonFlag();
};

/// `--jobs`.
struct JobsFlag {
  JobsFlag();
  /// By default, all cores.
  unsigned get() const;

  llvm::cl::opt<unsigned> jobs;
  llvm::cl::alias shortName;
};

/// The value of the option `flag`, which must be positive.
llvm::Expected<std::chrono::milliseconds> toDuration(llvm::StringRef flag,
                                                     double seconds);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_DRIVER_COMMAND_H
