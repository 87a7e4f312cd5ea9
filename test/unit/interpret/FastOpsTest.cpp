// Holds the interpreter's fast opcodes to the reference evaluator.

#include "Programs.h"

#include "oracle/core/Evaluate.h"
#include "oracle/interpret/Interpreter.h"
#include "oracle/interpret/Sampler.h"

#include "gtest/gtest.h"

#include <cmath>

using namespace lockstep;
using namespace lockstep::core;

static void expectAgreement(Op op, Type from, Type to, unsigned operands,
                            unsigned flags = 0, unsigned imm = 0) {
  std::vector<Type> types(operands, from);
  Program program = test::makeProgram(types, [&](Builder &b, ValRange values) {
    return b.emit(op, to, values, flags, imm);
  });
  Interpreter interpreter;
  interpreter.load(program);
  Random random(1);
  for (unsigned trial = 0; trial < 400; ++trial) {
    Input input;
    llvm::SmallVector<llvm::APInt> bits;
    for (Type type : types) {
      Datum &datum = input.arguments.emplace_back(Datum(type)).value;
      Sampler().fill(datum, static_cast<Temper>(1 + random.below(3)), random);
      bits.push_back(datum.get());
    }
    std::optional<llvm::APInt> want = evaluate(op, flags, imm, from, to, bits);
    const Datum &got = interpreter.run(input).results.at(0);
    SCOPED_TRACE(getName(op).str() + " on " + from.str() + ", trial " +
                 std::to_string(trial));
    ASSERT_EQ(got.isPoison(), !want);
    if (want && to.isFloat() && std::isnan(toDouble(to, want->getZExtValue())))
      ASSERT_TRUE(std::isnan(toDouble(to, got.cells[0].bits)));
    else if (want)
      ASSERT_EQ(got.get(), *want);
  }
}

TEST(FastOps, Integers) {
  for (unsigned width : {1, 2, 7, 8, 32, 33, 63, 64, 65, 128}) {
    Type type = Type::integer(width);
    for (unsigned number = 0; number <= static_cast<unsigned>(Op::Sle);
         ++number) {
      auto op = static_cast<Op>(number);
      for (unsigned flags = 0; flags < (op <= Op::Mul ? 4u : 1u); ++flags)
        expectAgreement(op, type, op >= Op::Eq ? Type::boolean() : type, 2,
                        flags);
    }
    for (unsigned extra : {1, 31}) {
      Type wider = Type::integer(width + extra);
      expectAgreement(Op::ZExt, type, wider, 1);
      expectAgreement(Op::SExt, type, wider, 1);
      expectAgreement(Op::Trunc, wider, type, 1);
    }
  }
}

TEST(FastOps, Floats) {
  for (Type type : {Type::f32(), Type::f64()}) {
    for (Op op : {Op::FAdd, Op::FSub, Op::FMul, Op::FDiv})
      expectAgreement(op, type, type, 2);
    for (unsigned relations = 0; relations < 16; ++relations)
      expectAgreement(Op::FCmp, type, Type::boolean(), 2, 0, relations);
  }
}

TEST(Builder, RoundedDivisionMatchesArithmetic) {
  Type type = Type::integer(5);
  for (int64_t lhs = -16; lhs < 16; ++lhs) {
    for (int64_t rhs = -16; rhs < 16; ++rhs) {
      if (rhs == 0 || (lhs == -16 && rhs == -1))
        continue;
      test::makeProgram({}, [&](Builder &b, ValRange) {
        Val x = b.constant(type, lhs), y = b.constant(type, rhs);
        auto floor =
            static_cast<int64_t>(std::floor(static_cast<double>(lhs) / rhs));
        EXPECT_EQ(b.floorDiv(x, y).asConstant(), floor);
        EXPECT_EQ(b.floorMod(x, y).asConstant(), lhs - floor * rhs);
        EXPECT_EQ(b.ceilDiv(x, y).asConstant(), floor + (lhs % rhs != 0));
        return x;
      });
    }
  }
}
