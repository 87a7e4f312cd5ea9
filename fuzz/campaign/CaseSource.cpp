// Mixes new programs, edits of kept ones, the user's own, and replays.

#include "fuzz/campaign/CaseSource.h"

#include "fuzz/campaign/Process.h"

using namespace llvm;

namespace lockstep {

static constexpr unsigned shortTurn = 16, longestBatch = 512;
/// Parsing costs more than an edit, so one text serves this many cases.
static constexpr unsigned editsPerText = 8;

CaseSource::CaseSource(const Plan &plan, const Corpus &corpus,
                       Schedule &schedule, std::vector<Replay> replays,
                       uint64_t seed, bool batches)
    : plan(plan), corpus(corpus), schedule(schedule),
      replays(std::move(replays)), seed(seed), batches(batches),
      keptPerArm(std::clamp<size_t>(32768 / plan.arms.size(), 32, 2048)),
      kept(keptPerArm * plan.arms.size()), arms(plan.arms.size()) {}

void CaseSource::remember(Corpus::Id id, StringRef bytes) {
  Kept &slot = kept[arm * keptPerArm + arms[arm].numKept++ % keptPerArm];
  slot.id = id;
  slot.size = bytes.size();
  copy(bytes, slot.choices);
}

void CaseSource::keep(const Case &input, Corpus::Id id) {
  const Profile *profile = plan.arms[arm].profile;
  bool sameChoices = input.tag == Case::Tag::Choices && profile &&
                     input.profile == profile->name;
  if (mode != Mode::Replay)
    remember(id, sameChoices ? input.body.take_front(maxChoicesSize) : "");
}

const CaseSource::Kept *CaseSource::drawKept() {
  size_t count = std::min<size_t>(arms[arm].numKept, keptPerArm);
  return count ? &kept[arm * keptPerArm + random.below(count)] : nullptr;
}

bool CaseSource::startReplay() {
  ArrayRef<Replay> rest = ArrayRef(replays).drop_front(state->replayed);
  if (rest.empty() || state->turns % 3 != 0)
    return false;
  mode = Mode::Replay;
  arm = schedule.startTurn(getTime(), rest.front().arm);
  left = rest.take_front(batches ? longestBatch : shortTurn)
             .take_while([&](const Replay &replay) {
               return replay.arm == arm &&
                      replay.pipeline == rest.front().pipeline;
             })
             .size();
  current = drawCase(plan, arm, random);
  current.pipeline = rest.front().pipeline;
  current.feeders.clear();
  return true;
}

bool CaseSource::startFollowing(StringRef suggested) {
  if (batches || !random.chance(10))
    return false;
  followed = suggested;
  std::optional<Case> parent = Case::decode(followed);
  if (!parent)
    return false;
  arm = plan.findArm(*plan.findTarget(parent->pipeline), parent->profile);
  if (!schedule.isDue(arm))
    return false;
  mode = Mode::Follow;
  current = *parent;
  schedule.startTurn(getTime(), arm);
  left = shortTurn;
  return true;
}

/// A batch grows, so that every pipeline has an early turn, and shrinks where
/// crashes are frequent, as each costs a search.
unsigned CaseSource::getTurnSize() {
  if (!batches)
    return shortTurn;
  uint32_t &size = arms[arm].turnSize;
  size = std::clamp(size * 4, 2 * shortTurn, longestBatch);
  return size;
}

/// A profile that is made for particular passes, and builds its programs
/// itself, keeps to rules that edits of their text know nothing of.
static bool allowsEdits(const Profile &profile) {
  return profile.general || !profile.build;
}

void CaseSource::startTurn(StringRef suggested) {
  if (const Schedule::Turn &last = schedule.getTurn(); last.deaths > 4)
    arms[last.arm].turnSize /= 8;
  random = Choices(seed + ++state->turns);
  made = 0;
  if (startReplay() || startFollowing(suggested))
    return;
  arm = schedule.startTurn(getTime());
  left = getTurnSize();
  current = drawCase(plan, arm, random);
  if (!plan.arms[arm].profile)
    mode = Mode::EditSeeds;
  else if (allowsEdits(*plan.arms[arm].profile) && arms[arm].numKept &&
           random.chance(5))
    mode = Mode::EditKept;
  else
    mode = Mode::Generate;
}

void CaseSource::makeChoices() {
  const Kept *parent = random.chance(30) ? drawKept() : nullptr;
  if (parent && parent->size) {
    choices.assign(parent->choices, parent->choices + parent->size);
    mutateChoices(choices, drawKept()->getChoices(), random);
  } else {
    drawChoices(choices, random);
  }
  current.tag = Case::Tag::Choices;
  current.function = "f";
  current.edit = 0;
  current.body = {choices.data(), choices.size()};
}

void CaseSource::setText(StringRef name, StringRef program) {
  function = name;
  text = program;
  current.tag = Case::Tag::Text;
  current.function = function;
  current.body = text;
  current.edit = 0;
}

bool CaseSource::loadText(Corpus::Id id) {
  std::string bytes = corpus.read(id).value_or("");
  std::optional<Case> stored = Case::decode(bytes);
  if (!stored || bytes.size() > maxCaseSize / 2)
    return false;
  setText(stored->function, stored->body);
  return true;
}

/// Every seed goes through the pass as it is, besides being edited.
void CaseSource::makeText() {
  if (made % editsPerText != 0 && current.tag == Case::Tag::Text) {
    current.edit = random.bits();
    return;
  }
  bool fromSeeds = mode == Mode::EditSeeds;
  const Kept *parent = !fromSeeds || random.chance(30) ? drawKept() : nullptr;
  bool isKept = parent && loadText(parent->id);
  if (!isKept && !fromSeeds)
    return makeChoices();
  if (!isKept) {
    const Seed &own =
        plan.seeds[(seed + arms[arm].seedsUsed++) % plan.seeds.size()];
    setText(own.function, own.text);
  }

  std::string program = text, name = function;
  if (random.chance(30)) {
    if (fromSeeds)
      program +=
          "\n// -----\n" + plan.seeds[random.below(plan.seeds.size())].text;
    else if (loadText(drawKept()->id))
      program += "\n// -----\n" + text;
  }
  setText(name, program);
  current.edit = isKept ? random.bits() : 0;
}

void CaseSource::next(StringRef suggested, SmallVectorImpl<char> &bytes) {
  if (left == 0)
    startTurn(suggested);
  switch (mode) {
  case Mode::Generate:
    makeChoices();
    break;
  case Mode::Follow:
    if (current.tag == Case::Tag::Text) {
      current.edit = random.bits();
    } else {
      StringRef parent = Case::decode(followed)->body;
      const Kept *donor = drawKept();
      choices.assign(parent.begin(), parent.end());
      mutateChoices(choices, donor ? donor->getChoices() : parent, random);
      current.body = {choices.data(), choices.size()};
    }
    break;
  case Mode::EditKept:
  case Mode::EditSeeds:
    makeText();
    break;
  case Mode::Replay:
    if (Corpus::Id id = replays[state->replayed++].id; loadText(id))
      remember(id, "");
    else
      makeChoices();
    break;
  }
  --left;
  ++made;
  current.encode(bytes);
}

} // namespace lockstep
