// Draws cases and sequences of passes, and edits choices a record at a time.

#include "fuzz/campaign/Mutation.h"

#include "fuzz/campaign/Engine.h"

using namespace llvm;

namespace lockstep {

static constexpr size_t record = Choices::recordSize;

static StringRef drawVariant(const Target &target, Choices &random) {
  return target.variants[random.below(target.variants.size())];
}

/// Puts a pass in front of the case's, whose target is `next`, and gives it.
static const Target *addFeeder(const Plan &plan, const Target &next,
                               Case &drawn, Choices &random) {
  const Target *feeder = nullptr;
  if (!next.feeders.empty() && random.chance(60)) {
    // The program must suit the feeder, which makes it suit what follows.
    feeder = &plan.targets[random.among(next.feeders)];
    const Arm &arm =
        plan.arms[feeder->firstArm + random.below(feeder->numArms)];
    if (arm.profile && !drawn.profile.empty())
      drawn.profile = arm.profile->name;
  }
  for (int attempt = 0; !feeder && attempt < 32; ++attempt) {
    const Arm &arm = plan.arms[random.below(plan.arms.size())];
    if (plan.targets[arm.target].upstream &&
        (arm.profile ? StringRef(arm.profile->name) : "") == drawn.profile)
      feeder = &plan.targets[arm.target];
  }
  if (feeder)
    drawn.feeders.insert(drawn.feeders.begin(), drawVariant(*feeder, random));
  return feeder;
}

Case drawCase(const Plan &plan, unsigned index, Choices &random) {
  const Arm &arm = plan.arms[index];
  const Target *target = &plan.targets[arm.target];
  Case drawn;
  drawn.pipeline = drawVariant(*target, random);
  drawn.generate = plan.generate;
  if (arm.profile)
    drawn.profile = arm.profile->name;
  while (target && target->upstream && drawn.feeders.size() < 3 &&
         random.chance(20))
    target = addFeeder(plan, *target, drawn, random);
  return drawn;
}

static void randomize(char *at, Choices &random) {
  uint64_t bits = random.bits();
  for (size_t byte = 0; byte < record; ++byte)
    at[byte] = static_cast<char>(bits >> 8 * byte);
}

void drawChoices(SmallVectorImpl<char> &choices, Choices &random) {
  choices.resize_for_overwrite(maxChoicesSize / 2);
  for (size_t at = 0; at < choices.size(); at += record)
    randomize(&choices[at], random);
}

/// Up to `most` whole records of `bytes`, from past the theme.
static StringRef drawRecords(StringRef bytes, unsigned most, Choices &random) {
  size_t count = bytes.size() / record;
  if (count < 2)
    return "";
  return bytes.take_front(count * record)
      .substr(random.between(1, count - 1) * record,
              random.between(1, most) * record);
}

static void eraseRecords(SmallVectorImpl<char> &choices, unsigned most,
                         Choices &random) {
  StringRef erased =
      drawRecords({choices.data(), choices.size()}, most, random);
  if (!erased.empty())
    choices.erase(erased.begin(), erased.end());
}

void shortenChoices(SmallVectorImpl<char> &choices, Choices &random) {
  eraseRecords(choices, choices.size() / record, random);
}

static void editOnce(SmallVectorImpl<char> &choices, StringRef donor,
                     Choices &random) {
  size_t count = choices.size() / record;
  size_t at = random.between(1, count) * record;
  auto insert = [&](const std::string &records) {
    choices.insert(choices.begin() + at, records.begin(), records.end());
  };
  StringRef own(choices.data(), choices.size());
  switch (random.below(8)) {
  case 0:
    return eraseRecords(choices, 3, random);
  case 1:
    return insert(drawRecords(own, 4, random).str());
  case 2:
  case 3:
    return insert(drawRecords(donor, 8, random).str());
  case 4:
  case 5:
    insert(std::string(record, 0));
    return randomize(&choices[at], random);
  default:
    return randomize(&choices[random.below(count) * record], random);
  }
}

void mutateChoices(SmallVectorImpl<char> &choices, StringRef donor,
                   Choices &random) {
  if (random.chance(10))
    mutateBytes(choices, maxChoicesSize);
  choices.resize(std::max(record, alignTo(choices.size(), record)));
  for (unsigned edits = 1 << random.below(3); edits; --edits)
    editOnce(choices, donor, random);
  choices.truncate(std::min(choices.size(), maxChoicesSize));
}

} // namespace lockstep
