// The family `tfg`: every wiring of the values that one loop carries.

#include "fuzz/enumerate/Draft.h"
#include "fuzz/enumerate/Families.h"
#include "passes/harness/TensorFlow.h"

#include "llvm/ADT/StringExtras.h"

using namespace lockstep;
using namespace llvm;

static constexpr StringLiteral data = "tensor<i32>";
static constexpr StringLiteral token = "!tf_type.control";
/// Loops that carry more values than this come in one setting only.
static constexpr unsigned maxVariedSlots = 2;

/// `count` items, each with its number between `prefix` and `suffix`.
static std::string listOf(unsigned count, const Twine &prefix,
                          const Twine &suffix = "") {
  return join(map_range(seq(count),
                        [&](unsigned index) {
                          return (prefix + Twine(index) + suffix).str();
                        }),
              ", ");
}

static std::string typesOf(unsigned count) {
  return join(SmallVector<StringRef>(count, data), ", ");
}

namespace {
/// Each node is uninterpreted and stateful. Dependencies order them all, mostly
/// through the carried values, which is what the pass may disturb.
class Wiring {
public:
  explicit Wiring(Draft &d)
      : d(d), slots(d.size), isVaried(slots <= maxVariedSlots),
        isProduced(!isVaried || d.either()),
        readsArguments(!isVaried || d.either()) {}

  void writeFunction();

private:
  void writeFor();
  void writeWhile();
  /// A block with `count` data arguments, whose last are the slots.
  void writeBlock(unsigned count, bool isCondition);

  Draft &d;
  unsigned slots;
  bool isVaried, isProduced, readsArguments;
};
} // namespace

void Wiring::writeBlock(unsigned count, bool isCondition) {
  std::string arguments = listOf(count, "%a");
  d.write("^bb0($0, $1):", {listOf(count, "%a", ": " + data),
                            listOf(count, "%t", ": " + token)});
  d.nest([&] {
    d.write(readsArguments ? "%new, %p, %done = $0($1) [$2] : ($3) -> ($4, $5)"
                           : "%new, %p, %done = $0 : () -> ($4, $5)",
            {isCondition ? "Test" : "Step", arguments, listOf(count, "%t"),
             typesOf(count), data, "tensor<i1>"});
    SmallVector<std::string> passed;
    for (unsigned slot : seq(slots)) {
      unsigned choice = d.choose(count + 2);
      passed.push_back(choice < count    ? "%a" + utostr(choice)
                       : choice == count ? "%new"
                                         : "%x" + utostr(slot));
    }
    d.write(isCondition ? "condition %p : tensor<i1> ($0) : $1"
                        : "yield($0) [%done] : $1",
            {join(passed, ", "), typesOf(slots)});
  });
}

void Wiring::writeFor() {
  d.write("$0, %loop = ForRegion($1) from %lo to %hi by %step {",
          {listOf(slots, "%r"), listOf(slots, "%x")});
  writeBlock(slots + 1, /*isCondition=*/false);
  d.write("} : ($0) -> ($1)", {typesOf(slots + 3), typesOf(slots)});
}

void Wiring::writeWhile() {
  d.write("$0, %loop = $1WhileRegion($2) {",
          {listOf(slots, "%r"),
           isVaried ? d.oneOf({"", "Stateless", "Stateful"}) : "",
           listOf(slots, "%x")});
  writeBlock(slots, /*isCondition=*/true);
  d.write("} do {");
  writeBlock(slots, /*isCondition=*/false);
  d.write("} {parallel_iterations = 1} : ($0) -> ($0)", {typesOf(slots)});
}

void Wiring::writeFunction() {
  d.write("tfg.func @f(%lo: $0, %hi: $0, %step: $0$1) {",
          {data, isProduced ? "" : ", " + listOf(slots, "%x", ": " + data)});
  d.nest([&] {
    if (isProduced)
      d.write("$0, %made = Make : () -> ($1)",
              {listOf(slots, "%x"), typesOf(slots)});
    d.either() ? writeWhile() : writeFor();
    d.write("%used = Use($0) : $1", {listOf(slots, "%r"), typesOf(slots)});
    d.write("return [%used]");
  });
  d.write("}");
}

void lockstep::addTFGFamily(Families &families) {
  families.add(
      {"tfg",
       "ForRegion and WhileRegion that carries from 1 to $N values of "
       "tensor<i32>, "
       "in every wiring: in each slot, each region passes on any of its data "
       "arguments, the slot's initial value, or a result of the region's one "
       "uninterpreted stateful node, which reads all the arguments. Other such "
       "nodes make the initial values and use the results. A loop of up to 2 "
       "values also comes in the Stateless and Stateful forms, with function "
       "arguments as initial values, and with nodes that read no argument",
       [](Draft &d) { Wiring(d).writeFunction(); }});
}
