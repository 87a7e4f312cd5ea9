// Writes a finding's README, lit test and stand-alone programs.

#include "fuzz/triage/HandOver.h"

#include "fuzz/check/Record.h"
#include "oracle/native/Harness.h"
#include "oracle/native/Native.h"

using namespace llvm;

namespace lockstep {
namespace {

std::string onOneLine(StringRef text) {
  std::string line = text.str();
  std::ranges::replace_if(
      line, [](char c) { return c == '\n' || c == '\r'; }, ' ');
  return line;
}

/// Backticks enough that none in `text` can end the code.
std::string getFence(StringRef text, size_t least) {
  std::string fence(least, '`');
  while (text.contains(fence))
    fence += '`';
  return fence;
}

std::string code(StringRef text) {
  std::string fence = getFence(text, 1);
  StringRef padding = text.contains('`') ? " " : "";
  return (fence + padding + onOneLine(text) + padding + fence).str();
}

std::string codeBlock(StringRef language, StringRef text) {
  std::string fence = getFence(text, 3);
  return (fence + language + "\n" + text.rtrim() + "\n" + fence + "\n\n").str();
}

std::string getPluginFlags(const Finding &finding) {
  std::string flags;
  for (StringRef flag : finding.plugins)
    flags += " " + quoteForShell(flag);
  return flags;
}

class Writer {
public:
  Writer(const Finding &finding, const Demonstration &shown)
      : finding(finding), shown(shown) {}

  std::string writeReadme() const;
  std::string writeTest() const;
  std::string writeProgram(const Execution &execution, StringRef file) const;

private:
  std::string getOptCommand(StringRef file) const {
    return (Twine(finding.opt.empty() ? "mlir-opt"
                                      : quoteForShell(finding.opt)) +
            getPluginFlags(finding) + " " + file +
            (needsUnregistered() ? " --allow-unregistered-dialect" : "") +
            " --pass-pipeline=" + quoteForShell(onOneLine(finding.pipeline)))
        .str();
  }
  /// Only an op that is not registered is printed in generic form.
  bool needsUnregistered() const {
    return StringRef(finding.before).contains("\"(");
  }
  std::string getRunCommand(const Execution &execution, StringRef file,
                            bool piped) const;
  std::string writeMachineCode() const;

  const Finding &finding;
  const Demonstration &shown;
};

std::string Writer::getRunCommand(const Execution &execution, StringRef file,
                                  bool piped) const {
  std::string start = "mlir-opt " + file.str();
  if (piped)
    start = getOptCommand(file) +
            (finding.opt.empty() ? "" : " --mlir-print-op-generic") +
            " | mlir-opt";
  return start + " --pass-pipeline=" + quoteForShell(execution.lowering) +
         " | mlir-runner -e " + execution.main +
         " --entry-point-result=void --shared-libs=" +
         quoteForShell(getRuntimeLibrary());
}

std::string Writer::writeMachineCode() const {
  std::string text = "## As machine code\n\n";
  switch (finding.confirmation) {
  case Confirmation::Untried:
    text += "Not run";
    if (!shown.before.problem.empty())
      text += ": " + code(shown.before.problem);
    return text + ".\n\n";
  case Confirmation::Disputed:
    return text +
           "Not confirmed. Even without the pipeline, `main.mlir` does not do "
           "what Lockstep's interpreter expects: " +
           code(shown.before.problem) +
           ". The passes that lower it may share the fault.\n\n";
  case Confirmation::Latent:
    return text + "Not confirmed: `main.mlir` prints the same with and without "
                  "the pipeline, as it may where a pass adds poison or "
                  "undefined behaviour.\n\n";
  case Confirmation::Confirmed:
    break;
  }
  text += "Confirmed. Without the pipeline:\n\n";
  text += codeBlock("console",
                    "$ " + getRunCommand(shown.before, "main.mlir", false) +
                        "\n" + shown.before.output);
  text += "With it (" + code(shown.after.problem) + "):\n\n";
  return text +
         codeBlock("console", "$ " +
                                  getRunCommand(shown.after,
                                                shown.piped ? "main.mlir"
                                                            : "main-after.mlir",
                                                shown.piped) +
                                  "\n" + shown.after.output);
}

std::string Writer::writeReadme() const {
  const Blame &blame = finding.blame;
  std::string text = "# " + getName(finding.kind).str() + " in " +
                     code(blame.pass) + "\n\n" + code(finding.reason) + "\n\n";
  auto item = [&](StringRef label, StringRef value) {
    if (!value.empty())
      text += ("- " + label + ": " + code(value) + "\n").str();
  };
  item("MLIR", finding.mlirVersion);
  item("Pattern or fold", blame.pattern);
  item("Applied to", blame.op);
  item("Arguments", finding.args);
  item("Results before", finding.want);
  item("Results after", finding.got);
  item("First difference", blame.divergence);
  item("Right only if one assumes", join(getNames(finding.needs), ", "));
  if (finding.flaky)
    text += "- The pipeline answers differently from run to run.\n";

  text += "\n## Input\n\n" + codeBlock("mlir", finding.before);
  text += codeBlock("sh", getOptCommand("before.mlir"));
  if (!finding.after.empty())
    text += "## Output\n\n" + codeBlock("mlir", finding.after);
  if (auto stack = finding.files.find("stack.txt");
      stack != finding.files.end())
    text += "## Stack\n\n" + codeBlock("", stack->second);
  if (finding.kind == Verdict::Miscompile)
    text += writeMachineCode();
  return text + "Found and reduced by Lockstep. " +
         code("lockstep repro ." + getHostFlags(finding)) +
         " replays it; `test.mlir` is a lit test that fails until it is "
         "fixed.\n";
}

std::string Writer::writeTest() const {
  // Lit expands `%`, so the file's name goes in only after that is escaped.
  constexpr StringLiteral file = "\x01";
  std::string command = getOptCommand(file), checks;
  StringRef program = finding.before;
  if (finding.kind == Verdict::Hang) {
    command = "timeout 60 " + command;
  } else if (finding.confirmation == Confirmation::Confirmed && shown.piped) {
    command = getRunCommand(shown.after, file, true) +
              " | FileCheck --match-full-lines " + file.str();
    program = shown.before.program;
    // What the function itself prints is as much a part of the right answer.
    StringRef printed = shown.before.output;
    printed = printed.take_front(printed.rfind(Harness::marker) +
                                 Harness::marker.size());
    StringRef directive = "// CHECK{LITERAL}: ";
    for (StringRef line : split(printed, '\n'))
      if (!line.trim().empty())
        checks +=
            (std::exchange(directive, "// CHECK-NEXT{LITERAL}: ") + line + "\n")
                .str();
    for (StringRef line : shown.before.expected)
      checks +=
          ("// CHECK-NEXT: " + (line.empty() ? "{{.+}}" : line) + "\n").str();
  } else if (!finding.args.empty()) {
    command = getCheckCommand(finding, file);
  }

  std::string text = "// RUN: ";
  for (char c : command)
    text += c == '%' ? "%%" : c == file.front() ? "%s" : std::string(1, c);
  return text + "\n// END.\n\n" + checks + (checks.empty() ? "" : "\n") +
         program.str();
}

std::string Writer::writeProgram(const Execution &execution,
                                 StringRef file) const {
  std::string text = "// " + getRunCommand(execution, file, false) + "\n";
  if (file == "main.mlir" && shown.after.ran && shown.piped)
    text += "// " + getRunCommand(shown.after, file, true) + "\n";
  return text + "\n" + execution.program;
}

} // namespace

void addHandOverFiles(Finding &finding, const Demonstration &demonstration) {
  Writer writer(finding, demonstration);
  if (!demonstration.before.program.empty())
    finding.files["main.mlir"] =
        writer.writeProgram(demonstration.before, "main.mlir");
  if (demonstration.after.ran && !demonstration.piped)
    finding.files["main-after.mlir"] =
        writer.writeProgram(demonstration.after, "main-after.mlir");
  finding.files["test.mlir"] = writer.writeTest();
  finding.files["README.md"] = writer.writeReadme();
}

std::string getHostFlags(const Finding &finding) {
  return (finding.opt.empty() ? "" : " --opt " + quoteForShell(finding.opt)) +
         getPluginFlags(finding);
}

std::string getCheckCommand(const Finding &finding, StringRef file) {
  std::string command = "lockstep check " + file.str() + " -p " +
                        quoteForShell(onOneLine(finding.pipeline));
  if (!finding.args.empty() && finding.args != "[]")
    command += " --args " + quoteForShell(finding.args);
  if (finding.indexWidth != 64)
    command += " --index-width " + std::to_string(finding.indexWidth);
  for (StringRef assumption : getNames(finding.assumed))
    command += " --assume " + assumption.str();
  command += getHostFlags(finding);
  if (!finding.lower.empty())
    command += " --lower " + quoteForShell(onOneLine(finding.lower));
  return command;
}

} // namespace lockstep
