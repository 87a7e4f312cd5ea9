// What the meanings of tensor, linalg and vector ops share.

#include "oracle/semantics/Shaped.h"

#include "oracle/semantics/Loops.h"

#include "mlir/IR/BuiltinTypes.h"

using namespace mlir;

namespace lockstep {

Vals chain(ValRange front, ValRange back) {
  Vals result(front);
  llvm::append_range(result, back);
  return result;
}

Vals pick(ValRange values, ArrayRef<int64_t> positions) {
  Vals result;
  for (int64_t position : positions)
    result.push_back(values[position]);
  return result;
}

core::Sizes complement(ArrayRef<int64_t> positions, int64_t count) {
  core::Sizes result;
  for (int64_t position = 0; position < count; ++position)
    if (!llvm::is_contained(positions, position))
      result.push_back(position);
  return result;
}

Vals unpick(ValRange first, ArrayRef<int64_t> firstPositions, ValRange rest) {
  Vals result(first.size() + rest.size());
  for (auto [value, position] : llvm::zip(first, firstPositions))
    result[position] = value;
  for (auto [value, position] :
       llvm::zip(rest, complement(firstPositions, result.size())))
    result[position] = value;
  return result;
}

core::Sizes getDimensions(AffineMap map) {
  core::Sizes dimensions;
  for (AffineExpr expr : map.getResults())
    if (auto dim = dyn_cast<AffineDimExpr>(expr))
      dimensions.push_back(dim.getPosition());
  return dimensions;
}

Vals staticSizes(Lowering &b, Type type) {
  return b.indices(b.getPort(type).sizes);
}

static void requireNotNegative(Lowering &b, Val size) {
  b.require(size >= 0, "a size is negative");
}

Vals fillSizes(Lowering &b, Type type, ValueRange dynamic) {
  Vals sizes;
  auto next = dynamic.begin();
  for (int64_t size : b.getPort(type).sizes) {
    sizes.push_back(size == core::dynamic ? b.get(*next++) : b.index(size));
    requireNotNegative(b, sizes.back());
  }
  return sizes;
}

Vals fitSizes(Lowering &b, Type type, ValRange sizes) {
  Vals result;
  for (auto [position, size] : llvm::enumerate(b.getPort(type).sizes)) {
    if (size == core::dynamic) {
      requireNotNegative(b, sizes[position]);
      result.push_back(sizes[position]);
      continue;
    }
    if (position < sizes.size())
      b.require(sizes[position] == size,
                "a size differs from that in its type");
    result.push_back(b.index(size));
  }
  return result;
}

void requireSameSizes(Lowering &b, ValRange lhs, ValRange rhs) {
  for (auto [left, right] : llvm::zip(lhs, rhs))
    b.require(left == right, "sizes that must be equal differ");
}

Val addExact(Val lhs, Val rhs) {
  return lhs.builder->binary(core::Op::Add, lhs, rhs, core::NoSignedWrap);
}

Val mulExact(Val lhs, Val rhs) {
  return lhs.builder->binary(core::Op::Mul, lhs, rhs, core::NoSignedWrap);
}

Val productExact(Lowering &b, ValRange factors) {
  Val product = b.index(1);
  for (Val factor : factors)
    product = mulExact(product, factor);
  return product;
}

Val productFrom(Lowering &b, Val sizes, Val first) {
  return b.fold(b.dim(sizes, 0) - first, b.index(1),
                [&](Val i, ValRange total) {
                  return Vals{mulExact(total[0], b.extract(sizes, first + i))};
                })[0];
}

Val unrankedStrides(Lowering &b, Val sizes) {
  return b.generate(b.dims(sizes), [&](ValRange at) {
    return productFrom(b, sizes, at[0] + 1);
  });
}

void requireInBoundsIf(Val active, Val index, Val size) {
  // The condition stays a plain comparison, from which inputs are mended.
  core::Builder &b = *active.builder;
  b.requireInBounds(b.select(active, index, index.like(0)),
                    b.select(active, size, size.like(1)));
}

Val laneOf(Val value, ValRange indices) {
  if (!value.type().isArray())
    return value;
  return value.builder->extract(value, indices.take_back(value.type().rank));
}

Val splat(ValRange sizes, Val value) {
  return value.builder->generate(
      sizes, [&](ValRange at) { return laneOf(value, at); });
}

/// A scalar or vector of type `part`, from a function of the lane's index.
static Val makePart(Lowering &b, Type part,
                    llvm::function_ref<Val(ValRange)> lane) {
  return b.getPort(part).isArray() ? b.generate(staticSizes(b, part), lane)
                                   : lane({});
}

Val extractPart(Lowering &b, Val array, ValRange indices, Type part) {
  return makePart(b, part, [&](ValRange lane) {
    return b.extract(array, chain(indices, lane));
  });
}

Val insertPart(Lowering &b, Val array, Val part, ValRange indices) {
  if (static_cast<int>(indices.size()) == array.type().rank)
    return b.insert(array, laneOf(part, {}), indices);
  return b.generate(b.dims(array), [&](ValRange at) {
    Val inside = b.boolean(true);
    for (auto [index, wanted] : llvm::zip(at, indices))
      inside = inside & (index == wanted);
    return b.select(inside, laneOf(part, at), b.extract(array, at));
  });
}

Val reshape(Lowering &b, Val array, ValRange from, ValRange to) {
  return b.generate(to, [&](ValRange at) {
    return b.extract(array, b.delinearize(b.linearize(at, to), from));
  });
}

Val fromElements(Lowering &b, ShapedType type, ValRange elements) {
  Vals sizes = staticSizes(b, type);
  ValRange outer = ValRange(sizes).take_front(type.getRank());
  Val array = splat(sizes, b.poison(b.elementType(type)));
  for (auto [position, element] : llvm::enumerate(elements))
    array =
        insertPart(b, array, element, b.delinearize(b.index(position), outer));
  return array;
}

Vals foldOver(Lowering &b, ValRange sizes, ValRange initial,
              llvm::function_ref<Vals(ValRange, ValRange)> step) {
  if (sizes.empty())
    return step({}, initial);
  return b.fold(sizes.front(), initial, [&](Val index, ValRange carried) {
    return foldOver(b, sizes.drop_front(), carried,
                    [&](ValRange inner, ValRange values) {
                      return step(chain(index, inner), values);
                    });
  });
}

void forEachInParallel(Lowering &b, ValRange sizes,
                       llvm::function_ref<void(ValRange)> body) {
  parallelNest(b, Vals(sizes.size(), b.index(0)), sizes,
               Vals(sizes.size(), b.index(1)), {}, [&](ValRange at, ValRange) {
                 body(at);
                 return Vals();
               });
}

Readable::Readable(Lowering &b, Value shaped)
    : b(b), element(b.elementType(shaped.getType())),
      sizes(b.getSizes(shaped)) {
  if (isa<MemRefType>(shaped.getType()))
    view = b.getView(shaped);
  else
    array = b.get(shaped);
}

Val Readable::read(ValRange indices) const {
  return view ? b.load(*view, element, indices) : b.extract(array, indices);
}

Val Readable::readPart(ValRange indices, Type part) const {
  return makePart(b, part,
                  [&](ValRange lane) { return read(chain(indices, lane)); });
}

Val Readable::readIf(Val active, ValRange indices, Val other) const {
  if (view && active.asConstant().value_or(0))
    return read(indices);
  if (view)
    return b.ifElse(
        active, [&] { return Vals{read(indices)}; },
        [&] { return Vals{other}; })[0];
  b.demand(active, "an access has a poison mask or index");
  for (auto [index, size] : llvm::zip(indices, sizes))
    requireInBoundsIf(active, index, size);
  return b.select(active, read(indices), other);
}

Writable::Writable(Lowering &b, Value shaped)
    : b(b), element(b.elementType(shaped.getType())),
      isTensor(isa<TensorType>(shaped.getType())),
      view(isTensor ? b.allocate(element, b.getSizes(shaped))
                    : b.getView(shaped)) {
  if (isTensor)
    b.write(view, b.get(shaped));
}

Val Writable::readPart(ValRange indices, Type part) const {
  return makePart(b, part, [&](ValRange lane) {
    return b.load(view, element, chain(indices, lane));
  });
}

void Writable::writePart(ValRange indices, Val part) const {
  b.forEach(ValRange(view.sizes).drop_front(indices.size()),
            [&](ValRange lane) {
              b.store(view, laneOf(part, lane), chain(indices, lane));
            });
}

void Writable::writeIf(Val active, ValRange indices, Val scalar) const {
  b.ifThen(active, [&] { b.store(view, scalar, indices); });
}

Vals Writable::finish() const {
  if (!isTensor)
    return {};
  Val result = b.read(view, element);
  b.emitEffect(core::Op::Free, view.buffer);
  return {result};
}

} // namespace lockstep
