// The ops of `memref` that allocate, access or measure a buffer.

#include "oracle/semantics/Access.h"
#include "oracle/semantics/Dialects.h"
#include "oracle/semantics/Scalar.h"
#include "oracle/semantics/Translator.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using lockstep::core::Port;

namespace lockstep {

using core::Op;

/// The cells of one element: the view's dimensions beyond `indices`.
static View getElement(Lowering &b, Value memref, ValRange indices) {
  View view = b.getView(memref);
  size_t rank = indices.size();
  b.requireInBounds(indices, ValRange(view.sizes).take_front(rank));
  for (auto [index, stride] : llvm::zip(indices, view.strides))
    view.offset = view.offset + index * stride;
  view.sizes.erase(view.sizes.begin(), view.sizes.begin() + rank);
  view.strides.erase(view.strides.begin(), view.strides.begin() + rank);
  return view;
}

Vals loadElement(Lowering &b, Value memref, ValRange indices) {
  Type type = cast<MemRefType>(memref.getType()).getElementType();
  View cells = getElement(b, memref, indices);
  if (b.getPort(type).isArray())
    return {b.read(cells, b.elementType(type))};
  Vals parts;
  for (auto [i, part] : llvm::enumerate(b.getTypes(type)))
    parts.push_back(b.emit(Op::Load, part, {cells.buffer, cells.offset + i}));
  return parts;
}

void storeElement(Lowering &b, Value memref, Value element, ValRange indices) {
  View cells = getElement(b, memref, indices);
  if (b.getPort(element.getType()).isArray())
    return b.write(cells, b.get(element));
  for (auto [i, part] : llvm::enumerate(b.getAll(element)))
    b.emitEffect(Op::Store, {cells.buffer, cells.offset + i, part});
}

static Vals lowerAllocation(Lowering &b, Operation *op, ValueRange dynamicSizes,
                            ValueRange symbols, unsigned flags) {
  auto type = cast<MemRefType>(op->getResult(0).getType());
  const Port &port = b.getPort(type);
  Vals sizes;
  auto given = dynamicSizes.begin();
  for (int64_t size : port.sizes)
    sizes.push_back(size == core::dynamic ? b.get(*given++) : b.index(size));
  if (!port.layout.empty())
    b.getProgram().narrowed =
        "a layout map was taken to give each index a cell of its own";
  if (port.contiguous)
    return b.allocate(port.element, sizes, flags).pack();
  if (sizes.size() != static_cast<size_t>(type.getRank()))
    return b.unsupported(op,
                         "a strided layout of elements that are not scalars");

  // The layout map, with its symbols, gives each element's cell.
  auto place = [&](std::optional<size_t> unitDimension) {
    Vals operands(sizes.size(), b.index(0));
    if (unitDimension)
      operands[*unitDimension] = b.index(1);
    operands.append(b.getAll(symbols));
    return b.evaluate(type.getLayout().getAffineMap(), operands).front();
  };
  View view{{}, place({}), sizes, {}};
  Val last = view.offset;
  for (auto [d, size] : llvm::enumerate(sizes)) {
    b.require(size >= 0, "negative size");
    view.strides.push_back(place(d) - view.offset);
    last = last + b.smax(size - 1, b.index(0)) *
                      b.smax(view.strides.back(), b.index(0));
  }
  view.buffer = b.allocate(port.element, last + 1, flags).buffer;
  return view.pack();
}

static View lowerRealloc(memref::ReallocOp op, Lowering &b) {
  const Port &port = b.getPort(op.getType());
  View old = b.getView(op.getSource());
  Vals sizes = old.sizes;
  sizes[0] = op.getDynamicResultSize() ? b.get(op.getDynamicResultSize())
                                       : b.index(port.sizes[0]);
  View fresh = b.allocate(port.element, sizes), kept = fresh;
  old.sizes[0] = kept.sizes[0] = b.smin(old.sizes[0], sizes[0]);
  b.write(kept, b.read(old, port.element));
  b.emitEffect(Op::Free, old.buffer);
  return fresh;
}

static Vals lowerCopy(memref::CopyOp op, Lowering &b) {
  Type ranked = op.getSource().getType().hasRank() ? op.getSource().getType()
                                                   : op.getTarget().getType();
  if (!isa<MemRefType>(ranked))
    return b.uninterpreted(op);
  auto getView = [&](Value memref) {
    if (isa<MemRefType>(memref.getType()))
      return b.getView(memref);
    auto like = cast<MemRefType>(ranked);
    SmallVector<int64_t> open(like.getRank(), ShapedType::kDynamic);
    auto layout =
        StridedLayoutAttr::get(op.getContext(), ShapedType::kDynamic, open);
    return View::unpack(
        b.castShaped(b.getAll(memref), memref.getType(),
                     MemRefType::get(open, like.getElementType(), layout)));
  };
  View source = getView(op.getSource()), target = getView(op.getTarget());
  for (auto [from, to] : llvm::zip_equal(source.sizes, target.sizes))
    b.require(from == to, "operands differ in shape");
  b.write(target, b.read(source, b.elementType(ranked)));
  return {};
}

static Vals lowerGetGlobal(memref::GetGlobalOp op, Lowering &b) {
  auto global = SymbolTable::lookupNearestSymbolFrom<memref::GlobalOp>(
      op, op.getNameAttr());
  const Port &port = b.getPort(op.getType());
  if (!port.contiguous || port.element == core::Type::buffer())
    return b.unsupported(op, "a global with a layout, or of memrefs");
  Attribute initial = global.getInitialValueAttr();
  std::optional<core::Datum> contents;
  View view = b.global(global, [&] {
    if (initial && !port.opaque)
      contents = toDatum(initial, port.element);
    return core::Global{global.getName().str(), port, contents,
                        global.getConstant()};
  });
  // A pass may read a constant that Lockstep cannot.
  if (global.getConstant() && isa_and_present<ElementsAttr>(initial) &&
      (port.opaque || !isa<DenseElementsAttr>(initial)))
    return b.uninterpreted(op);
  return view.pack();
}

static Val updateAtomically(Lowering &b, Value memref, ValueRange at,
                            function_ref<Val(Val)> update) {
  View view = b.getView(memref);
  Vals indices = b.getAll(at);
  Val old =
      b.load(view, b.elementType(memref.getType()), indices, core::Atomic);
  b.store(view, update(old), indices, core::Atomic);
  return old;
}

static Val lowerDim(memref::DimOp op, Lowering &b) {
  Vals parts = b.getAll(op.getSource());
  Val dimension = b.get(op.getIndex());
  auto type = cast<BaseMemRefType>(op.getSource().getType());
  if (!type.hasRank()) {
    b.requireInBounds(dimension, b.dim(parts[2], 0));
    return b.extract(parts[2], dimension);
  }
  b.requireInBounds(dimension, b.index(type.getRank()));
  Val size = b.index(0);
  for (int64_t d = 0; d < type.getRank(); ++d)
    size = b.select(dimension == d, parts[2 + d], size);
  return size;
}

void addMemRefSemantics(Semantics &semantics) {
  semantics.add<memref::AllocOp>([](memref::AllocOp op, Lowering &b) {
    return lowerAllocation(b, op, op.getDynamicSizes(), op.getSymbolOperands(),
                           0);
  });
  semantics.add<memref::AllocaOp>([](memref::AllocaOp op, Lowering &b) {
    return lowerAllocation(b, op, op.getDynamicSizes(), op.getSymbolOperands(),
                           core::OnStack);
  });
  semantics.addStructural<memref::AllocaScopeOp>(
      [](memref::AllocaScopeOp op, Lowering &b) {
        b.emitEffect(Op::ScopeBegin);
        Vals results = b.region(op.getBodyRegion());
        b.emitEffect(Op::ScopeEnd);
        return results;
      });
  semantics.add<memref::ReallocOp>(lowerRealloc);
  semantics.add<memref::DeallocOp>([](memref::DeallocOp op, Lowering &b) {
    b.emitEffect(Op::Free, b.get(op.getMemref()));
  });
  semantics.add<memref::GetGlobalOp>(lowerGetGlobal);

  semantics.add<memref::LoadOp>([](memref::LoadOp op, Lowering &b) {
    return loadElement(b, op.getMemref(), b.getAll(op.getIndices()));
  });
  semantics.add<memref::StoreOp>([](memref::StoreOp op, Lowering &b) {
    storeElement(b, op.getMemref(), op.getValue(), b.getAll(op.getIndices()));
  });
  semantics.add<memref::CopyOp>(lowerCopy);
  semantics.add<memref::PrefetchOp>([](memref::PrefetchOp, Lowering &) {});
  semantics.add<memref::AtomicRMWOp>([](memref::AtomicRMWOp op, Lowering &b) {
    if (b.getPort(op.getType()).opaque)
      return b.uninterpreted(op);
    return Vals{
        updateAtomically(b, op.getMemref(), op.getIndices(), [&](Val old) {
          return combine(b, op.getKind(), old, b.get(op.getValue()));
        })};
  });
  semantics.add<memref::GenericAtomicRMWOp>([](memref::GenericAtomicRMWOp op,
                                               Lowering &b) {
    return updateAtomically(b, op.getMemref(), op.getIndices(), [&](Val old) {
      return b.region(op.getAtomicBody(), old).front();
    });
  });

  semantics.add<memref::DimOp>(lowerDim);
  semantics.add<memref::RankOp>([](memref::RankOp op, Lowering &b) {
    BaseMemRefType type = op.getMemref().getType();
    return type.hasRank() ? b.index(type.getRank())
                          : b.dim(b.getAll(op.getMemref())[2], 0);
  });
  semantics.add<memref::ExtractAlignedPointerAsIndexOp>(
      [](memref::ExtractAlignedPointerAsIndexOp op, Lowering &b) {
        return b.emit(Op::Address, b.indexType(), b.get(op.getSource()));
      });
}

} // namespace lockstep
