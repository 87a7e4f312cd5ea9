// The floor of a case: the time to clone a program, run a pipeline and verify.
//
//   case-floor                             lists the profiles that suit any
//   pass case-floor PIPELINE PROFILE OPS COUNT  prints the CPU microseconds a
//   program

#include "fuzz/pipeline/Transformer.h"
#include "fuzz/toolkit/Toolkit.h"

#include <ctime>

using namespace lockstep;

int main(int argc, char **argv) {
  Toolkit toolkit;
  if (argc != 5) {
    for (const Profile &profile : toolkit.generators.profiles())
      if (profile.general)
        llvm::outs() << profile.name << '\n';
    return argc == 1 ? 0 : 2;
  }
  llvm::ExitOnError orExit("error: ", 2);
  Pipeline pipeline = orExit(PassHost().resolve(argv[1]));
  const Profile &profile = orExit(toolkit.generators.profile(argv[2]));
  GenerateOptions options{.ops = static_cast<unsigned>(std::stoul(argv[3]))};
  uint64_t count = std::stoul(argv[4]);

  std::unique_ptr<mlir::MLIRContext> context = toolkit.makeContext();
  Generator generator(toolkit.generators, *context);
  std::unique_ptr<PassRunner> runner =
      orExit(PassRunner::create(pipeline, *context));

  // Programs are timed in groups, so that reading the clock adds nothing. Where
  // the pass crashes, a new child goes on after that group.
  constexpr uint64_t groupSize = 16, warmUpGroups = 2;
  uint64_t next = 0, timed = 0, ticks = 0;
  auto runGroups = [&](Channel &channel) {
    for (uint64_t seed = next; seed < count;) {
      std::vector<mlir::OwningOpRef<mlir::ModuleOp>> programs;
      while (programs.size() < groupSize) {
        Choices choices(seed++);
        programs.push_back(generator.generate(profile, choices, options));
      }
      std::clock_t start = std::clock();
      for (const mlir::OwningOpRef<mlir::ModuleOp> &program : programs)
        runner->run(*mlir::OwningOpRef<mlir::ModuleOp>(program.get().clone()));
      channel.send(std::to_string(std::clock() - start));
      channel.restartClock(std::chrono::seconds(2));
    }
  };
  while (next < count) {
    Isolated run = isolate(runGroups);
    next += (run.messages.size() + 1) * groupSize;
    for (size_t group = warmUpGroups; group < run.messages.size(); ++group) {
      ticks += std::stoul(run.messages[group]);
      timed += groupSize;
    }
  }
  if (timed == 0)
    orExit(llvm::createStringError("the pipeline crashes too often to time"));
  llvm::outs() << llvm::format("%.1f\n", 1e6 * ticks / CLOCKS_PER_SEC / timed);
}
