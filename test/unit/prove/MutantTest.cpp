// No pair may be proved that the interpreter can tell apart. The pairs are
// proved ones with a small change to the target, and the prover may not test.
//
// Run it from the source folder. For a longer run: LOCKSTEP_MUTANTS=COUNT, and
// LOCKSTEP_SEED=NUMBER.

#include "fuzz/toolkit/Toolkit.h"
#include "oracle/core/Random.h"
#include "oracle/prove/Prover.h"
#include "oracle/semantics/Translate.h"

#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/Support/Process.h"

#include "gtest/gtest.h"

using namespace lockstep;
using llvm::StringRef;
using namespace std::chrono_literals;
using core::Op;

namespace {

uint64_t getSetting(StringRef name, uint64_t usual) {
  if (std::optional<std::string> text = llvm::sys::Process::GetEnv(name))
    EXPECT_TRUE(llvm::to_integer(*text, usual)) << name.str();
  return usual;
}

/// One of the ops that take and give the same types as `op`.
Op pickSibling(Op op, core::Random &random) {
  for (auto [first, last] :
       {std::pair(Op::Add, Op::AShr), std::pair(Op::Ult, Op::Sle),
        std::pair(Op::Eq, Op::Ne), std::pair(Op::ZExt, Op::SExt),
        std::pair(Op::FAdd, Op::FDiv), std::pair(Op::FNeg, Op::FAbs)})
    if (op >= first && op <= last)
      return static_cast<Op>(static_cast<unsigned>(first) +
                             random.below(static_cast<unsigned>(last) -
                                          static_cast<unsigned>(first) + 1));
  return op;
}

/// Replaces a use by a nearby constant, by poison, or by another operand.
bool changeUse(core::Function &function, core::Span span,
               core::Random &random) {
  if (!span.count)
    return false;
  core::ValueId &use = function.operands[span.first + random.below(span.count)];
  core::Value value = function.values[use];
  core::ValueId other =
      function.operands[span.first + random.below(span.count)];
  if (other != use && function.getType(other) == value.type &&
      !value.type.isArray() && random.oneIn(2)) {
    use = other;
    return true;
  }
  if (value.type.isArray() || value.type.isWide() ||
      value.type.kind == core::Kind::Buffer)
    return false;
  uint64_t old = value.origin == core::Value::Origin::Constant ? value.data : 0;
  uint64_t bits = (random.oneIn(2) ? old + 1 : old - 1) &
                  llvm::maskTrailingOnes<uint64_t>(value.type.width);
  use = function.values.size();
  function.values.push_back({value.type,
                             random.oneIn(8) ? core::Value::Origin::Poison
                                             : core::Value::Origin::Constant,
                             bits});
  return true;
}

/// Whether a block heads a parallel loop. Its counter must keep to the range
/// that ParallelIndex states, or the program is not well-formed.
bool headsParallelLoop(const core::Function &function, uint64_t block) {
  return llvm::any_of(function.insts, [&](const core::Inst &inst) {
    return inst.op == Op::ParallelIndex &&
           function.values[function.getOperands(inst.operands)[0]].data ==
               block;
  });
}

bool steersParallelLoop(const core::Function &function,
                        const core::Inst &inst) {
  if (!inst.operands.count)
    return false;
  core::ValueId first = function.getOperands(inst.operands)[0];
  const core::Value &value = function.values[first];
  if (value.origin == core::Value::Origin::Result)
    return inst.op == Op::Branch &&
           steersParallelLoop(function, function.insts[value.data]);
  return value.origin == core::Value::Origin::Argument &&
         first == function.blocks[value.data].arguments.first &&
         headsParallelLoop(function, value.data);
}

/// False if the place that it picked allows no change.
bool mutate(core::Function &function, core::Random &random) {
  if (random.oneIn(4)) {
    core::Block &block = random.pick(function.blocks);
    if (headsParallelLoop(function, &block - function.blocks.data()) ||
        headsParallelLoop(function, block.edges[0].target))
      return false;
    if (!block.insts.count ||
        function.getInsts(block).back().op != Op::Branch || random.oneIn(2))
      return changeUse(function, block.edges[0].arguments, random);
    std::swap(block.edges[0], block.edges[1]);
    return true;
  }
  core::Inst &inst = random.pick(function.insts);
  if (steersParallelLoop(function, inst))
    return false;
  if (inst.op <= Op::Mul && !inst.flags && random.oneIn(3)) {
    inst.flags = random.oneIn(2) ? core::NoSignedWrap : core::NoUnsignedWrap;
    return true;
  }
  if (Op sibling = pickSibling(inst.op, random); sibling != inst.op) {
    inst.op = sibling;
    inst.flags = 0;
    return true;
  }
  // An array's sizes belong to its type.
  return inst.op != Op::Generate && changeUse(function, inst.operands, random);
}

class Mutants : public testing::Test {
protected:
  bool translate(mlir::Operation *function, core::Program &program) {
    return !llvm::errorToBool(translation.translate(
        llvm::cast<mlir::FunctionOpInterface>(function), program));
  }
  static bool isProved(const core::Program &source, const core::Program &target,
                       prover::Prover::Testing testing,
                       std::chrono::milliseconds timeout) {
    ProveOptions options{timeout};
    return prover::Prover(source, target, options, testing)
               .run()
               .judgement.verdict == Verdict::Proved;
  }
  void tryMutants(const core::Program &source, const core::Program &target,
                  unsigned count, prover::Prover::Testing testing,
                  const std::string &name);

  Toolkit toolkit;
  std::unique_ptr<mlir::MLIRContext> context = toolkit.makeContext();
  Translation translation{toolkit.semantics};
  Comparer comparer;
  const uint64_t seed = getSetting("LOCKSTEP_SEED", 0);
  core::Random random{seed};
  uint64_t made = 0, toldApart = 0;

  void TearDown() override {
    std::cout << made << " mutants, " << toldApart << " told apart\n";
    EXPECT_GT(toldApart, made / 10);
  }
};

void Mutants::tryMutants(const core::Program &source,
                         const core::Program &target, unsigned count,
                         prover::Prover::Testing testing,
                         const std::string &name) {
  for (unsigned tries = 0; count && tries < 1000; ++tries) {
    core::Program mutant = target;
    if (!mutate(random.pick(mutant.functions), random))
      continue;
    --count;
    ++made;
    Judgement judgement = comparer.compare(
        source, mutant,
        {.inputs = 24, .stepsPerInput = 20'000, .totalSteps = 200'000});
    if (judgement.verdict != Verdict::Miscompile)
      continue;
    ++toldApart;
    // Less time can only hide a false proof, and never fail the test.
    if (!isProved(source, mutant, testing, 100ms))
      continue;
    ADD_FAILURE() << name << ": proved, but " << judgement.reason;
    source.print(llvm::errs());
    mutant.print(llvm::errs());
  }
}

/// Each kind of proof has a pair here, and every attempt is made at each
/// mutant.
TEST_F(Mutants, OfWrittenPairs) {
  unsigned each = getSetting("LOCKSTEP_MUTANTS", 0) / 1000 + 3;
  for (StringRef file :
       {"invariants", "realigned", "memory", "events", "shaped"}) {
    mlir::OwningOpRef<mlir::ModuleOp> module =
        mlir::parseSourceFile<mlir::ModuleOp>(
            ("test/lit/prove/" + file + ".mlir").str(), context.get());
    ASSERT_TRUE(module);
    for (mlir::func::FuncOp before : module->getOps<mlir::func::FuncOp>()) {
      std::string name = before.getName().str();
      core::Program source, target;
      if (mlir::Operation *after = module->lookupSymbol(name + ".after")) {
        ASSERT_TRUE(translate(before, source) && translate(after, target));
        tryMutants(source, target, each, prover::Prover::Testing::None, name);
      }
    }
  }
}

TEST_F(Mutants, OfGeneratedPairs) {
  constexpr llvm::StringLiteral pipelines[] = {
      "canonicalize", "convert-scf-to-cf", "loop-invariant-code-motion,cse",
      "scf-for-to-while,sccp"};
  uint64_t wanted = getSetting("LOCKSTEP_MUTANTS", 1000);
  Generator generator(toolkit.generators, *context);
  for (uint64_t number = seed << 32; made < wanted; ++number) {
    const auto &profiles = toolkit.generators.profiles();
    const Profile &profile = profiles[random.below(profiles.size())];
    Choices choices(number);
    mlir::OwningOpRef<mlir::ModuleOp> module =
        generator.generate(profile, choices);
    mlir::PassManager passes(context.get());
    StringRef pipeline = pipelines[number % std::size(pipelines)];
    ASSERT_TRUE(llvm::succeeded(mlir::parsePassPipeline(pipeline, passes)));
    mlir::ScopedDiagnosticHandler quiet(context.get(),
                                        [](mlir::Diagnostic &) {});
    core::Program source, target;
    // Some upstream passes crash on other dialects, whose programs are paired
    // with themselves.
    if (translate(module->lookupSymbol("f"), source) &&
        (profile.name != "scalar" || llvm::succeeded(passes.run(*module))) &&
        translate(module->lookupSymbol("f"), target) &&
        isProved(source, target, prover::Prover::Testing::Witnesses, 10s))
      tryMutants(source, target, 10, prover::Prover::Testing::Witnesses,
                 profile.name + " " + std::to_string(number));
  }
}

} // namespace
