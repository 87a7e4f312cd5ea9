// The registry of op generators and profiles, and the way to make programs.

#include "fuzz/generate/Generators.h"

#include "fuzz/generate/Dialects.h"
#include "fuzz/generate/Mutate.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace lockstep {

void Generators::addOp(StringRef group, OpGenerator generator) {
  groups[group].push_back(std::move(generator));
}

void Generators::addProfile(Profile profile) {
  allProfiles.push_back(std::move(profile));
}

void Generators::fit(StringRef pass, ArrayRef<StringRef> profiles) {
  for (StringRef name : profiles)
    fits[pass].push_back(name.str());
}

llvm::Expected<const Profile &> Generators::profile(StringRef name) const {
  SmallVector<StringRef> names;
  for (const Profile &profile : allProfiles) {
    if (profile.name == name)
      return profile;
    names.push_back(profile.name);
  }
  return llvm::createStringError("unknown profile '" + name +
                                 "'; the profiles are " +
                                 llvm::join(names, ", "));
}

/// The words of a pipeline outside its options: passes, and ops to nest on.
static SmallVector<StringRef> passesOf(StringRef pipeline) {
  SmallVector<StringRef> words;
  int braces = 0;
  while (!pipeline.empty()) {
    StringRef word = pipeline.take_until(
        [](char c) { return StringRef("(){},= \t\r\n").contains(c); });
    if (braces == 0 && !word.empty())
      words.push_back(word.ltrim('-'));
    pipeline = pipeline.drop_front(word.size());
    braces += pipeline.starts_with("{") - pipeline.starts_with("}");
    pipeline = pipeline.substr(1);
  }
  return words;
}

std::vector<const Profile *> Generators::profilesFor(StringRef pipeline) const {
  // The first particular pass sets the choice. Each later one narrows it,
  // unless it only applies to what the earlier ones produce.
  std::vector<std::string> names;
  for (StringRef pass : passesOf(pipeline)) {
    auto fit = fits.find(pass);
    if (fit == fits.end())
      continue;
    auto fitsToo = [&](const std::string &name) {
      return llvm::is_contained(fit->second, name);
    };
    if (names.empty())
      names = fit->second;
    else if (llvm::any_of(names, fitsToo))
      llvm::erase_if(names, std::not_fn(fitsToo));
  }
  std::vector<const Profile *> chosen;
  for (const Profile &profile : allProfiles)
    chosen.insert(chosen.end(), llvm::count(names, profile.name), &profile);
  if (chosen.empty())
    for (const Profile &profile : allProfiles)
      if (profile.general)
        chosen.push_back(&profile);
  return chosen;
}

ArrayRef<OpGenerator> Generators::group(StringRef name) const {
  auto found = groups.find(name);
  if (found == groups.end())
    return {};
  return found->second;
}

void registerUpstreamGenerators(Generators &generators) {
  addAffineGenerators(generators);
  addAffineIndexGenerators(generators);
  addArithGenerators(generators);
  addBufferizationGenerators(generators);
  addControlFlowGenerators(generators);
  addDMAGenerators(generators);
  addFuncGenerators(generators);
  addIndexGenerators(generators);
  addLinalgGenerators(generators);
  addLinalgNamedGenerators(generators);
  addLinalgProductGenerators(generators);
  addMathGenerators(generators);
  addMemRefGenerators(generators);
  addMemRefViewGenerators(generators);
  addParallelLoopGenerators(generators);
  addRangeGenerators(generators);
  addSCFGenerators(generators);
  addTensorGenerators(generators);
  addTensorSliceGenerators(generators);
  addVectorGenerators(generators);
  addVectorMathGenerators(generators);
  addVectorMemoryGenerators(generators);
  addUpstreamProfiles(generators);
}

llvm::Error GenerateOptions::validate() const {
  if (ops > maxOps)
    return llvm::createStringError("--ops is at most " + Twine(maxOps));
  if (mlirVersion < 16)
    return llvm::createStringError("programs are made for MLIR 16 and later");
  return llvm::Error::success();
}

Generator::Generator(const Generators &generators, MLIRContext &context)
    : builder(std::make_unique<ProgramBuilder>(generators, context)) {
  context.appendDialectRegistry(generators.dialects());
  for (StringRef name : generators.dialects().getDialectNames())
    context.getOrLoadDialect(name);
}

Generator::~Generator() = default;

OwningOpRef<ModuleOp> Generator::generate(const Profile &profile,
                                          Choices &choices,
                                          const GenerateOptions &options) {
  ProgramBuilder &g = *builder;
  OwningOpRef<ModuleOp> module = ModuleOp::create(g.getLoc());
  g.start(*module, profile, choices, options);
  if (profile.build)
    profile.build(g);
  else
    buildEntry(g, "f", g.opsLeft());
  choices = g;
  return module;
}

OwningOpRef<ModuleOp> Generator::mutate(ModuleOp module, Choices &choices,
                                        ModuleOp donor,
                                        const GenerateOptions &options) {
  return mutateModule(*builder, module, donor, choices, options);
}

} // namespace lockstep
