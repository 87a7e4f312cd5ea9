// Finds what the user's text calls a value.

#include "fuzz/check/SourceNames.h"

#include "llvm/ADT/StringExtras.h"

using namespace lockstep;
using namespace mlir;

static StringRef takeValueName(StringRef text) {
  if (!text.starts_with("%"))
    return "";
  auto endsName = [](char c) {
    return !llvm::isAlnum(c) && !StringRef("_$.-").contains(c);
  };
  return text.take_front(text.find_if(endsName, 1));
}

/// `left` is what stands before the op's name: `... %a, %b:2 =`.
static std::string findResultName(StringRef left, OpResult result) {
  left = left.rtrim();
  if (!left.consume_back("="))
    return "";
  // From the last result back, since another op may share the line.
  unsigned end = result.getOwner()->getNumResults();
  for (size_t start; (start = left.rfind('%')) != StringRef::npos;
       left = left.take_front(start)) {
    StringRef name = takeValueName(left.drop_front(start));
    StringRef suffix = left.drop_front(start + name.size());
    unsigned count = 1;
    if (suffix.consume_front(":") && suffix.consumeInteger(10, count))
      break;
    if (count > end)
      break;
    end -= count;
    if (result.getResultNumber() >= end)
      return count == 1
                 ? name.str()
                 : (name + "#" + Twine(result.getResultNumber() - end)).str();
  }
  return "";
}

void SourceNames::addText(StringRef file, Chunk chunk) {
  texts.push_back({file, chunk});
}

std::string SourceNames::findInText(Value value) {
  auto where = dyn_cast<FileLineColLoc>(value.getLoc());
  if (!where)
    return "";
  auto text = llvm::find_if(
      texts, [&](const Text &t) { return where.getFilename() == t.file; });
  if (text == texts.end())
    return "";
  if (text->lines.empty())
    llvm::append_range(text->lines, llvm::split(text->chunk.text, '\n'));
  size_t index = where.getLine() - text->chunk.firstLine;
  if (index >= text->lines.size())
    return "";
  StringRef left = text->lines[index].take_front(where.getColumn() - 1);
  StringRef right = text->lines[index].drop_front(left.size());

  auto result = dyn_cast<OpResult>(value);
  if (!result)
    return takeValueName(right).str();
  // A pass gives its new ops the location of the one that they replace.
  OperationName op = result.getOwner()->getName();
  right.consume_front("\"");
  if (!right.starts_with(op.getStringRef()) &&
      !right.starts_with(op.stripDialect()))
    return "";
  if (left.trim().empty() && index > 0)
    left = text->lines[index - 1];
  return findResultName(left, result);
}

std::string SourceNames::operator()(Value value) {
  std::string name = findInText(value);
  if (!name.empty())
    return name;

  Operation *scope = value.getParentRegion()->getParentOp();
  while (!scope->hasTrait<OpTrait::IsIsolatedFromAbove>() &&
         scope->getParentOp())
    scope = scope->getParentOp();
  std::unique_ptr<AsmState> &printer = printers[scope];
  if (!printer)
    printer = std::make_unique<AsmState>(
        scope, OpPrintingFlags().assumeVerified().useLocalScope());
  llvm::raw_string_ostream os(name);
  value.printAsOperand(os, *printer);
  return name;
}
