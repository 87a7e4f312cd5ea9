// A verdict as the user sees it: a line of JSON, or a diagnostic.

#ifndef LOCKSTEP_FUZZ_CHECK_RECORD_H
#define LOCKSTEP_FUZZ_CHECK_RECORD_H

#include "oracle/prove/Prove.h"

#include "llvm/Support/JSON.h"

#include <map>

namespace lockstep {

struct Record {
  std::string file;
  unsigned line = 0, column = 0;
  std::string function;
  /// Empty where the user gave the result, with `--after`.
  std::string pipeline;
  Verdict verdict = Verdict::Unknown;
  std::string reason;
  /// How many defined inputs were compared.
  unsigned inputs = 0;
  Assumptions needs = 0;
  /// JSON text, where an input shows a difference.
  std::string args, want, got;
  /// The same input for people.
  std::string input;
  std::vector<std::string> invariants;
  /// Further lines for people; the last says what to do next.
  std::vector<std::string> notes;

  /// Takes the verdict, and spells out any input for `signature`.
  void set(const Judgement &judgement, const core::Signature &signature);

  void printJson(llvm::raw_ostream &os) const;
  void printDiagnostic(llvm::raw_ostream &os) const;

  /// For the way from a child process to its parent.
  std::string serialize() const;
  static Record deserialize(llvm::StringRef bytes);
};

/// Counts verdicts, for the closing table and the exit code.
class Tally {
public:
  void add(const Record &record);
  void printTable(llvm::raw_ostream &os) const;
  /// 2 beats 1 beats 3 beats 0. When `proving`, `tested` is undecided.
  int getExitCode(bool proving, bool allowUndecided) const;

private:
  std::map<Verdict, unsigned> counts;
  std::map<std::string, unsigned> unsupported;
};

/// Quotes `word`, where it needs that, for a command that the user may copy.
std::string quoteForShell(llvm::StringRef word);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_CHECK_RECORD_H
