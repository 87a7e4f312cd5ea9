// Proves a pipeline right on every program of a family.

#ifndef LOCKSTEP_FUZZ_ENUMERATE_EXHAUST_H
#define LOCKSTEP_FUZZ_ENUMERATE_EXHAUST_H

#include "fuzz/check/Session.h"
#include "fuzz/enumerate/Families.h"

namespace lockstep {

/// Larger bounds are refused.
constexpr unsigned maxFamilyBound = 16;

/// How many programs have a size from 1 to `bound`; an error past `limit`.
llvm::Expected<size_t> countMembers(const Family &family, unsigned bound,
                                    size_t limit);

/// A program and what became of it. The record's `file` names the program.
using MemberReport =
    llvm::function_ref<void(Record record, llvm::StringRef program)>;

/// Gives each of those programs exactly one verdict, smaller ones first, for
/// the one pipeline of `options`. Stops soon after a fault.
llvm::Error exhaust(const Family &family, unsigned bound,
                    SessionOptions options, MemberReport report);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_ENUMERATE_EXHAUST_H
