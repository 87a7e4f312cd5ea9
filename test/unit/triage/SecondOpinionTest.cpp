// The interpreter and machine code must agree on generated programs.
//
// For a longer run: LOCKSTEP_SEEDS=FIRST:COUNT, and LOCKSTEP_PROFILE=NAME.

#include "fuzz/pipeline/Source.h"
#include "fuzz/triage/reduce/Reduce.h"
#include "oracle/interpret/Inputs.h"
#include "oracle/interpret/Interpreter.h"
#include "oracle/interpret/Json.h"
#include "oracle/interpret/Print.h"
#include "oracle/native/Harness.h"
#include "oracle/native/Native.h"

#include "mlir/IR/TypeUtilities.h"
#include "mlir/Support/DebugStringHelper.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"

#include "gtest/gtest.h"

using namespace lockstep;
using namespace mlir;
using namespace std::chrono_literals;

namespace {

constexpr unsigned inputsPerProgram = 4, maxTries = 24;
/// Compile time grows with what is printed.
constexpr size_t maxLines = 200;

struct Opinion {
  /// Whether machine code was started.
  bool ran = false;
  /// How it differs from the interpreter; or why it was not started.
  std::string problem;

  bool disagrees() const { return ran && !problem.empty(); }
};

struct Expectation {
  Harness harness;
  std::string arguments;
  /// What the function itself prints, if only one text is right.
  std::optional<std::string> printed;
};

/// Whether only one run is right.
bool isDeterminate(const Outcome &outcome) {
  return outcome.status == Outcome::Status::Returned && !outcome.steering &&
         !(outcome.broken & ~NoAlias);
}

std::optional<std::string> getPrinted(const core::Program &program,
                                      const Outcome &outcome) {
  for (const Event &event : outcome.events)
    for (const core::Datum &operand : event.operands)
      if (outcome.unordered || !operand.element.isInt() ||
          llvm::any_of(operand.cells, [](core::Cell c) { return c.marks; }))
        return std::nullopt;
  std::string text;
  llvm::raw_string_ostream os(text);
  printEvents(os, program, outcome.events);
  return text;
}

/// Adds a `main` to `module` for each of a few inputs.
llvm::Expected<std::vector<Expectation>>
addMains(ModuleOp module, const core::Program &program) {
  std::vector<Expectation> expectations;
  Interpreter interpreter;
  interpreter.load(program);
  InputChooser chooser;
  chooser.reset(program, nullptr, /*seed=*/1);
  // A second run would start from what the first left in the globals.
  size_t wanted = program.globals.empty() ? inputsPerProgram : 1, lines = 0;
  for (unsigned tries = 0;
       tries < maxTries && expectations.size() < wanted && lines < maxLines;
       ++tries) {
    Input input = chooser.next();
    const Outcome &want =
        interpreter.run(input, {.steps = 100'000, .eventsWrite = false});
    chooser.learn(want);
    // The first inputs are the plainest, so only every other one is taken.
    if (!isDeterminate(want) || (tries % 2 && !expectations.empty()))
      continue;
    llvm::Expected<Harness> harness = addMain(module, "f", input, want);
    if (!harness)
      return harness.takeError();
    lines += harness->lines.size();
    expectations.push_back({*harness, describeInput(input, program.signature),
                            getPrinted(program, want)});
  }
  if (expectations.empty())
    return llvm::createStringError("no input is defined");
  return expectations;
}

class SecondOpinion : public testing::Test {
protected:
  /// The interpreter runs `interpreted`, and machine code runs `compiled`.
  Opinion ask(StringRef interpreted, StringRef compiled);
  std::string shrink(StringRef program);

  Toolkit toolkit;
  PassHost host;
  Lab lab{toolkit, host};

private:
  llvm::Error compare(StringRef interpreted, StringRef compiled,
                      Channel &channel);
};

llvm::Error SecondOpinion::compare(StringRef interpreted, StringRef compiled,
                                   Channel &channel) {
  OwningOpRef<ModuleOp> source =
      cantFail(parseModule({interpreted}, "", lab.getContext()));
  OwningOpRef<ModuleOp> module =
      cantFail(parseModule({compiled}, "", lab.getContext()));
  FunctionOpInterface entry = findFunction(*source, "f");
  if (!entry)
    return llvm::createStringError("there is no @f");
  core::Program program;
  if (llvm::Error error =
          Translation(toolkit.semantics).translate(entry, program))
    return error;
  llvm::Expected<std::vector<Expectation>> expected =
      addMains(*module, program);
  if (!expected)
    return expected.takeError();

  std::vector<std::string> mains;
  for (const Expectation &expectation : *expected)
    mains.push_back(expectation.harness.main);
  std::optional<TimeLimit> limit(20s);
  auto outputs = runNative(*module, mains, getLoweringPipeline(*module), [&] {
    channel.send("started");
    limit.emplace(1s);
  });
  if (!outputs)
    return outputs.takeError();
  for (auto [expectation, output] : llvm::zip(*expected, *outputs)) {
    std::optional<std::string> mismatch =
        expectation.harness.findMismatch(output);
    StringRef printed = StringRef(output).rsplit(Harness::marker).first;
    if (!mismatch && expectation.printed && printed != *expectation.printed)
      mismatch = "it prints " + printed.str() + ", not " + *expectation.printed;
    if (mismatch)
      return llvm::createStringError("with " + expectation.arguments + ": " +
                                     *mismatch);
  }
  return llvm::Error::success();
}

Opinion SecondOpinion::ask(StringRef interpreted, StringRef compiled) {
  Isolated isolated = isolate(
      [&](Channel &channel) {
        channel.send(toString(compare(interpreted, compiled, channel)));
      },
      {.time = 0ms});
  return {!isolated.messages.empty() && isolated.messages.front() == "started",
          isolated.death ? isolated.death->describe()
                         : isolated.messages.back()};
}

std::string SecondOpinion::shrink(StringRef program) {
  Examined failing;
  failing.finding.pipeline = Pipeline().str();
  failing.finding.before = program;
  auto disagrees = [&](StringRef text) { return ask(text, text).disagrees(); };
  return cantFail(reduceCase(lab, failing, {.time = 20s, .test = disagrees}))
      .finding.before;
}

/// The ops that MLIR's own lowering gets wrong: see docs/semantics.md.
bool mayBeLoweredWrongly(Operation *op) {
  StringRef name = op->getName().getStringRef();
  auto any = [&](auto predicate) {
    return llvm::any_of(op->getOperandTypes(), predicate);
  };
  auto isOddlySized = [](Type type) {
    auto element = dyn_cast<IntegerType>(getElementTypeOrSelf(type));
    return isa<BaseMemRefType, TensorType>(type) && element &&
           (element.getWidth() < 8 || !llvm::isPowerOf2_32(element.getWidth()));
  };
  if ((name.starts_with("vector.") || name.starts_with("affine.vector_")) &&
      any(isOddlySized))
    return true;
  bool roundsUp = false;
  op->getAttrDictionary().walk([&](Attribute value) {
    roundsUp |= isa<AffineMapAttr, IntegerSetAttr>(value) &&
                StringRef(debugString(value)).contains("ceildiv");
  });
  if (roundsUp || name == "scf.index_switch")
    return true;
  if (name == "vector.multi_reduction")
    return op->getAttrOfType<DenseI64ArrayAttr>("reduction_dims").empty();
  if (name == "vector.transfer_write")
    return any(llvm::IsaPred<TensorType>);
  auto maps = op->getAttrOfType<ArrayAttr>("indexing_maps");
  return maps && any(llvm::IsaPred<TensorType>) &&
         !llvm::all_of(
             maps.getAsValueRange<AffineMapAttr>(), [](AffineMap map) {
               return llvm::none_of(map.getResults(),
                                    llvm::IsaPred<AffineConstantExpr>) &&
                      llvm::SetVector<AffineExpr>(llvm::from_range,
                                                  map.getResults())
                              .size() == map.getNumResults();
             });
}

TEST_F(SecondOpinion, NoticesAnotherProgram) {
  auto program = [](StringRef op) {
    return ("func.func @f(%a: i8, %b: i8) -> i8 {\n%r = arith." + op +
            " %a, %b : i8\nreturn %r : i8\n}")
        .str();
  };
  Opinion same = ask(program("addi"), program("addi"));
  EXPECT_TRUE(same.ran);
  EXPECT_EQ(same.problem, "");
  EXPECT_TRUE(ask(program("addi"), program("subi")).disagrees());
}

TEST_F(SecondOpinion, AgreesOnEveryProfile) {
  using llvm::sys::Process;
  uint64_t first = 0, count = 4;
  std::optional<std::string> seeds = Process::GetEnv("LOCKSTEP_SEEDS"),
                             only = Process::GetEnv("LOCKSTEP_PROFILE");
  if (seeds) {
    auto [from, many] = StringRef(*seeds).split(':');
    ASSERT_TRUE(llvm::to_integer(from, first) && llvm::to_integer(many, count));
  }
  Generator generator(toolkit.generators, lab.getContext());
  // Loads the dialects of the lowering once, and not in each child.
  lab.warm({.pipeline = "builtin.module(one-shot-bufferize,convert-to-llvm)"});

  uint64_t total = 0;
  for (const Profile &profile : toolkit.generators.profiles()) {
    if (only && profile.name != *only)
      continue;
    uint64_t ran = 0;
    for (uint64_t seed = first; ran < count && seed < first + 5 * count;
         ++seed) {
      Choices choices(llvm::xxh3_64bits(profile.name) + seed);
      OwningOpRef<ModuleOp> module = generator.generate(profile, choices);
      std::string text = printModule(*module);
      Opinion opinion = ask(text, text);
      ran += opinion.ran;
      if (seeds && !opinion.ran)
        llvm::errs() << "not run: " << profile.name << ": " << opinion.problem
                     << '\n';
      if (!opinion.disagrees())
        continue;
      // What is left of the program is what the disagreement needs.
      text = shrink(text);
      bool isExplained = false;
      cantFail(parseModule({text}, "", lab.getContext()))
          ->walk(
              [&](Operation *op) { isExplained |= mayBeLoweredWrongly(op); });
      std::string report =
          llvm::formatv("{0}, seed {1}: {2}\n{3}", profile.name, seed,
                        ask(text, text).problem, text);
      EXPECT_TRUE(isExplained) << report;
      if (seeds && isExplained)
        llvm::errs() << "MLIR's own: " << report;
    }
    total += ran;
  }
  // Stock passes cannot lower all that can be generated.
  EXPECT_GE(total,
            (only ? 1 : toolkit.generators.profiles().size()) * count * 2 / 3);
}

} // namespace
