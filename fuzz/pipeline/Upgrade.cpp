// A rule for each op whose generic form has changed since MLIR 16.

#include "fuzz/pipeline/Upgrade.h"

#include "fuzz/pipeline/Source.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Builders.h"

using namespace lockstep;
using namespace mlir;

static constexpr StringLiteral segments = "operandSegmentSizes";

namespace {
/// What an op is to become. It lives in a context with no dialects, where any
/// form is well-formed. A rule must allow for a build from between two
/// releases, whose op may have its new form already.
struct Draft : OpBuilder {
  explicit Draft(Operation *op)
      : OpBuilder(op), op(op), name(op->getName().getStringRef()),
        operands(op->getOperands()), types(op->getResultTypes()),
        attributes(op->getAttrs()),
        regions(llvm::make_pointer_range(op->getRegions())) {
    if (auto own =
            dyn_cast_if_present<DictionaryAttr>(op->getPropertiesAsAttribute()))
      attributes.append(own);
    rename("operand_segment_sizes", segments);
  }

  void commit() {
    OperationState state(op->getLoc(), name, operands, types, attributes);
    for (Region *region : regions)
      state.addRegion()->takeBody(*region);
    op->replaceAllUsesWith(
        create(state)->getResults().take_front(op->getNumResults()));
    op->erase();
  }

  void rename(StringRef from, StringRef to) {
    if (Attribute value = attributes.erase(from))
      attributes.set(to, value);
  }
  void setIfMissing(StringRef key, Attribute value) {
    if (!attributes.get(key))
      attributes.set(key, value);
  }
  void setSegments(ArrayRef<size_t> sizes) {
    setIfMissing(segments, getDenseI32ArrayAttr(SmallVector<int32_t>(sizes)));
  }
  Attribute repeat(size_t count, int64_t value) {
    return getDenseI64ArrayAttr(SmallVector<int64_t>(count, value));
  }
  /// `[1, 2]` becomes `array<i64: 1, 2>`.
  void makeDense(StringRef key) {
    if (auto list = dyn_cast_if_present<ArrayAttr>(attributes.get(key)))
      attributes.set(key,
                     getDenseI64ArrayAttr(llvm::map_to_vector(
                         list.getAsValueRange<IntegerAttr>(),
                         [](const APInt &n) { return n.getSExtValue(); })));
  }
  AffineMap getMap(StringRef key) {
    auto map = dyn_cast_if_present<AffineMapAttr>(attributes.get(key));
    return map ? map.getValue() : getEmptyAffineMap();
  }

  Operation *op;
  StringRef name;
  SmallVector<Value> operands;
  SmallVector<Type> types;
  NamedAttrList attributes;
  SmallVector<Region *> regions;
};

struct Rule {
  StringLiteral op;
  /// The first release that needs it no more.
  unsigned until;
  /// Empty if the op keeps its name.
  StringLiteral newName;
  void (*edit)(Draft &) = nullptr;
};
} // namespace

static void upgradeAffineFor(Draft &d) {
  d.rename("lower_bound", "lowerBoundMap");
  d.rename("upper_bound", "upperBoundMap");
  d.setSegments({d.getMap("lowerBoundMap").getNumInputs(),
                 d.getMap("upperBoundMap").getNumInputs(), d.types.size()});
}

/// The kinds are printed as numbers, and were put in another order: read as
/// they stand, they would verify and mean something else.
static Attribute renumberKind(Attribute kind) {
  using enum arith::AtomicRMWKind;
  static constexpr arith::AtomicRMWKind old[] = {
      addf, addi, assign, maximumf, maxs, maxu,    minimumf, mins,
      minu, mulf, muli,   ori,      andi, maxnumf, minnumf};
  auto number = dyn_cast<IntegerAttr>(kind);
  if (!number || number.getValue().uge(std::size(old)))
    return kind;
  return IntegerAttr::get(number.getType(),
                          static_cast<int64_t>(old[number.getInt()]));
}

static void upgradeKinds(Draft &d) {
  if (Attribute kind = d.attributes.get("kind"))
    d.attributes.set("kind", renumberKind(kind));
  if (auto kinds =
          dyn_cast_if_present<ArrayAttr>(d.attributes.get("reductions")))
    d.attributes.set("reductions",
                     d.getArrayAttr(llvm::map_to_vector(kinds, renumberKind)));
}

static void upgradeCombiningKind(Draft &d) {
  auto kind = dyn_cast_if_present<OpaqueAttr>(d.attributes.get("kind"));
  for (auto [from, to] : {std::pair{"kind<maxf>", "kind<maximumf>"},
                          {"kind<minf>", "kind<minimumf>"}})
    if (kind && kind.getAttrData() == from)
      d.attributes.set("kind", OpaqueAttr::get(kind.getDialectNamespace(), to,
                                               kind.getType()));
}

/// The body ended in scf.yield, with an scf.reduce somewhere for each result.
static void upgradeParallel(Draft &d) {
  Block &body = d.regions.front()->front();
  if (body.back().getName().getStringRef() != "scf.yield")
    return;
  Draft end(&body.back());
  end.name = "scf.reduce";
  SmallVector<Operation *> old;
  for (Operation &op : body)
    if (op.getName().getStringRef() == end.name) {
      old.push_back(&op);
      end.operands.push_back(op.getOperand(0));
      end.regions.push_back(&op.getRegion(0));
    }
  end.commit();
  for (Operation *op : old)
    op->erase();
}

static void upgradeForeachThread(Draft &d) {
  size_t rank = d.operands.size() - d.types.size();
  d.attributes.erase(segments);
  d.setSegments({0, rank, 0, d.types.size()});
  d.attributes.set("staticLowerBound", d.repeat(rank, 0));
  d.attributes.set("staticUpperBound", d.repeat(rank, ShapedType::kDynamic));
  d.attributes.set("staticStep", d.repeat(rank, 1));
}

static void upgradePosition(Draft &d) {
  d.rename("position", "static_position");
  d.makeDense("static_position");
}

/// The position, if there was one, came after `Fixed` operands.
template <size_t Fixed>
static void upgradeElementAccess(Draft &d) {
  for (Value &position : llvm::drop_begin(d.operands, Fixed))
    if (!position.getType().isIndex())
      position = d.create(d.op->getLoc(), d.getStringAttr("arith.index_castui"),
                          position, d.getIndexType())
                     ->getResult(0);
  d.attributes.set("static_position",
                   d.repeat(d.operands.size() - Fixed, ShapedType::kDynamic));
}

static void upgradeTransfer(Draft &d) {
  SmallVector<bool> none(d.getMap("permutation_map").getNumResults());
  d.setIfMissing("in_bounds", d.getBoolArrayAttr(none));
}

static void upgradeExpandShape(Draft &d) {
  if (auto type = dyn_cast<ShapedType>(d.types.front()))
    d.setIfMissing("static_output_shape",
                   d.getDenseI64ArrayAttr(type.getShape()));
}

/// The body had no argument for the output.
static void upgradeMap(Draft &d) {
  Block &body = d.regions.front()->front();
  if (body.getNumArguments() < d.operands.size())
    body.addArgument(
        cast<ShapedType>(d.operands.back().getType()).getElementType(),
        d.op->getLoc());
}

/// A cache, which would make the op differ from the one in the user's file.
static void forgetMaps(Draft &d) {
  d.attributes.erase("linalg.memoized_indexing_maps");
}

static void setMaps(Draft &d, ArrayRef<AffineMap> maps, unsigned reductions) {
  auto iterator = [&](StringRef kind) -> Attribute {
    return OpaqueAttr::get(d.getStringAttr("linalg"),
                           ("iterator_type<" + kind + ">").str(),
                           d.getNoneType());
  };
  SmallVector<Attribute> iterators(maps.back().getNumResults(),
                                   iterator("parallel"));
  iterators.append(reductions, iterator("reduction"));
  d.attributes.set("indexing_maps", d.getAffineMapArrayAttr(maps));
  d.attributes.set("iterator_types", d.getArrayAttr(iterators));
  d.attributes.erase("cast");
  d.attributes.erase("fun");
  forgetMaps(d);
}

// A named op that is gone has printed its body, so linalg.generic needs only
// its maps.
static void upgradeElemwise(Draft &d) {
  unsigned rank = cast<ShapedType>(d.operands.back().getType()).getRank();
  auto getMap = [&](Value operand) {
    auto type = dyn_cast<ShapedType>(operand.getType());
    return type && type.getRank() ? d.getMultiDimIdentityMap(rank)
                                  : AffineMap::get(rank, 0, d.getContext());
  };
  setMaps(d, llvm::map_to_vector(d.operands, getMap), 0);
}

template <bool TransposesA, bool TransposesB>
static void upgradeMatmul(Draft &d) {
  unsigned rank = cast<ShapedType>(d.operands.back().getType()).getRank();
  unsigned m = rank - 2, n = rank - 1, k = rank;
  auto getMap = [&](unsigned row, unsigned column, bool transposed) {
    SmallVector<unsigned> dims(/*Size=*/rank - 2, /*Value=*/0);
    dims.append({transposed ? column : row, transposed ? row : column});
    return AffineMap::getMultiDimMapWithTargets(rank + 1, dims, d.getContext());
  };
  setMaps(d,
          {getMap(m, k, TransposesA), getMap(k, n, TransposesB),
           getMap(m, n, false)},
          1);
}

static constexpr Rule rules[] = {
    {"affine.delinearize_index", 20, "",
     [](Draft &d) {
       d.setIfMissing("static_basis",
                      d.repeat(d.operands.size() - 1, ShapedType::kDynamic));
     }},
    {"affine.for", 18, "", upgradeAffineFor},
    {"affine.parallel", 22, "", upgradeKinds},
    {"arith.maxf", 18, "arith.maximumf"},
    {"arith.minf", 18, "arith.minimumf"},
    {"bufferization.to_memref", 21, "bufferization.to_buffer"},
    {"linalg.batch_matmul", 21, "", forgetMaps},
    {"linalg.batch_matmul_transpose_a", 22, "linalg.generic",
     upgradeMatmul<true, false>},
    {"linalg.batch_matmul_transpose_b", 22, "linalg.generic",
     upgradeMatmul<false, true>},
    {"linalg.elemwise_binary", 22, "linalg.generic", upgradeElemwise},
    {"linalg.elemwise_unary", 22, "linalg.generic", upgradeElemwise},
    {"linalg.map", 22, "", upgradeMap},
    {"linalg.matmul", 20, "", forgetMaps},
    {"linalg.matmul_transpose_a", 22, "linalg.generic",
     upgradeMatmul<true, false>},
    {"linalg.matmul_transpose_b", 22, "linalg.generic",
     upgradeMatmul<false, true>},
    {"linalg.matmul_unsigned", 20, "linalg.generic",
     upgradeMatmul<false, false>},
    {"memref.assume_alignment", 21, "",
     [](Draft &d) { d.types = {d.operands.front().getType()}; }},
    {"memref.atomic_rmw", 22, "", upgradeKinds},
    {"memref.expand_shape", 19, "", upgradeExpandShape},
    {"scf.foreach_thread", 17, "scf.forall", upgradeForeachThread},
    {"scf.foreach_thread.perform_concurrently", 17, "scf.forall.in_parallel"},
    {"scf.parallel", 18, "", upgradeParallel},
    {"tensor.expand_shape", 19, "", upgradeExpandShape},
    {"tensor.pack", 21, "linalg.pack"},
    {"tensor.unpack", 21, "linalg.unpack"},
    {"vector.constant_mask", 20, "",
     [](Draft &d) { d.makeDense("mask_dim_sizes"); }},
    {"vector.contract", 18, "", upgradeCombiningKind},
    {"vector.extract", 18, "", upgradePosition},
    {"vector.extractelement", 22, "vector.extract", upgradeElementAccess<1>},
    {"vector.insert", 18, "", upgradePosition},
    {"vector.insertelement", 22, "vector.insert", upgradeElementAccess<2>},
    {"vector.multi_reduction", 20, "",
     [](Draft &d) {
       d.makeDense("reduction_dims");
       upgradeCombiningKind(d);
     }},
    {"vector.outerproduct", 18, "", upgradeCombiningKind},
    {"vector.reduction", 18, "", upgradeCombiningKind},
    {"vector.scan", 18, "", upgradeCombiningKind},
    {"vector.shuffle", 20, "", [](Draft &d) { d.makeDense("mask"); }},
    {"vector.splat", 22, "vector.broadcast"},
    {"vector.transfer_read", 19, "", upgradeTransfer},
    {"vector.transfer_write", 19, "", upgradeTransfer},
    {"vector.transpose", 18, "",
     [](Draft &d) {
       d.rename("transp", "permutation");
       d.makeDense("permutation");
     }},
};

static const Rule *findRule(StringRef op) {
  const Rule *rule =
      llvm::partition_point(rules, [&](const Rule &r) { return r.op < op; });
  return rule != std::end(rules) && rule->op == op ? rule : nullptr;
}

void lockstep::upgrade(std::string &generic,
                       function_ref<unsigned()> getVersion) {
  auto findNeeded = [&](StringRef op) {
    const Rule *rule = findRule(op);
    return rule && getVersion() != 0 && getVersion() < rule->until ? rule
                                                                   : nullptr;
  };
  // Most modules need nothing, which shows without parsing them.
  if (llvm::none_of(llvm::split(generic, '"'), findNeeded))
    return;

  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  std::optional<OwningOpRef<ModuleOp>> module = llvm::expectedToOptional(
      parseModule({generic}, "", context, /*verify=*/false));
  if (!module)
    return;
  (*module)->walk([&](Operation *op) {
    const Rule *rule = findNeeded(op->getName().getStringRef());
    if (!rule)
      return;
    Draft draft(op);
    if (!rule->newName.empty())
      draft.name = rule->newName;
    if (rule->edit)
      rule->edit(draft);
    draft.commit();
  });
  generic = printModule(**module, /*generic=*/true);
}
