// What a campaign fuzzes: pipelines, and the kinds of program for each.

#ifndef LOCKSTEP_FUZZ_CAMPAIGN_PLAN_H
#define LOCKSTEP_FUZZ_CAMPAIGN_PLAN_H

#include "fuzz/pipeline/Transformer.h"
#include "fuzz/toolkit/Toolkit.h"

namespace lockstep {

/// A pipeline that the user gave, or a pass of the built-in list.
struct Target {
  std::string name;
  /// Its pipelines, one for each choice of options.
  std::vector<std::string> variants;
  /// Targets whose output gives this one more to do.
  std::vector<unsigned> feeders;
  /// Its arms are `Plan::arms[firstArm, firstArm + numArms)`.
  unsigned firstArm = 0, numArms = 0;
  /// Whether it is in the catalogue, and so may be part of a sequence.
  bool upstream = false;
};

/// A target with one source of programs: the unit of scheduling.
struct Arm {
  unsigned target;
  /// Null for the user's own programs.
  const Profile *profile;
  /// Its share of the time, before anything is learnt.
  double prior;
};

/// One function of the user's, with what it needs.
struct Seed {
  std::string function;
  std::string text;
};

struct PlanOptions {
  /// Resolved. If there are none, the built-in list is used.
  std::vector<Pipeline> pipelines;
  /// If empty, each pipeline gets the profiles that fit it.
  std::string profile;
  unsigned ops = 0;
  std::vector<Seed> seeds;
};

struct Plan {
  static llvm::Expected<Plan> create(const Toolkit &toolkit,
                                     const PassHost &host, PlanOptions options);

  /// The target that has this variant. A pipeline that comes from a file runs
  /// only if there is one.
  std::optional<unsigned> findTarget(llvm::StringRef pipeline) const;
  /// The target's arm of that profile, or else its first.
  unsigned findArm(unsigned target, llvm::StringRef profile) const;

  std::vector<Target> targets;
  std::vector<Arm> arms;
  std::vector<Seed> seeds;
  GenerateOptions generate;
  bool builtIn = false;

private:
  void add(Target target, double weight,
           llvm::ArrayRef<const Profile *> profiles);

  llvm::StringMap<unsigned> targetOfVariant;
};

/// Reads the programs in files, and in the `.mlir` files below folders. Chunks
/// that do not parse are left out; it is an error if a path gives none.
llvm::Expected<std::vector<Seed>> loadSeeds(llvm::ArrayRef<std::string> paths,
                                            const Toolkit &toolkit,
                                            const PassHost &host,
                                            unsigned jobs);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_CAMPAIGN_PLAN_H
