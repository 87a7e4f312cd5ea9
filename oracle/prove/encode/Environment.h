// What the two programs share: their inputs, and the world outside them.

#ifndef LOCKSTEP_ORACLE_PROVE_ENCODE_ENVIRONMENT_H
#define LOCKSTEP_ORACLE_PROVE_ENCODE_ENVIRONMENT_H

#include "oracle/interpret/Run.h"
#include "oracle/prove/encode/Graph.h"
#include "oracle/prove/terms/World.h"

#include <set>

namespace lockstep::prover {

/// A core value. The bits of what is poison, and the elements outside an
/// array's sizes, are arbitrary, and nothing that is observed depends on them.
struct Symbolic {
  Term bits = nullptr;
  Term poison = nullptr;
  TermList sizes;
};
using Symbolics = SmallVector<Symbolic, 2>;

/// A buffer that the program did not allocate. Those in one space may overlap
/// in any way: each starts at an unknown address there.
struct Foreign {
  unsigned space = 0;
  Term base = nullptr, extent = nullptr;
  /// Names the allocation, for freeing and comparing it.
  Term identity = nullptr;
};

class Environment {
public:
  Environment(Terms &terms, const Graph &source, const Graph &target,
              Assumptions assumed);

  /// An unknown value for `port`, as a function of `operands`. The handle of a
  /// view is left null, and `buffer` is set instead. What is true of every such
  /// value is added to `facts`.
  Symbolics makeUnknown(const core::Port &port, const std::string &name,
                        TermRange operands, Foreign &buffer, TermList &facts);
  /// The space of a new buffer, which is its own if it `isPrivate`.
  unsigned getSpace(core::Type element, bool isPrivate);
  /// Of a global that is not constant.
  const Foreign &getGlobal(const core::Global &global);
  /// The elements of a literal, by their position in row-major order.
  Term getElements(const core::Datum &datum);
  /// An index about which nothing is known, so that what is proved at it holds
  /// at every index. The same arguments give the same one.
  Term getProbe(unsigned dimension, int64_t size = core::dynamic);
  /// Narrows the inputs to those that `makeInput` can give.
  TermList getReplayable() const;
  /// The input that a world stands for; nothing if it is too large to run.
  std::optional<Input> makeInput(Evaluator &world) const;

  Terms &terms;
  const Assumptions assumed;
  const core::Signature &signature;
  /// The element type of each space of foreign buffers.
  std::vector<core::Type> spaces;
  struct Argument {
    Symbolics values;
    Foreign buffer;
  };
  std::vector<Argument> arguments;
  /// True of every input.
  TermList facts;
  /// The sizes, offsets and strides that the signature leaves open.
  TermList extents;

  // The source need not use a freedom that the target lacks.
  bool targetChooses = false, targetIsParallel = false;
  /// The float ops of the target, each with its flags.
  std::set<std::pair<Op, unsigned>> looseOps;

private:
  Symbolic makeArray(const std::string &name, unsigned width, TermRange sizes,
                     TermRange operands);
  Term makeNumber(const std::string &name, int64_t declared, TermRange operands,
                  bool isSize);
  TermList makeSizes(const core::Port &port, const std::string &name,
                     TermRange operands, TermList &known);
  void addGlobal(const core::Global &global);
  void label(const core::Port &port, const Argument &argument, size_t number);
  bool readView(Evaluator &world, size_t number, Input &input) const;

  /// Element types of which an external may return a buffer.
  SmallVector<core::Type> answered;
  SmallVector<std::pair<core::Type, unsigned>> commonSpaces;
  std::vector<std::pair<const core::Global *, Foreign>> globals;
  std::vector<std::pair<const core::Datum *, Term>> literals;
  std::map<std::pair<unsigned, int64_t>, Term> probes;
};

/// The contents of a space on entry.
Term getInitialContents(Terms &terms, unsigned space, core::Type element);

} // namespace lockstep::prover

#endif // LOCKSTEP_ORACLE_PROVE_ENCODE_ENVIRONMENT_H
