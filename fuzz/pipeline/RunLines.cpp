// Reads the pipelines in a lit test's RUN lines.

#include "fuzz/pipeline/RunLines.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <map>

using namespace lockstep;
using namespace llvm;

/// Substitutions can double a line each; past this they are left as they are.
static constexpr size_t maxLineSize = 1 << 16;

namespace {
struct ShellCommand {
  std::vector<std::string> words;
  /// It reads what the command before it writes.
  bool piped = false;
};
} // namespace

/// Moves one word of `text`, without its quotes, to `word`.
static bool takeWord(StringRef &text, std::string &word) {
  char quote = 0;
  for (; !text.empty(); text = text.drop_front()) {
    char c = text.front();
    if (!quote && (isSpace(c) || StringRef("|&;<>").contains(c)))
      break;
    if (c == quote) {
      quote = 0;
    } else if (!quote && (c == '"' || c == '\'')) {
      quote = c;
    } else if (c == '\\' && quote != '\'' && text.size() > 1 &&
               (!quote || StringRef("\"\\$`").contains(text[1]))) {
      text = text.drop_front();
      word += text.front();
    } else {
      word += c;
    }
  }
  return !quote;
}

/// A file that is read with `<` becomes a word; other redirections are dropped.
static Expected<std::vector<ShellCommand>> splitCommands(StringRef text) {
  std::vector<ShellCommand> commands(1);
  for (text = text.ltrim(); !text.empty(); text = text.ltrim()) {
    if (text.consume_front("||") || text.consume_front("&&") ||
        text.consume_front(";")) {
      commands.emplace_back();
      continue;
    }
    if (text.consume_front("|&") || text.consume_front("|")) {
      commands.push_back({{}, /*piped=*/true});
      continue;
    }
    StringRef redirection = text.ltrim("&012");
    bool writes = redirection.starts_with(">");
    text = (writes ? redirection : text).ltrim("<>&").ltrim();
    std::string word;
    if (!takeWord(text, word))
      return createStringError("a quote is not closed");
    if (!writes && !word.empty())
      commands.back().words.push_back(std::move(word));
  }
  return commands;
}

static bool isOptProgram(StringRef word) {
  SmallVector<StringRef> parts;
  SplitString(sys::path::filename(word), parts, "-_.%{}");
  return is_contained(parts, "opt");
}

/// Whether this flag of mlir-opt, or of LLVM, is not a pass.
static bool isToolFlag(StringRef name) {
  static constexpr StringLiteral prefixes[] = {"mlir-",
                                               "verify-each",
                                               "verify-diagnostics",
                                               "verify-roundtrip",
                                               "remark",
                                               "debug-only",
                                               "emit-bytecode",
                                               "log-",
                                               "load-pass-plugin",
                                               "load-dialect-plugin",
                                               "profile-actions"};
  static constexpr StringLiteral names[] = {"o",
                                            "split-input-file",
                                            "output-split-marker",
                                            "allow-unregistered-dialect",
                                            "no-implicit-module",
                                            "dump-pass-pipeline",
                                            "run-reproducer",
                                            "irdl-file",
                                            "show-dialects",
                                            "elide-resource-data-from-bytecode",
                                            "debug",
                                            "stats",
                                            "color",
                                            "list-passes",
                                            "help",
                                            "version"};
  return is_contained(names, name) ||
         any_of(prefixes, [&](StringRef p) { return name.starts_with(p); });
}

static Error addPasses(ArrayRef<std::string> words, Pipeline &pipeline) {
  while (!words.empty()) {
    StringRef word = words.consume_front();
    if (!word.starts_with("-"))
      continue;
    auto [name, value] = word.ltrim('-').split('=');
    if (name.empty() || isToolFlag(name))
      continue;

    bool whole = name == "pass-pipeline" || name == "p";
    if (whole && !word.contains('=') && !words.empty())
      value = words.consume_front();
    if (value.starts_with("{") && value.ends_with("}"))
      value = value.drop_front().drop_back();
    Expected<Pipeline> part =
        Pipeline::parse(whole ? value.str() : (name + "{" + value + "}").str());
    if (!part)
      return part.takeError();
    append_range(pipeline.steps, part->steps);
  }
  return Error::success();
}

static void addRunLine(StringRef text, unsigned line,
                       std::vector<RunLine> &runLines) {
  Expected<std::vector<ShellCommand>> commands = splitCommands(text);
  if (!commands)
    return runLines.push_back({line, {}, toString(commands.takeError())});
  for (auto &[words, piped] : *commands)
    words.erase(words.begin(), find_if_not(words, [](StringRef word) {
                  return word == "env" || word.contains('=');
                }));

  for (ArrayRef<ShellCommand> rest = *commands; !rest.empty();) {
    auto runsOpt = [&] {
      return !rest.front().words.empty() && isOptProgram(rest.front().words[0]);
    };
    bool readsTest = is_contained(rest.front().words, "%s");
    if (readsTest && rest.front().words[0] == "cat" && rest.size() > 1)
      rest = rest.drop_front();
    if (!readsTest || !runsOpt()) {
      rest = rest.drop_front();
      continue;
    }

    RunLine run{line, {{}, /*bare=*/true}};
    do
      run.problem +=
          toString(addPasses(rest.consume_front().words, run.pipeline));
    while (!rest.empty() && rest.front().piped && runsOpt());
    if (run.problem.empty())
      run.problem = toString(checkHarmless(run.pipeline));
    if (!run.problem.empty() || !run.pipeline.steps.empty())
      runLines.push_back(std::move(run));
  }
}

/// Replaces each `%{name}` that a DEFINE line gave, and those in its value.
static std::string
substitute(std::string text,
           const std::map<std::string, std::string> &defined) {
  for (size_t at = 0, budget = 1000;
       (at = text.find("%{", at)) != std::string::npos && budget > 0 &&
       text.size() < maxLineSize;
       --budget) {
    auto found = defined.find(text.substr(at, text.find('}', at) - at + 1));
    if (found == defined.end())
      ++at;
    else
      text.replace(at, found->first.size(), found->second);
  }
  return text;
}

std::vector<RunLine> lockstep::parseRunLines(StringRef contents) {
  std::vector<RunLine> runLines;
  std::map<std::string, std::string> defined;
  std::string joined;
  unsigned number = 0, firstLine = 0;
  for (StringRef line : split(contents, '\n')) {
    ++number;
    line = line.trim();
    if (!line.starts_with("//") && !line.starts_with("#"))
      continue;
    line = line.ltrim("/# \t");
    bool runs = line.consume_front("RUN:");
    if (!runs && !line.consume_front("DEFINE:") &&
        !line.consume_front("REDEFINE:"))
      continue;

    if (joined.empty())
      firstLine = number;
    bool continues = line.consume_back("\\");
    joined += line;
    if (continues)
      continue;
    auto [name, value] = StringRef(joined).split('=');
    if (runs)
      addRunLine(substitute(joined, defined), firstLine, runLines);
    else
      defined[name.trim().str()] = value.trim();
    joined.clear();
  }
  return runLines;
}
