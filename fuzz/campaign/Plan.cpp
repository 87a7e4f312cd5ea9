// Turns the user's options into targets and arms.

#include "fuzz/campaign/Plan.h"

#include "fuzz/campaign/Catalogue.h"

#include "llvm/ADT/MapVector.h"

using namespace llvm;

namespace lockstep {

/// As `CatalogueEntry::weight`, for a pass that the catalogue does not know.
static constexpr unsigned usualWeight = 16;

void Plan::add(Target target, double weight,
               ArrayRef<const Profile *> profiles) {
  if (findTarget(target.variants.front()))
    return;
  unsigned index = targets.size();
  for (const std::string &variant : target.variants)
    targetOfVariant[variant] = index;

  MapVector<const Profile *, double> shares;
  if (!seeds.empty())
    shares[nullptr] = weight;
  for (const Profile *profile : profiles)
    shares[profile] += weight / profiles.size();
  target.firstArm = arms.size();
  target.numArms = shares.size();
  for (auto [profile, share] : shares)
    arms.push_back({index, profile, share});
  targets.push_back(std::move(target));
}

Expected<Plan> Plan::create(const Toolkit &toolkit, const PassHost &host,
                            PlanOptions options) {
  Plan plan;
  plan.seeds = std::move(options.seeds);
  plan.builtIn = options.pipelines.empty();
  plan.generate.ops = options.ops;
  if (unsigned version = host.opt ? host.opt->getMajorVersion() : 0)
    plan.generate.mlirVersion = version;

  auto add = [&](Target target, double weight, StringRef profile) -> Error {
    if (profile.empty()) {
      std::vector<const Profile *> fitting =
          toolkit.generators.profilesFor(target.name);
      plan.add(std::move(target), weight, fitting);
      return Error::success();
    }
    Expected<const Profile &> named = toolkit.generators.profile(profile);
    if (named)
      plan.add(std::move(target), weight, &*named);
    return named.takeError();
  };

  for (const Pipeline &pipeline : options.pipelines) {
    // A case's header keeps its pipeline on one line.
    std::string text = pipeline.str();
    llvm::replace(text, '\n', ' ');
    if (Error error = add({text, {text}}, usualWeight, options.profile))
      return error;
  }
  if (!plan.builtIn)
    return plan;

  auto isAvailable = [&](StringRef pass) {
    return host.opt ? is_contained(host.opt->getPasses(), pass)
                    : isRegisteredPass(pass);
  };
  for (const CatalogueEntry &entry : getCatalogue()) {
    Target target{entry.pass.str(), entry.getVariants()};
    target.upstream = true;
    if (isAvailable(entry.pass))
      if (Error error = add(std::move(target), entry.weight, options.profile))
        return error;
  }
  for (Target &target : plan.targets)
    for (StringRef feeder : split(findInCatalogue(target.name)->feeders, ' '))
      for (auto [index, other] : enumerate(plan.targets))
        if (other.name == feeder)
          target.feeders.push_back(index);

  for (const auto &[text, profile] : toolkit.defaultPipelines) {
    Expected<Pipeline> pipeline = Pipeline::parse(text);
    if (!pipeline)
      return pipeline.takeError();
    if (all_of(pipeline->steps,
               [&](const auto &step) { return isAvailable(step.name); }))
      if (Error error =
              add({text, {text}}, usualWeight,
                  options.profile.empty() ? profile : options.profile))
        return error;
  }
  if (plan.targets.empty())
    return createStringError("'" + host.opt->getName() +
                             "' has none of upstream's passes; name its own "
                             "with -p");
  return plan;
}

std::optional<unsigned> Plan::findTarget(StringRef pipeline) const {
  auto found = targetOfVariant.find(pipeline);
  if (found == targetOfVariant.end())
    return std::nullopt;
  return found->second;
}

unsigned Plan::findArm(unsigned target, StringRef profile) const {
  unsigned first = targets[target].firstArm;
  for (unsigned arm = first; arm < first + targets[target].numArms; ++arm)
    if (arms[arm].profile && arms[arm].profile->name == profile)
      return arm;
  return first;
}

} // namespace lockstep
