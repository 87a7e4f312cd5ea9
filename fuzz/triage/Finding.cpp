// Reads and writes case.json.

#include "fuzz/triage/Finding.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace lockstep {
namespace {

constexpr uint64_t maxFileSize = uint64_t{64} << 20;
/// LLVM's JSON parser recurses, so depth is checked before it runs.
constexpr int maxJsonDepth = 64;

constexpr StringLiteral confirmationNames[] = {"untried", "confirmed", "latent",
                                               "disputed"};

/// The text of each member of a JSON object, without white space. Parsed values
/// would not do: they cannot hold a wide integer.
Expected<std::vector<std::string>> splitMembers(StringRef text) {
  std::vector<std::string> members(1);
  int depth = 0;
  bool inString = false, escaped = false;
  for (char c : text) {
    if (inString) {
      inString = escaped || c != '"';
      escaped = !escaped && c == '\\';
    } else if (isSpace(c)) {
      continue;
    } else if (c == '"') {
      inString = true;
    } else if (c == '{' || c == '[') {
      if (++depth > maxJsonDepth)
        return createStringError("nested deeper than " + Twine(maxJsonDepth));
      if (depth == 1)
        continue;
    } else if ((c == '}' || c == ']') && --depth == 0) {
      continue;
    } else if (depth == 1 && (c == ',' || c == ':')) {
      members.emplace_back();
      continue;
    }
    members.back() += c;
    if (!inString && (c == ',' || c == ':'))
      members.back() += ' ';
  }
  return members;
}

/// Takes typed members out of a case, and remembers the first that is wrong.
class CaseReader {
public:
  CaseReader(const json::Object &object, ArrayRef<std::string> members)
      : object(object) {
    for (size_t i = 0; i + 1 < members.size(); i += 2)
      rest[cantFail(json::parse(members[i])).getAsString()->str()] =
          members[i + 1];
  }

  template <typename T>
  void read(StringRef key, T &into) {
    const json::Value *value = object.get(key);
    rest.erase(key.str());
    json::Path::Root root;
    if (value && !value->getAsNull() && !fromJSON(*value, into, root)) {
      consumeError(root.getError());
      fail("`" + key + "` has the wrong type");
    }
  }
  void readText(StringRef key, std::string &into) {
    if (auto member = rest.extract(key.str());
        member && member.mapped() != "null")
      into = member.mapped();
  }
  void readAssumptions(StringRef key, Assumptions &into) {
    std::vector<std::string> names;
    read(key, names);
    for (const std::string &name : names) {
      if (std::optional<Assumption> assumption = parseAssumption(name))
        into |= *assumption;
      else
        fail("`" + key + "` names the unknown assumption '" + name + "'");
    }
  }
  void fail(const Twine &message) {
    if (problem.empty())
      problem = message.str();
  }

  std::map<std::string, std::string> rest;
  std::string problem;

private:
  const json::Object &object;
};

void readMembers(CaseReader &reader, Finding &finding) {
  std::string kind = "miscompile", confirmation = "untried";
  reader.read("kind", kind);
  std::optional<Verdict> verdict = parseVerdict(kind);
  if (verdict && (isFault(*verdict) || *verdict == Verdict::Conditional))
    finding.kind = *verdict;
  else
    reader.fail("`kind` is '" + kind + "', which is no kind of finding");

  reader.read("pipeline", finding.pipeline);
  if (finding.pipeline.empty())
    reader.fail("`pipeline` is missing");
  reader.read("function", finding.function);
  reader.read("reason", finding.reason);
  reader.readText("args", finding.args);
  reader.readText("want", finding.want);
  reader.readText("got", finding.got);
  reader.readText("input", finding.input);

  uint64_t indexWidth = 64, ops = 0;
  reader.read("index_width", indexWidth);
  if (indexWidth != 32 && indexWidth != 64)
    reader.fail("`index_width` is neither 32 nor 64");
  finding.indexWidth = indexWidth;
  reader.read("ops", ops);
  finding.ops = ops;
  reader.readAssumptions("assumptions", finding.assumed);
  reader.readAssumptions("needs", finding.needs);
  reader.read("mlir", finding.mlirVersion);
  reader.read("lower", finding.lower);
  reader.read("opt", finding.opt);
  reader.read("plugins", finding.plugins);

  std::map<std::string, std::string> blame;
  reader.read("blame", blame);
  finding.blame = {blame["pass"], blame["pattern"], blame["op"],
                   blame["divergence"]};
  reader.read("machine_code", confirmation);
  const auto *name = find(confirmationNames, confirmation);
  if (name == std::end(confirmationNames))
    reader.fail("`machine_code` is the unknown '" + confirmation + "'");
  else
    finding.confirmation = Confirmation(name - confirmationNames);
  reader.read("flaky", finding.flaky);

  std::vector<std::string> symptoms;
  reader.read("cause", finding.cause);
  reader.read("symptoms", symptoms);
  finding.symptoms.insert(symptoms.begin(), symptoms.end());
  reader.read("counts", finding.counts);
  // The sum of `counts`, written for readers.
  reader.rest.erase("count");
  finding.labels = std::move(reader.rest);
}

Expected<std::string> readFile(const Twine &path) {
  sys::fs::file_status status;
  if (std::error_code code = sys::fs::status(path, status))
    return createFileError(path, code);
  if (!sys::fs::is_regular_file(status))
    return createFileError(path, createStringError("not a regular file"));
  if (status.getSize() > maxFileSize)
    return createFileError(path, createStringError("larger than 64 MiB"));
  auto buffer = MemoryBuffer::getFile(path);
  if (!buffer)
    return createFileError(path, buffer.getError());
  StringRef text = (*buffer)->getBuffer();
  text.consume_front("\xEF\xBB\xBF");
  return text.str();
}

/// Writes the members of one object, each on a line or all on one.
class CaseWriter {
public:
  explicit CaseWriter(bool oneLine) : oneLine(oneLine) {}

  void raw(StringRef key, StringRef json) {
    if (json.empty())
      return;
    text += text.empty() ? "{" : ",";
    text += oneLine ? "" : "\n  ";
    text += formatv("{0}{1}{2}", json::Value(key), oneLine ? ":" : ": ", json);
  }
  void value(StringRef key, const json::Value &value) {
    raw(key, formatv("{0}", value).str());
  }
  void string(StringRef key, StringRef string) {
    if (!string.empty())
      value(key, clean(string));
  }
  void assumptions(StringRef key, Assumptions assumptions) {
    if (assumptions)
      value(key, json::Array(getNames(assumptions)));
  }
  /// A crash may print any bytes.
  static std::string clean(StringRef string) {
    return json::isUTF8(string) ? string.str() : json::fixUTF8(string);
  }
  std::string finish() const { return text + (oneLine ? "}" : "\n}\n"); }

private:
  bool oneLine;
  std::string text;
};

void writeFault(CaseWriter &writer, const Finding &finding) {
  writer.string("kind", getName(finding.kind));
  writer.string("pipeline", finding.pipeline);
  writer.value("function", CaseWriter::clean(finding.function));
  writer.string("reason", finding.reason);
  writer.raw("args", finding.args);
  writer.raw("want", finding.want);
  writer.raw("got", finding.got);
  writer.assumptions("needs", finding.needs);
  json::Object blame;
  for (auto [key, value] :
       {std::pair<StringRef, StringRef>{"pass", finding.blame.pass},
        {"pattern", finding.blame.pattern},
        {"op", finding.blame.op},
        {"divergence", finding.blame.divergence}})
    if (!value.empty())
      blame[key] = CaseWriter::clean(value);
  writer.value("blame", std::move(blame));
  writer.string("machine_code", getName(finding.confirmation));
  if (finding.flaky)
    writer.value("flaky", true);
  writer.value("ops", finding.ops);
  writer.value("count", finding.getCount());
}

} // namespace

uint64_t Finding::getCount() const {
  uint64_t total = 0;
  for (uint64_t count : make_second_range(counts))
    total = SaturatingAdd(total, count);
  return std::max<uint64_t>(total, 1);
}

StringRef getName(Confirmation confirmation) {
  return confirmationNames[static_cast<size_t>(confirmation)];
}

Expected<Finding> parseCase(StringRef text) {
  text.consume_front("\xEF\xBB\xBF");
  Expected<std::vector<std::string>> members = splitMembers(text);
  if (!members)
    return members.takeError();
  Expected<json::Value> parsed = json::parse(text);
  if (!parsed)
    return createStringError("not JSON: " + toString(parsed.takeError()));
  if (!parsed->getAsObject())
    return createStringError("not a JSON object");

  CaseReader reader(*parsed->getAsObject(), *members);
  int64_t format = findingFormat;
  reader.read("format", format);
  if (format > findingFormat)
    return createStringError(
        formatv("format {0} is newer than this Lockstep reads ({1})", format,
                findingFormat));
  if (format < 1)
    reader.fail("`format` is not positive");
  Finding finding;
  readMembers(reader, finding);
  if (!reader.problem.empty())
    return createStringError(reader.problem);
  return finding;
}

Expected<Finding> loadFinding(StringRef folder) {
  folder = folder.size() > 1 ? folder.rtrim('/') : folder;
  std::string casePath = (folder + "/case.json").str();
  Expected<std::string> text = readFile(casePath);
  if (!text)
    return text.takeError();
  Expected<Finding> finding = parseCase(*text);
  if (!finding)
    return createFileError(casePath, finding.takeError());
  finding->name = sys::path::filename(folder);
  if (Error error = readFile(folder + "/before.mlir").moveInto(finding->before))
    return error;
  if (finding->before.empty())
    return createFileError(folder + "/before.mlir",
                           createStringError("the file is empty"));

  std::error_code code;
  for (sys::fs::directory_iterator entry(folder, code), end;
       !code && entry != end; entry.increment(code)) {
    StringRef name = sys::path::filename(entry->path());
    if (name == "case.json" || name == "before.mlir" ||
        entry->type() == sys::fs::file_type::directory_file)
      continue;
    std::string &into =
        name == "after.mlir" ? finding->after : finding->files[name.str()];
    if (Error error = readFile(entry->path()).moveInto(into))
      return error;
  }
  if (code)
    return createFileError(folder, code);
  return finding;
}

std::string formatCase(const Finding &finding) {
  CaseWriter writer(/*oneLine=*/false);
  writer.value("format", findingFormat);
  writeFault(writer, finding);
  writer.string("mlir", finding.mlirVersion);
  writer.string("lower", finding.lower);
  writer.string("opt", finding.opt);
  if (!finding.plugins.empty())
    writer.value("plugins",
                 json::Array(map_range(finding.plugins, CaseWriter::clean)));
  writer.value("index_width", finding.indexWidth);
  writer.assumptions("assumptions", finding.assumed);
  writer.raw("input", finding.input);
  writer.string("cause", finding.cause);
  json::Array symptoms;
  for (const std::string &symptom : finding.symptoms)
    symptoms.push_back(CaseWriter::clean(symptom));
  writer.value("symptoms", std::move(symptoms));
  json::Object counts;
  for (const auto &[origin, count] : finding.counts)
    counts[CaseWriter::clean(origin)] = count;
  writer.value("counts", std::move(counts));
  for (const auto &[key, value] : finding.labels)
    writer.raw(key, value);
  return writer.finish();
}

std::string formatJsonLine(const Finding &finding, StringRef folder) {
  CaseWriter writer(/*oneLine=*/true);
  writer.string("finding", finding.name);
  writer.string("path", folder);
  writer.string("verdict", getName(finding.kind));
  writeFault(writer, finding);
  writer.string("cause", finding.cause);
  return writer.finish();
}

std::string summarize(const Finding &finding) {
  const Blame &blame = finding.blame;
  std::string text = (getName(finding.kind) + " in ").str() +
                     (blame.pass.empty() ? finding.pipeline : blame.pass);
  if (!blame.pattern.empty())
    text += " (" + blame.pattern + ")";
  if (!finding.reason.empty())
    text += (": " + StringRef(finding.reason).split('\n').first).str();
  return text;
}

} // namespace lockstep
