// The types and attributes that the tfg and tf dialects share.

#ifndef LOCKSTEP_TFTYPE_TD
#define LOCKSTEP_TFTYPE_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def TFType_Dialect : Dialect {
  let name = "tf_type";
  let cppNamespace = "::lockstep::tf_type";
  let summary = "TensorFlow's types and attributes";
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
}

class TFType_Type<string name, string keyword> : TypeDef<TFType_Dialect, name> {
  let mnemonic = keyword;
}

def TFType_Control : TFType_Type<"Control", "control"> {
  let summary = "control token";
  let description = "Carries no data; says that its producer has finished.";
}

def TFType_String : TFType_Type<"String", "string"> {
  let summary = "string";
}

class TFType_Handle<string name, string keyword> : TFType_Type<name, keyword> {
  let parameters = (ins OptionalArrayRefParameter<"::mlir::TensorType">:$subtypes);
  let assemblyFormat = "(`<` $subtypes^ `>`)?";
}

def TFType_Resource : TFType_Handle<"Resource", "resource"> {
  let summary = "resource handle";
  let description = "With one subtype, names a variable that holds such a tensor.";
}

def TFType_Variant : TFType_Handle<"Variant", "variant"> {
  let summary = "value of any type";
}

def TFType_ShapeAttr : AttrDef<TFType_Dialect, "Shape"> {
  let mnemonic = "shape";
  let summary = "A shape, such as `<2x?>`; `<>` has rank 0, and `<*>` any rank";
  let parameters = (ins ArrayRefParameter<"int64_t">:$sizes, "bool":$ranked);
  let hasCustomAssemblyFormat = 1;
}

def TFType_VersionAttr : AttrDef<TFType_Dialect, "Version"> {
  let mnemonic = "version";
  let summary = "The versions of TensorFlow that wrote, and may read, a graph";
  let parameters = (ins "int32_t":$producer, "int32_t":$minConsumer,
                        OptionalArrayRefParameter<"int32_t">:$badConsumers);
  let assemblyFormat = [{
    `<` `producer` `=` $producer `,` `min_consumer` `=` $minConsumer
    (`,` `bad_consumers` `=` ` ` `[` $badConsumers^ `]`)? `>`
  }];
}

#endif // LOCKSTEP_TFTYPE_TD
