// The prover's terms: hash-consed, and normalised as they are built.

#ifndef LOCKSTEP_ORACLE_PROVE_TERMS_TERM_H
#define LOCKSTEP_ORACLE_PROVE_TERMS_TERM_H

#include "oracle/core/Op.h"
#include "oracle/core/Type.h"

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Allocator.h"

#include <vector>

namespace llvm {
class ConstantRange;
} // namespace llvm

namespace lockstep::prover {

using core::Op;
using llvm::APInt;
using llvm::ArrayRef;
using llvm::DenseMap;
using llvm::SmallVector;
using llvm::StringRef;

/// A bit-vector, or a total function from `rank` indices to one. A width of one
/// is a truth value; a float is its bits.
struct Sort {
  uint16_t width = 1;
  uint8_t rank = 0;

  Sort(unsigned width = 1, unsigned rank = 0) : width(width), rank(rank) {}
  friend bool operator==(Sort, Sort) = default;
};

enum class Kind : uint8_t {
  Constant,
  Variable,
  /// Variable `imm & 0xffff` of the binder `imm >> 16` levels further out.
  Bound,
  /// The unknown function `imm`; with no operands, an input.
  Apply,
  Ite,
  Not,
  /// A conjunction.
  All,
  /// (constant, coefficient, term, coefficient, term...)
  Sum,
  Product,
  /// The core's `op`, with 0 for poison. And, Or and Xor take any number of
  /// operands. A NaN that it computes is the canonical one.
  Core,
  /// Whether `op` would be poison; `imm` is its wrap flag.
  Overflows,
  /// (array, indices...)
  Select,
  /// (array, element, indices...)
  Store,
  /// (body), which binds the indices.
  Lambda,
  /// (count, initial values..., bodies...): the first value after `count`
  /// steps. The bodies bind the counter, then the values.
  Fold,
  /// (count, body): the body holds for every counter from 0 below `count`.
  Forall,
};

struct Node;
/// Equal terms are the same pointer.
using Term = const Node *;
using TermList = SmallVector<Term, 4>;
using TermRange = ArrayRef<Term>;

/// Each variable is in one of 64 groups, so that a mask often tells at once
/// that a term does not depend on it.
using Groups = uint64_t;
constexpr unsigned temporaryGroup = 63;

struct Head {
  Kind kind = Kind::Constant;
  Sort sort;
  uint32_t imm = 0;
  Op op = Op::Add;
  /// Of the first operand and the result of a float op.
  core::Kind from = core::Kind::Int, to = core::Kind::Int;

  friend bool operator==(const Head &, const Head &) = default;
};

struct Node : Head {
  TermRange operands;
  APInt value = APInt();
  /// Greater than that of each operand.
  uint32_t id = 0;
  uint32_t hash = 0;
  uint16_t depth = 0;
  /// How many binders it needs around it.
  uint16_t loose = 0;
  Groups groups = 0;
  mutable const llvm::ConstantRange *range = nullptr;

  unsigned width() const { return sort.width; }
  bool isBool() const { return sort == Sort(); }
  bool isConstant() const { return kind == Kind::Constant; }
  bool isZero() const { return isConstant() && value.isZero(); }
  bool isFalse() const { return isZero(); }
  bool isTrue() const { return isConstant() && value.isAllOnes(); }
  bool is(Op other) const { return kind == Kind::Core && op == other; }
  /// Whether operand `index` lies under a binder of this node.
  bool binds(size_t index) const {
    return kind == Kind::Lambda || (kind == Kind::Forall && index == 1) ||
           (kind == Kind::Fold && index > operands.size() / 2);
  }
  core::Type fromType() const { return {from, -1, operands[0]->sort.width}; }
  core::Type toType() const { return {to, -1, sort.width}; }
};

inline bool isOlder(Term lhs, Term rhs) { return lhs->id < rhs->id; }
/// The operands of a conjunction; any other term alone.
TermList getConjuncts(Term term);
/// Calls `visit` once on each subterm outside binders, operands first.
void forEachSubterm(TermRange roots, llvm::function_ref<void(Term)> visit);
bool mentions(Term term, Term variable);
/// The value of a Core or Overflows node on constants.
APInt evaluateOp(const Head &head, ArrayRef<APInt> operands);
bool isNaN(core::Type type, const APInt &bits);
APInt getCanonicalNaN(core::Type type);

/// A constant plus multiples of terms.
struct Linear {
  APInt constant;
  SmallVector<std::pair<Term, APInt>, 4> parts;

  explicit Linear(unsigned width) : constant(width, 0) {}
  explicit Linear(Term term);
  void add(Term term, const APInt &coefficient);
};

/// Makes and owns terms. Each rewrite keeps the value for every value of the
/// variables that is within their stated ranges.
class Terms {
public:
  explicit Terms(unsigned indexWidth);
  Terms(const Terms &) = delete;
  ~Terms();

  const unsigned indexWidth;
  /// Float sums and products are put in one order.
  bool reassociate = false;
  /// A fold with at most this constant count is unrolled.
  unsigned unrollLimit = 8;
  /// True once terms are too many or too deep to go on.
  bool isExhausted() const { return tooDeep || count > maxNodes; }
  size_t size() const { return count; }

  Term constant(const APInt &value);
  Term constant(unsigned width, int64_t value) {
    return constant(APInt(width, value, true, true));
  }
  Term index(int64_t value) { return constant(indexWidth, value); }
  Term boolean(bool value) { return value ? yes : no; }
  /// A new variable. The name is only for people.
  Term variable(const llvm::Twine &name, Sort sort,
                unsigned group = temporaryGroup);
  /// A new variable that lies from 0 below `count`, if that is positive.
  Term counter(Term count);
  /// Equal names are the same function. With `isSize` it is never negative.
  Term apply(const llvm::Twine &name, unsigned width, TermRange operands = {},
             bool isSize = false);
  /// The array of `apply(name, operands..., indices...)`.
  Term applyArray(const llvm::Twine &name, Sort sort, TermRange operands = {});
  /// Of a variable or an application.
  llvm::StringRef getName(Term term) const { return names[term->imm]; }
  /// What `print` calls an application.
  void setLabel(Term term, llvm::StringRef label) {
    labels[term] = label.str();
  }
  std::string print(Term term) const;

  Term negate(Term term);
  Term all(TermRange terms);
  Term any(TermRange terms);
  Term implies(Term lhs, Term rhs) { return negate(all({lhs, negate(rhs)})); }
  Term ite(Term condition, Term ifTrue, Term ifFalse);
  Term equal(Term lhs, Term rhs);
  /// An equation left as it is written, for a solver to check.
  Term equalVerbatim(Term lhs, Term rhs) {
    return intern({Kind::Core, 1, 0, Op::Eq}, {lhs, rhs});
  }
  Term less(bool isSigned, Term lhs, Term rhs);
  Term atMost(bool isSigned, Term lhs, Term rhs) {
    return negate(less(isSigned, rhs, lhs));
  }
  /// 0 <= index < count, as signed numbers.
  Term isBelow(Term index, Term count);

  Term sum(Linear linear);
  Term add(Term lhs, Term rhs);
  Term subtract(Term lhs, Term rhs);
  Term multiply(Term lhs, Term rhs);
  Term resize(Term term, unsigned width, bool isSigned);
  /// Any integer op of the core.
  Term integerOp(Op op, TermRange operands, unsigned width = 0);
  Term overflows(Op op, unsigned flag, Term lhs, Term rhs);
  /// Holds every value that a scalar can take.
  const llvm::ConstantRange &getRange(Term term);
  /// The least and the greatest of them, as signed numbers.
  std::pair<APInt, APInt> getSignedBounds(Term term);

  /// Any float op of the core but FNeg, FAbs, CopySign and Bitcast.
  Term floatOp(Op op, unsigned imm, core::Type from, core::Type to,
               TermRange operands);
  Term compareFloats(unsigned relations, core::Type type, Term lhs, Term rhs);
  Term isNaN(core::Type type, Term term);
  /// The same bits, or both NaN if the type is a float.
  Term same(core::Type type, Term lhs, Term rhs);

  Term select(Term array, TermRange indices);
  Term store(Term array, Term element, TermRange indices);
  Term splat(Term element, unsigned rank);
  /// These three bind the variables, which must be temporary.
  Term lambda(TermRange variables, Term body);
  Term forall(Term count, Term counter, Term body);
  TermList fold(Term count, Term counter, TermRange values, TermRange initial,
                TermRange bodies);
  /// The body of a binder, with `values` for its variables.
  Term instantiate(Term body, TermRange values);

  /// A normalised term with this head.
  Term build(const Head &head, TermRange operands);

private:
  struct NodeInfo : llvm::DenseMapInfo<Node *> {
    static unsigned getHashValue(const Node *node) { return node->hash; }
    static bool isEqual(const Node *lhs, const Node *rhs);
  };
  static constexpr size_t maxNodes = 1'500'000;
  static constexpr unsigned maxDepth = 3000;

  Term intern(const Head &head, TermRange operands, const APInt *value = {});
  Term core(Op op, unsigned width, TermRange operands);
  unsigned getSymbol(const llvm::Twine &name);
  Term bound(Sort sort, unsigned level, unsigned position);
  Term shift(Term term, unsigned levels);
  Term abstract(Term body, TermRange variables);
  Term simplifyIte(Term condition, Term ifTrue, Term ifFalse);
  Term bitwise(Op op, TermRange operands);
  Term divide(Op op, Term lhs, Term rhs);
  Term shiftBits(Op op, Term lhs, Term rhs);
  Term truncate(Term term, unsigned width);
  Term splitMultiples(Term term, const APInt &divisor, Term &rest);
  llvm::ConstantRange computeRange(Term term);
  Term buildFloat(Head head, TermRange operands);
  Term buildLambda(Term body, unsigned rank);
  Term buildForall(Term count, Term body);
  Term buildFold(TermRange operands);
  Term solveFold(Term count, Term counter, Term value, Term initial, Term body);
  Term solveArrayFold(Term count, Term counter, Term value, Term initial,
                      Term body);
  void setRange(Term term, const llvm::ConstantRange &range);
  Term selectUncached(Term array, TermRange indices);

  llvm::SpecificBumpPtrAllocator<Node> nodes;
  llvm::BumpPtrAllocator operandStorage;
  std::vector<llvm::ConstantRange *> ranges;
  llvm::DenseSet<Node *, NodeInfo> table;
  size_t count = 0;
  bool tooDeep = false;
  Term yes, no;
  std::vector<std::string> names;
  llvm::StringMap<unsigned> symbols;
  llvm::DenseSet<unsigned> sizeSymbols;
  DenseMap<Term, std::string> labels;
  DenseMap<std::pair<Term, unsigned>, Term> truncations;
  /// From an unsimplified Select to its normal form.
  DenseMap<Term, Term> selections;
};

/// Replaces terms by others, all at once, and normalises the result.
class Substitution {
public:
  /// With `areEqual`, each term has the value of its replacement.
  explicit Substitution(Terms &terms, bool areEqual = false)
      : terms(&terms), areEqual(areEqual) {}

  /// Neither term may have loose bound variables.
  void set(Term from, Term to);
  Term operator()(Term term);
  TermList operator()(TermRange range);

private:
  Terms *terms;
  bool areEqual;
  bool onlyVariables = true;
  Groups groups = 0;
  DenseMap<Term, Term> replacements, results;
};

} // namespace lockstep::prover

#endif // LOCKSTEP_ORACLE_PROVE_TERMS_TERM_H
