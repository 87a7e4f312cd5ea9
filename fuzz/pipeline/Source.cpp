// Reads and prints modules, within limits.

#include "fuzz/pipeline/Source.h"

#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"

using namespace lockstep;
using namespace mlir;
using llvm::createStringError;
using llvm::Error;
using llvm::Expected;
namespace fs = llvm::sys::fs;

bool lockstep::isBytecode(StringRef contents) {
  return contents.starts_with("ML\xEFR");
}

/// Reads in pieces, because a pipe or a device does not say how long it is.
static Expected<std::string> readUpToLimit(fs::file_t file) {
  auto tooLarge = [] {
    return createStringError("it is larger than the limit of " +
                             Twine(maxFileSize >> 20) + " MiB");
  };
  fs::file_status status;
  if (!fs::status(file, status) && status.getSize() > maxFileSize)
    return tooLarge();

  std::string contents;
  char piece[1 << 16];
  while (contents.size() <= maxFileSize) {
    Expected<size_t> count = fs::readNativeFile(file, piece);
    if (!count)
      return count.takeError();
    if (*count == 0)
      return contents;
    contents.append(piece, *count);
  }
  return tooLarge();
}

Expected<std::string> lockstep::readFile(StringRef path) {
  auto fail = [&](Error error) {
    return createStringError("cannot read '" + path +
                             "': " + toString(std::move(error)));
  };
  Expected<fs::file_t> file =
      path == "-" ? fs::getStdinHandle() : fs::openNativeFileForRead(path);
  if (!file)
    return fail(file.takeError());
  Expected<std::string> contents = readUpToLimit(*file);
  if (path != "-")
    std::ignore = fs::closeFile(*file);
  if (!contents)
    return fail(contents.takeError());

  StringRef byteOrderMark = "\xEF\xBB\xBF";
  if (contents->starts_with(byteOrderMark))
    contents->erase(0, byteOrderMark.size());
  if (contents->starts_with("\xFF\xFE") || contents->starts_with("\xFE\xFF"))
    return fail(createStringError("it is UTF-16; save it as UTF-8"));
  if (!isBytecode(*contents) && !StringRef(*contents).contains('\n'))
    llvm::replace(*contents, '\r', '\n');
  return contents;
}

bool Chunk::expectsError() const {
  for (StringRef rest = text; rest.contains("expected-error");) {
    rest = rest.split("expected-error").second;
    StringRef line = rest.split('\n').first.ltrim(" \t");
    line.consume_front("-re");
    if (line.ltrim().starts_with("{{") ||
        (line.ltrim().starts_with("@") && line.contains("{{")))
      return true;
  }
  return false;
}

std::vector<Chunk> lockstep::splitChunks(StringRef contents) {
  if (isBytecode(contents))
    return {{contents}};
  std::vector<Chunk> chunks;
  const char *start = contents.begin();
  unsigned firstLine = 1, number = 0;
  for (StringRef line : llvm::split(contents, '\n')) {
    ++number;
    // As for mlir-opt, a longer rule is a comment.
    StringRef marker = line.ltrim();
    if (!marker.consume_front("// -----") || marker.starts_with("-"))
      continue;
    chunks.push_back({StringRef(start, line.begin() - start), firstLine});
    start = std::min(line.end() + 1, contents.end());
    firstLine = number + 1;
  }
  chunks.push_back({StringRef(start, contents.end() - start), firstLine});
  return chunks;
}

/// Where brackets first nest too deeply, if they do.
static std::optional<size_t> findDeepNesting(StringRef text) {
  // A `<` counts apart, because it need not be closed in an integer set.
  unsigned depth = 0, angles = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    switch (text[i]) {
    case '"':
      for (++i; i < text.size() && text[i] != '"' && text[i] != '\n'; ++i)
        i += text[i] == '\\';
      break;
    case '/':
      if (text.substr(i).starts_with("//"))
        i = std::min(text.find('\n', i), text.size());
      break;
    case '(':
    case '[':
    case '{':
      if (++depth > maxBracketDepth)
        return i;
      break;
    case ')':
    case ']':
    case '}':
      depth -= depth > 0;
      break;
    case '<':
      if (!text.substr(i).starts_with("<=") && ++angles > maxBracketDepth)
        return i;
      break;
    case '>':
      angles -= angles > 0;
      break;
    default:
      break;
    }
  }
  return std::nullopt;
}

/// Turns the lines of a chunk into those of its file.
static void shiftLines(Operation *module, StringRef file, unsigned offset) {
  auto shift = [&](Location location) -> Location {
    auto where = dyn_cast<FileLineColLoc>(location);
    if (!where || where.getFilename() != file)
      return location;
    return FileLineColLoc::get(where.getFilename(), where.getLine() + offset,
                               where.getColumn());
  };
  module->walk([&](Operation *op) { op->setLoc(shift(op->getLoc())); });
  module->walk([&](Block *block) {
    for (BlockArgument argument : block->getArguments())
      argument.setLoc(shift(argument.getLoc()));
  });
}

Expected<OwningOpRef<ModuleOp>> lockstep::parseModule(Chunk chunk,
                                                      StringRef name,
                                                      MLIRContext &context,
                                                      bool verify) {
  auto fail = [&](size_t line, size_t column, const Twine &message) {
    return createStringError(name + ":" + Twine(line) + ":" + Twine(column) +
                             ": " + message);
  };
  if (!isBytecode(chunk.text))
    if (std::optional<size_t> offset = findDeepNesting(chunk.text))
      return fail(
          chunk.firstLine + chunk.text.take_front(*offset).count('\n'), 1,
          "brackets nest deeper than the limit of " + Twine(maxBracketDepth));

  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBufferCopy(chunk.text, name), {});

  std::string message;
  FileLineColLoc where;
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &note) {
    if (note.getSeverity() != DiagnosticSeverity::Error || !message.empty())
      return;
    message = note.str();
    where = note.getLocation()->findInstanceOf<FileLineColLoc>();
  });
  if (OwningOpRef<ModuleOp> module =
          parseSourceFile<ModuleOp>(sources, ParserConfig(&context, verify))) {
    if (chunk.firstLine > 1)
      shiftLines(*module, name, chunk.firstLine - 1);
    return module;
  }
  bool here = where && where.getFilename() == name;
  return fail(chunk.firstLine + (here ? std::max(where.getLine(), 1u) - 1 : 0),
              here ? where.getColumn() : 1,
              StringRef(message).split('\n').first);
}

Expected<OwningOpRef<ModuleOp>> lockstep::readModule(StringRef path,
                                                     MLIRContext &context) {
  Expected<std::string> contents = readFile(path);
  if (!contents)
    return contents.takeError();
  return parseModule({*contents}, path, context);
}

std::optional<std::string> lockstep::findVerifierError(Operation *op) {
  std::string message;
  ScopedDiagnosticHandler handler(op->getContext(), [&](Diagnostic &note) {
    if (note.getSeverity() == DiagnosticSeverity::Error && message.empty())
      message = note.str();
  });
  return failed(verify(op)) ? std::optional(message) : std::nullopt;
}

std::string lockstep::printModule(Operation *module, bool generic) {
  std::string text;
  llvm::raw_string_ostream os(text);
  module->print(os,
                OpPrintingFlags().assumeVerified().printGenericOpForm(generic));
  if (!text.ends_with('\n'))
    text += '\n';
  return text;
}
