// What holds of the programs of every profile. Each test draws 200 programs a
// profile, or $LOCKSTEP_PROGRAMS, and prints the shares that it measured.

#include "fuzz/pipeline/Source.h"
#include "fuzz/toolkit/Toolkit.h"
#include "oracle/interpret/Inputs.h"
#include "oracle/interpret/Interpreter.h"
#include "oracle/semantics/Translate.h"

#include "mlir/Analysis/DataFlow/LivenessAnalysis.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

#include <gtest/gtest.h>

using namespace lockstep;
using namespace mlir;

namespace {

const Toolkit &getToolkit() {
  static const Toolkit toolkit;
  return toolkit;
}

unsigned getProgramCount() {
  const char *asked = getenv("LOCKSTEP_PROGRAMS");
  return asked ? std::stoul(asked) : 200;
}

/// A generator with a context of its own.
struct Workshop {
  OwningOpRef<ModuleOp> make(const Profile &profile, uint64_t seed,
                             const GenerateOptions &options = {}) {
    Choices choices(seed);
    return generator.generate(profile, choices, options);
  }

  std::unique_ptr<MLIRContext> context = getToolkit().makeContext();
  Generator generator{getToolkit().generators, *context};
};

class EachProfile : public testing::TestWithParam<std::string>,
                    public Workshop {
protected:
  void expectDefinedAndLive(unsigned size, unsigned count);

  const Profile &profile =
      llvm::cantFail(getToolkit().generators.profile(GetParam()));
};

/// Why the program is defined on none of 24 inputs.
std::optional<std::string> whyUndefined(const core::Program &program) {
  Interpreter interpreter;
  InputChooser inputs;
  interpreter.load(program);
  inputs.reset(program, nullptr, /*seed=*/0);
  std::string reason;
  for (int tries = 0; tries < 24; ++tries) {
    const Outcome &outcome = interpreter.run(inputs.next(), {.steps = 100'000});
    if (outcome.isDefined())
      return std::nullopt;
    inputs.learn(outcome);
    reason = outcome.reason;
  }
  return reason;
}

/// Counts ops, but for terminators. An op is live if MLIR's liveness analysis
/// says so of a result, or if it can be reached and has an effect.
void countLiveOps(ModuleOp module, unsigned &live, unsigned &all) {
  dataflow::RunLivenessAnalysis analysis(module);
  auto isLive = [&](Value value) {
    const dataflow::Liveness *liveness = analysis.getLiveness(value);
    return liveness && liveness->isLive;
  };
  module.walk([&](Operation *op) {
    if (op == module || op->getParentOp() == module ||
        op->hasTrait<OpTrait::IsTerminator>())
      return;
    ++all;
    live += llvm::any_of(op->getResults(), isLive) ||
            (!wouldOpBeTriviallyDead(op) && !op->getNumResults() &&
             llvm::all_of(op->getOperands(), isLive));
  });
}

} // namespace

TEST_P(EachProfile, VerifiesAtEverySizeAndVersion) {
  std::map<std::string, std::string> errors;
  for (unsigned seed = 0; seed < 2 * getProgramCount(); ++seed) {
    GenerateOptions options = {.ops = seed % 8 == 0 ? 1 + seed % 199 : 0,
                               .mlirVersion = seed % 7 == 0   ? 16U
                                              : seed % 7 == 1 ? 19U
                                                              : 22U,
                               .swarm = seed % 5 != 0};
    OwningOpRef<ModuleOp> module = make(profile, seed, options);
    ASSERT_TRUE(module->lookupSymbol("f"));
    if (std::optional<std::string> error = findVerifierError(*module))
      errors[error->substr(0, 60)] =
          *error + "\n" + printModule(*module, /*generic=*/true);
  }
  for (auto &[kind, example] : errors)
    ADD_FAILURE() << example;
}

TEST_P(EachProfile, DependsOnTheSeedAlone) {
  Workshop other;
  llvm::StringSet<> texts;
  constexpr unsigned count = 40;
  // The other generator has made other programs before each.
  for (unsigned seed = 0; seed < count; ++seed) {
    other.make(profile, seed + count);
    std::string text = printModule(*make(profile, seed), /*generic=*/true);
    ASSERT_EQ(text, printModule(*other.make(profile, seed), /*generic=*/true));
    texts.insert(text);
  }
  EXPECT_GE(texts.size(), count - 2);
}

void EachProfile::expectDefinedAndLive(unsigned size, unsigned count) {
  Translation translation(getToolkit().semantics);
  core::Program program;
  std::map<std::string, unsigned> reasons;
  unsigned defined = 0, live = 0, ops = 0;
  for (unsigned seed = 0; seed < count; ++seed) {
    OwningOpRef<ModuleOp> module = make(profile, seed, {.ops = size});
    if (std::optional<std::string> error = findVerifierError(*module)) {
      ++reasons[*error];
      continue;
    }
    countLiveOps(*module, live, ops);
    auto entry = module->lookupSymbol<FunctionOpInterface>("f");
    if (llvm::Error error = translation.translate(entry, program))
      ADD_FAILURE() << seed << ": " << llvm::toString(std::move(error));
    else if (std::optional<std::string> reason = whyUndefined(program))
      ++reasons[*reason];
    else
      ++defined;
  }
  llvm::outs() << llvm::formatv(
      "{0,-16} {1,5:F1} ops  {2:P1} defined  {3:P1} live", profile.name,
      double(ops) / count, double(defined) / count, double(live) / ops);
  for (auto &[reason, times] : reasons)
    llvm::outs() << "; " << times << " " << reason;
  (llvm::outs() << '\n').flush();
  EXPECT_GE(defined, 0.9 * count);
  EXPECT_GE(live, 0.7 * ops);
}

TEST_P(EachProfile, IsDefinedAndLive) {
  expectDefinedAndLive(/*size=*/0, getProgramCount());
}

TEST_P(EachProfile, IsDefinedAndLiveAtSixtyOps) {
  expectDefinedAndLive(/*size=*/60, getProgramCount() / 2);
}

TEST_P(EachProfile, MutatesIntoOtherValidPrograms) {
  unsigned changed = 0, count = getProgramCount() / 4;
  for (unsigned seed = 0; seed < count; ++seed) {
    OwningOpRef<ModuleOp> module = make(profile, seed);
    OwningOpRef<ModuleOp> donor = make(profile, seed + count);
    std::string text = printModule(*module);
    Choices choices(seed);
    OwningOpRef<ModuleOp> mutant = generator.mutate(*module, choices, *donor);
    ASSERT_EQ(printModule(*module), text);
    if (!mutant)
      continue;
    ASSERT_EQ(findVerifierError(*mutant), std::nullopt);
    changed += printModule(*mutant) != text;
  }
  EXPECT_GE(changed, 0.8 * count);
}

static std::vector<std::string> getProfileNames() {
  std::vector<std::string> names;
  for (const Profile &profile : getToolkit().generators.profiles())
    names.push_back(profile.name);
  return names;
}

INSTANTIATE_TEST_SUITE_P(, EachProfile, testing::ValuesIn(getProfileNames()),
                         [](const auto &info) {
                           std::string name = info.param;
                           llvm::replace(name, '-', '_');
                           return name;
                         });

TEST(Generators, MakeEveryOpThatHasSemantics) {
  Workshop workshop;
  llvm::StringSet<> made;
  for (const Profile &profile : getToolkit().generators.profiles())
    for (unsigned seed = 0; seed < 1000; ++seed)
      workshop.make(profile, seed)->walk([&](Operation *op) {
        made.insert(op->getName().getStringRef());
      });
  std::string missing;
  for (StringRef name : getToolkit().semantics.getOpNames())
    if (!made.contains(name) &&
        OperationName(name, &*workshop.context).isRegistered())
      missing += name.str() + " ";
  EXPECT_EQ(missing, "");
}

TEST(Generators, FitProfilesToThePassesOfAPipeline) {
  auto namesFor = [](StringRef pipeline) {
    std::set<std::string> names;
    for (const Profile *profile : getToolkit().generators.profilesFor(pipeline))
      names.insert(profile->name);
    return names;
  };
  using Names = std::set<std::string>;
  EXPECT_EQ(namesFor("builtin.module(func.func(cse,scf-forall-to-for))"),
            Names{"parallel"});
  // A later pass narrows the choice, and an option's value is not a pass.
  EXPECT_EQ(namesFor("convert-scf-to-cf,lift-cf-to-scf"),
            (Names{"branches", "scalar"}));
  EXPECT_EQ(namesFor("inline{default-pipeline=lift-cf-to-scf}"),
            namesFor("inline"));
  EXPECT_EQ(namesFor("a-pass-of-mine").size(), getProfileNames().size());
}

TEST(Choices, ChangeOneRecordAtATime) {
  std::vector<uint8_t> bytes(3 * Choices::recordSize, 1), edited = bytes;
  edited[Choices::recordSize] = 2;
  Choices first{ArrayRef(bytes)}, second{ArrayRef(edited)};
  for (bool isSame : {true, false, true, true}) {
    EXPECT_EQ(first.bits() == second.bits(), isSame);
    first.nextRecord();
    second.nextRecord();
  }
}
