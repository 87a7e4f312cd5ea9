// Seeded property tests of the parsers for RUN lines, pipelines and --args.

#include "fuzz/pipeline/RunLines.h"
#include "oracle/core/Random.h"
#include "oracle/interpret/Json.h"

#include "llvm/ADT/StringExtras.h"

#include "gtest/gtest.h"

using namespace lockstep;
using core::Random;
using llvm::StringRef;

static constexpr unsigned trials = 20'000;

/// Deletes, repeats and inserts a few pieces.
static std::string mangle(std::string text, llvm::ArrayRef<StringRef> pieces,
                          Random &random) {
  for (unsigned edits = 1 + random.below(4); edits; --edits) {
    size_t at = random.below(text.size() + 1), size = random.below(8);
    if (random.oneIn(4))
      text.erase(at, size);
    else if (random.oneIn(4))
      text.insert(at, text.substr(at, size));
    else if (random.oneIn(8))
      text.insert(at, 1, static_cast<char>(random.below(256)));
    else
      text.insert(at, random.pick(pieces).str());
  }
  return text;
}

static Pipeline::Step drawStep(Random &random) {
  static const std::vector<std::string> names = {"cse", "a-b", "x.y"};
  static const std::vector<std::string> options = {"on", "n=-1", "list=1,2",
                                                   "inner={cse a=b}"};
  Pipeline::Step step{random.pick(names)};
  while (random.oneIn(2))
    step.options.push_back(random.pick(options));
  return step;
}

/// A command for `steps`, in one of the ways that lit tests have.
static std::string spell(const Pipeline &pipeline, Random &random) {
  auto quote = [&](const std::string &text) {
    return random.oneIn(2) ? "'" + text + "'" : '"' + text + '"';
  };
  auto gap = [&] { return random.oneIn(3) ? " \\\r\n//  RUN:\t" : " "; };
  std::string line =
      random.oneIn(2) ? "// RUN: mlir-opt %s" : "//RUN: bin/foo-opt < %s";
  for (size_t i = 0; i < pipeline.steps.size(); ++i) {
    const Pipeline::Step &step = pipeline.steps[i];
    if (random.oneIn(3))
      (line += gap()) +=
          random.oneIn(2) ? "-split-input-file" : "2>&1 | mlir-opt";
    (line += gap()) += random.oneIn(2) ? "-" : "--";
    if (random.oneIn(3))
      line += (random.oneIn(2) ? "pass-pipeline=" : "pass-pipeline ") +
              quote("builtin.module(" + pipeline.slice(i, 1).str() + ")");
    else if (step.options.empty())
      line += step.name;
    else
      line += step.name + "=" + quote(llvm::join(step.options, " "));
  }
  return line +
         (random.oneIn(2) ? " | FileCheck %s --check-prefix=A\n" : " -o %t");
}

static Pipeline drawPipeline(Random &random) {
  Pipeline pipeline{{}, /*bare=*/true};
  do
    pipeline.steps.push_back(drawStep(random));
  while (!random.oneIn(3));
  return pipeline;
}

TEST(RunLines, EverySpellingGivesItsPipeline) {
  Random random(1);
  for (unsigned trial = 0; trial < trials; ++trial) {
    Pipeline pipeline = drawPipeline(random);
    std::string text = spell(pipeline, random);
    std::vector<RunLine> lines = parseRunLines("\n" + text);
    ASSERT_EQ(lines.size(), 1u) << text;
    ASSERT_EQ(lines[0].problem, "") << text;
    ASSERT_EQ(lines[0].line, 2u) << text;
    ASSERT_EQ(lines[0].pipeline.str(), pipeline.str()) << text;
  }
}

TEST(RunLines, MangledLinesGiveAProblemOrAHarmlessPipeline) {
  const StringRef pieces[] = {"'",
                              "\"",
                              "\\",
                              "{",
                              "}",
                              "(",
                              ")",
                              ",",
                              "|",
                              "&&",
                              ";",
                              ">",
                              "<",
                              "=",
                              " ",
                              "-",
                              "%s",
                              "%{a}",
                              "\n// RUN: ",
                              "\n// DEFINE: %{a} = %{a}%{a}\n",
                              " -snapshot-op-locations ",
                              " filename=x"};
  Random random(2);
  unsigned accepted = 0, refused = 0;
  for (unsigned trial = 0; trial < trials; ++trial) {
    std::string text =
        mangle(spell(drawPipeline(random), random), pieces, random);
    for (const RunLine &line : parseRunLines(text)) {
      ++(line.problem.empty() ? accepted : refused);
      if (!line.problem.empty())
        continue;
      // An outside program is given the printed form, so that must mean the
      // same.
      Pipeline whole{line.pipeline.steps};
      llvm::Expected<Pipeline> again = Pipeline::parse(whole.str());
      ASSERT_TRUE(again && *again == whole) << text;
      for (const Pipeline::Step &step : whole.steps) {
        ASSERT_NE(step.name, "snapshot-op-locations") << text;
        ASSERT_FALSE(llvm::is_contained(step.options, "filename=x")) << text;
      }
    }
  }
  EXPECT_GT(accepted, trials / 10);
  EXPECT_GT(refused, trials / 10);
}

TEST(RunLines, DefinitionsAreSubstituted) {
  std::vector<RunLine> lines =
      parseRunLines("// DEFINE: %{pass} = cse\n"
                    "// DEFINE: %{compile} = env A=1 mlir-opt %s \\\n"
                    "// DEFINE:   -%{pass}\n"
                    "// RUN: %{compile} | mlir-runner -e main\n"
                    "// REDEFINE: %{pass} = sccp\n"
                    "// RUN: not mlir-opt %s -inline && %{compile}\n");
  ASSERT_EQ(lines.size(), 2u);
  EXPECT_EQ(lines[0].pipeline.str(), "cse");
  EXPECT_EQ(lines[1].pipeline.str(), "sccp");
}

TEST(Arguments, MangledTextIsRefusedOrFitsTheSignature) {
  using namespace core;
  Port matrix{Port::Form::Array, Type::f16()};
  matrix.sizes = {dynamic, 2};
  Signature signature{{Port::scalar(Type::integer(70)),
                       Port::scalar(Type::boolean()), Port::scalar(Type::f64()),
                       matrix}};
  const StringRef pieces[] = {
      "[",       "]",          ",",    "\"", "-",
      ".",       "e9",         "1",    " ",  "[1,2],",
      "\"nan\"", "\"poison\"", "null", "{}", "99999999999999999999999"};
  Random random(3);
  unsigned accepted = 0;
  for (unsigned trial = 0; trial < trials; ++trial) {
    std::string text =
        mangle(R"([-12, 1, "-inf", [[1.5, 2], [3e2, "nan"]]])", pieces, random);
    std::optional<Input> input =
        llvm::expectedToOptional(parseArguments(text, signature));
    if (!input)
      continue;
    ++accepted;
    ASSERT_EQ(toString(checkInput(*input, signature)), "") << text;
    std::string printed = formatArguments(*input, signature);
    Input again = llvm::cantFail(parseArguments(printed, signature));
    ASSERT_EQ(formatArguments(again, signature), printed) << text;
  }
  EXPECT_GT(accepted, trials / 100);
  EXPECT_NE(
      toString(
          parseArguments(std::string(1 << 20, '['), signature).takeError()),
      "");
  EXPECT_NE(
      toString(parseArguments("[1,1,1," + std::string(1 << 20, '['), signature)
                   .takeError()),
      "");
}
