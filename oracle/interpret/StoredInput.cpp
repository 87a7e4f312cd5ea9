// Inputs in the form that findings keep. Elements are hexadecimal bits, so that
// nothing is rounded.

#include "oracle/interpret/Json.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace lockstep::core;
namespace json = llvm::json;

namespace lockstep {

static json::Object storeDatum(const Datum &datum) {
  std::string bits;
  for (size_t i = 0; i < datum.cells.size(); ++i)
    bits += (i ? " " : "") + (datum.isPoison(i)
                                  ? "poison"
                                  : llvm::toString(datum.get(i), 16, false));
  return json::Object{{"sizes", json::Array(datum.sizes)},
                      {"bits", std::move(bits)}};
}

json::Value storeInput(const Input &input) {
  json::Array arguments;
  for (const Argument &argument : input.arguments) {
    json::Object stored = storeDatum(argument.value);
    if (argument.placement) {
      stored["storage"] = argument.placement->storage;
      stored["offset"] = argument.placement->offset;
      stored["strides"] = json::Array(argument.placement->strides);
    }
    arguments.push_back(std::move(stored));
  }
  json::Object globals;
  for (const auto &[name, contents] : input.globals)
    globals[name] = storeDatum(contents);
  return json::Object{{"arguments", std::move(arguments)},
                      {"globals", std::move(globals)},
                      {"seed", input.seed}};
}

static bool loadDatum(const json::Value &stored, const Port &port, Datum &datum,
                      json::Path path) {
  json::ObjectMapper mapper(stored, path);
  std::vector<int64_t> sizes;
  std::string bits;
  if (!mapper || !mapper.map("sizes", sizes) || !mapper.map("bits", bits))
    return false;
  if (port.form == Port::Form::None)
    return true;
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(bits, words);
  if (sizes.size() > maxRank ||
      llvm::any_of(sizes, [](int64_t size) { return size < 0; }) ||
      countElements(sizes) != static_cast<int64_t>(words.size())) {
    path.report("the sizes do not match the elements");
    return false;
  }
  datum = Datum(port.element, sizes);
  for (auto [i, word] : llvm::enumerate(words)) {
    llvm::APInt value;
    if (word == "poison") {
      datum.cells[i].marks = Poison;
    } else if (word.getAsInteger(16, value) ||
               !value.isIntN(port.element.width)) {
      path.field("bits").report("an element does not fit its type");
      return false;
    } else {
      datum.set(i, value.zextOrTrunc(port.element.width));
    }
  }
  return true;
}

static bool loadArgument(const json::Value &stored, const Port &port,
                         Argument &argument, json::Path path) {
  if (!loadDatum(stored, port, argument.value, path))
    return false;
  if (!stored.getAsObject()->get("storage"))
    return true;
  json::ObjectMapper mapper(stored, path);
  int storage;
  int64_t offset;
  std::vector<int64_t> strides;
  if (!mapper.map("storage", storage) || !mapper.map("offset", offset) ||
      !mapper.map("strides", strides))
    return false;
  argument.placement = {static_cast<unsigned>(storage), offset,
                        Sizes(llvm::ArrayRef(strides))};
  return true;
}

static bool load(const json::Value &stored, const Program &program,
                 Input &input, json::Path path) {
  json::ObjectMapper mapper(stored, path);
  if (!mapper || !mapper.map("seed", input.seed))
    return false;
  const json::Array *arguments = stored.getAsObject()->getArray("arguments");
  const std::vector<Port> &ports = program.signature.arguments;
  json::Path inArguments = path.field("arguments"),
             inGlobals = path.field("globals");
  if (!arguments || arguments->size() != ports.size()) {
    inArguments.report("expected an entry for each argument");
    return false;
  }
  for (auto [i, port] : llvm::enumerate(ports))
    if (!loadArgument((*arguments)[i], port, input.arguments.emplace_back(),
                      inArguments.index(i)))
      return false;

  const json::Object *globals = stored.getAsObject()->getObject("globals");
  return !globals || llvm::all_of(program.globals, [&](const Global &global) {
    const json::Value *contents = globals->get(global.name);
    return !contents ||
           loadDatum(*contents, global.port, input.globals[global.name],
                     inGlobals.field(global.name));
  });
}

llvm::Expected<Input> loadInput(const json::Value &stored,
                                const Program &program) {
  Input input;
  json::Path::Root root("input");
  if (!load(stored, program, input, root))
    return root.getError();
  if (llvm::Error error = checkInput(input, program.signature))
    return error;
  return input;
}

} // namespace lockstep
