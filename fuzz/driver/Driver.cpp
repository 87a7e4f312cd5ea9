// Chooses the command, reads its options, and reports its error.

#include "fuzz/driver/Driver.h"

#include "fuzz/driver/Command.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FormatVariadic.h"

#include <csignal>
#include <cstdlib>

using namespace lockstep;
using namespace llvm;

static const Command *const commands[] = {
#define LOCKSTEP_COMMAND(name) &name##Command,
#include "fuzz/driver/Commands.def"
};

static int report(Error error) {
  outs().flush();
  errs() << "lockstep: error: " << toString(std::move(error)) << "\n";
  return ExitError;
}

static void printOverview(raw_ostream &os) {
  os << "Lockstep tells whether an MLIR pass changes what programs compute.\n\n"
        "Usage: lockstep COMMAND [options]\n\nCommands:\n";
  for (const Command *command : commands)
    os << formatv("  {0,-8} {1}\n", command->name, command->summary);
  os << "\n`lockstep COMMAND --help` shows a command's options, with "
        "examples.\n"
        "Exit codes: 0 no fault, 1 a fault, 2 a wrong call or unreadable "
        "input, 3 undecided.\n";
}

static void printHelp(const Command &command) {
  outs() << command.summary << "\n\nUsage: lockstep " << command.name << " "
         << command.usage << "\n\nOptions:\n";
  std::vector<cl::Option *> options;
  size_t width = 0;
  for (auto &[name, option] : cl::getRegisteredOptions())
    if (option->getOptionHiddenFlag() == cl::NotHidden &&
        !option->isPositional()) {
      options.push_back(option);
      width = std::max(width, option->getOptionWidth());
    }
  sort(options,
       [](cl::Option *a, cl::Option *b) { return a->ArgStr < b->ArgStr; });
  for (cl::Option *option : options)
    option->printOptionInfo(width);
  outs() << "\nExamples:\n" << command.examples.trim('\n') << "\n";
}

void Invocation::parse() {
  for (StringRef argument : arguments)
    if (is_contained({"--help", "-help", "-h"}, argument)) {
      printHelp(command);
      std::exit(ExitOk);
    }

  std::string program = ("lockstep " + command.name).str(), complaints;
  std::vector<const char *> argv = {program.c_str()};
  // LLVM would take `@f` to name a file of further arguments.
  for (const char *argument : arguments) {
    bool isSymbol = StringRef(argv.back()) == "--entry" && *argument == '@';
    argv.push_back(isSymbol ? argument + 1 : argument);
  }
  raw_string_ostream os(complaints);
  if (cl::ParseCommandLineOptions(argv.size(), argv.data(), "", &os))
    return;
  errs() << complaints;
  std::exit(ExitError);
}

/// LLVM's libraries bring thousands of options, whose names commands may want.
static void forgetLibraryOptions() { cl::getRegisteredOptions().clear(); }

int lockstep::lockstepMain(int argc, char **argv,
                           function_ref<void(Toolkit &)> extend) {
  ArrayRef<const char *> arguments(argv + 1, argv + argc);
  if (arguments.empty()) {
    printOverview(errs());
    return ExitError;
  }
  StringRef name = arguments.consume_front();
  if (name == "--version" || name == "version") {
    outs() << "Lockstep " LOCKSTEP_VERSION "\nMLIR " LLVM_VERSION_STRING "\n";
    StringRef solver = "Z3 ";
    std::string version = getSolverVersion();
    outs() << (version.starts_with(solver) ? "" : solver) << version << "\n";
    return ExitOk;
  }
  const char *helpFlag = "--help";
  if (is_contained({"--help", "-h", "help"}, name)) {
    if (arguments.empty()) {
      printOverview(outs());
      return ExitOk;
    }
    name = arguments.front();
    arguments = helpFlag;
  }

  const Command *const *command =
      find_if(commands, [&](const Command *c) { return c->name == name; });
  if (command == std::end(commands)) {
    std::vector<std::string> names;
    for (const Command *known : commands)
      names.push_back(known->name.str());
    return report(unknownName("command", name, names));
  }

  // If the caller ignores it, children vanish without telling how they ended.
  std::signal(SIGCHLD, SIG_DFL);
  // Never destroyed: that would only delay the exit.
  static Toolkit &toolkit = *new Toolkit;
  if (extend)
    extend(toolkit);
  forgetLibraryOptions();
  Invocation invocation(**command, arguments, toolkit);
  Expected<int> code = (*command)->run(invocation);
  if (!code)
    return report(code.takeError());

  outs().flush();
  if (std::error_code failure = outs().error()) {
    outs().clear_error();
    return report(createStringError("cannot write to standard output: " +
                                    failure.message()));
  }
  return *code;
}
