// The profile `tf`: tensor arithmetic, variables, IfRegion and WhileRegion.

#include "passes/tensorflow/ir/TF.h"

#include "fuzz/generate/Regions.h"
#include "passes/harness/TensorFlow.h"
#include "passes/harness/generate/TensorProgram.h"

using namespace mlir;
using namespace lockstep;
using namespace lockstep::tf;

namespace {
class TFProgram : public TensorProgram {
public:
  using TensorProgram::TensorProgram;

private:
  Operation *createNode(StringRef name, ValueRange operands, TypeRange results,
                        ArrayRef<NamedAttribute> attrs) override {
    return g.OpBuilder::create(g.getLoc(), g.getStringAttr("tf." + name),
                               operands, results, attrs);
  }
  void buildLoop() override;
  void buildBranch() override;

  Block *buildTest(ArrayRef<Form> slots, Value limit, Type growing);
  Block *buildBody(ArrayRef<Form> slots, Type growing);
  Block *enterWith(ArrayRef<Form> slots, Type growing);
  void defineAll(ValueRange values, ArrayRef<Form> forms);

  // A *growing* value has one element, or a whole row. It tells a type that a
  // value only starts with from one that it always has.
  Form getRow() const { return {g.theme.types.front(), {3}}; }
  Type maybeGrowingType() {
    return g.chance(12) ? getRow().getType().clone({ShapedType::kDynamic})
                        : Type();
  }
  Value getUngrown() { return constantOf({getRow().element, {1}}); }
  Value grow(Value value) {
    return compute("AddV2", {value, constantOf(getRow())}, getRow());
  }
};
} // namespace

void TFProgram::defineAll(ValueRange values, ArrayRef<Form> forms) {
  for (auto [value, form] : llvm::zip(values, forms))
    define(value, form);
}

Block *TFProgram::enterWith(ArrayRef<Form> slots, Type growing) {
  auto *block = new Block;
  for (const Form &slot : slots)
    block->addArgument(someTypeOf(slot), g.getLoc());
  if (growing)
    block->addArgument(growing, g.getLoc());
  return block;
}

Block *TFProgram::buildTest(ArrayRef<Form> slots, Value limit, Type growing) {
  Block *block = enterWith(slots, growing);
  Scope scope(g, block);
  defineAll(block->getArguments(), slots);
  if (g.chance(25))
    buildStatements(g.nestedOps() / 2);
  Form boolean = scalarForm(1);
  SmallVector<Value> yielded = {compute("Less", {block->getArgument(0), limit},
                                        boolean, boolean.getType())};
  if (g.chance(20))
    yielded[0] = compute("LogicalAnd", {yielded[0], someCondition()}, boolean,
                         boolean.getType());
  if (g.chance(30))
    llvm::append_range(yielded, block->getArguments());
  annotate(YieldOp::create(g, yielded));
  return block;
}

Block *TFProgram::buildBody(ArrayRef<Form> slots, Type growing) {
  Block *block = enterWith(slots, growing);
  Scope scope(g, block);
  g.place.runs *= g.theme.trips;
  defineAll(block->getArguments(), slots);
  for (auto [argument, slot] : llvm::zip(block->getArguments(), slots))
    if (argument.getType() != slot.getType() && g.chance(40))
      insistOnType(argument, slot);
  buildStatements(g.nestedOps());
  SmallVector<Value> yielded(1);
  for (const Form &slot : slots.drop_front())
    yielded.push_back(someTensor(slot));
  yielded[0] = compute(
      "AddV2", {block->getArgument(0), constantOf(slots[0], 1)}, slots[0]);
  if (growing)
    yielded.push_back(grow(block->getArguments().back()));
  annotate(YieldOp::create(g, yielded));
  return block;
}

/// The first slot counts, so the loop ends.
void TFProgram::buildLoop() {
  Value limit = someLimit();
  SmallVector<Form> slots = {scalarForm(32)};
  SmallVector<Value> inputs = {constantOf(slots[0], 0)};
  for (unsigned count = g.below(4); count; --count)
    slots.push_back(formOf(inputs.emplace_back(someTensor())));
  SmallVector<Type> results;
  for (const Form &slot : slots)
    results.push_back(someTypeOf(slot));
  Type growing = maybeGrowingType();
  if (growing) {
    inputs.push_back(getUngrown());
    results.push_back(growing);
  }

  auto loop =
      WhileRegionOp::create(g, results, inputs, g.getBoolAttr(g.chance(50)),
                            g.chance(30) ? g.getI64IntegerAttr(10) : nullptr,
                            growing ? g.getUnitAttr() : nullptr);
  annotate(loop);
  adopt(loop.getCond(), buildTest(slots, limit, growing));
  adopt(loop.getBody(), buildBody(slots, growing));
  defineAll(loop.getResults(), slots);
  if (growing)
    grow(loop.getResults().back());
}

void TFProgram::buildBranch() {
  Value condition = someCondition();
  SmallVector<Form> forms;
  SmallVector<Type> results;
  for (unsigned count = g.oneOf({0, 1, 1, 1, 2}); count; --count)
    results.push_back(someTypeOf(forms.emplace_back(formOf(someTensor()))));
  Type growing = maybeGrowingType();
  if (growing)
    results.push_back(growing);

  auto branch = IfRegionOp::create(g, results, condition, g.chance(50));
  annotate(branch);
  for (Region *region : branch.getRegions()) {
    Scope scope(g, &region->emplaceBlock());
    if (g.chance(85))
      buildStatements(g.nestedOps() / 2);
    SmallVector<Value> yielded;
    for (const Form &form : forms)
      yielded.push_back(someTensor(form));
    if (growing)
      yielded.push_back(g.chance(50) ? getUngrown() : constantOf(getRow()));
    annotate(YieldOp::create(g, yielded));
  }
  defineAll(branch.getResults(), forms);
  if (growing)
    grow(branch.getResults().back());
}

void lockstep::addTFProfile(Generators &generators) {
  generators.addDialects<TFDialect>();
  generators.addProfile(
      {.name = "tf",
       .description = "tf arithmetic, variables, IfRegion and WhileRegion",
       .types = {"i32", "i32", "i32", "i8", "i16", "i64"},
       .ops = 30,
       .build = [](ProgramBuilder &g) { TFProgram(g).buildEntry(); },
       .general = false});
}
