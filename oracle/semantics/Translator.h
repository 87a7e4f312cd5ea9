// The state that the functions of one translation share.

#ifndef LOCKSTEP_ORACLE_SEMANTICS_TRANSLATOR_H
#define LOCKSTEP_ORACLE_SEMANTICS_TRANSLATOR_H

#include "oracle/semantics/Semantics.h"
#include "oracle/semantics/Translate.h"

#include "mlir/IR/SymbolTable.h"

#include <deque>

namespace lockstep {

class Translator {
public:
  Translator(const Semantics &semantics, core::Type index)
      : semantics(semantics), index(index) {}
  llvm::Error translate(mlir::FunctionOpInterface entry, core::Program &program,
                        const TranslateOptions &options);

private:
  friend class Lowering;

  struct TypeInfo {
    core::Port port;
    /// The type is shaped, but the port is an opaque scalar.
    bool hidesShape = false;
    bool isScalable = false;
    /// Why values of the type are refused, if they are.
    const char *refusal = nullptr;
  };
  const TypeInfo &getInfo(mlir::Type type);
  const Semantics::Meaning *findMeaning(mlir::OperationName name);
  /// Queues the function if it is new.
  unsigned getFunctionNumber(mlir::FunctionOpInterface function);
  void lowerFunction(unsigned number);
  /// Of values that pass to or from the world outside.
  std::vector<core::Port> getOuterPorts(mlir::Operation *op,
                                        mlir::TypeRange types);
  void fail(mlir::Operation *op, const llvm::Twine &why);

  const Semantics &semantics;
  core::Type index;
  std::deque<TypeInfo> typeStorage;
  llvm::DenseMap<mlir::Type, const TypeInfo *> types;
  llvm::DenseMap<mlir::OperationName, const Semantics::Meaning *> meanings;

  core::Program *program = nullptr;
  const TranslateOptions *options = nullptr;
  std::string error;
  std::optional<mlir::SymbolTableCollection> symbols;
  std::vector<mlir::FunctionOpInterface> functions;
  /// The place of each function and global in the program.
  llvm::DenseMap<mlir::Operation *, unsigned> numbers;
  llvm::StringMap<unsigned> externals;

  /// Spans of `boundValues`.
  llvm::DenseMap<mlir::Value, core::Span> bindings;
  std::vector<Val> boundValues;
  llvm::DenseMap<mlir::Block *, core::BlockId> blocks;
  unsigned nesting = 0;
};

/// For `Program::narrowed`.
constexpr const char *oneVectorScale =
    "scalable vectors were checked at one vscale only";

/// Of a number or of dense elements, whose elements are of type `element`.
std::optional<core::Datum> toDatum(mlir::Attribute attribute,
                                   core::Type element);

} // namespace lockstep

#endif // LOCKSTEP_ORACLE_SEMANTICS_TRANSLATOR_H
