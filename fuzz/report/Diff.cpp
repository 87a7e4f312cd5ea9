// Matches lines by their shape, then words, and follows values' new names.

#include "fuzz/report/Diff.h"

#include "llvm/ADT/Hashing.h"

using namespace llvm;

namespace lockstep {

using Line = std::vector<DiffWord>;
using Matches = std::vector<std::pair<size_t, size_t>>;

/// The indices of a longest common subsequence. Past a limit on the work, only
/// the common start and end are matched.
static Matches match(ArrayRef<size_t> a, ArrayRef<size_t> b) {
  constexpr size_t maxCells = 4'000'000;
  Matches matches;
  size_t start = 0, rows = a.size(), columns = b.size();
  for (; rows && columns && a[start] == b[start]; ++start, --rows, --columns)
    matches.emplace_back(start, start);
  while (rows && columns && a[start + rows - 1] == b[start + columns - 1])
    --rows, --columns;

  if (rows * columns <= maxCells) {
    std::vector<uint16_t> lengths((rows + 1) * (columns + 1));
    auto length = [&](size_t i, size_t j) -> uint16_t & {
      return lengths[i * (columns + 1) + j];
    };
    for (size_t i = rows; i--;)
      for (size_t j = columns; j--;)
        length(i, j) = a[start + i] == b[start + j]
                           ? length(i + 1, j + 1) + 1
                           : std::max(length(i + 1, j), length(i, j + 1));
    for (size_t i = 0, j = 0; i < rows && j < columns;) {
      if (a[start + i] == b[start + j])
        matches.emplace_back(start + i++, start + j++);
      else
        ++(length(i + 1, j) >= length(i, j + 1) ? i : j);
    }
  }
  for (size_t i = start + rows, j = start + columns; i < a.size(); ++i, ++j)
    matches.emplace_back(i, j);
  return matches;
}

static std::vector<Line> splitIntoWords(StringRef program) {
  auto isInWord = [](char c) {
    return isAlnum(c) || !isASCII(c) || StringRef("%^@_.$-").contains(c);
  };
  std::vector<Line> lines;
  for (StringRef rest : split(program, '\n')) {
    Line line;
    for (rest = rest.rtrim(); !rest.empty();) {
      StringRef word = rest.ltrim();
      size_t size = rest.size() - word.size() +
                    std::max<size_t>(1, word.take_while(isInWord).size());
      line.push_back({rest.take_front(size)});
      rest = rest.drop_front(size);
    }
    if (!line.empty())
      lines.push_back(std::move(line));
  }
  return lines;
}

static bool isValue(const DiffWord &word) {
  return word.text.ltrim().starts_with("%");
}

static std::vector<size_t> getShapes(const Line &line) {
  std::vector<size_t> shapes;
  shapes.reserve(line.size());
  for (const DiffWord &word : line)
    shapes.push_back(hash_value(isValue(word) ? "%" : word.text.ltrim()));
  return shapes;
}

static std::vector<size_t> getShapes(ArrayRef<Line> lines) {
  std::vector<size_t> shapes;
  for (const Line &line : lines)
    shapes.push_back(hash_value(ArrayRef(getShapes(line))));
  return shapes;
}

static std::vector<DiffRow> alignLines(ArrayRef<Line> before,
                                       ArrayRef<Line> after) {
  Matches matches = match(getShapes(before), getShapes(after));
  matches.emplace_back(before.size(), after.size());
  std::vector<DiffRow> rows;
  size_t left = 0, right = 0;
  for (auto [i, j] : matches) {
    while (left < i || right < j)
      rows.push_back({left < i ? before[left++] : Line(),
                      right < j ? after[right++] : Line()});
    if (left < before.size())
      rows.push_back({before[left++], after[right++]});
  }
  return rows;
}

/// Whether the value at `index` is defined there, though its name may have been
/// used before: sibling regions and functions reuse names.
static bool isDefinition(const Line &line, size_t index) {
  StringRef first = line.front().text.ltrim();
  auto isAssignment = [](const DiffWord &word) { return word.text == " ="; };
  if (first.starts_with("^") || first.ends_with("func"))
    return true;
  if (isValue(line.front()) &&
      none_of(ArrayRef(line).take_front(index), isAssignment))
    return true;
  return index + 1 < line.size() && isAssignment(line[index + 1]);
}

std::vector<DiffRow> diffPrograms(StringRef before, StringRef after) {
  std::vector<DiffRow> rows =
      alignLines(splitIntoWords(before), splitIntoWords(after));
  // What each value of `before` is now called; empty if it is gone.
  StringMap<StringRef> newNames;
  for (DiffRow &row : rows) {
    std::vector<DiffWord *> twins(row.before.size());
    for (auto [i, j] : match(getShapes(row.before), getShapes(row.after)))
      twins[i] = &row.after[j];
    for (auto [index, word, twin] : enumerate(row.before, twins)) {
      bool same = twin;
      if (isValue(word)) {
        StringRef twinName = twin ? twin->text.ltrim() : "";
        auto [entry, isNew] = newNames.try_emplace(word.text.ltrim());
        if (isNew || isDefinition(row.before, index))
          entry->second = twinName;
        same &= entry->second == twinName;
      }
      if (same)
        word.differs = twin->differs = false;
    }
  }
  return rows;
}

} // namespace lockstep
