// The traits of a reduced program.

#include "fuzz/triage/Shape.h"

#include "fuzz/triage/Group.h"

using namespace mlir;

namespace lockstep {

std::set<std::string> getShape(ModuleOp program) {
  std::set<std::string> shape;
  for (const std::string &name : getTellingOps(program))
    if (!StringRef(name).starts_with("arith."))
      shape.insert(name);
  if (shape.empty())
    for (const std::string &name : getTellingOps(program))
      shape.insert(name);
  return shape;
}

} // namespace lockstep
