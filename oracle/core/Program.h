// The core IR: control-flow graphs in SSA form, with block arguments.

#ifndef LOCKSTEP_ORACLE_CORE_PROGRAM_H
#define LOCKSTEP_ORACLE_CORE_PROGRAM_H

#include "oracle/core/Op.h"
#include "oracle/core/Port.h"

#include "llvm/ADT/DenseMap.h"

#include <optional>

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace lockstep::core {

using ValueId = uint32_t;
using BlockId = uint32_t;
constexpr uint32_t none = ~uint32_t{0};

/// A stretch of one of a function's tables.
struct Span {
  uint32_t first = 0;
  uint32_t count = 0;
};

struct Value {
  enum class Origin : uint8_t { Constant, Poison, Argument, Result };

  Type type;
  Origin origin;
  /// For a constant, its bits, or if wide its index in `wideConstants`. For an
  /// argument, its block. For a result, its instruction.
  uint64_t data;
};

/// The op of the source language that an instruction came from.
struct Site {
  /// Lives as long as the context that the program was translated in.
  llvm::StringRef op;
  unsigned line = 0;
  unsigned column = 0;
};

struct Inst {
  Op op;
  uint8_t flags = 0;
  uint32_t imm = 0;
  /// In `Function::operands`.
  Span operands;
  /// In `Function::values`.
  Span results;
  /// In `Program::sites`.
  uint32_t site = 0;
  const char *reason = nullptr;
};

struct Edge {
  BlockId target = none;
  /// In `Function::operands`. Empty for the edges of Generate and Fold.
  Span arguments;
};

struct Block {
  /// In `Function::values`.
  Span arguments;
  /// In `Function::insts`; the last is the terminator. Only a block that
  /// nothing reaches may have none.
  Span insts;
  Edge edges[2];
  /// The op that made the block: for a loop's header, the loop.
  uint32_t site = 0;
};

/// Block 0 is the entry, and no edge leads to it. Constants belong to no block.
struct Function {
  std::string name;
  std::vector<Value> values;
  std::vector<Inst> insts;
  std::vector<Block> blocks;
  std::vector<ValueId> operands;
  std::vector<llvm::APInt> wideConstants;
  /// Names in the source text, such as `%sum`, where they are known.
  llvm::DenseMap<ValueId, std::string> valueNames;

  llvm::ArrayRef<ValueId> getOperands(Span span) const {
    return {operands.data() + span.first, span.count};
  }
  llvm::ArrayRef<Inst> getInsts(const Block &block) const {
    return {insts.data() + block.insts.first, block.insts.count};
  }
  Type getType(ValueId value) const { return values[value].type; }
  /// The value must be a constant.
  llvm::APInt getConstant(ValueId value) const;
};

/// A buffer that outlives the call, with its elements in row-major order.
struct Global {
  std::string name;
  Port port;
  /// Only a constant is sure to hold this when the entry is called.
  std::optional<Datum> initial;
  bool constant = false;
};

/// An op with no semantics, a function with no body, or a print.
struct External {
  enum class Effect : uint8_t {
    /// An unknown function of its operands.
    Pure,
    /// An unknown function of its operands and of escaped memory.
    Reads,
    /// An event. It sees its operands and escaped memory (argument and global
    /// buffers, and any that an event has been given or has returned), may
    /// overwrite that memory, and may not return.
    Writes,
    /// An event that prints `name`, or if there is an operand, prints it as the
    /// printf format `name` says.
    Prints,
  };

  /// The op's name, or `@callee`.
  std::string name;
  /// Attributes and types. Equal names and keys mean the same operation.
  std::string key;
  Effect effect = Effect::Writes;
  /// The op has a meaning that Lockstep lacks, which passes may lean on.
  bool registered = false;
  Signature signature;
};

/// A function with all that it uses.
struct Program {
  Type index = Type::integer(64);
  /// Of the entry, which is `functions[0]`.
  Signature signature;
  std::vector<Function> functions;
  std::vector<Global> globals;
  std::vector<External> externals;
  std::vector<Datum> literals;
  std::vector<Site> sites = {Site()};
  /// The functions with no body in the entry's module, as externals name them.
  std::vector<std::string> declarations;
  /// If not empty: the program stands for only some of the original's inputs,
  /// for this reason, so no proof about it covers them all.
  std::string narrowed;

  /// Empties the program, but keeps its storage for the next.
  void clear();
  void print(llvm::raw_ostream &os) const;
};

} // namespace lockstep::core

#endif // LOCKSTEP_ORACLE_CORE_PROGRAM_H
