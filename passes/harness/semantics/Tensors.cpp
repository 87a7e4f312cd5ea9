// TensorFlow's tensors and variables in the core: shapes, broadcasting, loops.

#include "passes/harness/semantics/Tensors.h"

#include "passes/tensorflow/ir/TFType.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace lockstep::tf {

Tensor getTensor(Lowering &b, Value value) {
  return {b.getAll(ValueRange(value)), value.getType()};
}

bool isVariable(Type type) {
  TensorType held = tf_type::getVariableType(type);
  if (!held || !held.hasRank() || held.getRank() > core::maxRank)
    return false;
  auto handle = cast<TensorType>(type);
  Type element = held.getElementType();
  return (!handle.hasRank() || handle.getRank() == 0) &&
         (isa<Float16Type, BFloat16Type, Float32Type, Float64Type>(element) ||
          (element.isSignlessInteger() && element.getIntOrFloatBitWidth() &&
           element.getIntOrFloatBitWidth() <= 64));
}

Vals fit(Lowering &b, const Tensor &tensor, Type to) {
  if (tensor.type == to || (isVariable(tensor.type) && isVariable(to)))
    return tensor.values;
  return b.castShaped(tensor.values, tensor.type, to);
}

Vals fit(Lowering &b, ValRange values, TypeRange from, TypeRange to) {
  Vals fitted;
  for (auto [source, target] : llvm::zip(from, to)) {
    unsigned count = b.getPort(source).numValues();
    fitted.append(fit(b, {Vals(values.take_front(count)), source}, target));
    values = values.drop_front(count);
  }
  return fitted;
}

Val getScalar(Lowering &b, const Tensor &tensor) {
  Type type = RankedTensorType::get({}, getElementTypeOrSelf(tensor.type));
  return b.extract(fit(b, tensor, type).front(), {});
}

Tensor wrapScalar(Lowering &b, Val scalar, Type element) {
  return {{b.generate({}, [&](ValRange) { return scalar; })},
          RankedTensorType::get({}, element)};
}

static Val broadcastSizes(Lowering &b, Val first, Val second) {
  b.require((first == second) | (first == 1) | (second == 1),
            "shapes do not broadcast");
  return b.select(first == 1, second, first);
}

static Vals getSizes(Lowering &b, const Tensor &ranked) {
  Vals sizes;
  for (int64_t size : cast<TensorType>(ranked.type).getShape())
    sizes.push_back(ShapedType::isDynamic(size)
                        ? b.dim(ranked.values.front(), sizes.size())
                        : b.index(size));
  return sizes;
}

static Tensor mapRanked(Lowering &b, ArrayRef<Tensor> operands, Type element,
                        function_ref<Val(ValRange)> meaning) {
  SmallVector<Vals, 2> own;
  Vals sizes;
  for (const Tensor &operand : operands) {
    Vals shorter = own.emplace_back(getSizes(b, operand));
    if (shorter.size() > sizes.size())
      std::swap(shorter, sizes);
    for (auto [size, other] :
         llvm::zip(llvm::reverse(sizes), llvm::reverse(shorter)))
      size = broadcastSizes(b, size, other);
  }
  Val result = b.generate(sizes, [&](ValRange index) {
    Vals elements;
    for (auto [operand, shape] : llvm::zip(operands, own)) {
      Vals place(index.take_back(shape.size()));
      for (auto [at, size] : llvm::zip(place, shape))
        at = b.select(size == 1, b.index(0), at);
      elements.push_back(b.extract(operand.values.front(), place));
    }
    return meaning(elements);
  });
  auto shape = llvm::map_to_vector(sizes, [](Val size) {
    return size.asConstant().value_or(ShapedType::kDynamic);
  });
  return {{result}, RankedTensorType::get(shape, element)};
}

namespace {
/// A tensor whose rank is known only at run time.
struct Flat {
  Val elements;
  Val sizes;

  Val getRank(Lowering &b) const { return b.dim(sizes, 0); }
  /// Counts dimensions from the last, and gives 1 past the first.
  Val getSize(Lowering &b, Val fromEnd) const {
    Val rank = getRank(b);
    return b.select(fromEnd < rank, b.extract(sizes, {rank - 1 - fromEnd}),
                    b.index(1));
  }
  /// The element that a broadcast to `whole` has at `position`.
  Val getElement(Lowering &b, const Flat &whole, Val position) const {
    auto step = [&](Val fromEnd, ValRange state) -> Vals {
      Val rest = state[0], offset = state[1], stride = state[2];
      Val size = getSize(b, fromEnd), full = whole.getSize(b, fromEnd);
      Val at = b.select(size == 1, b.index(0), b.urem(rest, full));
      return {b.udiv(rest, full), offset + at * stride, stride * size};
    };
    Vals last = b.fold(getRank(b), {position, b.index(0), b.index(1)}, step);
    return b.extract(elements, {last[1]});
  }
};
} // namespace

static Flat flatten(Lowering &b, const Tensor &tensor) {
  Vals parts = fit(b, tensor,
                   UnrankedTensorType::get(getElementTypeOrSelf(tensor.type)));
  return {parts[0], parts[1]};
}

static bool hasRankZero(const Tensor &tensor) {
  auto type = cast<TensorType>(tensor.type);
  return type.hasRank() && type.getRank() == 0;
}

/// For operands that all have rank 0, but for `shaped`.
static Vals mapOneUnranked(Lowering &b, ArrayRef<Tensor> operands,
                           const Tensor &shaped,
                           function_ref<Val(ValRange)> meaning) {
  Val count = b.dim(shaped.values[0], 0);
  Val result = b.generate({count}, [&](ValRange position) {
    Vals elements;
    for (const Tensor &operand : operands)
      elements.push_back(b.extract(
          operand.values[0], &operand == &shaped ? position : ValRange()));
    return meaning(elements);
  });
  return {result, shaped.values[1]};
}

static Vals mapUnranked(Lowering &b, const Flat &first, const Flat &second,
                        function_ref<Val(ValRange)> meaning) {
  Val rank = b.smax(first.getRank(b), second.getRank(b));
  Flat whole;
  whole.sizes = b.generate({rank}, [&](ValRange dimension) {
    Val fromEnd = rank - 1 - dimension[0];
    return broadcastSizes(b, first.getSize(b, fromEnd),
                          second.getSize(b, fromEnd));
  });
  Vals count = b.fold(rank, {b.index(1)}, [&](Val dimension, ValRange product) {
    return Vals{product[0] * b.extract(whole.sizes, {dimension})};
  });
  whole.elements = b.generate(count, [&](ValRange position) {
    return meaning({first.getElement(b, whole, position[0]),
                    second.getElement(b, whole, position[0])});
  });
  return {whole.elements, whole.sizes};
}

Tensor mapElements(Lowering &b, ArrayRef<Tensor> operands, Type element,
                   function_ref<Val(ValRange)> meaning) {
  auto isRanked = [](const Tensor &t) { return isa<RankedTensorType>(t.type); };
  if (llvm::all_of(operands, isRanked))
    return mapRanked(b, operands, element, meaning);
  Type type = UnrankedTensorType::get(element);
  if (operands.size() == 1 || llvm::any_of(operands, hasRankZero))
    return {mapOneUnranked(b, operands, *llvm::find_if_not(operands, isRanked),
                           meaning),
            type};
  Flat first = flatten(b, operands[0]);
  return {mapUnranked(b, first, flatten(b, operands[1]), meaning), type};
}

Vals repeat(Lowering &b, ValRange initial, function_ref<Test(ValRange)> test,
            function_ref<Vals(ValRange)> body) {
  core::BlockId header = b.makeBlock(core::getTypes(initial));
  core::BlockId inside = b.makeBlock();
  core::BlockId exit = b.makeBlock();
  b.jump(header, initial);
  Test outcome = test(b.enter(header));
  b.branch(outcome.goesOn, inside, {}, exit, {});
  b.enter(inside);
  b.jump(header, body(outcome.forwarded));
  b.enter(exit);
  return outcome.forwarded;
}

} // namespace lockstep::tf
