// Makes whole values: constants, poison, and casts between shaped types.

#include "oracle/semantics/SmallFloats.h"
#include "oracle/semantics/Translator.h"

#include "mlir/IR/BuiltinAttributes.h"

using namespace mlir;
using lockstep::core::Port;

namespace lockstep {

using Form = Port::Form;

static std::optional<APInt> getBits(Attribute attribute, core::Type type) {
  if (auto integer = dyn_cast<IntegerAttr>(attribute))
    return integer.getValue().sextOrTrunc(type.width);
  if (auto real = dyn_cast<FloatAttr>(attribute))
    return real.getValue().bitcastToAPInt();
  return std::nullopt;
}

/// What is not listed is zero. Of two entries for one index, the first counts.
static std::optional<core::Datum> scatter(SparseElementsAttr sparse,
                                          core::Type element) {
  std::optional<core::Datum> listed = toDatum(sparse.getValues(), element);
  if (!listed || sparse.getNumElements() > core::maxElements)
    return std::nullopt;
  core::Datum datum(element, sparse.getType().getShape());
  auto indices = sparse.getIndices().getValues<APInt>();
  size_t rank = datum.sizes.size();
  for (size_t entry = listed->cells.size(); entry--;) {
    uint64_t position = 0;
    for (auto [d, size] : llvm::enumerate(datum.sizes))
      position = position * size + indices[entry * rank + d].getZExtValue();
    datum.set(position, listed->get(entry));
  }
  return datum;
}

std::optional<core::Datum> toDatum(Attribute attribute, core::Type element) {
  if (auto sparse = dyn_cast<SparseElementsAttr>(attribute))
    return scatter(sparse, element);
  auto dense = dyn_cast<DenseIntOrFPElementsAttr>(attribute);
  if (!dense || !dense.getElementType().isIntOrIndexOrFloat() ||
      dense.getNumElements() > core::maxElements)
    return std::nullopt;
  core::Datum datum(element, dense.getType().getShape());
  if (isa<FloatType>(dense.getElementType()))
    for (auto [i, value] : llvm::enumerate(dense.getValues<APFloat>()))
      datum.set(i, value.bitcastToAPInt());
  else
    for (auto [i, value] : llvm::enumerate(dense.getValues<APInt>()))
      datum.set(i, value.sextOrTrunc(element.width));
  return datum;
}

std::optional<Val> Lowering::getConstant(Attribute attribute) {
  auto typed = dyn_cast<TypedAttr>(attribute);
  if (!typed)
    return std::nullopt;
  const Port &port = getPort(typed.getType());
  if (port.opaque && (!isSmallFloat(typed.getType()) || port.element.width > 8))
    return std::nullopt;
  if (std::optional<APInt> bits = getBits(attribute, port.element))
    return constant(port.element, *bits);
  if (port.form != Form::Array)
    return std::nullopt;
  if (auto splat = dyn_cast<SplatElementsAttr>(attribute))
    if (auto bits = getBits(splat.getSplatValue<Attribute>(), port.element))
      return generate(indices(port.sizes),
                      [&](ValRange) { return constant(port.element, *bits); });
  if (std::optional<core::Datum> datum = toDatum(attribute, port.element))
    return literal(std::move(*datum));
  return std::nullopt;
}

Vals Lowering::poisonOf(TypeRange types) {
  Vals values;
  for (Type type : types) {
    core::Sizes sizes = getPort(type).sizes;
    llvm::replace(sizes, core::dynamic, int64_t{0});
    for (core::Type part : getTypes(type)) {
      sizes.resize(std::max<int>(part.rank, 0), 1);
      values.push_back(
          part.isArray()
              ? generate(indices(sizes),
                         [&](ValRange) { return poison(part.element()); })
              : poison(part));
    }
  }
  return values;
}

static Val toArray(Lowering &b, ValRange numbers) {
  return b.generate(b.index(numbers.size()), [&](ValRange at) {
    Val picked = b.index(0);
    for (auto [i, number] : llvm::enumerate(numbers))
      picked = b.select(at[0] == i, number, picked);
    return picked;
  });
}

static Vals fromArray(Lowering &b, Val array, size_t rank) {
  b.require(b.dim(array, 0) == rank, "cast to another rank");
  Vals numbers;
  for (size_t d = 0; d < rank; ++d)
    numbers.push_back(b.extract(array, b.index(d)));
  return numbers;
}

static void requireFit(Lowering &b, ValRange actual, ArrayRef<int64_t> declared,
                       const char *reason) {
  for (auto [have, want] : llvm::zip_equal(actual, declared))
    if (want != core::dynamic)
      b.require(have == want, reason);
}

static Vals castArray(Lowering &b, ValRange value, const Port &from,
                      const Port &to) {
  if (to.isUnranked()) {
    Vals sizes = b.dims(value[0]);
    Val flat = b.generate(b.product(sizes), [&](ValRange at) {
      return b.extract(value[0], b.delinearize(at[0], sizes));
    });
    return {flat, toArray(b, sizes)};
  }
  Vals sizes = from.isUnranked() ? fromArray(b, value[1], to.sizes.size())
                                 : b.dims(value[0]);
  requireFit(b, sizes, to.sizes, "cast to another size");
  if (!from.isUnranked())
    return {value[0]};
  return {b.generate(sizes, [&](ValRange at) {
    return b.extract(value[0], b.linearize(at, sizes));
  })};
}

static Vals castView(Lowering &b, ValRange value, const Port &from,
                     const Port &to) {
  if (to.isUnranked()) {
    View view = View::unpack(value);
    return {view.buffer, view.offset, toArray(b, view.sizes),
            toArray(b, view.strides)};
  }
  size_t rank = to.sizes.size();
  View view = from.isUnranked()
                  ? View{value[0], value[1], fromArray(b, value[2], rank),
                         fromArray(b, value[3], rank)}
                  : View::unpack(value);
  if (from.offset != to.offset || from.isUnranked())
    requireFit(b, view.offset, to.offset, "cast to another offset");
  requireFit(b, view.sizes, to.sizes, "cast to another size");
  Vals strides = to.contiguous && !from.contiguous
                     ? b.rowMajorStrides(view.sizes)
                     : view.strides;
  for (auto [d, stride] : llvm::enumerate(strides)) {
    if (to.strides[d] != core::dynamic)
      stride = b.index(to.strides[d]);
    // The stride of a dimension with one element is never used.
    if (stride.id != view.strides[d].id)
      b.require(view.sizes[d] <= 1 || view.strides[d] == stride,
                "cast to another stride");
  }
  return view.pack();
}

Vals Lowering::castShaped(ValRange value, Type from, Type to) {
  const Port &source = getPort(from), &target = getPort(to);
  if (from == to || (source.isUnranked() && target.isUnranked()))
    return Vals(value);
  if (!source.isUnranked() && !target.isUnranked() &&
      source.sizes.size() != target.sizes.size()) {
    require(boolean(false), "cast to another rank");
    return poisonOf(to);
  }
  return source.isView() ? castView(*this, value, source, target)
                         : castArray(*this, value, source, target);
}

} // namespace lockstep
