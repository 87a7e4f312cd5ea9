// What the generators of tf and tfg programs share.

#ifndef LOCKSTEP_PASSES_HARNESS_GENERATE_TENSORPROGRAM_H
#define LOCKSTEP_PASSES_HARNESS_GENERATE_TENSORPROGRAM_H

#include "fuzz/generate/ProgramBuilder.h"

namespace lockstep::tf {

/// What a tensor is at run time. Its declared type may say less, and all the
/// types that one form is given are compatible.
struct Form {
  mlir::Type element;
  Shape extents;

  mlir::RankedTensorType getType() const {
    return mlir::RankedTensorType::get(extents, element);
  }
};

/// Builds statements that compute on tensors and variables and never err, but
/// for the divisions of a daring theme. A subclass adds control flow.
class TensorProgram {
public:
  explicit TensorProgram(ProgramBuilder &g);
  virtual ~TensorProgram() = default;

  /// Fills the module with an entry `f`.
  void buildEntry();

protected:
  /// Makes the op `name` of the subclass's dialect.
  virtual mlir::Operation *
  createNode(llvm::StringRef name, mlir::ValueRange operands,
             mlir::TypeRange results,
             llvm::ArrayRef<mlir::NamedAttribute> attrs = {}) = 0;
  virtual void buildLoop() = 0;
  virtual void buildBranch() = 0;
  virtual void addArgument(mlir::Block &entry, mlir::Type type);
  /// Ends the body at the insertion point, and makes the function around it.
  virtual void buildFunction(mlir::Region &body, mlir::ValueRange results);

  void buildStatements(unsigned ops);

  Form someForm();
  Form formOf(mlir::Value value);
  Form scalarForm(unsigned width) { return {g.getIntegerType(width), {}}; }
  /// The form's own type, or at times a vaguer one.
  mlir::TensorType someTypeOf(const Form &form) {
    return someTypeOf(form, g.theme.dynamic);
  }
  /// `dynamic` is the percentage of sizes that it leaves open.
  mlir::TensorType someTypeOf(const Form &form, unsigned dynamic);
  /// Brings a value into scope.
  mlir::Value define(mlir::Value value, const Form &form);

  mlir::Value compute(llvm::StringRef name, mlir::ValueRange operands,
                      const Form &form, mlir::Type type = nullptr);
  mlir::Value constantOf(const Form &form, std::optional<int64_t> number = {});
  mlir::Value read(mlir::Value variable) {
    return compute("ReadVariableOp", variable, held);
  }
  /// Gives the value a user that, unlike TensorFlow's ops, would not verify if
  /// its type became another compatible one.
  void insistOnType(mlir::Value value, const Form &form);
  /// A tensor of integers in scope.
  mlir::Value someTensor();
  mlir::Value someTensor(const Form &form);
  /// A handle in scope, or null.
  mlir::Value someVariable();
  /// Has the type `tensor<i1>`.
  mlir::Value someCondition();
  /// An i32 of rank 0 that is at most the theme's trip count.
  mlir::Value someLimit();
  /// Sometimes gives the op an attribute that passes must keep.
  void annotate(mlir::Operation *op);

  ProgramBuilder &g;
  /// The shape of the program's tensors that do not have rank 0.
  Shape extents;

private:
  void buildStatement();
  void buildArithmetic();
  void buildDivision();
  void buildLogic();
  void buildAccess();

  /// What each variable holds.
  Form held;
  /// Percentages: of types that are unranked; of statements that access a
  /// variable; of differences that `arith` computes, where it can.
  unsigned unranked, accessing, foreign;
};

} // namespace lockstep::tf

#endif // LOCKSTEP_PASSES_HARNESS_GENERATE_TENSORPROGRAM_H
