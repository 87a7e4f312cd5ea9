// Inputs survive both of their written forms, and bad ones are refused.

#include "Programs.h"

#include "oracle/interpret/Inputs.h"
#include "oracle/interpret/Json.h"

#include "gtest/gtest.h"

using namespace lockstep;
using namespace lockstep::core;

static Program makeMixedProgram() {
  Program program;
  program.clear();
  Port matrix{Port::Form::View, Type::f16()};
  matrix.sizes = matrix.strides = {dynamic, dynamic};
  matrix.offset = dynamic;
  program.signature.arguments = {Port::scalar(Type::integer(200)),
                                 Port::scalar(Type::boolean()),
                                 Port::scalar(Type::f64()), matrix, matrix};
  return program;
}

TEST(Json, InputsRoundTrip) {
  Program program = makeMixedProgram();
  InputChooser chooser;
  chooser.reset(program, nullptr, 7);
  for (unsigned trial = 0; trial < 300; ++trial) {
    const Input &input = chooser.next();
    std::string text = formatArguments(input, program.signature);
    Input parsed = llvm::cantFail(parseArguments(text, program.signature));
    ASSERT_EQ(formatArguments(parsed, program.signature), text);
    Input loaded = llvm::cantFail(loadInput(storeInput(input), program));
    ASSERT_EQ(formatArguments(loaded, program.signature), text);
    ASSERT_EQ(loaded.seed, input.seed);
    ASSERT_EQ(loaded.arguments[4].placement->storage,
              input.arguments[4].placement->storage);
    ASSERT_EQ(loaded.arguments[4].placement->strides,
              input.arguments[4].placement->strides);
  }
}

TEST(Json, BadArgumentsNameTheirFault) {
  Program program = makeMixedProgram();
  std::pair<const char *, const char *> cases[] = {
      {"", "expected a JSON array"},
      {"[1, 1]", "takes 5 arguments"},
      {"[1, 2, 0, [], []]", "type i1 at '2"},
      {"[1.5, 1, 0, [], []]", "type i200"},
      {"[1, 1, \"x\", [], []]", "type f64"},
      {"[1, 1, 0, [[1], [1, 2]], []]", "equal length"},
      {"[1, 1, 0, [[], 1], []]", "expected an array"},
      {"[1, 1, 0, [1], []]", "argument 3 does not have the shape"},
      {"[1, 1, 0, [], []] x", "nothing more"}};
  for (auto [text, message] : cases) {
    std::string error =
        llvm::toString(parseArguments(text, program.signature).takeError());
    EXPECT_NE(error.find(message), std::string::npos)
        << text << " gave: " << error;
  }
}
