// Proves refinement by running two programs side by side.

#ifndef LOCKSTEP_ORACLE_PROVE_RELATE_PRODUCT_H
#define LOCKSTEP_ORACLE_PROVE_RELATE_PRODUCT_H

#include "oracle/prove/relate/Invariant.h"
#include "oracle/prove/relate/Plan.h"

namespace lockstep::prover {

/// The graph whose points are pairs of places, one in each program. The proof
/// is complete when:
///  - from each point, every way on is an edge or is impossible;
///  - every edge establishes the invariant of the point that it leads to;
///  - wherever the source is defined, so is the target;
///  - at the ends, the target shows what the source does;
///  - every cycle moves the source, so the target ends if the source does.
class Product {
public:
  Product(Environment &environment, Decider &decider, Machine &source,
          Machine &target, const Plan &plan, Effort effort);

  bool prove();
  /// These three need a proof.
  std::vector<std::string> describeInvariants();
  /// Whether the source has no run that is defined and ends.
  bool isVacuous();
  /// Proves each obligation again, for `Decider::record`.
  void repeat();

  /// Why there is no proof, and perhaps a state that shows it.
  std::string failure;
  Sample *witness = nullptr;
  /// States, found by the solver, in which an iteration broke a guess.
  Samples findBreaches();
  /// How often the follower goes round a loop that has no partner, before that
  /// gets an invariant of its own.
  unsigned mostUnrolled = 2;

private:
  /// The source's place, then the target's. An edge to a key that is not
  /// greater is a back edge.
  using Key = std::pair<Place, Place>;

  /// A way on from a point. A state has the target's slots first.
  struct Edge {
    Key to;
    Facts facts;
    State state;
    /// What the target needs in order to be defined.
    Conditions owed;
    bool movesSource = false;
    /// Among the edges that enter a point from before it: this one was taken.
    Term taken = nullptr;
  };
  /// A way on that is thought impossible.
  struct Exclusion {
    Facts facts;
    Term guard;
    /// If it is possible: why that is fatal. Null if it can be followed.
    const char *fault;
  };
  struct Point {
    std::optional<Invariant> invariant;
    bool isReached = false;
    State entry, imagined;
    /// What holds on entry; and the part of it that back edges must keep.
    std::optional<Facts> onEntry;
    std::vector<Term> inherited;
    llvm::DenseSet<Term> lost, possible;
    TermList selectors;
    std::vector<Edge> edges;
    std::vector<Exclusion> exclusions;
  };
  /// One step of the leader, and the follower's way after it.
  struct Leg;

  // Product.cpp: the fixed point.
  std::optional<Key> explore(Key start);
  std::optional<Key> confirm();
  State imagineEntry(const State &state);
  void enter(Key key, Point &point);
  Term getSelector(Point &point, ArrayRef<Edge *> edges, size_t number);
  Iteration skimBoth(Key key, const State &state);
  bool fail(const llvm::Twine &why, Sample *sample = nullptr);
  std::string nameLoops(Key key) const;
  bool isEnd(Key key) const;
  /// How many slots the target has there.
  size_t getSplit(Key key);

  // Edges.cpp: following the plan.
  void expand(Key key, Point &point, Facts facts, const State &state);
  void seek(Point &point, Leg &leg, Frontier pending, bool isLast);
  void lapIfStaying(Leg &leg);
  void absorb(Leg &leg, const Machine &machine, const Conditions &conditions);
  bool isPossible(Point &point, const Leg &leg, Term guard, const char *fault);
  void addEdge(Point &point, const Leg &leg, Place place, const Flow &flow);
  Place getPartner(Place place) const;
  Key makeKey(Place led, Place followed) const {
    return plan.sourceLeads ? Key(led, followed) : Key(followed, led);
  }

  // Obligations.cpp: what the invariants must imply.
  bool mayStall(bool trustsCounters);
  bool checkDefinedness();
  void lookAhead(const Edge &edge, Facts &facts);
  bool pay(Facts &facts, const Conditions &owed);
  bool checkEnds();

  Environment &environment;
  Terms &terms;
  Decider &decider;
  Machine &source, &target, &leader, &follower;
  const Plan &plan;
  const Effort effort;
  std::map<Key, Point> points;
  std::map<Place, size_t> splits;
  /// A point was added for a loop without a partner.
  bool hasGrown = false;
};

} // namespace lockstep::prover

#endif // LOCKSTEP_ORACLE_PROVE_RELATE_PRODUCT_H
