// Generates the ops of the `vector` dialect that make, move and reshape lanes.

#include "fuzz/generate/Dialects.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::vector;

namespace lockstep::inline gen {

using Vector = TypedValue<VectorType>;

static VectorType reshaped(Type type, ArrayRef<int64_t> shape) {
  return VectorType::get(shape, getElementTypeOrSelf(type));
}

Vector someVector(ProgramBuilder &g, size_t least) {
  Fact fact = someShaped(g, Kind::Vector);
  if (fact.extents.size() >= least)
    return cast<Vector>(fact.value);
  while (fact.extents.size() < least)
    fact.extents.push_back(someExtent(g, Kind::Vector));
  return cast<Vector>(someValue(g, reshaped(fact.type, fact.extents)));
}

Value someMask(ProgramBuilder &g, VectorType type) {
  auto maskType = VectorType::get(type.getShape(), g.getI1Type());
  if (Value found = g.pick(maskType); found && g.chance(60))
    return found;
  Value mask;
  if (g.chance(20) || type.getRank() == 0) {
    mask = someValue(g, maskType);
  } else if (g.chance(50)) {
    Values bounds;
    for (int64_t size : type.getShape())
      bounds.push_back(g.chance(30)
                           ? someValue(g, g.getIndexType())
                           : indexIn(g, g.oneOf({-1, 1, 1}), size + 1));
    mask = g.add(CreateMaskOp::create(g, maskType, bounds)).value;
  } else {
    bool isEmpty = g.chance(10);
    Shape bounds;
    for (int64_t size : type.getShape())
      bounds.push_back(isEmpty ? 0 : g.between(1, size));
    mask = g.add(ConstantMaskOp::create(g, maskType, bounds)).value;
  }
  return mask;
}

static bool broadcast(ProgramBuilder &g) {
  Value source = g.chance(40) ? someValue(g, someType(g)) : someVector(g, 0);
  Shape shape = g.factOf(source).extents;
  bool isSmall = ShapedType::getNumElements(shape) <= 12;
  for (int64_t &size : shape)
    if (size == 1 && isSmall && g.chance(60))
      size = g.between(2, 3);
  if (shape.empty())
    shape = someShape(g, Kind::Vector);
  else if (shape.size() < 3 && g.chance(65))
    shape.insert(shape.begin(), isSmall ? g.between(1, 3) : 1);
  return built(
      g, BroadcastOp::create(
             g, VectorType::get(shape, getElementTypeOrSelf(source)), source));
}

/// A position in the first dimensions of `type`.
static SmallVector<OpFoldResult> somePosition(ProgramBuilder &g,
                                              VectorType type) {
  SmallVector<OpFoldResult> position;
  size_t rank = g.chance(50) ? type.getRank() : g.between(1, type.getRank());
  for (int64_t size : type.getShape().take_front(rank))
    position.push_back(g.allows(19) && g.chance(g.place.runs > 1 ? 50 : 15)
                           ? OpFoldResult(indexIn(g, 0, size - 1))
                           : g.getI64IntegerAttr(g.below(size)));
  return position;
}

static bool extract(ProgramBuilder &g) {
  Vector source = someVector(g);
  return built(g,
               ExtractOp::create(g, source, somePosition(g, source.getType())));
}

static bool insert(ProgramBuilder &g) {
  Value into = someVector(g);
  auto type = cast<VectorType>(into.getType());
  for (unsigned count = g.oneOf({1, 1, 2, 4}); count; --count) {
    SmallVector<OpFoldResult> position = somePosition(g, type);
    Type part = partType(type.getShape().drop_front(position.size()),
                         type.getElementType());
    Value value = g.chance(g.theme.constants) ? someConstant(g, part)
                                              : someValue(g, part);
    into = g.add(InsertOp::create(g, value, into, position)).value;
  }
  return true;
}

static bool fromElements(ProgramBuilder &g) {
  Shape shape = someShape(g, Kind::Vector);
  int64_t count = ShapedType::getNumElements(shape);
  if (count > 8)
    return false;
  Values elements;
  if (g.chance(50)) {
    // Lanes of other vectors, often in their own order.
    Vector source = someVector(g);
    ArrayRef<int64_t> from = source.getType().getShape();
    int64_t lanes = source.getType().getNumElements(), lane = g.below(lanes);
    if (lanes <= 8 && g.chance(40)) {
      shape = someCollapse(g, from).extents;
      count = lanes;
    }
    ValueRange parts;
    if (g.allows(22) && lanes <= 8 && g.chance(50))
      parts = ToElementsOp::create(g, source).getResults();
    for (lane *= g.below(2); count; --count) {
      elements.push_back(
          parts.empty()
              ? ExtractOp::create(g, source,
                                  delinearize(lane, computeStrides(from)))
              : parts[lane]);
      lane = g.chance(g.theme.odd) ? g.below(lanes) : (lane + 1) % lanes;
    }
  }
  for (; count; --count)
    elements.push_back(elements.empty() ? someValue(g, someType(g))
                                        : partner(g, elements.back()));
  return built(g,
               FromElementsOp::create(
                   g, VectorType::get(shape, elements[0].getType()), elements));
}

static bool toElements(ProgramBuilder &g) {
  Vector source = someVector(g);
  if (source.getType().getNumElements() > 6)
    return false;
  g.addAll(ToElementsOp::create(g, source).getResults());
  return true;
}

static bool shuffle(ProgramBuilder &g) {
  Vector lhs = someVector(g);
  Shape shape(lhs.getType().getShape()), mask;
  int64_t size = shape[0], lane = g.oneOf<int64_t>({0, 0, size});
  if (g.chance(25))
    shape[0] = g.between(1, 3);
  Value rhs = shape[0] == size ? partner(g, lhs)
                               : someValue(g, reshaped(lhs.getType(), shape));
  int64_t lanes = size + shape[0];
  bool interleaves = g.chance(10);
  for (int64_t count =
           g.oneOf({size, size, std::min<int64_t>(lanes, 8), g.between(1, 4)});
       count; --count, ++lane) {
    if (g.allows(22) && g.chance(g.theme.flags / 2))
      mask.push_back(ShuffleOp::kPoisonIndex);
    else if (interleaves)
      mask.push_back((mask.size() / 2 + mask.size() % 2 * size) % lanes);
    else
      mask.push_back(g.chance(g.theme.odd + 10) ? g.below(lanes)
                                                : lane % lanes);
  }
  return built(g, ShuffleOp::create(g, lhs, rhs, mask));
}

static bool shapeCast(ProgramBuilder &g) {
  Vector source = someVector(g, 0);
  Shape shape(source.getType().getShape());
  if (g.chance(55))
    shape = someCollapse(g, shape).extents;
  if (g.allows(22) && g.chance(15))
    g.shuffle(shape);
  if (shape.size() < 4 && (ArrayRef(shape) == source.getType().getShape() ||
                           (g.allows(22) && g.chance(35))))
    shape = someExpansion(g, shape).extents;
  return built(
      g, ShapeCastOp::create(g, reshaped(source.getType(), shape), source));
}

static bool transpose(ProgramBuilder &g) {
  Vector source = someVector(g, 2);
  return built(
      g, TransposeOp::create(g, source,
                             somePermutation(g, source.getType().getRank())));
}

static bool extractSlice(ProgramBuilder &g) {
  Vector source = someVector(g);
  ArrayRef<int64_t> shape = source.getType().getShape();
  Shape offsets, sizes;
  // Often it reads back what was inserted, whatever has come since.
  auto written = source.getDefiningOp<InsertStridedSliceOp>();
  while (written && g.chance(50) &&
         written.getDest().getDefiningOp<InsertStridedSliceOp>())
    written = written.getDest().getDefiningOp<InsertStridedSliceOp>();
  if (written && g.chance(50)) {
    for (const APInt &offset :
         written.getOffsets().getAsValueRange<IntegerAttr>())
      offsets.push_back(offset.getSExtValue());
    sizes.assign(shape.size() - written.getSourceVectorType().getRank(), 1);
    llvm::append_range(sizes, written.getSourceVectorType().getShape());
    shape = {};
  }
  for (int64_t size : shape.take_front(g.chance(70) ? shape.size() : 1)) {
    sizes.push_back(g.chance(40) ? (size + 1) / 2 : g.between(1, size));
    offsets.push_back(g.between(0, size - sizes.back()));
  }
  return built(g, ExtractStridedSliceOp::create(g, source, offsets, sizes,
                                                Shape(sizes.size(), 1)));
}

static bool insertSlice(ProgramBuilder &g) {
  Value into = someVector(g);
  auto type = cast<VectorType>(into.getType());
  Shape sizes;
  size_t dropped = g.chance(70) ? 0 : g.below(type.getRank());
  for (int64_t size : type.getShape().drop_front(dropped))
    sizes.push_back(g.chance(40) ? (size + 1) / 2 : g.between(1, size));
  for (unsigned count = g.oneOf({1, 1, 2, 3}); count; --count) {
    Shape offsets;
    for (auto [dim, size] : llvm::enumerate(type.getShape()))
      offsets.push_back(
          g.between(0, size - (dim < dropped ? 1 : sizes[dim - dropped])));
    into = g.add(InsertStridedSliceOp::create(
                     g, someValue(g, reshaped(type, sizes)), into, offsets,
                     Shape(sizes.size(), 1)))
               .value;
  }
  return true;
}

static bool bitcast(ProgramBuilder &g) {
  Vector source = someVector(g);
  Type element = source.getType().getElementType();
  if (!isPacked(element) ||
      (isa<FloatType>(element) && !source.getDefiningOp<arith::ConstantOp>()))
    return false;
  Shape shape(source.getType().getShape());
  unsigned width = g.oneOf({8, 16, 32, 64});
  int64_t bits = shape.back() * widthOf(element);
  shape.back() = bits / width;
  if (bits % width || shape.back() > 16)
    return false;
  Type to = g.getIntegerType(width);
  if ((width == 16 || width == 32) && g.chance(20))
    to = width == 16 ? Type(g.getF16Type()) : g.getF32Type();
  return built(g, BitCastOp::create(g, VectorType::get(shape, to), source));
}

static bool interleave(ProgramBuilder &g) {
  Vector lhs = someVector(g);
  if (lhs.getType().getShape().back() % 2 == 0 && g.chance(50)) {
    g.addAll(DeinterleaveOp::create(g, lhs).getResults());
    return true;
  }
  return lhs.getType().getNumElements() <= 16 &&
         built(g, InterleaveOp::create(g, lhs, partner(g, lhs)));
}

static bool step(ProgramBuilder &g) {
  return built(g, StepOp::create(g, VectorType::get(someExtent(g, Kind::Vector),
                                                    g.getIndexType())));
}

/// Passes a vector through one whose length only the machine knows.
static bool scalable(ProgramBuilder &g) {
  Vector part = someVector(g);
  if (part.getType().getRank() != 1)
    return false;
  Type element = part.getType().getElementType();
  int64_t size = part.getType().getDimSize(0);
  Value filler = someValue(g, element);
  if (g.chance(30))
    filler = merge(g, filler, VectorScaleOp::create(g));
  Value whole =
      BroadcastOp::create(g, VectorType::get(2 * size, element, true), filler);
  whole = ScalableInsertOp::create(g, part, whole, size * g.below(2));
  return built(g, ScalableExtractOp::create(g, part.getType(), whole,
                                            size * g.below(2)));
}

void addVectorGenerators(Generators &generators) {
  generators.addDialects<VectorDialect>();

  auto add = [&](StringRef name, unsigned weight,
                 bool (*build)(ProgramBuilder &), unsigned since = 19) {
    generators.addOp("vector",
                     {("vector." + name).str(), weight, build, since});
  };
  add("broadcast", 20, broadcast, 16);
  add("extract", 20, extract);
  add("insert", 12, insert);
  add("from_elements", 8, fromElements);
  add("to_elements", 3, toElements, 22);
  add("shuffle", 8, shuffle, 16);
  add("shape_cast", 18, shapeCast);
  add("transpose", 14, transpose, 16);
  add("extract_strided_slice", 15, extractSlice, 16);
  add("insert_strided_slice", 12, insertSlice, 16);
  add("bitcast", 4, bitcast, 16);
  add("interleave", 4, interleave);
  add("step", 3, step);
  add("scalable", 1, scalable);
  add(
      "create_mask", 6,
      [](ProgramBuilder &g) {
        return bool(someMask(g, someVector(g).getType()));
      },
      16);
}

} // namespace lockstep::inline gen
