// The tf dialect: tensor ops that run in the order written.

#ifndef LOCKSTEP_TF_TD
#define LOCKSTEP_TF_TD

include "mlir/Interfaces/SideEffectInterfaces.td"
include "passes/tensorflow/ir/TFType.td"

def TF_Dialect : Dialect {
  let name = "tf";
  let cppNamespace = "::lockstep::tf";
  let summary = "Tensor ops that run in the order written";
  let description = "Ops that are not registered parse, and have unknown effects.";
  let dependentDialects = ["::lockstep::tf_type::TFTypeDialect"];
  let hasConstantMaterializer = 1;
}

class TF_Op<string mnemonic, list<Trait> traits = []>
    : Op<TF_Dialect, mnemonic, traits>;

def TF_ConstOp : TF_Op<"Const", [ConstantLike, Pure]> {
  let summary = "Returns its `value`";
  let arguments = (ins ElementsAttr:$value);
  let results = (outs AnyTensor:$output);
  let hasFolder = 1;
  let hasVerifier = 1;
}

// Errs if the operands do not broadcast, or if their shape does not fit the
// result type; so it is speculatable only if the types rule that out.
class TF_ElementwiseOp<string mnemonic, list<Trait> traits = []>
    : TF_Op<mnemonic, traits # [NoMemoryEffect, ConditionallySpeculatable]> {
  let extraClassDeclaration = [{
    ::mlir::Speculation::Speculatability getSpeculatability() {
      return detail::getElementwiseSpeculatability(*this);
    }
  }];
}

def TF_CastOp : TF_ElementwiseOp<"Cast"> {
  let summary = "Sign-extends or truncates; `i1` stands for 0 or 1, and for non-zero";
  let arguments = (ins AnyTensor:$x,
                       DefaultValuedOptionalAttr<BoolAttr, "false">:$Truncate);
  let results = (outs AnyTensor:$y);
  let hasFolder = 1;
  let hasVerifier = 1;
}

class TF_UnaryOp<string mnemonic, string meaning, Type type = AnyTensor>
    : TF_ElementwiseOp<mnemonic, [SameOperandsAndResultElementType]> {
  let summary = meaning;
  let arguments = (ins type:$x);
  let results = (outs type:$y);
}

class TF_BinaryOp<string mnemonic, string meaning, Type type = AnyTensor>
    : TF_ElementwiseOp<mnemonic, [SameOperandsAndResultElementType]> {
  let summary = meaning;
  let arguments = (ins type:$x, type:$y);
  let results = (outs type:$z);
}

// Errs on some divisors, so it is never speculatable.
class TF_DivisionOp<string mnemonic, string meaning>
    : TF_Op<mnemonic, [NoMemoryEffect, SameOperandsAndResultElementType]> {
  let summary = meaning;
  let arguments = (ins AnyTensor:$x, AnyTensor:$y);
  let results = (outs AnyTensor:$z);
}

class TF_ComparisonOp<string mnemonic, string relation>
    : TF_ElementwiseOp<mnemonic, [SameOperandsElementType]> {
  let summary = "Whether `x " # relation # " y`, as signed integers";
  let arguments = (ins AnyTensor:$x, AnyTensor:$y);
  let results = (outs I1Tensor:$z);
}

def TF_IdentityOp : TF_UnaryOp<"Identity", "Returns its operand; does not fold">;
def TF_NegOp : TF_UnaryOp<"Neg", "Wrapping negation">;
def TF_LogicalNotOp : TF_UnaryOp<"LogicalNot", "Logical negation", I1Tensor>;
def TF_AddOp : TF_BinaryOp<"Add", "Wrapping sum">;
def TF_AddV2Op : TF_BinaryOp<"AddV2", "Wrapping sum">;
def TF_SubOp : TF_BinaryOp<"Sub", "Wrapping difference">;
def TF_MulOp : TF_BinaryOp<"Mul", "Wrapping product">;
def TF_MaximumOp : TF_BinaryOp<"Maximum", "Signed maximum">;
def TF_MinimumOp : TF_BinaryOp<"Minimum", "Signed minimum">;
def TF_LogicalAndOp : TF_BinaryOp<"LogicalAnd", "Conjunction", I1Tensor>;
def TF_LogicalOrOp : TF_BinaryOp<"LogicalOr", "Disjunction", I1Tensor>;
def TF_DivOp : TF_DivisionOp<"Div", "Quotient, rounded toward zero">;
def TF_FloorDivOp : TF_DivisionOp<"FloorDiv", "Quotient, rounded down">;
def TF_FloorModOp : TF_DivisionOp<"FloorMod", "Remainder with the divisor's sign">;
def TF_LessOp : TF_ComparisonOp<"Less", "<">;
def TF_LessEqualOp : TF_ComparisonOp<"LessEqual", "<=">;
def TF_GreaterOp : TF_ComparisonOp<"Greater", ">">;
def TF_GreaterEqualOp : TF_ComparisonOp<"GreaterEqual", ">=">;
def TF_EqualOp : TF_ComparisonOp<"Equal", "==">;
def TF_NotEqualOp : TF_ComparisonOp<"NotEqual", "!=">;

def TF_Handle : TensorOf<[TFType_Resource]>;

def TF_ReadVariableOp : TF_Op<"ReadVariableOp"> {
  let summary = "Returns what a variable holds";
  let arguments = (ins Arg<TF_Handle, "", [MemRead]>:$resource);
  let results = (outs AnyTensor:$value);
}

def TF_AssignVariableOp : TF_Op<"AssignVariableOp"> {
  let summary = "Replaces what a variable holds";
  let arguments = (ins Arg<TF_Handle, "", [MemWrite]>:$resource, AnyTensor:$value);
}

def TF_AssignAddVariableOp : TF_Op<"AssignAddVariableOp"> {
  let summary = "Adds to what a variable holds";
  let arguments = (ins Arg<TF_Handle, "", [MemRead, MemWrite]>:$resource,
                       AnyTensor:$value);
}

def TF_YieldOp : TF_Op<"Yield",
    [ParentOneOf<["IfRegionOp", "WhileRegionOp"]>, Pure, Terminator]> {
  let summary = "Ends a region";
  let arguments = (ins Variadic<AnyType>:$values);
}

def TF_IfRegionOp : TF_Op<"IfRegion",
    [DeclareOpInterfaceMethods<ConditionallySpeculatable>, NoRegionArguments,
     RecursiveMemoryEffects]> {
  let summary = "Runs one of two regions";
  let arguments = (ins 0DTensorOf<[I1]>:$cond, BoolAttr:$is_stateless);
  let results = (outs Variadic<AnyTensor>:$output);
  let regions = (region SizedRegion<1>:$then_branch, SizedRegion<1>:$else_branch);
  let hasRegionVerifier = 1;
}

def TF_WhileRegionOp : TF_Op<"WhileRegion", [RecursiveMemoryEffects]> {
  let summary = "Runs its body while its condition holds; returns the values last tested";
  let arguments = (ins Variadic<AnyTensor>:$input, BoolAttr:$is_stateless,
                       OptionalAttr<I64Attr>:$parallel_iterations,
                       UnitAttr:$shape_invariant);
  let results = (outs Variadic<AnyTensor>:$output);
  let regions = (region SizedRegion<1>:$cond, SizedRegion<1>:$body);
  let hasRegionVerifier = 1;
}

#endif // LOCKSTEP_TF_TD
