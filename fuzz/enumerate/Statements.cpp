// Families that are all the ways to combine a few kinds of op.

#include "fuzz/enumerate/Statements.h"

#include "llvm/ADT/StringExtras.h"

using namespace lockstep;
using namespace llvm;
using Fill = Statement::Fill;

static void fillBlock(Draft &d, ArrayRef<Statement> statements,
                      unsigned &loopsLeft) {
  d.sequence([&] {
    const Statement &statement = statements[d.choose(statements.size())];
    if (statement.isLoop && loopsLeft == 0)
      return d.discard();
    loopsLeft -= statement.isLoop;
    statement.write(d, [&] { fillBlock(d, statements, loopsLeft); });
  });
}

Family lockstep::combine(std::string name, std::vector<std::string> inputs,
                         std::vector<Statement> statements,
                         std::optional<unsigned> maxLoops) {
  std::string description =
      "function of up to $N ops, nested in any way, of these kinds: " +
      join(map_range(statements, std::mem_fn(&Statement::description)), "; ") +
      ". An operand is any value in scope, or one of the arguments (" +
      join(inputs, ", ") +
      "). Each result inside a region is used, and the function returns each "
      "other result that is not";
  if (maxLoops)
    description += ". The number of loops is at most " + utostr(*maxLoops);
  auto write = [maxLoops, inputs = std::move(inputs),
                statements = std::move(statements)](Draft &d) {
    for (StringRef type : inputs)
      d.allowInputs(type, 1);
    unsigned loopsLeft = maxLoops.value_or(d.size);
    d.function([&] { fillBlock(d, statements, loopsLeft); });
  };
  return {std::move(name), std::move(description), std::move(write)};
}

Statement statements::pure(unsigned operands) {
  return {"an uninterpreted pure op of arity " + utostr(operands),
          [operands](Draft &d, Fill) {
            SmallVector<std::string> values;
            while (values.size() < operands)
              values.push_back(d.use("i32"));
            d.op("i32", R"("any.pure"($0) : ($1) -> i32)",
                 {join(values, ", "),
                  join(SmallVector<StringRef>(operands, "i32"), ", ")});
          }};
}

Statement statements::event() {
  return {"an uninterpreted op of one operand, with any effect",
          [](Draft &d, Fill) {
            d.write(R"("any.event"($0) : (i32) -> ())", {d.use("i32")});
          }};
}

Statement statements::division() {
  return {"arith.divsi by the argument %d", [](Draft &d, Fill) {
            d.op("i32", "arith.divsi $0, $1 : i32",
                 {d.use("i32"), d.parameter("%d", "i32")});
          }};
}

static std::string getCell(Draft &d) {
  return d.parameter("%m", "memref<i32>");
}

Statement statements::load() {
  return {"memref.load from the argument %m", [](Draft &d, Fill) {
            d.op("i32", "memref.load $0[] : memref<i32>", {getCell(d)});
          }};
}

Statement statements::store() {
  return {"memref.store to %m", [](Draft &d, Fill) {
            d.write("memref.store $0, $1[] : memref<i32>",
                    {d.use("i32"), getCell(d)});
          }};
}

static void fillAndYield(Draft &d, Fill fill) {
  fill();
  d.write("scf.yield $0 : i32", {d.use("i32")});
}

Statement statements::branch() {
  return {
      "scf.if on the argument %p, with one result", [](Draft &d, Fill fill) {
        std::string result = d.name();
        d.write("$0 = scf.if $1 -> i32 {", {result, d.parameter("%p", "i1")});
        d.nest([&] { fillAndYield(d, fill); });
        d.write("} else {");
        d.nest([&] { fillAndYield(d, fill); });
        d.write("}");
        d.define(result, "i32");
      }};
}

static void writeFor(Draft &d, Fill fill) {
  std::string result = d.name(), initial = d.use("i32");
  std::string index = d.name(), carried = d.name();
  d.write(
      "$0 = scf.for $1 = $2 to $3 step $4 iter_args($5 = $6) -> i32 : i32 {",
      {result, index, d.parameter("%lo", "i32"), d.parameter("%hi", "i32"),
       d.constant(1, "i32"), carried, initial});
  d.nest([&] {
    d.defineArgument(index, "i32");
    d.defineArgument(carried, "i32");
    fillAndYield(d, fill);
  });
  d.write("}");
  d.define(result, "i32");
}

Statement statements::countedLoop() {
  return {"scf.for from the argument %lo to %hi by 1, carrying one value",
          writeFor, /*isLoop=*/true};
}

static void writeWhile(Draft &d, Fill fill) {
  std::string result = d.name(), tested = d.name(), goesOn = d.name();
  d.write("$0 = scf.while ($1 = $2) : (i32) -> i32 {",
          {result, tested, d.use("i32")});
  d.nest([&] {
    d.defineArgument(tested, "i32");
    fill();
    d.write(R"($0 = "any.pure"($1) : (i32) -> i1)", {goesOn, tested});
    d.write("scf.condition($0) $1 : i32", {goesOn, d.use("i32")});
  });
  std::string forwarded = d.name();
  d.write("} do {");
  d.write("^bb0($0: i32):", {forwarded});
  d.nest([&] {
    d.defineArgument(forwarded, "i32");
    fillAndYield(d, fill);
  });
  d.write("}");
  d.define(result, "i32");
}

Statement statements::whileLoop() {
  return {"scf.while carrying one value, with an uninterpreted test of it",
          writeWhile, /*isLoop=*/true};
}
