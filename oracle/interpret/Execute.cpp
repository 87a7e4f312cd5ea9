// The dispatch loop, with the fast form of each common op. `core::evaluate` is
// the reference, and a test holds these to it.

#include "oracle/interpret/Machine.h"

#include <bit>

using namespace lockstep::core;

namespace lockstep {

/// With the sign bit on top, 64-bit overflow is overflow at the true width.
static int64_t topAligned(uint64_t bits, unsigned spare) {
  return bits << spare;
}
static int64_t toSigned(uint64_t bits, unsigned spare) {
  return topAligned(bits, spare) >> spare;
}

static uint64_t signedDivide(int64_t lhs, int64_t rhs) {
  if (rhs == 0)
    return lhs < 0 ? 1 : -1;
  return rhs == -1 ? -static_cast<uint64_t>(lhs) : lhs / rhs;
}

static uint64_t signedRemainder(int64_t lhs, int64_t rhs) {
  return rhs == 0 ? lhs : rhs == -1 ? 0 : lhs % rhs;
}

template <typename Float>
using BitsOf = std::conditional_t<sizeof(Float) == 4, uint32_t, uint64_t>;

template <typename Float>
static Float toFloat(uint64_t bits) {
  return std::bit_cast<Float>(static_cast<BitsOf<Float>>(bits));
}

template <typename Float>
static unsigned relate(Float lhs, Float rhs) {
  return lhs < rhs    ? Less
         : lhs == rhs ? Equal
         : lhs > rhs  ? Greater
                      : Unordered;
}

// Each opcode jumps straight to the next, which branch predictors like best.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define LABEL(name) &&name,
#define DISPATCH() goto *labels[static_cast<unsigned>(pc->opcode)]
#define NEXT()                                                                 \
  ++pc;                                                                        \
  DISPATCH()
#define GO_TO(target)                                                          \
  steps += pc->cost;                                                           \
  if (steps > checkpoint && !reachCheckpoint(frame, *pc))                      \
    return false;                                                              \
  pc = first + (target);                                                       \
  DISPATCH()
#define BINARY(name, expression)                                               \
  name: {                                                                      \
    [[maybe_unused]] unsigned spare = pc->spare;                               \
    uint64_t a = r[pc->a].bits, b = r[pc->b].bits;                             \
    r[pc->result] = {(expression) & (~uint64_t{0} >> pc->resultSpare),         \
                     r[pc->a].marks | r[pc->b].marks};                         \
    NEXT();                                                                    \
  }
#define CHECKED(name, overflows, rhsShift)                                     \
  name: {                                                                      \
    unsigned spare = pc->spare;                                                \
    uint64_t a = r[pc->a].bits << spare, b = r[pc->b].bits, bits;              \
    uint32_t marks = r[pc->a].marks | r[pc->b].marks;                          \
    int64_t ignored;                                                           \
    unsigned wraps =                                                           \
        overflows(a, b << (rhsShift), &bits) * NoUnsignedWrap |                \
        overflows(static_cast<int64_t>(a),                                     \
                  topAligned(b, spare) >> (spare - (rhsShift)), &ignored) *    \
            NoSignedWrap;                                                      \
    if (wraps & pc->flags) {                                                   \
      if ((pc->flags & InAffineExpr) && !(marks & Poison))                     \
        outcome.broken |= NoIndexOverflow;                                     \
      marks |= Poison;                                                         \
    }                                                                          \
    r[pc->result] = {bits >> spare, marks};                                    \
    NEXT();                                                                    \
  }
#define FLOAT(name, Float, symbol)                                             \
  name:                                                                        \
  if (options.exactSums)                                                       \
    goto Other;                                                                \
  r[pc->result] = {std::bit_cast<BitsOf<Float>>(toFloat<Float>(                \
                       r[pc->a].bits) symbol toFloat<Float>(r[pc->b].bits)),   \
                   r[pc->a].marks | r[pc->b].marks};                           \
  NEXT();
// NOLINTEND(bugprone-macro-parentheses)

bool Machine::execute(Frame &frame, Values &results) {
  static const void *const labels[] = {LOCKSTEP_OPCODES(LABEL)};
  const Function &function = *frame.bytecode->function;
  const ValueId *const operands = function.operands.data();
  const Code *const first = frame.bytecode->code.data();
  const Code *pc = first;
  Cell *const r = frame.registers.data();

  // The cell of an access that needs no more thought, or else null.
  auto findCell = [&](bool isStore) -> Cell * {
    if ((r[pc->a].marks | r[pc->b].marks) || !parallelLoops.empty())
      return nullptr;
    Buffer &buffer = heap.getBuffer(r[pc->a].bits);
    bool isPlain = r[pc->b].bits < buffer.cells.size() &&
                   buffer.cellWidth + pc->resultSpare == 64 &&
                   !(isStore && buffer.sealed);
    return isPlain ? &buffer.cells[r[pc->b].bits] : nullptr;
  };
  DISPATCH();

  // clang-format off
  BINARY(Add, a + b)
  BINARY(Sub, a - b)
  BINARY(Mul, a * b)
  BINARY(UDiv, b ? a / b : ~uint64_t{0})
  BINARY(SDiv, signedDivide(toSigned(a, spare), toSigned(b, spare)))
  BINARY(URem, b ? a % b : a)
  BINARY(SRem, signedRemainder(toSigned(a, spare), toSigned(b, spare)))
  BINARY(And, a & b)
  BINARY(Or, a | b)
  BINARY(Xor, a ^ b)
  BINARY(Shl, b < 64 ? a << b : 0)
  BINARY(LShr, b < 64 ? a >> b : 0)
  BINARY(AShr, toSigned(a, spare) >> std::min<uint64_t>(b, 63))
  BINARY(Eq, uint64_t{a == b})
  BINARY(Ne, uint64_t{a != b})
  BINARY(Ult, uint64_t{a < b})
  BINARY(Ule, uint64_t{a <= b})
  BINARY(Slt, uint64_t{topAligned(a, spare) < topAligned(b, spare)})
  BINARY(Sle, uint64_t{topAligned(a, spare) <= topAligned(b, spare)})
  BINARY(Resize, (static_cast<void>(b), a))
  BINARY(SExt, (static_cast<void>(b), toSigned(a, spare)))
  CHECKED(AddChecked, __builtin_add_overflow, spare)
  CHECKED(SubChecked, __builtin_sub_overflow, spare)
  CHECKED(MulChecked, __builtin_mul_overflow, 0)
  FLOAT(AddF32, float, +)
  FLOAT(SubF32, float, -)
  FLOAT(MulF32, float, *)
  FLOAT(DivF32, float, /)
  FLOAT(AddF64, double, +)
  FLOAT(SubF64, double, -)
  FLOAT(MulF64, double, *)
  FLOAT(DivF64, double, /)
  BINARY(CmpF32, uint64_t{(relate(toFloat<float>(a), toFloat<float>(b)) & pc->flags) != 0})
  BINARY(CmpF64, uint64_t{(relate(toFloat<double>(a), toFloat<double>(b)) & pc->flags) != 0})
  // clang-format on

Select: {
  Cell picked = r[r[pc->a].bits ? pc->b : pc->c];
  picked.marks |= r[pc->a].marks;
  r[pc->result] = picked;
  NEXT();
}
PoisonIf: {
  Cell value = r[pc->b];
  value.marks |= r[pc->a].marks | (r[pc->a].bits ? Poison : 0u);
  r[pc->result] = value;
  NEXT();
}
Require:
  if (!r[pc->a].bits || r[pc->a].marks) {
    outcome.steering |= r[pc->a].marks;
    if (!r[pc->a].bits || (r[pc->a].marks & Poison))
      return failRequirement(frame, *pc->inst);
  }
  NEXT();
Demand:
  if (r[pc->a].marks & Poison) {
    outcome.steering |= r[pc->a].marks;
    return undefined(pc->inst->reason, *pc->inst);
  }
  NEXT();
Extract: {
  const Array &array = heap.getArray(r[pc->a].bits);
  Span span = pc->inst->operands;
  uint64_t position = 0;
  uint32_t marks = 0;
  for (uint32_t d = 0; d + 1 < span.count; ++d) {
    const Cell &index = r[operands[span.first + d + 1]];
    uint64_t size = array.sizes[d];
    marks |= index.marks | (index.bits < size ? 0u : Poison);
    position = position * size + index.bits;
  }
  Cell element = marks & Poison ? Cell() : array.cells[position];
  element.marks |= marks;
  r[pc->result] = element;
  NEXT();
}
Load:
  if (Cell *cell = findCell(false))
    r[pc->result] = *cell;
  else if (!access(frame, *pc->inst, r[pc->result]))
    return false;
  NEXT();
Store:
  if (Cell *cell = findCell(true))
    *cell = r[pc->c];
  else if (!access(frame, *pc->inst, r[pc->c]))
    return false;
  NEXT();
Move:
  r[pc->result] = r[pc->a];
  NEXT();
MoveArray:
  heap.assign(r[pc->result], r[pc->a].bits);
  NEXT();
Reset:
  r[pc->result] = {};
  NEXT();
Increment:
  ++r[pc->result].bits;
  NEXT();
Jump:
  GO_TO(pc->b);
Branch: {
  bool taken = r[pc->a].bits;
  if (r[pc->a].marks) {
    outcome.steering |= r[pc->a].marks;
    if (r[pc->a].marks & Poison) {
      if (!options.branchOnPoison)
        return undefined(branchOnPoisonReason, *pc->inst);
      taken = choose();
    }
  }
  if (taken) {
    GO_TO(pc->b);
  }
  GO_TO(pc->c);
}
BranchIfLess: {
  const Cell &count = r[pc->result];
  outcome.steering |= count.marks;
  if (count.marks & Poison)
    return undefined("loop bound is poison", *pc->inst);
  if (topAligned(r[pc->a].bits, pc->spare) <
      topAligned(count.bits, pc->spare)) {
    GO_TO(pc->b);
  }
  GO_TO(pc->c);
}
BeginElements: {
  const Block &owner = function.blocks[pc->a];
  if (!beginElements(frame, owner))
    return false;
  // The position counts down, so that it also tells when to stop.
  r[pc->result].bits = 1;
  for (ValueId size : function.getOperands(pc->inst->operands))
    r[pc->result].bits *= r[size].bits;
  GO_TO(r[pc->result].bits ? pc->b : pc->c);
}
NextElement: {
  const Block &owner = function.blocks[pc->a];
  Span yielded = pc->inst->operands;
  const Cell *arrays =
      r + function.blocks[owner.edges[1].target].arguments.first;
  uint64_t left = r[pc->result].bits--;
  for (uint32_t i = 0; i < yielded.count; ++i)
    heap.getArray(arrays[i].bits).cells.end()[-left] =
        r[operands[yielded.first + i]];
  if (left == 1) {
    GO_TO(pc->c);
  }
  Span sizes = function.getInsts(owner).back().operands;
  Cell *index = r + function.blocks[owner.edges[0].target].arguments.first;
  for (uint32_t d = sizes.count - 1;
       ++index[d].bits == r[operands[sizes.first + d]].bits; --d)
    index[d].bits = 0;
  GO_TO(pc->b);
}
Return:
  steps += pc->cost;
  getOperands(frame, *pc->inst, results);
  return true;
Observe:
  observer->leaveBlock(frame.bytecode - functions.data(), pc->a, frame);
  NEXT();
Other:
  if (!executeOther(frame, *pc->inst))
    return false;
  NEXT();
}

} // namespace lockstep
