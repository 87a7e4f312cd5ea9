// The tfg dialect: dataflow graphs with control tokens.

#ifndef LOCKSTEP_TFG_TD
#define LOCKSTEP_TFG_TD

include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "passes/tensorflow/ir/TFType.td"

def TFG_Dialect : Dialect {
  let name = "tfg";
  let cppNamespace = "::lockstep::tfg";
  let summary = "Dataflow graphs with control tokens";
  let description = [{
    Any op of this dialect that is not registered is a *node*. Its last result
    is a token, and its tokens follow its data operands.
  }];
  let dependentDialects = ["::lockstep::tf_type::TFTypeDialect"];
  let useDefaultAttributePrinterParser = 1;
  let hasOperationInterfaceFallback = 1;
  let extraClassDeclaration = [{
    std::optional<ParseOpHook>
    getParseOperationHook(::llvm::StringRef name) const override;
    ::llvm::unique_function<void(::mlir::Operation *, ::mlir::OpAsmPrinter &)>
    getOperationPrinter(::mlir::Operation *op) const override;
  }];
}

def TFG_Data : Type<Neg<TFType_Control.predicate>, "data, not a control token">;

def TFG_RegionAttrs : AttrDef<TFG_Dialect, "Region"> {
  let mnemonic = "region_attrs";
  let summary = "attributes of a region, its data arguments and its results";
  let parameters = (ins "::mlir::DictionaryAttr":$attrs,
                        "::mlir::ArrayAttr":$argAttrs,
                        "::mlir::ArrayAttr":$resAttrs);
  let assemblyFormat = "`<` $attrs $argAttrs $resAttrs `>`";
  let genVerifyDecl = 1;
}

def TFG_LoopOpInterface : OpInterface<"LoopOpInterface"> {
  let cppNamespace = "::lockstep::tfg";
  let description = [{
    A loop that carries values in *slots*. Each of its blocks has all its data
    arguments, then a token for each. The slots come last among the data
    arguments, and among the data operands of each terminator.
  }];
  let methods = [
    InterfaceMethod<"The initial value of each slot.",
                    "::mlir::OperandRange", "getInit">,
    InterfaceMethod<"The final value of each slot.",
                    "::mlir::ResultRange", "getOuts">,
    InterfaceMethod<"The loop's token.", "::mlir::Value", "getCtl">,
    InterfaceMethod<"Names the `#tfg.region_attrs` of a region.",
                    "::mlir::StringAttr", "getPreservedAttrsName",
                    (ins "unsigned":$region)>
  ];
}

class TFG_Op<string mnemonic, list<Trait> traits = []>
    : Op<TFG_Dialect, mnemonic, traits> {
  let hasCustomAssemblyFormat = 1;
}

// An op whose regions are graphs, in which the `tfg.` prefix is optional.
class TFG_GraphOwner<string mnemonic, list<Trait> traits = []>
    : TFG_Op<mnemonic, traits # [OpAsmOpInterface, RegionKindInterface,
                                 HasOnlyGraphRegion]> {
  let hasRegionVerifier = 1;
  code ownDeclarations = "";
  let extraClassDeclaration = ownDeclarations # [{
    static ::llvm::StringRef getDefaultDialect() { return "tfg"; }
  }];
}

def TFG_GraphOp : TFG_GraphOwner<"graph",
    [IsolatedFromAbove, NoRegionArguments, NoTerminator, SingleBlock]> {
  let summary = "A graph that runs all its ops";
  let arguments = (ins TFType_VersionAttr:$version);
  let regions = (region SizedRegion<1>:$nodes);
}

def TFG_FuncOp : TFG_GraphOwner<"func", [FunctionOpInterface, IsolatedFromAbove]> {
  let summary = "A function; each argument `%x` brings a token `%x.ctl`";
  let arguments = (ins SymbolNameAttr:$sym_name,
                       TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<StrAttr>:$sym_visibility,
                       OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region SizedRegion<1>:$body);
  let ownDeclarations = [{
    ::mlir::Region *getCallableRegion() { return &getBody(); }
    ::llvm::ArrayRef<::mlir::Type> getArgumentTypes() {
      return getFunctionType().getInputs();
    }
    ::llvm::ArrayRef<::mlir::Type> getResultTypes() {
      return getFunctionType().getResults();
    }
    void getAsmBlockArgumentNames(::mlir::Region &region,
                                  ::mlir::OpAsmSetValueNameFn setName);
  }];
}

def TFG_ReturnOp : TFG_Op<"return", [Terminator]> {
  let summary = "Ends a function, once its data and tokens are ready";
  let arguments = (ins Variadic<AnyType>:$operands,
                       DictArrayAttr:$control_ret_attrs);
  let hasVerifier = 1;
}

def TFG_YieldOp : TFG_Op<"yield", [AttrSizedOperandSegments, Terminator]> {
  let summary = "Ends a branch or a loop's body";
  let arguments = (ins Variadic<TFG_Data>:$args, Variadic<TFType_Control>:$ctls);
  let hasVerifier = 1;
}

def TFG_ConditionOp : TFG_Op<"condition", [AttrSizedOperandSegments, Terminator]> {
  let summary = "Forwards values to a While's body if true, or else to its results";
  let arguments = (ins I1Tensor:$cond, Variadic<TFG_Data>:$args,
                       Variadic<TFType_Control>:$ctls);
  let hasVerifier = 1;
}

class TFG_RegionOp<string mnemonic, string kind, list<Trait> traits = []>
    : TFG_GraphOwner<mnemonic, traits> {
  let results = (outs Variadic<TFG_Data>:$outs, TFType_Control:$ctl);
  code kindDeclarations = "";
  let ownDeclarations = kindDeclarations # [{
    void getAsmResultNames(::mlir::OpAsmSetValueNameFn setName) {
      detail::nameResults(*this, setName);
    }
  }];
  // The three forms of one kind share all their code.
  let extraClassDefinition = !subst("KIND", kind, [{
    ::mlir::ParseResult $cppClass::parse(::mlir::OpAsmParser &parser,
                                         ::mlir::OperationState &state) {
      return detail::parseKIND(parser, state);
    }
    void $cppClass::print(::mlir::OpAsmPrinter &printer) {
      detail::printKIND(*this, printer);
    }
    ::llvm::LogicalResult $cppClass::verifyRegions() {
      return detail::verifyKIND(*this);
    }
  }]);
}

def TFG_ForRegionOp : TFG_RegionOp<"ForRegion", "For",
    [AttrSizedOperandSegments, TFG_LoopOpInterface]> {
  let summary = "Counts from `start` by `delta` while strictly before `limit`";
  let arguments = (ins I32Tensor:$start, I32Tensor:$limit, I32Tensor:$delta,
                       Variadic<TFG_Data>:$init, Variadic<TFType_Control>:$ctls,
                       OptionalAttr<DictionaryAttr>:$body_attrs,
                       OptionalAttr<TFG_RegionAttrs>:$region_attrs);
  let regions = (region SizedRegion<1>:$body_region);
  let kindDeclarations = [{
    ::mlir::StringAttr getPreservedAttrsName(unsigned) {
      return getRegionAttrsAttrName();
    }
  }];
}

class TFG_WhileOp<string mnemonic> : TFG_RegionOp<mnemonic, "While",
    [AttrSizedOperandSegments, TFG_LoopOpInterface]> {
  let summary = "Runs its body on what its condition forwards, while that holds";
  let arguments = (ins Variadic<TFG_Data>:$init, Variadic<TFType_Control>:$ctls,
                       I64Attr:$parallel_iterations,
                       OptionalAttr<DictionaryAttr>:$cond_attrs,
                       OptionalAttr<DictionaryAttr>:$body_attrs,
                       OptionalAttr<TFG_RegionAttrs>:$cond_region_attrs,
                       OptionalAttr<TFG_RegionAttrs>:$body_region_attrs);
  let regions = (region SizedRegion<1>:$cond_region, SizedRegion<1>:$body_region);
  let kindDeclarations = [{
    ::mlir::StringAttr getPreservedAttrsName(unsigned region) {
      return region == 0 ? getCondRegionAttrsAttrName()
                         : getBodyRegionAttrsAttrName();
    }
  }];
}

class TFG_IfOp<string mnemonic> : TFG_RegionOp<mnemonic, "If", [NoRegionArguments]> {
  let summary = "Runs one of two regions";
  let arguments = (ins I1Tensor:$cond, Variadic<TFType_Control>:$ctls,
                       OptionalAttr<DictionaryAttr>:$then_attrs,
                       OptionalAttr<DictionaryAttr>:$else_attrs,
                       OptionalAttr<TFG_RegionAttrs>:$then_region_attrs,
                       OptionalAttr<TFG_RegionAttrs>:$else_region_attrs);
  let regions = (region SizedRegion<1>:$then_region, SizedRegion<1>:$else_region);
}

class TFG_CaseOp<string mnemonic> : TFG_RegionOp<mnemonic, "Case", [NoRegionArguments]> {
  let summary = "Runs the chosen branch, or the last if the index is out of range";
  let arguments = (ins I32Tensor:$branch_index, Variadic<TFType_Control>:$ctls,
                       OptionalAttr<DictArrayAttr>:$branch_attrs,
                       OptionalAttr<TypedArrayAttrBase<TFG_RegionAttrs,
                           "array of region attributes">>:$region_attrs);
  let regions = (region VariadicRegion<SizedRegion<1>>:$branches);
}

// The prefixes change neither syntax nor meaning, and promise nothing.
foreach form = ["", "Stateless", "Stateful"] in {
  def TFG_#form#WhileRegionOp : TFG_WhileOp<form # "WhileRegion">;
  def TFG_#form#IfRegionOp : TFG_IfOp<form # "IfRegion">;
  def TFG_#form#CaseRegionOp : TFG_CaseOp<form # "CaseRegion">;
}

#endif // LOCKSTEP_TFG_TD
