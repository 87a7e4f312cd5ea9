// The text that a run prints.

#include "oracle/interpret/Print.h"

#include "oracle/core/Evaluate.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

using namespace lockstep::core;
using llvm::ArrayRef;
using llvm::raw_ostream;
using llvm::StringRef;

namespace lockstep {

/// How an integer is shown.
enum class Notation : uint8_t { Signed, Unsigned, Character };

static void printCell(raw_ostream &os, const Datum &datum, size_t index,
                      Notation notation) {
  if (datum.isPoison(index))
    os << "poison";
  else if (datum.element.isFloat())
    os << llvm::format("%g", toDouble(datum.element, datum.cells[index].bits));
  else if (notation == Notation::Character)
    os << static_cast<char>(datum.cells[index].bits);
  else
    datum.get(index).print(os, notation == Notation::Signed);
}

/// Prints the part of `datum` below `depth` that starts at the cell `next`.
static void printRows(raw_ostream &os, const Datum &datum, size_t depth,
                      size_t &next, Notation notation) {
  if (depth == datum.sizes.size())
    return printCell(os, datum, next++, notation);
  os << '[';
  for (int64_t row = 0; row < datum.sizes[depth]; ++row) {
    if (row > 0) {
      os << (depth + 1 < datum.sizes.size() ? ", \n" : ", ");
      os.indent(depth + 1);
    }
    printRows(os, datum, depth + 1, next, notation);
  }
  os << ']';
}

/// The utility is `printMemref` and then `suffix`, as in `F32`, `1dI8` or
/// `ShapeInd`.
static void printMemRef(raw_ostream &os, StringRef suffix, const Port &port,
                        const Datum &datum,
                        const std::optional<Placement> &placement) {
  // A run has no addresses, so the one shown only has the right form.
  os << (port.isUnranked() ? "Unranked Memref" : "Memref")
     << " base@ = 0x1000 rank = " << datum.sizes.size()
     << " offset = " << (placement ? placement->offset : 0) << " sizes = [";
  llvm::interleaveComma(datum.sizes, os);
  os << "] strides = [";
  llvm::interleaveComma(
      placement ? placement->strides : rowMajorStrides(datum.sizes), os);
  os << ']';
  if (!suffix.starts_with("Shape")) {
    Notation notation = suffix.ends_with("I8")    ? Notation::Character
                        : suffix.ends_with("Ind") ? Notation::Unsigned
                                                  : Notation::Signed;
    size_t next = 0;
    os << " data = \n" << (datum.sizes.empty() ? "[" : "");
    printRows(os, datum, 0, next, notation);
    os << (datum.sizes.empty() ? "]" : "");
  }
  os << '\n';
}

static void printCall(raw_ostream &os, const External &callee,
                      const Event &event) {
  StringRef name = callee.name;
  if (!name.consume_front("@print"))
    return;
  if (event.operands.empty()) {
    os << llvm::StringSwitch<StringRef>(name)
              .Case("Open", "( ")
              .Case("Close", " )")
              .Case("Comma", ", ")
              .Case("Newline", "\n")
              .Default("");
    return;
  }
  const Port &port = callee.signature.arguments.front();
  const Datum &operand = event.operands.front();
  if (port.form == Port::Form::Scalar) {
    if (llvm::is_contained<StringRef>(
            {"I64", "U64", "F16", "BF16", "F32", "F64"}, name))
      printCell(os, operand, 0,
                name == "U64" ? Notation::Unsigned : Notation::Signed);
  } else if (name.consume_front("Memref") && !port.opaque &&
             countElements(operand.sizes) == std::ssize(operand.cells)) {
    printMemRef(os, name, port, operand, event.placement);
  }
}

void printEvents(raw_ostream &os, const Program &program,
                 ArrayRef<Event> events) {
  for (const Event &event : events) {
    const External &external = program.externals[event.external];
    if (external.effect != External::Effect::Prints)
      printCall(os, external, event);
    else if (event.operands.empty())
      os << external.name;
    else
      printCell(os, event.operands.front(), 0,
                StringRef(external.name).ends_with("u") ? Notation::Unsigned
                                                        : Notation::Signed);
  }
}

} // namespace lockstep
