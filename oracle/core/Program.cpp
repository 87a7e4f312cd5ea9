// Printing and housekeeping of core programs.

#include "oracle/core/Program.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/raw_ostream.h"

namespace lockstep::core {

llvm::StringRef getName(Op op) {
  static constexpr llvm::StringLiteral names[] = {
      "Add",           "Sub",         "Mul",        "UDiv",     "SDiv",
      "URem",          "SRem",        "And",        "Or",       "Xor",
      "Shl",           "LShr",        "AShr",       "Eq",       "Ne",
      "Ult",           "Ule",         "Slt",        "Sle",      "ZExt",
      "SExt",          "Trunc",       "Clz",        "Ctz",      "Popcount",
      "FAdd",          "FSub",        "FMul",       "FDiv",     "FRem",
      "Fma",           "FSqrt",       "FRound",     "FConvert", "Math",
      "FNeg",          "FAbs",        "CopySign",   "FCmp",     "FToS",
      "FToU",          "SToF",        "UToF",       "Bitcast",  "Select",
      "PoisonIf",      "Choose",      "Require",    "Demand",   "Assume",
      "Literal",       "Dim",         "Extract",    "Insert",   "Alloc",
      "Free",          "Load",        "Store",      "Seal",     "Global",
      "Address",       "Advance",     "ScopeBegin", "ScopeEnd", "ParallelBegin",
      "ParallelIndex", "ParallelEnd", "Call",       "External", "Jump",
      "Branch",        "Return",      "Abort",      "GiveUp",   "Generate",
      "Fold",          "Yield"};
  static_assert(std::size(names) == static_cast<size_t>(Op::Yield) + 1);
  return names[static_cast<size_t>(op)];
}

llvm::APInt Function::getConstant(ValueId id) const {
  const Value &value = values[id];
  return value.type.isWide() ? wideConstants[value.data]
                             : llvm::APInt(value.type.width, value.data);
}

void Program::clear() {
  functions.resize(1);
  Function &entry = functions.front();
  entry.values.clear();
  entry.insts.clear();
  entry.blocks.clear();
  entry.operands.clear();
  entry.wideConstants.clear();
  entry.valueNames.clear();
  signature.arguments.clear();
  signature.results.clear();
  globals.clear();
  externals.clear();
  literals.clear();
  sites.resize(1);
  declarations.clear();
  narrowed.clear();
}

static void printDefinitions(llvm::raw_ostream &os, const Function &function,
                             Span values) {
  llvm::interleaveComma(llvm::seq(values.first, values.first + values.count),
                        os, [&](ValueId id) {
                          os << 'v' << id << ": " << function.getType(id).str();
                        });
}

static void printUses(llvm::raw_ostream &os, const Function &function,
                      Span operands) {
  os << '(';
  llvm::interleaveComma(function.getOperands(operands), os, [&](ValueId id) {
    if (function.values[id].origin == Value::Origin::Constant)
      os << function.getConstant(id);
    else if (function.values[id].origin == Value::Origin::Poison)
      os << "poison";
    else
      os << 'v' << id;
  });
  os << ')';
}

static void printInst(llvm::raw_ostream &os, const Function &function,
                      const Inst &inst) {
  os << "\n  ";
  printDefinitions(os, function, inst.results);
  os << (inst.results.count ? " = " : "") << getName(inst.op);
  printUses(os, function, inst.operands);
  if (inst.flags)
    os << " flags=" << unsigned{inst.flags};
  if (inst.imm)
    os << " imm=" << inst.imm;
  if (inst.reason)
    os << " \"" << inst.reason << '"';
}

void Program::print(llvm::raw_ostream &os) const {
  for (const Function &function : functions) {
    os << "function " << function.name << '\n';
    for (auto [id, block] : llvm::enumerate(function.blocks)) {
      os << 'b' << id << '(';
      printDefinitions(os, function, block.arguments);
      os << "):";
      for (const Inst &inst : function.getInsts(block))
        printInst(os, function, inst);
      for (const Edge &edge : block.edges) {
        if (edge.target == none)
          continue;
        os << " b" << edge.target;
        printUses(os, function, edge.arguments);
      }
      os << '\n';
    }
  }
}

} // namespace lockstep::core
