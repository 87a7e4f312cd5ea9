// Small core programs for tests.

#ifndef LOCKSTEP_TEST_UNIT_INTERPRET_PROGRAMS_H
#define LOCKSTEP_TEST_UNIT_INTERPRET_PROGRAMS_H

#include "oracle/core/Builder.h"

namespace lockstep::test {

/// A function of scalars that returns one scalar.
inline core::Program makeProgram(
    llvm::ArrayRef<core::Type> arguments,
    llvm::function_ref<core::Val(core::Builder &, core::ValRange)> body) {
  core::Program program;
  program.clear();
  core::Builder b(program, 0, arguments);
  core::Val result = body(b, b.getArguments(0));
  b.ret(result);
  for (core::Type type : arguments)
    program.signature.arguments.push_back(core::Port::scalar(type));
  program.signature.results.push_back(core::Port::scalar(result.type()));
  return program;
}

} // namespace lockstep::test

#endif // LOCKSTEP_TEST_UNIT_INTERPRET_PROGRAMS_H
