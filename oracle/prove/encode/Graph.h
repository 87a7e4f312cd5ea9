// The shape of a program's control flow: an order, its loops, and what is live.

#ifndef LOCKSTEP_ORACLE_PROVE_ENCODE_GRAPH_H
#define LOCKSTEP_ORACLE_PROVE_ENCODE_GRAPH_H

#include "oracle/core/Program.h"

namespace lockstep::prover {

/// A copy with one function. A call that nests too deep, as recursion does,
/// becomes a GiveUp.
core::Program inlineCalls(const core::Program &program);

/// A block's position in `Graph::nodes`, or one of the three ends after them.
using Place = unsigned;

/// A loop that leaves only at its header, once a counter reaches a bound. The
/// counter cannot wrap around without undefined behaviour.
struct Counting {
  core::ValueId counter, upper, step;
  bool isSigned;
};

/// Blocks are ordered so that each loop is contiguous and starts at its header,
/// and only edges to a header go backwards. So each cycle, even in an
/// irreducible graph, passes a header.
class Graph {
public:
  explicit Graph(const core::Program &original);
  Graph(const Graph &) = delete;

  struct Node {
    core::BlockId block;
    /// For a header, the place after its loop; or else zero.
    Place loopEnd = 0;
    /// The header of the innermost loop that holds the block, but for its own.
    Place parent = core::none;
    /// Inside the body of a Generate or a Fold.
    bool inBody = false;
    /// How many parallel loops are open on entry.
    unsigned parallelDepth = 0;
    /// The block's arguments, then the other values that are live on entry.
    std::vector<core::ValueId> live;
    std::optional<Counting> counting;
  };

  /// Without calls.
  const core::Program &getProgram() const { return *program; }
  const core::Function &getFunction() const { return program->functions[0]; }
  const core::Block &getBlock(Place place) const {
    return getFunction().blocks[nodes[place].block];
  }
  llvm::ArrayRef<core::Inst> getInsts(Place place) const {
    return getFunction().getInsts(getBlock(place));
  }
  /// Whether the places from `begin` below `end` hold such an instruction.
  bool contains(Place begin, Place end,
                llvm::function_ref<bool(const core::Inst &)> matches) const;
  bool contains(core::Op op) const;
  bool isEvent(const core::Inst &inst) const;

  bool isEnd(Place place) const { return place >= nodes.size(); }
  bool isHeader(Place place) const {
    return !isEnd(place) && nodes[place].loopEnd;
  }
  /// Whether the block may run more than once.
  bool repeats(Place place) const {
    return isHeader(place) || nodes[place].parent != core::none ||
           nodes[place].inBody;
  }
  Place returned() const { return nodes.size(); }
  /// An assertion failed, or an event did not return.
  Place stopped() const { return nodes.size() + 1; }
  /// The run met something that has no encoding. A proof must rule this out.
  Place stuck() const { return nodes.size() + 2; }

  std::vector<Node> nodes;
  /// By block.
  std::vector<Place> places;
  /// Those outside bodies.
  std::vector<Place> headers;
  /// From a stack Alloc, or a ScopeEnd, to its ScopeBegin if it has one.
  llvm::DenseMap<const core::Inst *, const core::Inst *> scopes;

private:
  llvm::SmallVector<core::BlockId, 2> getSuccessors(core::BlockId block) const;
  void order(llvm::ArrayRef<core::BlockId> starts, std::vector<bool> &open,
             Place parent);
  void findNesting();
  void findLiveValues();
  std::optional<Counting> findCounting(Place header) const;

  core::Program inlined;
  const core::Program *program;
};

} // namespace lockstep::prover

#endif // LOCKSTEP_ORACLE_PROVE_ENCODE_GRAPH_H
