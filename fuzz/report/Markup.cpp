// Escapes text, and formats figures.

#include "fuzz/report/Markup.h"

using namespace llvm;

namespace lockstep {

std::string escapeMarkup(StringRef text) {
  std::string valid = json::isUTF8(text) ? text.str() : json::fixUTF8(text);
  for (char &c : valid)
    if (isASCII(c) && c < ' ' && c != '\n' && c != '\t')
      c = ' ';
  std::string escaped;
  raw_string_ostream os(escaped);
  printHTMLEscaped(valid, os);
  return escaped;
}

std::string formatShare(uint64_t part, uint64_t whole) {
  if (whole == 0)
    return "-";
  uint64_t percent = divideNearest(100 * part, whole);
  if (part != 0 && part != whole)
    percent = std::clamp<uint64_t>(percent, 1, 99);
  return utostr(percent) + "%";
}

std::string formatCount(uint64_t count, StringRef noun) {
  return formatv("{0:N} {1}{2}", count, noun, count == 1 ? "" : "s");
}

} // namespace lockstep
