// The family `tf`: every nest of IfRegion and WhileRegion, with mixed types.

#include "fuzz/enumerate/Draft.h"
#include "fuzz/enumerate/Families.h"
#include "passes/harness/TensorFlow.h"

using namespace lockstep;
using namespace llvm;

static constexpr StringLiteral usualType = "tensor<?xi32>";

namespace {
/// Threads one value through the ops: each takes the result of the one before.
class Nest {
public:
  explicit Nest(Draft &d) : d(d) {}

  void writeFunction() {
    d.function([&] {
      Value last = fill({d.parameter("%x", usualType), usualType});
      d.define(last.name, last.type);
    });
  }

private:
  struct Value {
    std::string name;
    StringRef type;
  };

  Value makeValue();
  Value fill(Value input);
  Value writeStep(const Value &input);
  Value writeIf(const Value &input);
  Value writeWhile(const Value &input);
  std::string writeTest(const Value &value);
  void fillAndYield(const Value &input);

  Draft &d;
  unsigned oddTypesLeft = 2;
};
} // namespace

Nest::Value Nest::makeValue() {
  if (!oddTypesLeft || !d.either())
    return {d.name(), usualType};
  --oddTypesLeft;
  return {d.name(), d.oneOf({"tensor<2xi32>", "tensor<*xi32>"})};
}

Nest::Value Nest::fill(Value input) {
  d.sequence([&] {
    auto write = d.oneOf({&Nest::writeStep, &Nest::writeIf, &Nest::writeWhile});
    input = (this->*write)(input);
  });
  return input;
}

void Nest::fillAndYield(const Value &input) {
  d.nest([&] {
    Value last = fill(input);
    d.write(R"("tf.Yield"($0) : ($1) -> ())", {last.name, last.type});
  });
}

Nest::Value Nest::writeStep(const Value &input) {
  Value result = makeValue();
  d.write(R"($0 = "tf.Step"($1) : ($2) -> $3)",
          {result.name, input.name, input.type, result.type});
  return result;
}

std::string Nest::writeTest(const Value &value) {
  std::string result = d.name();
  d.write(R"($0 = "tf.Test"($1) : ($2) -> tensor<i1>)",
          {result, value.name, value.type});
  return result;
}

Nest::Value Nest::writeIf(const Value &input) {
  std::string condition = writeTest(input);
  Value result = makeValue();
  d.write(R"($0 = "tf.IfRegion"($1) ({)", {result.name, condition});
  fillAndYield(input);
  d.write("}, {");
  fillAndYield(input);
  d.write("}) {is_stateless = false} : (tensor<i1>) -> $0", {result.type});
  return result;
}

Nest::Value Nest::writeWhile(const Value &input) {
  Value result = makeValue(), tested = makeValue(), carried = makeValue();
  d.write(R"($0 = "tf.WhileRegion"($1) ({)", {result.name, input.name});
  d.write("^bb0($0: $1):", {tested.name, tested.type});
  d.nest([&] {
    d.write(R"("tf.Yield"($0) : (tensor<i1>) -> ())",
            {writeTest(fill(tested))});
  });
  d.write("}, {");
  d.write("^bb0($0: $1):", {carried.name, carried.type});
  fillAndYield(carried);
  d.write("}) {is_stateless = false} : ($0) -> $1", {input.type, result.type});
  return result;
}

void lockstep::addTFFamily(Families &families) {
  families.add(
      {"tf",
       "function of up to $N ops, nested in any way, of these kinds: "
       "tf.IfRegion; tf.WhileRegion; an uninterpreted op with any effect. Each "
       "takes the value before it and gives one value, and each condition is "
       "an uninterpreted test of the latest value. Up to two of the results "
       "and block arguments are a tensor<2xi32> or a tensor<*xi32>, and the "
       "rest a tensor<?xi32>",
       [](Draft &d) { Nest(d).writeFunction(); }});
}
