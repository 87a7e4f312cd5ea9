// Encodes and decodes cases, and builds their programs.

#include "fuzz/case/Case.h"

#include "fuzz/pipeline/Source.h"

using namespace mlir;

namespace lockstep {

static constexpr StringLiteral firstLine = "// lockstep case, format 1\n";

std::optional<Case> Case::decode(StringRef bytes) {
  if (!bytes.consume_front(firstLine))
    return std::nullopt;
  Case result;
  while (bytes.consume_front("// ")) {
    auto [line, rest] = bytes.split('\n');
    bytes = rest;
    auto [key, value] = line.split(':');
    value = value.ltrim(' ');
    bool malformed = false;
    if (key == "body") {
      result.tag = value == "text" ? Tag::Text : Tag::Choices;
      result.body = bytes;
      return result;
    }
    if (key == "pipeline")
      result.pipeline = value;
    else if (key == "profile")
      result.profile = value;
    else if (key == "feeder")
      result.feeders.push_back(value);
    else if (key == "function")
      result.function = value;
    else if (key == "features")
      result.features = value;
    else if (key == "edit")
      malformed = value.getAsInteger(10, result.edit);
    else if (key == "mlir")
      malformed = value.getAsInteger(10, result.generate.mlirVersion);
    else if (key == "ops")
      malformed = value.getAsInteger(10, result.generate.ops) ||
                  result.generate.ops > maxCaseOps;
    if (malformed)
      break;
  }
  return std::nullopt;
}

void Case::encode(SmallVectorImpl<char> &bytes) const {
  auto add = [&](StringRef key, StringRef value) {
    for (StringRef part : {key, value, StringRef("\n")})
      bytes.append(part.begin(), part.end());
  };
  const Case usual;
  bytes.assign(firstLine.begin(), firstLine.end());
  add("// pipeline: ", pipeline);
  for (StringRef feeder : feeders)
    add("// feeder: ", feeder);
  if (function != usual.function)
    add("// function: ", function);
  if (!profile.empty())
    add("// profile: ", profile);
  if (generate.ops != usual.generate.ops)
    add("// ops: ", llvm::utostr(generate.ops));
  if (generate.mlirVersion != usual.generate.mlirVersion)
    add("// mlir: ", llvm::utostr(generate.mlirVersion));
  if (edit)
    add("// edit: ", llvm::utostr(edit));
  if (!features.empty())
    add("// features: ", features);
  add("// body: ", tag == Tag::Text ? "text" : "choices");
  bytes.append(body.begin(), body.end());
}

std::string Case::getWholePipeline() const {
  SmallVector<StringRef, 2> all(feeders);
  all.push_back(pipeline);
  return llvm::join(all, ",");
}

CaseBuilder::CaseBuilder(const Generators &generators, MLIRContext &context)
    : generators(generators), context(context), generator(generators, context) {
}

llvm::Error CaseBuilder::parse(StringRef text) {
  if (original && text == lastText)
    return llvm::Error::success();
  lastText = text;
  original = nullptr;
  donor = nullptr;
  std::vector<Chunk> chunks = splitChunks(lastText);
  if (chunks.size() > 1)
    if (auto error = parseModule(chunks[1], "donor", context).moveInto(donor))
      return error;
  return parseModule(chunks.empty() ? Chunk() : chunks[0], "case", context)
      .moveInto(original);
}

llvm::Expected<OwningOpRef<ModuleOp>> CaseBuilder::build(const Case &input) {
  if (input.tag == Case::Tag::Choices) {
    llvm::Expected<const Profile &> profile = generators.profile(input.profile);
    if (!profile)
      return profile.takeError();
    Choices choices(llvm::arrayRefFromStringRef(input.body));
    OwningOpRef<ModuleOp> module =
        generator.generate(*profile, choices, input.generate);
    bytesWanted = choices.bytesWanted();
    return module;
  }

  if (llvm::Error error = parse(input.body))
    return error;
  if (input.edit) {
    Choices choices(input.edit);
    if (OwningOpRef<ModuleOp> edited =
            generator.mutate(*original, choices, donor.get(), input.generate))
      return edited;
  }
  return OwningOpRef<ModuleOp>(original->clone());
}

} // namespace lockstep
