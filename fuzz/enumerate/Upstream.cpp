// The families for MLIR's own passes.

#include "fuzz/enumerate/Statements.h"

#include "llvm/ADT/StringExtras.h"

using namespace lockstep;
using namespace llvm;

static constexpr StringLiteral arithmetic[] = {
    "addi", "subi",  "muli",  "andi",  "ori",  "xori",
    "shli", "shrsi", "shrui", "minsi", "maxui"};

static std::string someOperand(Draft &d) {
  return d.either() ? d.constant(d.oneOf({0, 1, -1}), "i32") : d.use("i32");
}

/// Folders and patterns match ops by name, so these ops are not uninterpreted.
static void writeChain(Draft &d) {
  d.allowInputs("i32", 2);
  d.function([&] {
    std::string last = d.use("i32");
    d.sequence([&] {
      std::string lhs = d.useNamed(last), rhs = someOperand(d);
      if (lhs != rhs && d.either())
        std::swap(lhs, rhs);
      last = d.op("i32", "arith.$0 $1, $2 : i32",
                  {arithmetic[d.choose(std::size(arithmetic))], lhs, rhs});
    });
  });
}

void lockstep::registerUpstreamFamilies(Families &families) {
  using namespace statements;
  std::vector<Statement> all = {pure(2), event(),  division(),    load(),
                                store(), branch(), countedLoop(), whileLoop()};
  families.add(combine("scalar", {"i32"}, all, /*maxLoops=*/1));
  families.add(combine("loops", {"i32"}, all));
  families.add({"arith",
                "chain of up to $N i32 ops of arith (" +
                    join(ArrayRef(arithmetic), ", ") +
                    "). One operand of each is the result before it, or at "
                    "first an argument. The other is any earlier result, one "
                    "of two arguments, 0, 1 or -1",
                writeChain});
}
