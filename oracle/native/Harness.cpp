// Builds the `main` of a stand-alone program.

#include "oracle/native/Harness.h"

#include "oracle/native/Literal.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

using namespace mlir;
using llvm::createStringError;

namespace lockstep {
namespace {

/// Every element is spelled out, and compile time grows with them.
constexpr size_t maxSpelledElements = 4096;

bool canSpell(Type type, const core::Datum &value) {
  auto shaped = dyn_cast<ShapedType>(type);
  return getElementTypeOrSelf(type).isSignlessIntOrIndexOrFloat() &&
         value.cells.size() <= maxSpelledElements &&
         (!shaped ||
          (shaped.hasRank() && shaped.getRank() == std::ssize(value.sizes)));
}

class Printer {
public:
  Printer(ImplicitLocOpBuilder &builder, Harness &harness)
      : builder(builder), harness(harness) {}

  void print(const std::string &label, Value value, const core::Datum &want) {
    if (auto shaped = dyn_cast<ShapedType>(value.getType()))
      for (auto [dimension, size] : llvm::enumerate(want.sizes))
        if (shaped.isDynamicDim(dimension))
          printInteger(label + ", size " + std::to_string(dimension),
                       getSize(value, dimension), APInt(64, size), true);
    for (size_t index = 0; index < want.cells.size(); ++index) {
      if (want.isPoison(index))
        continue;
      std::string name = want.sizes.empty()
                             ? label
                             : label + ", element " + std::to_string(index);
      Value element = readElement(builder, value, want.sizes, index);
      bool exact = !want.cells[index].marks;
      if (isa<FloatType>(element.getType()))
        printFloat(name, element, want.get(index), exact);
      else
        printInteger(name, element, want.get(index), exact);
    }
  }

private:
  Value getSize(Value value, int64_t dimension) {
    if (isa<MemRefType>(value.getType()))
      return memref::DimOp::create(builder, value, dimension);
    builder.getContext()->loadDialect<tensor::TensorDialect>();
    return tensor::DimOp::create(builder, value, dimension);
  }

  void emit(const std::string &label, Value value, const std::string &text,
            bool exact) {
    vector::PrintOp::create(builder, value);
    harness.lines.push_back({label, exact ? text : ""});
  }

  void printInteger(const std::string &label, Value value, const APInt &want,
                    bool exact) {
    Type word = builder.getI64Type();
    if (value.getType().isIndex())
      value = arith::IndexCastOp::create(builder, word, value);
    unsigned width = want.getBitWidth();
    if (width <= 64)
      return emit(label, value, llvm::toString(want, 10, width > 1), exact);
    for (unsigned low = 0; low < width; low += 64) {
      Value shifted = arith::ShRSIOp::create(
          builder, value,
          arith::ConstantIntOp::create(builder, value.getType(), low));
      emit(label + ", from bit " + std::to_string(low),
           arith::TruncIOp::create(builder, word, shifted),
           llvm::toString(want.ashr(low).trunc(64), 10, true), exact);
    }
  }

  void printFloat(const std::string &label, Value value, const APInt &bits,
                  bool exact) {
    auto type = cast<FloatType>(value.getType());
    APFloat want(type.getFloatSemantics(), bits);
    // All NaNs are equal, so one stands for them.
    APFloat nan = APFloat::getQNaN(type.getFloatSemantics());
    want = want.isNaN() ? nan : want;
    Value isNaN =
        arith::CmpFOp::create(builder, arith::CmpFPredicate::UNO, value, value);
    value = arith::SelectOp::create(
        builder, isNaN, arith::ConstantFloatOp::create(builder, type, nan),
        value);

    Value shown = value;
    if (type.getWidth() < 32)
      shown = arith::ExtFOp::create(builder, builder.getF32Type(), value);
    std::string text;
    llvm::raw_string_ostream(text)
        << llvm::format("%g", want.convertToDouble());
    emit(label, shown, text, exact);
    printInteger(label + ", as bits",
                 arith::BitcastOp::create(
                     builder, builder.getIntegerType(type.getWidth()), value),
                 want.bitcastToAPInt(), exact);
  }

  ImplicitLocOpBuilder &builder;
  Harness &harness;
};

/// One flat buffer for each allocation that several arguments share.
DenseMap<unsigned, Value> makeSharedStorage(ImplicitLocOpBuilder &builder,
                                            TypeRange types,
                                            const Input &input) {
  struct Need {
    Type element;
    int64_t extent = 0;
    unsigned users = 0;
  };
  std::map<unsigned, Need> needs;
  for (auto [type, argument] : llvm::zip(types, input.arguments))
    if (argument.placement) {
      Need &need = needs[argument.placement->storage];
      need = {getElementTypeOrSelf(type),
              std::max(need.extent,
                       getExtent(*argument.placement, argument.value.sizes)),
              need.users + 1};
    }
  DenseMap<unsigned, Value> storage;
  for (const auto &[number, need] : needs)
    if (need.users > 1)
      storage[number] = memref::AllocOp::create(
          builder, MemRefType::get({need.extent}, need.element));
  return storage;
}

llvm::Expected<SmallVector<Value>> makeArguments(ImplicitLocOpBuilder &builder,
                                                 TypeRange types,
                                                 const Input &input) {
  DenseMap<unsigned, Value> storage = makeSharedStorage(builder, types, input);
  SmallVector<Value> values;
  for (auto [type, argument] : llvm::zip(types, input.arguments)) {
    Value shared = argument.placement
                       ? storage.lookup(argument.placement->storage)
                       : nullptr;
    values.push_back(canSpell(type, argument.value)
                         ? makeArgument(builder, type, argument, shared)
                         : nullptr);
    if (!values.back())
      return createStringError("argument " + Twine(values.size() - 1) +
                               " cannot be built by a stand-alone program");
  }
  return values;
}

} // namespace

std::optional<std::string> Harness::findMismatch(StringRef output) const {
  size_t start = output.rfind((marker + "\n").str());
  if (start == StringRef::npos)
    return "the function did not return";
  output = output.drop_front(start + marker.size() + 1);
  for (const Line &line : lines) {
    StringRef got;
    std::tie(got, output) = output.split('\n');
    if (got.empty() || (!line.text.empty() && got != line.text))
      return (line.label + " is " + (got.empty() ? "missing" : got) + ", not " +
              line.text)
          .str();
  }
  return std::nullopt;
}

llvm::Expected<Harness> addMain(ModuleOp module, StringRef function,
                                const Input &input, const Outcome &want) {
  auto callee = module.lookupSymbol<func::FuncOp>(function);
  if (!callee || callee.getNumArguments() != input.arguments.size() ||
      callee.getNumResults() != want.results.size())
    return createStringError("there is no func.func to call on this input");
  if (want.status != Outcome::Status::Returned)
    return createStringError("the function does not return");
  for (auto other : module.getOps<func::FuncOp>())
    if (other.isExternal() && !other.symbolKnownUseEmpty(module))
      return createStringError("@" + other.getName() + " has no body");

  module.getContext()
      ->loadDialect<arith::ArithDialect, memref::MemRefDialect,
                    vector::VectorDialect>();
  Harness harness = {"main"};
  while (module.lookupSymbol(harness.main))
    harness.main += "_";
  auto builder =
      ImplicitLocOpBuilder::atBlockEnd(module.getLoc(), module.getBody());
  builder.setInsertionPointToStart(
      func::FuncOp::create(builder, harness.main,
                           builder.getFunctionType({}, {}))
          .addEntryBlock());

  llvm::StringMap<Value> memory;
  for (auto global : module.getOps<memref::GlobalOp>()) {
    if (global.getConstant())
      continue;
    Value buffer = memref::GetGlobalOp::create(builder, global.getType(),
                                               global.getName());
    memory[("@" + global.getName()).str()] = buffer;
    auto given = input.globals.find(global.getName().str());
    if (given == input.globals.end())
      continue;
    if (!canSpell(global.getType(), given->second))
      return createStringError("@" + global.getName() + " cannot be filled");
    fillBuffer(builder, buffer, given->second);
  }
  auto arguments = makeArguments(builder, callee.getArgumentTypes(), input);
  if (!arguments)
    return arguments.takeError();
  for (auto [index, argument] : llvm::enumerate(*arguments))
    memory["argument " + std::to_string(index)] = argument;

  auto call = func::CallOp::create(builder, callee, *arguments);
  vector::PrintOp::create(builder, (Harness::marker + "\n").str());
  Printer printer(builder, harness);
  for (auto [index, result] : llvm::enumerate(call.getResults())) {
    if (!canSpell(result.getType(), want.results[index]))
      return createStringError("result " + Twine(index) + " cannot be printed");
    printer.print("result " + std::to_string(index), result,
                  want.results[index]);
  }
  for (const Snapshot &snapshot : want.memory)
    if (Value buffer = memory.lookup(snapshot.name);
        buffer && !snapshot.freed &&
        canSpell(buffer.getType(), snapshot.contents))
      printer.print(snapshot.name, buffer, snapshot.contents);
  func::ReturnOp::create(builder);
  return harness;
}

} // namespace lockstep
