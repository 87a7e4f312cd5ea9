// Makes any text safe to put in a page, and writes figures as people read them.

#ifndef LOCKSTEP_FUZZ_REPORT_MARKUP_H
#define LOCKSTEP_FUZZ_REPORT_MARKUP_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace lockstep {

/// For HTML and XML, as text or in a quoted attribute. Neither can hold control
/// characters or broken UTF-8, so those are replaced.
std::string escapeMarkup(llvm::StringRef text);

/// Such as `75%`. Only none is `0%`, and only all is `100%`.
std::string formatShare(uint64_t part, uint64_t whole);
/// Such as `1 finding` or `1,200 cases`.
std::string formatCount(uint64_t count, llvm::StringRef noun);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_REPORT_MARKUP_H
