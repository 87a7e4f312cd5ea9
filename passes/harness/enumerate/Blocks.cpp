// The families `mixed-dialects` and `rank-0-linalg`.

#include "fuzz/enumerate/Statements.h"
#include "passes/harness/TensorFlow.h"

#include "llvm/ADT/StringExtras.h"

using namespace lockstep;
using namespace llvm;
using Fill = Statement::Fill;

void lockstep::addMixedDialectsFamily(Families &families) {
  using namespace statements;
  Statement sum = {"arith.addi of the argument %d", [](Draft &d, Fill) {
                     d.op("i32", "arith.addi $0, $1 : i32",
                          {d.use("i32"), d.parameter("%d", "i32")});
                   }};
  families.add(
      combine("mixed-dialects", {"i32"},
              {pure(1), event(), sum, division(), load(), store(), branch()}));
}

static constexpr StringLiteral rankZero = "tensor<i32>";
static constexpr StringLiteral rankOne = "tensor<?xi32>";

static void writeGeneric(Draft &d, Fill) {
  bool hasLoop = d.either();
  StringRef output = hasLoop ? rankOne : rankZero;
  StringRef space = hasLoop ? "(i)" : "()";
  SmallVector<std::string> inputs, types, maps, elements;
  auto addOperand = [&](StringRef type) {
    maps.push_back(
        ("affine_map<" + space + " -> " + (type == rankOne ? "(i)>" : "()>"))
            .str());
    elements.push_back(d.name());
  };
  for (unsigned count = d.oneOf({1, 2}); count; --count) {
    StringRef options[] = {"i32", rankZero, rankOne};
    StringRef type = options[d.choose(2 + hasLoop)];
    inputs.push_back(d.use(type));
    types.push_back(type.str());
    addOperand(type);
  }
  addOperand(output);

  std::string result = d.name();
  d.write("$0 = linalg.generic {indexing_maps = [$1], iterator_types = [$2]}",
          {result, join(maps, ", "), hasLoop ? R"("parallel")" : ""});
  d.write("    ins($0 : $1) outs($2 : $3) {",
          {join(inputs, ", "), join(types, ", "),
           d.parameter(hasLoop ? "%out1" : "%out0", output), output});
  d.write("^bb0($0: i32):", {join(elements, ": i32, ")});
  d.nest([&] {
    std::string element =
        d.op("i32", R"("any.pure"($0) : ($1) -> i32)",
             {join(elements, ", "),
              join(SmallVector<StringRef>(elements.size(), "i32"), ", ")});
    d.write("linalg.yield $0 : i32", {d.useNamed(element)});
  });
  d.write("} -> $0", {output});
  d.define(result, output);
}

void lockstep::addRankZeroLinalgFamily(Families &families) {
  Statement wrap = {"tensor.from_elements of rank 0", [](Draft &d, Fill) {
                      d.op(rankZero, "tensor.from_elements $0 : $1",
                           {d.use("i32"), rankZero});
                    }};
  Statement cast = {"arith.index_cast of the argument %k, a tensor<index>",
                    [](Draft &d, Fill) {
                      d.op(rankZero,
                           "arith.index_cast $0 : tensor<index> to $1",
                           {d.parameter("%k", "tensor<index>"), rankZero});
                    }};
  Statement generic = {
      "a parallel linalg.generic with one or two inputs, an uninterpreted "
      "body, and as its output the argument %out0 or %out1, of that rank",
      writeGeneric};
  families.add(combine("rank-0-linalg", {"i32", rankZero.str(), rankOne.str()},
                       {wrap, cast, generic}));
}
