// Runs Z3.

#include "oracle/prove/solve/Solver.h"

#include "oracle/prove/Prove.h"
#include "oracle/prove/solve/Encoder.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ErrorHandling.h"

using namespace llvm;

namespace lockstep::prover {
namespace {

/// Making a context costs more than most queries do, and it never frees a term.
/// So each thread keeps one for a number of queries.
class Context {
public:
  Context() = default;
  Context(const Context &) = delete;
  ~Context() { release(); }

  Z3_context acquire() {
    constexpr unsigned mostUses = 400;
    if (z3 && ++uses < mostUses)
      return z3;
    release();
    Z3_config config = Z3_mk_config();
    z3 = Z3_mk_context(config);
    Z3_del_config(config);
    Z3_set_error_handler(z3, handleError);
    uses = 0;
    return z3;
  }

private:
  /// Running out of time or memory is reported in this way too.
  static void handleError(Z3_context z3, Z3_error_code code) {
    if (code == Z3_SORT_ERROR || code == Z3_INVALID_ARG)
      reportFatalInternalError(Twine("Z3: ") + Z3_get_error_msg(z3, code));
  }
  void release() {
    if (z3)
      Z3_del_context(z3);
  }

  Z3_context z3 = nullptr;
  unsigned uses = 0;
};

struct Problem {
  Problem(Terms &terms, const Query &query);

  Z3_context z3;
  std::unique_ptr<Encoder> encoder;
  std::vector<Z3_ast> assertions;
};

} // namespace

Problem::Problem(Terms &terms, const Query &query) {
  static thread_local Context context;
  z3 = context.acquire();
  encoder =
      query.theory <= Theory::Polynomials
          ? makeIntegerEncoder(terms, z3, query.theory == Theory::Polynomials)
          : makeBitEncoder(terms, z3, query.theory == Theory::Exact);
  for (Term assertion : query.assertions)
    assertions.push_back(encoder->encode(assertion));
  append_range(assertions, encoder->lemmas);
}

static World readModel(Terms &terms, Problem &problem, Z3_model model) {
  Z3_context z3 = problem.z3;
  World world;
  world.points = std::make_shared<std::map<uint64_t, APInt>>();
  // Each unknown comes after those that its operands depend on.
  Evaluator evaluator(terms, world);
  for (Term unknown : problem.encoder->unknowns) {
    Z3_ast value = nullptr;
    if (!Z3_model_eval(z3, model, problem.encoder->encode(unknown), true,
                       &value))
      continue;
    APInt bits(unknown->width(), Z3_get_bool_value(z3, value) == Z3_L_TRUE);
    if (!unknown->isBool() && Z3_is_numeral_ast(z3, value)) {
      StringRef text = Z3_get_numeral_string(z3, value);
      bits = APInt(std::max<unsigned>(unknown->width(), 4 * text.size()) + 1,
                   text, 10)
                 .trunc(unknown->width());
    }
    if (unknown->operands.empty())
      world.values[unknown] = terms.constant(bits);
    else
      world.points->try_emplace(evaluator.getPoint(unknown), bits);
  }
  return world;
}

static void setLimits(Z3_context z3, Z3_solver solver, const Query &query) {
  auto left = std::chrono::ceil<std::chrono::milliseconds>(
      query.deadline - std::chrono::steady_clock::now());
  Z3_params limits = Z3_mk_params(z3);
  Z3_params_inc_ref(z3, limits);
  Z3_params_set_bool(z3, limits, Z3_mk_string_symbol(z3, "ctrl_c"), false);
  auto set = [&](const char *name, unsigned value) {
    Z3_params_set_uint(z3, limits, Z3_mk_string_symbol(z3, name), value);
  };
  set("rlimit", query.budget);
  set("timeout", std::clamp<int64_t>(left.count(), 1, INT_MAX));
  if (query.theory != Theory::Exact)
    set("relevancy", 0);
  // The older simplex is several times as fast on these small problems.
  if (query.theory == Theory::Integers)
    set("arith.solver", 2);
  Z3_solver_set_params(z3, solver, limits);
  Z3_params_dec_ref(z3, limits);
}

Reply solve(Terms &terms, const Query &query) {
  if (hasPassed(query.deadline))
    return {};
  Problem problem(terms, query);
  Z3_context z3 = problem.z3;
  // The preprocessing of the full solver pays only on hard problems.
  Z3_solver solver = query.theory == Theory::Exact ? Z3_mk_solver(z3)
                                                   : Z3_mk_simple_solver(z3);
  Z3_solver_inc_ref(z3, solver);
  setLimits(z3, solver, query);
  for (Z3_ast assertion : problem.assertions)
    Z3_solver_assert(z3, solver, assertion);
  Z3_lbool answer = Z3_solver_check(z3, solver);

  Reply reply;
  if (answer == Z3_L_FALSE && Z3_get_error_code(z3) == Z3_OK) {
    reply.status = Reply::Status::Unsatisfiable;
  } else if (answer == Z3_L_TRUE) {
    if (Z3_model model = Z3_solver_get_model(z3, solver)) {
      Z3_model_inc_ref(z3, model);
      reply = {Reply::Status::Satisfiable, readModel(terms, problem, model)};
      Z3_model_dec_ref(z3, model);
    }
  }
  Z3_solver_dec_ref(z3, solver);
  return reply;
}

std::string toSmtLib(Terms &terms, const Query &query) {
  Problem problem(terms, query);
  Z3_context z3 = problem.z3;
  // By theory. Other solvers choose their methods by it.
  constexpr const char *logics[] = {"QF_UFLIA", "QF_UFNIA", "QF_UFBV", "ALL"};
  Z3_ast last = problem.assertions.back();
  return Z3_benchmark_to_smtlib_string(
      z3, "An obligation of a Lockstep proof",
      logics[static_cast<size_t>(query.theory)], "unsat", "",
      problem.assertions.size() - 1, problem.assertions.data(), last);
}

} // namespace lockstep::prover

std::string lockstep::getSolverVersion() {
  return std::string("Z3 ") + Z3_get_full_version();
}
