// Prints verdicts, for people and for programs.

#include "fuzz/check/Record.h"

#include "fuzz/check/Wire.h"
#include "fuzz/pipeline/Pipeline.h"
#include "oracle/interpret/Json.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace lockstep;
using namespace llvm;

void Record::set(const Judgement &judgement, const core::Signature &signature) {
  verdict = judgement.verdict;
  reason = judgement.reason;
  inputs = judgement.inputs;
  needs = judgement.needs;
  if (const std::optional<Counterexample> &example = judgement.counterexample) {
    args = formatArguments(example->input, signature);
    want = formatResults(example->want, signature);
    got = formatResults(example->got, signature);
    input = describeInput(example->input, signature);
  }
}

static json::Value toJson(StringRef text) {
  return json::isUTF8(text) ? text.str() : json::fixUTF8(text);
}

void Record::printJson(raw_ostream &os) const {
  json::OStream out(os);
  auto addList = [&](StringRef key, const auto &list) {
    if (!list.empty())
      out.attributeArray(key, [&] {
        for (StringRef entry : list)
          out.value(toJson(entry));
      });
  };
  auto addRaw = [&](StringRef key, StringRef text) {
    if (text.empty())
      return;
    out.attributeBegin(key);
    out.rawValue(text);
    out.attributeEnd();
  };
  out.object([&] {
    out.attribute("file", toJson(file));
    out.attribute("line", line);
    out.attribute("function", toJson(function));
    out.attribute("pipeline", toJson(pipeline));
    out.attribute("verdict", getName(verdict));
    out.attribute("reason", toJson(reason));
    if (inputs)
      out.attribute("inputs", inputs);
    addList("needs", getNames(needs));
    addRaw("args", args);
    // Unlike `args`, it tells of any aliasing.
    if (!input.empty())
      out.attribute("input", toJson(input));
    addRaw("want", want);
    addRaw("got", got);
    addList("invariants", invariants);
  });
  os << '\n';
}

/// ` after cse,canonicalize`, or nothing if there is no pipeline.
static std::string describePipeline(StringRef preposition, StringRef text) {
  std::optional<Pipeline> pipeline = expectedToOptional(Pipeline::parse(text));
  if (!pipeline || pipeline->steps.empty())
    return "";
  return formatv(" {0} {1}", preposition, pipeline->getNames());
}

void Record::printDiagnostic(raw_ostream &os) const {
  os << file;
  if (line)
    os << ':' << line << ':' << std::max(column, 1u);
  os << ": ";
  auto color = isFault(verdict) || verdict == Verdict::Error ? raw_ostream::RED
               : verdict <= Verdict::Tested ? raw_ostream::GREEN
                                            : raw_ostream::YELLOW;
  os.changeColor(color, /*Bold=*/true) << getName(verdict) << ':';
  os.resetColor() << ' ';

  std::string subject = function.empty() ? "the module" : "@" + function;
  StringRef detail;
  if (verdict == Verdict::Error || (function.empty() && !isFault(verdict))) {
    os << reason;
  } else if (auto [what, values] = StringRef(reason).split(" differs: ");
             verdict == Verdict::Miscompile && !values.empty()) {
    os << what << " of " << subject << " differs"
       << describePipeline("after", pipeline);
    detail = values;
  } else {
    bool ran = !is_contained({Verdict::Crash, Verdict::Hang, Verdict::Rejected},
                             verdict);
    os << subject << describePipeline(ran ? "after" : "in", pipeline)
       << (reason.empty() ? "" : ": ") << reason;
  }
  os << '\n';

  if (!input.empty())
    os << "  with " << input << (detail.empty() ? "" : ":  ") << detail << '\n';
  else if (!detail.empty())
    os << "  " << detail << '\n';
  for (const std::string &text : concat<const std::string>(invariants, notes))
    os << "  " << text << '\n';
}

template <typename R, typename Wire>
static void transfer(R &r, Wire &wire) {
  wire(r.file, r.line, r.column, r.function, r.pipeline, r.verdict, r.reason,
       r.inputs, r.needs, r.args, r.want, r.got, r.input, r.invariants,
       r.notes);
}

std::string Record::serialize() const {
  WireWriter writer;
  transfer(*this, writer);
  return std::move(writer.bytes);
}

Record Record::deserialize(StringRef bytes) {
  Record record;
  WireReader reader{bytes};
  transfer(record, reader);
  return record;
}

/// The first word of `reason` that looks like an op or a type, or else all that
/// stands before its first colon.
static StringRef findUnsupportedThing(StringRef reason) {
  for (StringRef word : split(reason, ' ')) {
    word = word.trim("'\"`,:;()");
    auto [dialect, op] = word.split('.');
    if (!op.empty() && !dialect.empty() && !isDigit(dialect.front()))
      return word;
  }
  return reason.split(':').first;
}

void Tally::add(const Record &record) {
  ++counts[record.verdict];
  if (record.verdict == Verdict::Unsupported)
    ++unsupported[findUnsupportedThing(record.reason).str()];
}

void Tally::printTable(raw_ostream &os) const {
  for (auto [verdict, count] : counts)
    os << formatv("{0,7} {1}\n", count, getName(verdict));
  if (unsupported.empty())
    return;
  constexpr size_t maxListed = 8;
  std::vector<std::pair<StringRef, unsigned>> commonest(unsupported.begin(),
                                                        unsupported.end());
  sort(commonest, [](auto a, auto b) {
    return std::tie(b.second, a.first) < std::tie(a.second, b.first);
  });
  os << "Most often unsupported:\n";
  for (auto [thing, count] : ArrayRef(commonest).take_front(maxListed))
    os << formatv("{0,7} {1}\n", count, thing);
}

int Tally::getExitCode(bool proving, bool allowUndecided) const {
  auto any = [&](auto predicate) {
    return any_of(make_first_range(counts), predicate);
  };
  if (counts.contains(Verdict::Error))
    return 2;
  if (any(isFault))
    return 1;
  Verdict lastDecided = proving ? Verdict::Unchanged : Verdict::Tested;
  bool undecided = any([&](Verdict verdict) { return verdict > lastDecided; });
  return undecided && !allowUndecided ? 3 : 0;
}

std::string lockstep::quoteForShell(StringRef word) {
  auto isPlain = [](char c) {
    return isAlnum(c) || StringRef("-_./,=+:@%").contains(c);
  };
  if (!word.empty() && all_of(word, isPlain))
    return word.str();
  std::string quoted = "'";
  for (char c : word)
    quoted += c == '\'' ? "'\\''" : StringRef(&c, 1);
  return quoted + "'";
}
