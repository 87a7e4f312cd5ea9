// What the generators of tf and tfg programs share.

#include "passes/harness/generate/TensorProgram.h"

#include "fuzz/generate/Regions.h"
#include "fuzz/generate/Values.h"
#include "passes/tensorflow/ir/TFType.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace lockstep::tf {

static bool isIntegers(const Fact &fact) {
  return getElementTypeOrSelf(fact.type).isInteger();
}

TensorProgram::TensorProgram(ProgramBuilder &g) : g(g) {
  for (unsigned rank = g.oneOf({0, 0, 0, 1, 1, 2}); rank; --rank)
    extents.push_back(g.between(1, 3));
  held = someForm();
  unranked = g.chance(12) ? 25 : 0;
  accessing = g.oneOf({0, 15, 30, 40});
  foreign = g.oneOf({0, 0, 30, 100});
}

Form TensorProgram::someForm() {
  return {g.among(g.theme.types), g.chance(50) ? extents : Shape()};
}

Form TensorProgram::formOf(Value value) {
  return {getElementTypeOrSelf(value), g.factOf(value).extents};
}

TensorType TensorProgram::someTypeOf(const Form &form, unsigned dynamic) {
  if (g.chance(unranked))
    return UnrankedTensorType::get(form.element);
  Shape shape = form.extents;
  for (int64_t &size : shape)
    if (g.chance(dynamic))
      size = ShapedType::kDynamic;
  return RankedTensorType::get(shape, form.element);
}

Value TensorProgram::define(Value value, const Form &form) {
  g.add(value).extents = form.extents;
  return value;
}

Value TensorProgram::compute(StringRef name, ValueRange operands,
                             const Form &form, Type type) {
  Type declared = type ? type : someTypeOf(form);
  // An op of another dialect takes no tokens, and insists on exact types.
  auto isDeclared = [&](Type other) { return other == declared; };
  if (name == "Sub" && g.chance(foreign) &&
      llvm::all_of(operands.getTypes(), isDeclared))
    return define(arith::SubIOp::create(g, operands[0], operands[1]), form);
  return define(createNode(name, operands, declared)->getResult(0), form);
}

Value TensorProgram::constantOf(const Form &form,
                                std::optional<int64_t> number) {
  RankedTensorType type = form.getType();
  Attribute value =
      number ? DenseElementsAttr::get(
                   type, Attribute(g.getIntegerAttr(form.element, *number)))
      : form.extents.empty()
          ? DenseElementsAttr::get(type, Attribute(someAttr(g, form.element)))
          : Attribute(someAttr(g, type));
  if (g.chance(foreign / 4))
    return arith::ConstantOp::create(g, cast<TypedAttr>(value));
  return createNode("Const", {}, type, g.getNamedAttr("value", value))
      ->getResult(0);
}

void TensorProgram::insistOnType(Value value, const Form &form) {
  define(arith::AddIOp::create(g, value, value), form);
}

Value TensorProgram::someTensor() {
  Value found = g.pick([](const Fact &fact) {
    return isIntegers(fact) && !getElementTypeOrSelf(fact.type).isInteger(1);
  });
  return found ? found : constantOf(someForm());
}

Value TensorProgram::someTensor(const Form &form) {
  if (Value found = g.pick([&](const Fact &fact) {
        return getElementTypeOrSelf(fact.type) == form.element &&
               fact.extents == form.extents;
      }))
    return found;
  Value other = g.pick([&](const Fact &fact) {
    return isIntegers(fact) && fact.extents == form.extents;
  });
  return other ? compute("Cast", other, form) : constantOf(form);
}

Value TensorProgram::someVariable() { return g.pick(std::not_fn(isIntegers)); }

Value TensorProgram::someCondition() {
  Form boolean = scalarForm(1);
  if (Value found = g.pick(boolean.getType()); found && g.chance(50))
    return found;
  if (g.chance(5))
    return constantOf(boolean, g.below(2));
  Form form = {g.among(g.theme.types), {}};
  Value lhs = someTensor(form);
  Value rhs = g.chance(50) ? constantOf(form) : someTensor(form);
  return compute(g.oneOf({"Less", "LessEqual", "Greater", "GreaterEqual",
                          "Equal", "NotEqual"}),
                 {lhs, rhs}, boolean, boolean.getType());
}

Value TensorProgram::someLimit() {
  Form form = scalarForm(32);
  if (g.chance(35))
    return constantOf(form, g.below(g.theme.trips));
  return compute("Minimum", {someTensor(form), constantOf(form, g.theme.trips)},
                 form);
}

void TensorProgram::annotate(Operation *op) {
  if (g.chance(30))
    op->setDiscardableAttr("_note", g.getI32IntegerAttr(g.below(100)));
}

void TensorProgram::buildArithmetic() {
  Value first = someTensor();
  Form form = formOf(first);
  if (g.chance(15)) {
    compute(g.oneOf({"Neg", "Identity"}), first, form);
    return;
  }
  if (g.chance(8)) {
    compute("Cast", first, {g.among(g.theme.types), form.extents});
    return;
  }
  Form other = g.chance(75) ? form : Form{form.element, someForm().extents};
  Value second =
      g.chance(g.theme.constants) ? constantOf(other) : someTensor(other);
  compute(g.oneOf({"AddV2", "AddV2", "AddV2", "Add", "Sub", "Sub", "Mul",
                   "Maximum", "Minimum"}),
          {first, second}, form.extents.empty() ? other : form);
}

void TensorProgram::buildDivision() {
  Value dividend = someTensor();
  Form form = formOf(dividend);
  Value divisor = g.chance(g.theme.daring / 2)
                      ? someTensor(form)
                      : constantOf(form, g.oneOf({2, 3, 7, -2, -5}));
  compute(g.oneOf({"Div", "FloorDiv", "FloorMod"}), {dividend, divisor}, form);
}

void TensorProgram::buildLogic() {
  Form form = scalarForm(1);
  Value first = someCondition();
  if (g.chance(30))
    compute("LogicalNot", first, form);
  else
    compute(g.oneOf({"LogicalAnd", "LogicalOr"}), {first, someCondition()},
            form);
}

void TensorProgram::buildAccess() {
  Value variable = someVariable();
  if (!variable)
    return buildArithmetic();
  if (g.chance(40))
    read(variable);
  else
    createNode(g.oneOf({"AssignVariableOp", "AssignAddVariableOp"}),
               {variable, someTensor(held)}, {});
}

void TensorProgram::buildStatement() {
  g.nextRecord();
  if (g.chance(accessing))
    return buildAccess();
  unsigned choice = g.below(100);
  if (choice < 15 && mayLoop(g))
    buildLoop();
  else if (choice < 25 && mayNest(g))
    buildBranch();
  else if (choice >= 92)
    buildDivision();
  else if (choice >= 88)
    buildLogic();
  else
    buildArithmetic();
}

void TensorProgram::buildStatements(unsigned ops) {
  unsigned goal = g.opsLeft() - std::min(ops, g.opsLeft());
  do
    buildStatement();
  while (g.opsLeft() > goal);
}

void TensorProgram::addArgument(Block &entry, Type type) {
  g.frame.spareArguments = 1;
  g.addArgument(type);
}

void TensorProgram::buildFunction(Region &body, ValueRange results) {
  func::ReturnOp::create(g, results);
  g.setInsertionPointToEnd(g.module.getBody());
  func::FuncOp::create(
      g, "f", g.getFunctionType(body.getArgumentTypes(), results.getTypes()))
      .getBody()
      .takeBody(body);
}

void TensorProgram::buildEntry() {
  Region body;
  Block &entry = body.emplaceBlock();
  FunctionScope scope(g, &entry, 0);
  Type handle = RankedTensorType::get(
      {}, g.getType<tf_type::ResourceType>(TensorType(held.getType())));
  for (unsigned count = accessing ? g.oneOf({1, 1, 2}) : 0; count; --count)
    addArgument(entry, handle);
  addArgument(entry, scalarForm(32).getType());
  for (unsigned count = g.between(1, 3); count; --count)
    addArgument(entry, someForm().getType());

  // Every program has control flow, with statements on both sides of it.
  buildStatements(g.opsLeft() / 8);
  g.nextRecord();
  g.chance(85) ? buildLoop() : buildBranch();
  buildStatements(g.opsLeft());

  SmallVector<Value> results;
  for (const Fact &fact : scope.facts())
    if (isIntegers(fact) && fact.value.use_empty() && g.chance(90))
      results.push_back(fact.value);
  if (results.empty())
    results.push_back(someTensor());
  buildFunction(body, results);
}

} // namespace lockstep::tf
