// Values as JSON.

#ifndef LOCKSTEP_ORACLE_INTERPRET_JSON_H
#define LOCKSTEP_ORACLE_INTERPRET_JSON_H

#include "oracle/interpret/Run.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/JSON.h"

namespace lockstep {

// The form that users read and write. It is text, for
// `json::OStream::rawValue`, because an llvm::json::Value cannot hold a wide
// integer.

/// One element, or nested arrays.
std::string formatDatum(const core::Datum &datum);
std::string formatElement(const core::Datum &datum, size_t index);
/// An array with an entry for each port that carries data.
std::string formatArguments(const Input &input,
                            const core::Signature &signature);
/// Likewise; or `"ub"`, `"abort"` or `"timeout"` if the run did not return.
std::string formatResults(const Outcome &outcome,
                          const core::Signature &signature);
/// Reads what `formatArguments` writes.
llvm::Expected<Input> parseArguments(llvm::StringRef text,
                                     const core::Signature &signature);

/// For people: `%n = -3, %x = 7`, with any aliasing; long arrays are cut.
std::string describeInput(const Input &input, const core::Signature &signature);

// The stored form, which keeps every bit: layouts, aliasing, globals, the seed.

llvm::json::Value storeInput(const Input &input);
llvm::Expected<Input> loadInput(const llvm::json::Value &stored,
                                const core::Program &program);

/// Fails, saying why, unless a run of `program` can start from `input`.
llvm::Error checkInput(const Input &input, const core::Signature &signature);

} // namespace lockstep

#endif // LOCKSTEP_ORACLE_INTERPRET_JSON_H
