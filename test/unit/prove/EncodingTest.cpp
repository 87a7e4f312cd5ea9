// The prover's terms, and the solver's reading of them, must agree with the
// interpreter.

#include "oracle/core/Evaluate.h"
#include "oracle/interpret/Interpreter.h"
#include "oracle/prove/Session.h"
#include "test/unit/interpret/Programs.h"

#include "gtest/gtest.h"

#include <cmath>

using namespace lockstep;
using namespace lockstep::prover;
using core::Builder;
using core::Type;
using core::Val;
using core::ValRange;
using Status = Reply::Status;

namespace {

constexpr Type nibble = Type::integer(4);
using Pair = std::array<uint64_t, 2>;

std::vector<Pair> getAllPairs(ArrayRef<uint64_t> values) {
  std::vector<Pair> pairs;
  for (uint64_t lhs : values)
    for (uint64_t rhs : values)
      pairs.push_back({lhs, rhs});
  return pairs;
}

const std::vector<Pair> nibblePairs =
    getAllPairs(llvm::to_vector(llvm::seq<uint64_t>(16)));

/// A function of two scalars, in both engines.
class Subject {
public:
  Subject(Type type, llvm::function_ref<Val(Builder &, ValRange)> body)
      : type(type), program(test::makeProgram({type, type}, body)),
        graph(program), session(graph, graph, {0, Deadline::max()}),
        terms(session.terms) {
    interpreter.load(program);
    Frontier reached;
    Conditions conditions;
    session.source.step(0, session.source.start(), reached, conditions);
    Place end = graph.returned();
    result = session.source.observe(end, reached.at(end).state).back();
  }

  /// That the result is what the interpreter gives for these arguments.
  Term agreesAt(Pair values) {
    Input input;
    for (uint64_t value : values)
      input.arguments.emplace_back(core::Datum(type))
          .value.set(0, APInt(type.width, value));
    const core::Datum &wanted = interpreter.run(input).results.at(0);
    if (wanted.isPoison())
      return result.poison;
    return terms.all(
        {terms.negate(result.poison),
         terms.same(result.type, result.bits, terms.constant(wanted.get()))});
  }

  bool evaluatesRightly(Pair values) {
    World world;
    for (size_t i : {0, 1})
      world.values[getArgument(i)] = terms.constant(type.width, values[i]);
    return Evaluator(terms, world).holds(agreesAt(values));
  }

  /// Whether the solver lets the terms agree with the interpreter at all of
  /// these inputs, or else lets them differ at some.
  Status solve(ArrayRef<Pair> inputs, Theory theory, bool agreeing) {
    TermList assertions, agreements;
    for (Pair values : inputs) {
      Substitution copy(terms);
      for (size_t i : {0, 1}) {
        Term own =
            terms.apply("copy" + llvm::Twine(assertions.size()), type.width);
        copy.set(getArgument(i), own);
        assertions.push_back(
            terms.equal(own, terms.constant(type.width, values[i])));
      }
      agreements.push_back(copy(agreesAt(values)));
    }
    assertions.push_back(
        terms.equal(terms.all(agreements), terms.boolean(agreeing)));
    return prover::solve(terms, {assertions, theory, 0, Deadline::max()})
        .status;
  }

private:
  Term getArgument(size_t number) {
    return session.environment.arguments[number].values[0].bits;
  }

  Type type;
  core::Program program;
  Graph graph;
  Session session;
  Terms &terms;
  Interpreter interpreter;
  Observation result;
};

Val applyInteger(Builder &b, Op op, unsigned flags, Val lhs, Val rhs) {
  if (op >= Op::Eq && op <= Op::Sle)
    return b.emit(op, Type::boolean(), {lhs, rhs});
  if (op == Op::ZExt || op == Op::SExt)
    return b.emit(op, Type::integer(lhs.type().width + 3), lhs);
  if (op == Op::Trunc)
    return b.emit(op, Type::integer(1 + flags), lhs);
  return op >= Op::Clz ? b.emit(op, lhs.type(), lhs)
                       : b.emit(op, lhs.type(), {lhs, rhs}, flags);
}

void forEachIntegerOp(llvm::function_ref<void(Op, unsigned)> visit) {
  for (unsigned code = 0; core::isIntegerOp(static_cast<Op>(code)); ++code) {
    auto op = static_cast<Op>(code);
    unsigned variants = op <= Op::Mul || op == Op::Trunc ? 3 : 1;
    for (unsigned flags = 0; flags < variants; ++flags) {
      SCOPED_TRACE(core::getName(op).str() + " " + std::to_string(flags));
      visit(op, flags);
    }
  }
}

/// An exact theory allows only the right result; any theory must allow that.
void checkTheories(Subject &subject, ArrayRef<Pair> inputs) {
  EXPECT_EQ(subject.solve(inputs, Theory::EasyBits, false),
            Status::Unsatisfiable);
  for (Theory theory : {Theory::Integers, Theory::Polynomials})
    EXPECT_EQ(subject.solve(inputs, theory, true), Status::Satisfiable);
}

TEST(Encoding, EachIntegerOpOnAllValues) {
  forEachIntegerOp([](Op op, unsigned flags) {
    Subject subject(nibble, [&](Builder &b, ValRange x) {
      return applyInteger(b, op, flags, x[0], x[1]);
    });
    for (size_t first = 0; first < nibblePairs.size(); first += 32)
      checkTheories(subject, ArrayRef(nibblePairs).slice(first, 32));
  });
}

/// These have rewrites and encodings of their own.
TEST(Encoding, EachIntegerOpWithEachConstant) {
  forEachIntegerOp([](Op op, unsigned flags) {
    for (int64_t constant = 0; constant < 16 && op <= Op::Sle; ++constant) {
      Subject subject(nibble, [&](Builder &b, ValRange x) {
        return applyInteger(b, op, flags, x[1], x[1].like(constant));
      });
      checkTheories(subject, ArrayRef(nibblePairs).take_front(16));
    }
  });
}

TEST(Encoding, FloatOpsAtBoundaries) {
  constexpr Type half = Type::f16();
  std::vector<uint64_t> values;
  for (double value : {0.0, -0.0, 1.0, -0.75, 2.5, -8.0, 15.5, 6e-8, 65504.0,
                       -HUGE_VAL, std::nan("")})
    values.push_back(core::fromDouble(half, value));
  std::vector<Pair> pairs = getAllPairs(values);
  auto check = [&](Op op, Type result, unsigned arity, unsigned imm = 0) {
    Subject subject(half, [&](Builder &b, ValRange x) {
      Val last = op == Op::SToF || op == Op::UToF
                     ? b.emit(Op::Bitcast, Type::integer(16), x[1])
                     : x[1];
      return b.emit(op, result, ValRange({x[0], last}).take_back(arity), 0,
                    imm);
    });
    EXPECT_EQ(subject.solve(
                  ArrayRef(pairs).take_front(arity == 1 ? values.size() : ~0U),
                  Theory::Exact, false),
              Status::Unsatisfiable)
        << core::getName(op).str() << " " << imm;
  };
  for (Op op : {Op::FAdd, Op::FSub, Op::FMul, Op::FDiv, Op::CopySign})
    check(op, half, 2);
  for (Op op : {Op::FNeg, Op::FAbs, Op::SToF, Op::UToF})
    check(op, half, 1);
  for (Op op : {Op::FToS, Op::FToU})
    for (Type result : {nibble, Type::integer(32)})
      check(op, result, 1);
  for (unsigned mode = 0; mode < 5; ++mode) {
    check(Op::FRound, half, 1, mode);
    check(Op::FConvert, Type::bf16(), 1, mode);
  }
  for (unsigned relations = 0; relations < 16; ++relations)
    check(Op::FCmp, Type::boolean(), 2, relations);
}

Val makeExpression(Builder &b, ValRange arguments, core::Random &random) {
  core::Vals values(arguments);
  auto pick = [&](Type type) {
    if (random.oneIn(4))
      return b.constant(type, static_cast<int64_t>(random.below(12)) - 3);
    Val value = random.oneIn(2) ? values.back() : random.pick(values);
    return b.resize(value, type, random.oneIn(2));
  };
  for (unsigned count = 2 + random.below(8); count--;) {
    Type type = random.oneIn(3) ? Type::integer(1 + random.below(9))
                                : values.back().type();
    Val lhs = pick(type), rhs = pick(type);
    auto op = static_cast<Op>(random.below(static_cast<unsigned>(Op::ZExt)));
    Val result =
        applyInteger(b, op, op <= Op::Mul ? random.below(7) / 3 : 0, lhs, rhs);
    if (result.type() != type && !random.oneIn(3))
      result = b.select(result, random.oneIn(2) ? lhs : pick(type), rhs);
    values.push_back(result);
  }
  return values.back();
}

TEST(Encoding, NormalFormsKeepValues) {
  for (uint64_t seed = 0; seed < 3000; ++seed) {
    core::Random random(seed);
    Subject subject(nibble, [&](Builder &b, ValRange x) {
      return makeExpression(b, x, random);
    });
    std::vector<Pair> some;
    for (Pair values : nibblePairs) {
      ASSERT_TRUE(subject.evaluatesRightly(values)) << "seed " << seed;
      if (seed % 16 == 0 && random.oneIn(32))
        some.push_back(values);
    }
    SCOPED_TRACE("seed " + std::to_string(seed));
    if (!some.empty())
      EXPECT_EQ(subject.solve(some, Theory::Integers, true),
                Status::Satisfiable);
  }
}

} // namespace
