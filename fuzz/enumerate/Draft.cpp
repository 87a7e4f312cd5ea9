// Writes each program of a family in turn.

#include "fuzz/enumerate/Draft.h"

#include "llvm/ADT/StringExtras.h"

using namespace lockstep;
using namespace llvm;

bool Draft::forEach(unsigned size, function_ref<void(Draft &)> write,
                    function_ref<bool(StringRef)> visit) {
  return explore(size, write, visit, /*keepsText=*/true);
}

size_t Draft::count(unsigned size, function_ref<void(Draft &)> write,
                    size_t limit) {
  size_t found = 0;
  explore(
      size, write, [&](StringRef) { return ++found < limit; },
      /*keepsText=*/false);
  return std::min(found, limit);
}

bool Draft::explore(unsigned size, function_ref<void(Draft &)> write,
                    function_ref<bool(StringRef)> visit, bool keepsText) {
  // A depth-first walk of the tree of decisions, which counts as an odometer.
  std::vector<Decision> path;
  do {
    Draft draft(size, path, keepsText);
    write(draft);
    if (!draft.isDiscarded && !visit(draft.text))
      return false;
    while (!path.empty() && ++path.back().taken == path.back().count)
      path.pop_back();
  } while (!path.empty());
  return true;
}

unsigned Draft::choose(size_t count) {
  isDiscarded |= count == 0;
  // No later decision can bring a discarded program back.
  if (isDiscarded)
    return 0;
  if (numDecided == path.size())
    path.push_back({0, static_cast<unsigned>(count)});
  return path[numDecided++].taken;
}

void Draft::sequence(function_ref<void()> writeOp) {
  bool isOutermost = openSequences++ == 0;
  while (opsLeft && (isOutermost || either())) {
    --opsLeft;
    writeOp();
  }
  --openSequences;
}

void Draft::write(StringRef format, Words words) {
  if (!keepsText || isDiscarded)
    return;
  text.append(size_t{2} * depth, ' ');
  for (; !format.empty(); format = format.drop_front()) {
    size_t word = format.size() > 1 ? format[1] - '0' : words.size();
    if (format.front() == '$' && word < words.size()) {
      text += words.begin()[word];
      format = format.drop_front();
    } else {
      text += format.front();
    }
  }
  text += '\n';
}

std::string Draft::name() { return "%v" + utostr(numNames++); }

std::string Draft::op(StringRef type, StringRef format, Words words) {
  std::string result = name();
  if (keepsText)
    write(result + " = " + format.str(), words);
  define(result, type);
  return result;
}

void Draft::nest(function_ref<void()> body) {
  size_t outer = scope.size();
  ++depth;
  body();
  --depth;
  for (; scope.size() > outer; scope.pop_back())
    isDiscarded |= scope.back().awaitsUse;
}

void Draft::define(StringRef name, StringRef type) {
  scope.push_back({name.str(), type.str(), /*awaitsUse=*/true});
}

void Draft::defineArgument(StringRef name, StringRef type) {
  scope.push_back({name.str(), type.str()});
}

void Draft::allowInputs(StringRef type, unsigned count) {
  spareInputs.insert(spareInputs.end(), count, type.str());
}

std::string Draft::use(StringRef type) {
  SmallVector<Named *> known;
  for (Named &value : concat<Named>(inputs, scope))
    if (value.type == type)
      known.push_back(&value);
  auto spare = find(spareInputs, type);
  unsigned choice = choose(known.size() + (spare != spareInputs.end()));
  if (choice < known.size()) {
    known[choice]->awaitsUse = false;
    return known[choice]->name;
  }
  if (spare != spareInputs.end())
    spareInputs.erase(spare);
  return inputs.emplace_back("%x" + utostr(inputs.size()), type.str()).name;
}

std::string Draft::useNamed(StringRef name) {
  for (Named &value : scope)
    value.awaitsUse &= value.name != name;
  return name.str();
}

std::string Draft::parameter(StringRef name, StringRef type) {
  if (none_of(parameters, [&](const Named &old) { return old.name == name; }))
    parameters.push_back({name.str(), type.str()});
  return name.str();
}

std::string Draft::constant(int64_t value, StringRef type) {
  std::string name = ("%c" + Twine(value) + "_" + type).str();
  if (!keepsText)
    return name;
  std::string line =
      ("  " + name + " = arith.constant " + Twine(value) + " : " + type + "\n")
          .str();
  if (!is_contained(constants, line))
    constants.push_back(std::move(line));
  return name;
}

void Draft::function(function_ref<void()> body) {
  if (!keepsText)
    return body();
  std::string before = std::exchange(text, {});
  SmallVector<std::string> results, types, arguments;
  nest([&] {
    body();
    for (Named &value : scope)
      if (std::exchange(value.awaitsUse, false)) {
        results.push_back(value.name);
        types.push_back(value.type);
      }
    write(results.empty() ? "return" : "return $0 : $1",
          {join(results, ", "), join(types, ", ")});
  });
  for (const Named &argument : concat<Named>(inputs, parameters))
    arguments.push_back(argument.name + ": " + argument.type);

  std::string inside = std::exchange(text, std::move(before));
  write("func.func @f($0) -> ($1) {",
        {join(arguments, ", "), join(types, ", ")});
  text += join(constants, "") + inside + "}\n";
}
