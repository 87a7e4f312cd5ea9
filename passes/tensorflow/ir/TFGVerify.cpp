// The verifiers of the tfg dialect.

#include "passes/tensorflow/ir/Dependencies.h"
#include "passes/tensorflow/ir/Tokens.h"

using namespace mlir;
using lockstep::tf_type::verifyCompatible;

namespace lockstep::tfg {

static LogicalResult verifyTokensLast(Operation *op, TypeRange types,
                                      StringRef what) {
  for (size_t index = 1; index < types.size(); ++index)
    if (isTokenType(types[index - 1]) && !isTokenType(types[index]))
      return op->emitOpError()
             << what << " #" << index << " is data, but follows a token";
  return success();
}

static LogicalResult verifyNode(Operation *op) {
  if (failed(verifyTokensLast(op, op->getOperandTypes(), "operand")) ||
      failed(verifyTokensLast(op, op->getResultTypes(), "result")))
    return failure();
  size_t tokens = op->getNumResults() - getDataResults(op).size();
  if (tokens != 1)
    return op->emitOpError("must have exactly one token result, but has ")
           << tokens;
  return success();
}

static LogicalResult verifyAcyclic(const BlockGraph &graph) {
  if (!graph.hasUseBeforeDefinition)
    return success();
  llvm::BitVector stuck(graph.ops.size(), true);
  for (unsigned op : graph.sort())
    stuck.reset(op);
  if (stuck.none())
    return success();
  // Each stuck op has a stuck producer, so going back far enough finds a cycle.
  SmallVector<unsigned> producer(graph.ops.size());
  for (unsigned op : stuck.set_bits())
    for (unsigned user : graph.users[op])
      producer[user] = op;
  unsigned op = stuck.find_first();
  for (size_t step = 0; step < graph.ops.size(); ++step)
    op = producer[op];
  return graph.ops[op]->emitOpError("depends on itself through a cycle");
}

static bool ownsGraphs(Operation *op) {
  return op && (isRegionOp(op) || isa<FuncOp, GraphOp>(op));
}

/// Nodes are not registered, so the op that holds them verifies them.
static LogicalResult verifyGraphs(Operation *op) {
  for (Region &region : op->getRegions())
    for (Operation &nested : region.front())
      if (isNode(&nested) && failed(verifyNode(&nested)))
        return failure();
  // The outermost op looks for cycles at every depth, in one walk.
  if (isRegionOp(op) && ownsGraphs(op->getParentOp()))
    return success();
  for (const BlockGraph &graph : findDependencies(op))
    if (ownsGraphs(graph.block->getParentOp()) && failed(verifyAcyclic(graph)))
      return failure();
  return success();
}

template <typename TerminatorOp>
static TerminatorOp getTerminator(Region &region, const Twine &name) {
  Block &block = region.front();
  auto found = block.empty() ? nullptr : dyn_cast<TerminatorOp>(block.back());
  if (!found)
    region.getParentOp()->emitOpError()
        << name << " must end in '" << TerminatorOp::getOperationName() << "'";
  return found;
}

static LogicalResult verifyPreserved(Operation *op, Attribute attribute,
                                     const Twine &name, size_t arguments,
                                     size_t results) {
  auto preserved = cast_if_present<RegionAttr>(attribute);
  if (!preserved)
    return success();
  auto check = [&](ArrayAttr attrs, size_t count,
                   StringRef what) -> LogicalResult {
    if (attrs.size() == count)
      return success();
    return op->emitOpError()
           << name << " has " << count << ' ' << what
           << "(s) but region attributes for " << attrs.size();
  };
  return success(
      succeeded(check(preserved.getArgAttrs(), arguments, "data argument")) &&
      succeeded(check(preserved.getResAttrs(), results, "result")));
}

LogicalResult RegionAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                                 DictionaryAttr, ArrayAttr argAttrs,
                                 ArrayAttr resAttrs) {
  for (ArrayAttr list : {argAttrs, resAttrs})
    if (!llvm::all_of(list, llvm::IsaPred<DictionaryAttr>))
      return emitError() << "region attributes must be dictionaries";
  return success();
}

LogicalResult GraphOp::verifyRegions() { return verifyGraphs(*this); }

LogicalResult FuncOp::verifyRegions() {
  ArrayRef<Type> inputs = getArgumentTypes();
  for (auto [index, type] : llvm::enumerate(inputs)) {
    bool wantToken = index % 2 == 1;
    if (isTokenType(type) != wantToken || inputs.size() % 2 != 0)
      return emitOpError("each data argument must be followed by its token");
    if (wantToken &&
        !function_interface_impl::getArgAttrs(*this, index).empty())
      return emitOpError("token argument #") << index << " has attributes";
  }
  auto ret = getTerminator<ReturnOp>(getBody(), "body");
  if (!ret ||
      failed(verifyCompatible(ret, {"returned value", getDataOperands(ret)},
                              {"function result", getResultTypes()})))
    return failure();
  return verifyGraphs(*this);
}

// In a tfg op it is the parent that objects, and says what it wants instead.
static LogicalResult verifyHasGraphParent(Operation *op) {
  Operation *parent = op->getParentOp();
  if (!ownsGraphs(parent) || isa<GraphOp>(parent))
    return op->emitOpError("must end a region of a tfg function or region op");
  return success();
}

LogicalResult YieldOp::verify() { return verifyHasGraphParent(*this); }

LogicalResult ConditionOp::verify() { return verifyHasGraphParent(*this); }

LogicalResult ReturnOp::verify() {
  if (failed(verifyHasGraphParent(*this)) ||
      failed(verifyTokensLast(*this, getOperandTypes(), "operand")))
    return failure();
  size_t tokens = getTokenOperands(*this).size();
  if (getControlRetAttrs().size() != tokens)
    return emitOpError("has ")
           << tokens << " token(s) but " << getControlRetAttrs().size()
           << " entries in 'control_ret_attrs'";
  return success();
}

static FailureOr<Arguments> verifyLoopBlock(Region &region, StringRef name) {
  FailureOr<Arguments> data = getLoopDataArguments(region);
  if (failed(data))
    return region.getParentOp()->emitOpError()
           << name << " must take its data arguments, then one token for each";
  return data;
}

LogicalResult detail::verifyFor(Operation *op) {
  auto loop = cast<ForRegionOp>(op);
  auto yield = getTerminator<YieldOp>(loop.getBodyRegion(), "body");
  if (!yield)
    return failure();
  FailureOr<Arguments> data = verifyLoopBlock(loop.getBodyRegion(), "body");
  if (failed(data))
    return failure();
  auto index =
      data->empty() ? nullptr : dyn_cast<TensorType>(data->front().getType());
  if (!index || !index.getElementType().isSignlessInteger(32))
    return op->emitOpError("body must first take the index, an i32 tensor");

  tf_type::NamedTypes arguments{"carried argument",
                                ValueRange(data->drop_front())};
  tf_type::NamedTypes yielded{"yielded value", yield.getArgs()};
  if (failed(
          verifyCompatible(op, {"initial value", loop.getInit()}, arguments)) ||
      failed(verifyCompatible(op, yielded, arguments)) ||
      failed(verifyCompatible(op, yielded, {"result", loop.getOuts()})) ||
      failed(verifyPreserved(op, loop.getRegionAttrsAttr(), "body",
                             data->size(), yielded.types.size())))
    return failure();
  return verifyGraphs(op);
}

LogicalResult detail::verifyWhile(Operation *op) {
  auto loop = cast<LoopOpInterface>(op);
  Region &before = op->getRegion(0);
  Region &body = op->getRegion(1);
  auto condition = getTerminator<ConditionOp>(before, "condition region");
  auto yield = condition ? getTerminator<YieldOp>(body, "body") : nullptr;
  if (!yield)
    return failure();
  FailureOr<Arguments> tested = verifyLoopBlock(before, "condition region");
  if (failed(tested))
    return failure();
  FailureOr<Arguments> carried = verifyLoopBlock(body, "body");
  if (failed(carried))
    return failure();

  tf_type::NamedTypes arguments{"condition argument", ValueRange(*tested)};
  tf_type::NamedTypes forwarded{"forwarded value", condition.getArgs()};
  size_t slots = tested->size();
  if (failed(
          verifyCompatible(op, {"initial value", loop.getInit()}, arguments)) ||
      failed(verifyCompatible(op, forwarded,
                              {"body argument", ValueRange(*carried)})) ||
      failed(verifyCompatible(op, forwarded, {"result", loop.getOuts()})) ||
      failed(verifyCompatible(op, {"yielded value", yield.getArgs()},
                              arguments)) ||
      failed(verifyPreserved(op, op->getAttr(loop.getPreservedAttrsName(0)),
                             "condition region", slots, 1)) ||
      failed(verifyPreserved(op, op->getAttr(loop.getPreservedAttrsName(1)),
                             "body", carried->size(), slots)))
    return failure();
  return verifyGraphs(op);
}

static LogicalResult verifyBranch(Region &region, const Twine &name,
                                  Attribute preserved) {
  Operation *op = region.getParentOp();
  auto yield = getTerminator<YieldOp>(region, name);
  if (!yield || failed(verifyCompatible(op, {"yielded value", yield.getArgs()},
                                        {"result", getDataResults(op)})))
    return failure();
  return verifyPreserved(op, preserved, name, 0, yield.getArgs().size());
}

LogicalResult detail::verifyIf(Operation *op) {
  if (failed(verifyBranch(op->getRegion(0), "then region",
                          op->getAttr("then_region_attrs"))) ||
      failed(verifyBranch(op->getRegion(1), "else region",
                          op->getAttr("else_region_attrs"))))
    return failure();
  return verifyGraphs(op);
}

LogicalResult detail::verifyCase(Operation *op) {
  unsigned branches = op->getNumRegions();
  if (branches == 0)
    return op->emitOpError("must have at least one branch");
  for (StringRef name : {"branch_attrs", "region_attrs"})
    if (auto list = op->getAttrOfType<ArrayAttr>(name);
        list && list.size() != branches)
      return op->emitOpError("has ")
             << branches << " branch(es) but " << list.size() << " entries in '"
             << name << "'";
  auto preserved = op->getAttrOfType<ArrayAttr>("region_attrs");
  for (unsigned index = 0; index < branches; ++index)
    if (failed(verifyBranch(op->getRegion(index), "branch #" + Twine(index),
                            preserved ? preserved[index] : Attribute())))
      return failure();
  return verifyGraphs(op);
}

} // namespace lockstep::tfg
