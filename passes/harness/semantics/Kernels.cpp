// The ops that tf and tfg both have, under the same names.

#include "passes/harness/semantics/Kernels.h"

#include "oracle/semantics/Scalar.h"
#include "passes/harness/semantics/Tensors.h"
#include "passes/tensorflow/ir/Tokens.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace lockstep::tf {

namespace {
/// An op's data operands and results.
struct Data {
  explicit Data(Operation *op)
      : op(op), operands(tfg::getDataOperands(op)),
        results(tfg::getDataResults(op)) {}

  /// Whether there are so many of each, and all are tensors.
  bool has(size_t numOperands, size_t numResults) const {
    return operands.size() == numOperands && results.size() == numResults &&
           llvm::all_of(operands.getTypes(), llvm::IsaPred<TensorType>) &&
           llvm::all_of(results.getTypes(), llvm::IsaPred<TensorType>);
  }
  Type operandElement(size_t index) const {
    return getElementTypeOrSelf(operands[index]);
  }
  Type resultElement() const { return getElementTypeOrSelf(results[0]); }
  Vals produce(Lowering &b, const Tensor &result) const {
    return fit(b, result, results[0].getType());
  }

  Operation *op;
  OperandRange operands;
  ResultRange results;
};

struct Kernel {
  std::function<bool(const Data &)> accepts;
  std::function<Vals(const Data &, Lowering &)> lower;
  Effect effect = Effect::None;
};

enum class Elements : uint8_t { Integers, Booleans, IntegersToBoolean };
} // namespace

static bool isInteger(Type type) {
  return type.isSignlessInteger() && type.getIntOrFloatBitWidth() != 0 &&
         type.getIntOrFloatBitWidth() <= core::maxIntegerWidth;
}

static Kernel elementwise(size_t arity, Elements elements,
                          Val (*meaning)(Lowering &, ValRange)) {
  auto accepts = [=](const Data &data) {
    if (!data.has(arity, 1))
      return false;
    Type from = data.operandElement(0), to = data.resultElement();
    return isInteger(from) && data.operandElement(arity - 1) == from &&
           (elements == Elements::IntegersToBoolean || from == to) &&
           (elements == Elements::Integers || to.isSignlessInteger(1));
  };
  auto lower = [=](const Data &data, Lowering &b) {
    auto operands = llvm::map_to_vector<2>(
        data.operands, [&](Value value) { return getTensor(b, value); });
    return data.produce(b,
                        mapElements(b, operands, data.resultElement(),
                                    [&](ValRange x) { return meaning(b, x); }));
  };
  return {accepts, lower};
}

static Kernel identity() {
  return {[](const Data &data) {
            return data.has(1, 1) &&
                   data.operandElement(0) == data.resultElement();
          },
          [](const Data &data, Lowering &b) {
            return data.produce(b, getTensor(b, data.operands[0]));
          }};
}

static Vals lowerCast(const Data &data, Lowering &b) {
  Tensor operand = getTensor(b, data.operands[0]);
  Type from = data.operandElement(0), to = data.resultElement();
  if (from == to)
    return data.produce(b, operand);
  return data.produce(b, mapElements(b, operand, to, [&](ValRange x) {
                        if (to.isInteger(1))
                          return x[0] != 0;
                        return b.resize(x[0], b.elementType(to),
                                        /*isSigned=*/!from.isInteger(1));
                      }));
}

static bool acceptsCast(const Data &data) {
  if (!data.has(1, 1))
    return false;
  Type from = data.operandElement(0), to = data.resultElement();
  return from == to || (isInteger(from) && isInteger(to));
}

static DenseElementsAttr getValue(const Data &data) {
  return data.op->getAttrOfType<DenseElementsAttr>("value");
}

static bool acceptsConst(const Data &data) {
  DenseElementsAttr value = getValue(data);
  return data.has(0, 1) && value && isa<TensorType>(value.getType()) &&
         value.getElementType() == data.resultElement();
}

static Vals lowerConst(const Data &data, Lowering &b) {
  DenseElementsAttr value = getValue(data);
  std::optional<Val> array = b.getConstant(value);
  if (!array)
    return b.uninterpreted(data.op);
  return data.produce(b, {{*array}, value.getType()});
}

static TensorType getHeldType(const Data &data) {
  return tf_type::getVariableType(data.operands[0].getType());
}

static View getVariable(const Data &data, Lowering &b) {
  return View::unpack(getTensor(b, data.operands[0]).values);
}

static Tensor readVariable(const Data &data, Lowering &b) {
  TensorType type = getHeldType(data);
  return {{b.read(getVariable(data, b), b.elementType(type))}, type};
}

static Vals writeVariable(const Data &data, Lowering &b, const Tensor &value) {
  View variable = getVariable(data, b);
  TensorType type = getHeldType(data);
  Val array = fit(b, value, type).front();
  for (auto [dimension, size] : llvm::enumerate(variable.sizes))
    if (type.isDynamicDim(dimension))
      b.giveUpUnless(b.dim(array, dimension) == size,
                     "a variable changes its shape");
  b.write(variable, array);
  return {};
}

static bool acceptsRead(const Data &data) {
  return data.has(1, 1) && isVariable(data.operands[0].getType()) &&
         getHeldType(data).getElementType() == data.resultElement();
}

static bool acceptsAssign(const Data &data) {
  return data.has(2, 0) && isVariable(data.operands[0].getType()) &&
         getHeldType(data).getElementType() == data.operandElement(1);
}

static Vals lowerAssignAdd(const Data &data, Lowering &b) {
  Tensor terms[] = {readVariable(data, b), getTensor(b, data.operands[1])};
  return writeVariable(data, b,
                       mapElements(b, terms, data.operandElement(1),
                                   [](ValRange x) { return x[0] + x[1]; }));
}

static llvm::StringMap<Kernel> makeKernels() {
  using enum Elements;
#define MEANING(expression) [](Lowering &b, ValRange x) { return expression; }
  return {
      {"Add", elementwise(2, Integers, MEANING(x[0] + x[1]))},
      {"AddV2", elementwise(2, Integers, MEANING(x[0] + x[1]))},
      {"Sub", elementwise(2, Integers, MEANING(x[0] - x[1]))},
      {"Mul", elementwise(2, Integers, MEANING(x[0] * x[1]))},
      {"Neg", elementwise(1, Integers, MEANING(-x[0]))},
      {"Div", elementwise(2, Integers,
                          MEANING(divide(b, Division::Signed, x[0], x[1])))},
      {"FloorDiv",
       elementwise(2, Integers,
                   MEANING(divide(b, Division::SignedFloor, x[0], x[1])))},
      // The remainder errs exactly where the quotient does.
      {"FloorMod", elementwise(2, Integers,
                               MEANING((divide(b, Division::Signed, x[0], x[1]),
                                        b.floorMod(x[0], x[1]))))},
      {"Maximum", elementwise(2, Integers, MEANING(b.smax(x[0], x[1])))},
      {"Minimum", elementwise(2, Integers, MEANING(b.smin(x[0], x[1])))},
      {"Less", elementwise(2, IntegersToBoolean, MEANING(x[0] < x[1]))},
      {"LessEqual", elementwise(2, IntegersToBoolean, MEANING(x[0] <= x[1]))},
      {"Greater", elementwise(2, IntegersToBoolean, MEANING(x[0] > x[1]))},
      {"GreaterEqual",
       elementwise(2, IntegersToBoolean, MEANING(x[0] >= x[1]))},
      {"Equal", elementwise(2, IntegersToBoolean, MEANING(x[0] == x[1]))},
      {"NotEqual", elementwise(2, IntegersToBoolean, MEANING(x[0] != x[1]))},
      {"LogicalAnd", elementwise(2, Booleans, MEANING(x[0] & x[1]))},
      {"LogicalOr", elementwise(2, Booleans, MEANING(x[0] | x[1]))},
      {"LogicalNot", elementwise(1, Booleans, MEANING(!x[0]))},
      {"Identity", identity()},
      {"Cast", {acceptsCast, lowerCast}},
      {"Const", {acceptsConst, lowerConst}},
      {"NoOp",
       {[](const Data &data) { return data.results.empty(); },
        [](const Data &, Lowering &) { return Vals(); }}},
      {"ReadVariableOp",
       {acceptsRead,
        [](const Data &data, Lowering &b) {
          return data.produce(b, readVariable(data, b));
        },
        Effect::Reads}},
      {"AssignVariableOp",
       {acceptsAssign,
        [](const Data &data, Lowering &b) {
          return writeVariable(data, b, getTensor(b, data.operands[1]));
        },
        Effect::Writes}},
      {"AssignAddVariableOp",
       {[](const Data &data) {
          return acceptsAssign(data) && isInteger(data.operandElement(1));
        },
        lowerAssignAdd, Effect::Writes}},
  };
#undef MEANING
}

static const llvm::StringMap<Kernel> &getKernels() {
  static const llvm::StringMap<Kernel> kernels = makeKernels();
  return kernels;
}

static bool accepts(const Kernel &kernel, const Data &data) {
  return data.op->getNumRegions() == 0 && kernel.accepts(data);
}

std::optional<Effect> getKernelEffect(Operation *op) {
  auto [dialect, name] = op->getName().getStringRef().split('.');
  auto found = getKernels().find(name);
  if ((dialect != "tf" && dialect != "tfg") || found == getKernels().end() ||
      !accepts(found->second, Data(op)))
    return std::nullopt;
  return found->second.effect;
}

void addKernels(Semantics &semantics, StringRef dialect) {
  for (const auto &entry : getKernels())
    semantics.add((dialect + "." + entry.first()).str(),
                  Semantics::Style::Structural,
                  [&kernel = entry.second](Operation *op, Lowering &b) {
                    Data data(op);
                    return accepts(kernel, data) ? kernel.lower(data, b)
                                                 : b.uninterpreted(op);
                  });
}

} // namespace lockstep::tf
