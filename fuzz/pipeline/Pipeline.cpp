// Reads and writes the text of pass pipelines.

#include "fuzz/pipeline/Pipeline.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace lockstep;
using namespace llvm;

static constexpr StringLiteral rootAnchor = "builtin.module";
static constexpr size_t maxAnchors = 64;

static bool isNameChar(char c) {
  return isAlnum(c) || StringRef("-_.$").contains(c);
}

/// Where the first of `stops` is that no quote or brace encloses: the size of
/// `text` if there is none, and nothing if they do not balance.
static std::optional<size_t> findOutside(StringRef text, StringRef stops) {
  unsigned depth = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    char c = text[i];
    if (depth == 0 && stops.contains(c))
      return i;
    if (c == '"' || c == '\'') {
      i = text.find(c, i + 1);
      if (i == StringRef::npos)
        return std::nullopt;
    } else if (c == '{') {
      ++depth;
    } else if (c == '}' && depth-- == 0) {
      return std::nullopt;
    }
  }
  return depth == 0 ? std::optional(text.size()) : std::nullopt;
}

Expected<std::vector<std::string>> Pipeline::parseOptions(StringRef text) {
  std::vector<std::string> options;
  for (StringRef rest = text.trim(); !rest.empty(); rest = rest.ltrim()) {
    std::optional<size_t> end = findOutside(rest, " \t\r\n");
    if (!end)
      return createStringError("unbalanced quote or brace in the options '" +
                               text + "'");
    options.push_back(rest.take_front(*end).str());
    rest = rest.drop_front(*end);
  }
  return options;
}

Expected<Pipeline> Pipeline::parse(StringRef text) {
  StringRef rest = text.trim();
  auto fail = [&](const Twine &expected) {
    return createStringError(
        "in the pipeline '" + text + "': expected " + expected +
        (rest.empty() ? " at the end"
                      : " before '" + rest.take_front(20) + "'"));
  };
  if (rest.empty())
    return createStringError("the pipeline is empty");

  Pipeline pipeline;
  std::vector<std::string> anchors;
  unsigned numOutermost = 0;
  StringRef outermostAnchor;
  for (; !rest.empty(); rest = rest.ltrim()) {
    if (!anchors.empty() && rest.consume_front(")")) {
      anchors.pop_back();
    } else {
      // A pass may be written as its flag.
      rest = rest.ltrim('-');
      StringRef name = rest.take_while(isNameChar);
      if (name.empty())
        return fail("the name of a pass");
      rest = rest.drop_front(name.size()).ltrim();
      numOutermost += anchors.empty();
      if (rest.consume_front("(")) {
        if (anchors.empty())
          outermostAnchor = name;
        if (anchors.size() == maxAnchors)
          return fail("at most " + Twine(maxAnchors) + " levels of nesting");
        anchors.push_back(name.str());
        continue;
      }
      Step &step = pipeline.steps.emplace_back(Step{name.str(), {}, anchors});
      if (rest.consume_front("{")) {
        std::optional<size_t> end = findOutside(rest, "}");
        if (!end || *end == rest.size())
          return fail("options that end in '}'");
        if (Error error =
                parseOptions(rest.take_front(*end)).moveInto(step.options))
          return error;
        rest = rest.drop_front(*end + 1);
      }
    }
    rest = rest.ltrim();
    if (!rest.consume_front(",") && !rest.empty() && !rest.starts_with(")") &&
        !rest.starts_with("-"))
      return fail("','");
  }
  if (!anchors.empty())
    return fail("')'");

  pipeline.bare = numOutermost != 1 ||
                  (outermostAnchor != rootAnchor && outermostAnchor != "any");
  if (!pipeline.bare)
    for (Step &step : pipeline.steps)
      step.anchors.erase(step.anchors.begin());
  return pipeline;
}

std::string Pipeline::str() const {
  std::string text;
  ArrayRef<std::string> open;
  for (const Step &step : steps) {
    size_t shared = mismatch(open, step.anchors).first - open.begin();
    text.append(open.size() - shared, ')');
    if (!text.empty())
      text += ',';
    open = step.anchors;
    for (const std::string &anchor : open.drop_front(shared))
      text += anchor + '(';
    text += step.name;
    if (!step.options.empty())
      text += '{' + join(step.options, " ") + '}';
  }
  text.append(open.size(), ')');
  return bare ? text : (rootAnchor + "(" + text + ")").str();
}

std::string Pipeline::getNames() const {
  return join(map_range(steps, [](const Step &s) { return StringRef(s.name); }),
              ",");
}

bool Pipeline::interpretsTransforms() const {
  std::string text = str();
  return StringRef(text).contains("transform") &&
         StringRef(text).contains("interpreter");
}

Pipeline Pipeline::slice(size_t first, size_t count) const {
  return {ArrayRef(steps).slice(first, count).vec(), bare};
}

Error lockstep::checkHarmless(const Pipeline &pipeline) {
  return checkHarmless(pipeline.str());
}

// It reads words and not steps, because an option may hold another pipeline.
Error lockstep::checkHarmless(StringRef text) {
  static constexpr StringLiteral passes[] = {"snapshot-op-locations",
                                             "gpu-module-to-binary",
                                             "gpu-lower-to-",
                                             "gpu-to-cubin",
                                             "gpu-to-hsaco",
                                             "transform-preload-library",
                                             "gpu-format",
                                             "gpu-triple"};
  static constexpr StringLiteral optionWords[] = {
      "file",    "files",     "filename", "path", "paths",   "dir",  "folder",
      "library", "libs",      "plugin",   "cmd",  "command", "exec", "script",
      "toolkit", "directory", "dump",     "out",  "output"};

  for (StringRef rest = text; !rest.empty();) {
    rest = rest.drop_until(isNameChar);
    StringRef word = rest.take_while(isNameChar);
    rest = rest.drop_front(word.size());

    SmallVector<StringRef> parts;
    if (rest.ltrim().starts_with("="))
      SplitString(word, parts, "-_.");
    // `out` and `output` name a file only as the last word.
    auto namesFile = [&](const StringRef &part) {
      return is_contained(optionWords, part.lower()) &&
             (!part.starts_with("out") || &part == &parts.back());
    };
    if (any_of(parts, namesFile) ||
        any_of(passes, [&](StringRef pass) { return word.contains(pass); }))
      return createStringError(
          "'" + word +
          "' may write or load files, or start a program, so it is run only "
          "when named with -p");
  }
  return Error::success();
}

Error lockstep::unknownName(StringRef what, StringRef name,
                            ArrayRef<std::string> known) {
  std::string message = ("unknown " + what + " '" + name + "'").str();
  // A name of which this is a part is nearer than its length suggests.
  auto distance = [&](StringRef other) {
    unsigned edits = name.edit_distance(other);
    return name.size() > 3 && other.contains(name) ? 2 + edits / 8 : edits;
  };
  const std::string *nearest =
      min_element(known, [&](StringRef a, StringRef b) {
        return distance(a) < distance(b);
      });
  // One that has next to nothing in common would only mislead.
  if (nearest != known.end() && 3 * distance(*nearest) <= 2 * name.size() + 3)
    message += "; did you mean '" + *nearest + "'?";
  return createStringError(message);
}

std::vector<std::string> lockstep::parsePassList(StringRef help) {
  std::vector<std::string> names;
  // A pass stands two columns right of its heading, and its options further.
  std::optional<size_t> column;
  for (StringRef line : split(help, '\n')) {
    size_t indent = line.find_first_not_of(' ');
    line = line.trim();
    if (line == "Passes:" || line == "Pass Pipelines:")
      column = indent + 2;
    else if (column == indent && line.consume_front("--"))
      names.push_back(line.take_while(isNameChar).str());
    else if (column && indent < *column && line.starts_with("-"))
      column.reset();
  }
  sort(names);
  return names;
}
