// The form in which the interpreter runs a function.

#ifndef LOCKSTEP_ORACLE_INTERPRET_BYTECODE_H
#define LOCKSTEP_ORACLE_INTERPRET_BYTECODE_H

#include "oracle/core/Program.h"

namespace lockstep {

/// Each core value has the register of the same number. An opcode named like a
/// core op reads its first three operands from `a`, `b` and `c`.
// clang-format off
#define LOCKSTEP_OPCODES(X)                                                    \
  X(Add) X(Sub) X(Mul) X(UDiv) X(SDiv) X(URem) X(SRem) X(And) X(Or) X(Xor)     \
  X(Shl) X(LShr) X(AShr) X(Eq) X(Ne) X(Ult) X(Ule) X(Slt) X(Sle)               \
  X(AddChecked) X(SubChecked) X(MulChecked) X(Resize) X(SExt)                  \
  X(AddF32) X(SubF32) X(MulF32) X(DivF32) X(CmpF32)                            \
  X(AddF64) X(SubF64) X(MulF64) X(DivF64) X(CmpF64)                            \
  X(Select) X(PoisonIf) X(Require) X(Demand) X(Extract) X(Load) X(Store)       \
  X(Move) X(MoveArray) X(Reset) X(Increment)                                   \
  X(Jump) X(Branch) X(BranchIfLess) X(BeginElements) X(NextElement)            \
  X(Return) X(Observe) X(Other)
// clang-format on

enum class Opcode : uint8_t {
#define LOCKSTEP_ENUMERATOR(name) name,
  LOCKSTEP_OPCODES(LOCKSTEP_ENUMERATOR)
#undef LOCKSTEP_ENUMERATOR
};

/// A jump goes to `b`, or a branch on false to `c`, and takes `cost` steps.
struct Code {
  Opcode opcode;
  /// 64 less the width of the first operand, and of the result.
  uint8_t spare = 0;
  uint8_t resultSpare = 0;
  /// The instruction's flags, or a float comparison's relations.
  uint8_t flags = 0;
  uint32_t result = 0;
  uint32_t a = 0, b = 0, c = 0;
  uint32_t cost = 0;
  const core::Inst *inst = nullptr;
};

struct Bytecode {
  const core::Function *function = nullptr;
  std::vector<Code> code;
  /// The registers at entry. A wide constant is still its index in the
  /// function.
  std::vector<core::Cell> registers;
  std::vector<uint32_t> wideConstants;
  /// These own a reference to the array that they hold.
  std::vector<uint32_t> arrayRegisters;
  /// Where each block starts.
  std::vector<uint32_t> starts;

  void compile(const core::Function &source, bool observed);
};

} // namespace lockstep

#endif // LOCKSTEP_ORACLE_INTERPRET_BYTECODE_H
