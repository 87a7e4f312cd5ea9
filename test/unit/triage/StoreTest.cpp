// Findings on disk: their format, merging, and writers that die.

#include "fuzz/triage/Store.h"

#include "llvm/Support/FileSystem.h"

#include "gtest/gtest.h"

#include <csignal>
#include <random>
#include <sys/wait.h>
#include <thread>

using namespace lockstep;
using namespace llvm;

namespace {

Finding makeFinding(unsigned ops, const std::string &origin = "one") {
  Finding finding;
  finding.pipeline = "builtin.module(cse)";
  finding.before = finding.after = "// " + std::to_string(ops) + "\n";
  finding.files["README.md"] = finding.before;
  finding.ops = ops;
  finding.cause = "cse miscompile: alias";
  finding.counts[origin] = ops;
  return finding;
}

class StoreTest : public testing::Test {
protected:
  StoreTest() { EXPECT_FALSE(sys::fs::createUniqueDirectory("store", folder)); }
  ~StoreTest() override { std::ignore = sys::fs::remove_directories(folder); }

  Store open(StringRef name = "out") {
    return cantFail(Store::open((folder + "/" + name).str()));
  }
  static Store::Change add(Store &store, Finding finding) {
    return cantFail(store.add(finding));
  }

  SmallString<128> folder;
};

Finding makeFullFinding() {
  Finding finding = makeFinding(3);
  finding.kind = Verdict::Conditional;
  finding.reason = "\"déjà\" vu\n";
  finding.args = "[340282366920938463463374607431768211455, \"-0.0\"]";
  finding.indexWidth = 32;
  finding.assumed = NoAlias;
  finding.needs = Reassociation;
  finding.lower = "lower-affine";
  finding.opt = "./my opt";
  finding.plugins = {"--load-pass-plugin=a.so"};
  finding.blame = {"cse", "Pattern", "arith.addi", "here"};
  finding.flaky = true;
  finding.labels["faulty"] = "[22, 19]";
  return finding;
}

TEST(CaseFormat, KeepsAllThatAReplayNeeds) {
  Finding written = makeFullFinding();
  Finding read = cantFail(parseCase(formatCase(written)));
  auto fields = [](const Finding &f) {
    return std::tie(f.kind, f.pipeline, f.reason, f.args, f.indexWidth,
                    f.assumed, f.needs, f.lower, f.opt, f.plugins,
                    f.blame.pattern, f.flaky, f.labels, f.cause, f.counts);
  };
  EXPECT_EQ(fields(read), fields(written));
}

TEST(CaseFormat, NamesWhatIsWrong) {
  auto problem = [](const std::string &text) {
    return toString(parseCase(text).takeError());
  };
  EXPECT_EQ(problem("[]"), "not a JSON object");
  EXPECT_EQ(problem("{}"), "`pipeline` is missing");
  EXPECT_EQ(problem(R"({"pipeline": 3})"), "`pipeline` has the wrong type");
  EXPECT_EQ(problem(std::string(100'000, '[')), "nested deeper than 64");
}

TEST(CaseFormat, DamagedTextIsRefusedOrWrittenBackAlike) {
  const std::string whole = formatCase(makeFullFinding());
  std::minstd_rand random(1);
  unsigned accepted = 0;
  for (unsigned round = 0; round < 5'000; ++round) {
    std::string text = whole;
    for (unsigned edits = 1 + random() % 3; edits--;)
      text.replace(random() % text.size(), random() % 4,
                   whole.substr(random() % whole.size(), random() % 4));
    std::optional<Finding> finding = expectedToOptional(parseCase(text));
    if (!finding)
      continue;
    ++accepted;
    std::string written = formatCase(*finding);
    std::optional<Finding> again = expectedToOptional(parseCase(written));
    ASSERT_EQ(again ? formatCase(*again) : "", written) << text;
  }
  EXPECT_GT(accepted, 100u);
}

TEST_F(StoreTest, KeepsTheSmallestExampleInAnyOrder) {
  Store forward = open("forward"), backward = open("backward");
  EXPECT_EQ(add(forward, makeFinding(9, "one")), Store::Change::New);
  EXPECT_EQ(add(forward, makeFinding(4, "two")), Store::Change::Smaller);
  add(backward, makeFinding(4, "two"));
  for (int times = 0; times < 2; ++times)
    EXPECT_EQ(add(backward, makeFinding(9, "one")), Store::Change::Counted);

  for (const Store &store : {forward, backward}) {
    Collection stored = store.load();
    ASSERT_EQ(stored.entries.size(), 1u);
    EXPECT_EQ(stored.entries[0].finding.before, "// 4\n");
    EXPECT_EQ(stored.entries[0].finding.getCount(), 13u);
  }
}

TEST_F(StoreTest, OneCauseIsOneFindingWhicheverPassMetIt) {
  Store store = open();
  Finding first = makeFinding(2), second = first, other = first;
  first.blame.pass = "canonicalize";
  second.blame.pass = "inline";
  other.cause = "cse miscompile: empty-loop";
  add(store, first);
  EXPECT_NE(add(store, second), Store::Change::New);
  EXPECT_EQ(add(store, other), Store::Change::New);
}

TEST_F(StoreTest, SetsAsideWhatItCannotRead) {
  Store store = open();
  add(store, makeFinding(2));
  cantFail(writeAtomically(store.load().entries[0].folder + "/case.json",
                           R"({"format": 99})"));
  EXPECT_EQ(add(store, makeFinding(5)), Store::Change::New);
  Collection stored = store.load();
  EXPECT_EQ(stored.entries.size(), 1u);
  ASSERT_EQ(stored.problems.size(), 1u);
  EXPECT_TRUE(StringRef(stored.problems[0]).contains("format 99 is newer"));
}

TEST_F(StoreTest, AKilledWriterLeavesNoHalfOfAFinding) {
  Store store = open();
  add(store, makeFinding(1'000'000));
  for (unsigned round = 0; round < 30; ++round) {
    unsigned ops = store.load().entries.at(0).finding.ops;
    pid_t writer = fork();
    if (writer == 0)
      for (;;)
        add(store, makeFinding(--ops));
    std::this_thread::sleep_for(std::chrono::microseconds(2'000 + 170 * round));
    kill(writer, SIGKILL);
    waitpid(writer, nullptr, 0);

    Collection stored = open().load();
    ASSERT_EQ(stored.problems.size(), 0u);
    ASSERT_EQ(stored.entries.size(), 1u);
    const Finding &finding = stored.entries[0].finding;
    Finding whole = makeFinding(finding.ops);
    ASSERT_EQ(finding.before, whole.before);
    ASSERT_EQ(finding.after, whole.after);
    ASSERT_EQ(finding.files, whole.files);
  }
}

} // namespace
