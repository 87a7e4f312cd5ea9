// Prints docs/ops.md from the table of op meanings.

#include "oracle/semantics/Semantics.h"

#include "mlir/IR/DialectRegistry.h"
#include "mlir/IR/MLIRContext.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/InitAllDialects.h"
#include "llvm/Support/raw_ostream.h"

#include <map>
#include <set>

using namespace mlir;

namespace {
struct Row {
  std::set<StringRef> supported, unsupported;
};
} // namespace

/// Whether the op has no meaning of its own because the op around it, or an op
/// that names it, supplies one.
static bool isPartOfAnother(RegisteredOperationName name) {
  return name.hasTrait<OpTrait::IsTerminator>() ||
         name.hasInterface<SymbolOpInterface>() ||
         name.getStringRef() == "tensor.parallel_insert_slice";
}

static void printCell(const std::set<StringRef> &names) {
  llvm::outs() << ' ';
  llvm::interleaveComma(names, llvm::outs(), [](StringRef name) {
    llvm::outs() << '`' << name << '`';
  });
  llvm::outs() << (names.empty() ? "|" : " |");
}

int main() {
  DialectRegistry dialects;
  registerAllDialects(dialects);
  MLIRContext context(dialects, MLIRContext::Threading::DISABLED);
  auto semantics = lockstep::Semantics::upstream();

  std::map<StringRef, Row> rows;
  for (StringRef name : semantics.getOpNames()) {
    auto [dialect, op] = name.split('.');
    context.getOrLoadDialect(dialect);
    rows[dialect].supported.insert(op);
  }
  for (RegisteredOperationName name : context.getRegisteredOperations())
    if (auto row = rows.find(name.getDialectNamespace()); row != rows.end())
      (semantics.find(name) || isPartOfAnother(name) ? row->second.supported
                                                     : row->second.unsupported)
          .insert(name.stripDialect());

  llvm::outs() << R"(# Supported ops

These upstream ops have a meaning in Lockstep. Any other op is an event or an
uninterpreted function, as [semantics.md](semantics.md) describes. Ops of
MLIR's `test` dialect have theirs only under an `--opt` that knows that dialect.

This page is generated from the table of meanings, and a test keeps it current:

```sh
build/bin/op-table > docs/ops.md
```

| Dialect | With a meaning | Without |
|---|---|---|
)";
  for (const auto &[dialect, row] : rows) {
    llvm::outs() << "| `" << dialect << "` |";
    printCell(row.supported);
    printCell(row.unsupported);
    llvm::outs() << '\n';
  }
}
