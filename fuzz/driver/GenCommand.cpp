// The command `gen`.

#include "fuzz/driver/Command.h"
#include "fuzz/pipeline/Source.h"

#include "llvm/Support/FormatVariadic.h"

using namespace lockstep;
using namespace llvm;

/// A context keeps every constant that it has seen, so it serves only so many.
static constexpr uint64_t programsPerContext = 20'000;

static Expected<int> runGen(Invocation &invocation) {
  cl::opt<uint64_t> seed("seed", cl::value_desc("number"), cl::init(0),
                         cl::desc("Decides the programs (default 0)"));
  cl::opt<uint64_t> count("count", cl::value_desc("count"), cl::init(1),
                          cl::desc("How many programs (default 1)"));
  cl::opt<unsigned> ops(
      "ops", cl::value_desc("count"),
      cl::desc("About how many ops each has (default: few, and varied)"));
  cl::opt<std::string> profileName(
      "profile", cl::value_desc("name"),
      cl::desc("The kind of program (default: each draws its own)"));
  cl::opt<unsigned> version(
      "mlir-version", cl::value_desc("major"), cl::init(22),
      cl::desc("Use only ops that this version of MLIR has (default 22)"));
  cl::opt<bool> generic(
      "generic", cl::desc("Print the generic form, which changes least from "
                          "one version to the next"));
  cl::opt<bool> list("list", cl::desc("List the profiles, and stop"));
  invocation.parse();

  const Generators &generators = invocation.toolkit.generators;
  if (list) {
    for (const Profile &profile : generators.profiles())
      outs() << formatv("{0,-16} {1}\n", profile.name, profile.description);
    return ExitOk;
  }
  GenerateOptions options{ops, version};
  if (Error error = options.validate())
    return error;
  std::vector<const Profile *> profiles = generators.profilesFor("");
  if (profileName.getNumOccurrences()) {
    Expected<const Profile &> named = generators.profile(profileName);
    if (!named)
      return named.takeError();
    profiles = {&*named};
  }

  Choices seeds(seed);
  for (uint64_t made = 0; made < count;) {
    std::unique_ptr<mlir::MLIRContext> context =
        invocation.toolkit.makeContext();
    Generator generator(generators, *context);
    do {
      const Profile *profile = seeds.among(profiles);
      Choices choices(seeds.bits());
      outs() << (made ? "\n// -----\n\n" : "")
             << printModule(*generator.generate(*profile, choices, options),
                            generic);
    } while (++made < count && made % programsPerContext != 0);
  }
  return ExitOk;
}

const Command lockstep::genCommand = {"gen", "Print random programs",
                                      "[options]", R"(
  lockstep gen --profile affine --seed 7
  lockstep gen --profile scalar --ops 60 --count 1000 > programs.mlir
  lockstep gen --list
)",
                                      runGen};
