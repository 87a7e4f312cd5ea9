// Arithmetic that stops at the ends of its range.

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Sat_Dialect : Dialect {
  let name = "sat";
  let cppNamespace = "::sat";
}

class Sat_Op<string mnemonic>
    : Op<Sat_Dialect, mnemonic, [Pure, SameOperandsAndResultType]> {
  let arguments = (ins I32:$lhs, I32:$rhs);
  let results = (outs I32:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict";
}

def Sat_AddOp : Sat_Op<"add">;
def Sat_SubOp : Sat_Op<"sub">;
