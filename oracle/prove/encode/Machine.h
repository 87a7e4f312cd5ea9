// Runs one program on terms, from one loop header to the next.

#ifndef LOCKSTEP_ORACLE_PROVE_ENCODE_MACHINE_H
#define LOCKSTEP_ORACLE_PROVE_ENCODE_MACHINE_H

#include "oracle/prove/Deadline.h"
#include "oracle/prove/encode/Environment.h"

namespace lockstep::prover {

/// All that the rest of a run depends on: memory, then the live values.
using State = std::vector<Term>;

struct Flow {
  /// When a run gets here.
  Term guard = nullptr;
  State state;
};
/// Where runs have got to. The guards exclude one another.
using Frontier = std::map<Place, Flow>;
void join(Terms &terms, Frontier &frontier, Place place, Flow flow);

/// What some steps ask of the input.
struct Conditions {
  /// If one is false, the run is undefined or its events are not the expected
  /// ones. So the source's may be assumed, and the target's must be proved.
  TermList required;
  /// These may be assumed, whichever program they come from.
  TermList assumed;
  /// For the user: the op and the fault behind each of `required`.
  SmallVector<std::pair<StringRef, const char *>, 4> reasons;
};

/// Describes one term of a state.
struct Slot {
  enum class Role : uint8_t { Integer, Float, Poison, Other };

  Role role = Role::Other;
  std::string name;
  /// For bits: the next slot tells where they are poison, and this many after
  /// that are the sizes of the array.
  unsigned sizes = 0;

  /// For the bits of a header's own argument.
  bool isCarried = false;

  bool isBits() const { return role <= Role::Float; }
};

/// One scalar that the world can see.
struct Observation {
  std::string name;
  core::Type type;
  Term bits, poison;
};
using Observations = std::vector<Observation>;
/// That `got` is allowed where the source shows `want`.
Term refines(Terms &terms, const Observation &want, const Observation &got);

class Machine {
public:
  struct Options {
    bool isTarget = false;
    /// Counted loops become terms, and steps do not stop at them.
    bool closesLoops = false;
    Deadline deadline = Deadline::max();
  };
  Machine(Environment &environment, const Graph &graph, Options options);

  /// At place 0.
  Flow start();
  /// Runs from `place` up to the next headers and ends, and adds those to
  /// `reached`. Every step runs at least one block.
  void step(Place place, Flow flow, Frontier &reached, Conditions &conditions);
  /// Whether steps stop at this place.
  bool isCut(Place place) const;
  std::vector<Slot> describe(Place place) const;
  /// What a run shows at `Graph::returned` or `Graph::stopped`.
  Observations observe(Place end, const State &state);

  const Graph &graph;
  /// If not empty, why the program has no encoding; no result may be used.
  std::string refusal;
  /// Why a run might be stuck.
  const char *stuckReason = "";
  /// If set, gets the bits of each scalar that a step computes.
  std::vector<Term> *computed = nullptr;

private:
  using Inst = core::Inst;

  // The first slots of a state.
  enum : uint8_t { EventCount, ChoiceCount, Freed, FixedSlots };
  /// A global, an argument, or the buffer that an instruction made last. A
  /// handle is an index in `roots`.
  struct Root {
    enum Field : uint8_t { Base, Extent, Identity, Dead, Sealed, Tag, Fields };

    unsigned firstSlot, space;
    bool isForeign = false, mayBeFreed = true;
    const Inst *maker = nullptr;
    Place place = 0;
  };
  /// Its slots are the cells' bits, then where they are poison.
  struct Space {
    unsigned slot, width;
    std::string name;
  };
  using Choices = SmallVector<std::pair<Term, const Root *>, 2>;
  /// What a nested run sets aside.
  struct Run {
    Frontier pending, *reached = nullptr;
    Conditions *conditions = nullptr;
    /// A nested run ends here.
    Place goal = core::none;
  };

  // Machine.cpp: control flow.
  void drain();
  void load(Place place, const Flow &flow);
  void runBlock(Place place);
  void terminate(const Inst &inst, const core::Block &block);
  State makeState(Place place, ArrayRef<Symbolic> arguments);
  void send(Place place, Term condition, ArrayRef<Symbolic> arguments);
  void follow(const core::Edge &edge, Term condition);
  void stop(Term condition, bool isAbort);
  void getStuck(Term condition, const char *reason);
  void refuse(const llvm::Twine &what);
  void require(Term condition, const char *reason);
  void assume(Term condition);
  Symbolic get(core::ValueId value);
  Symbolics getAll(core::Span operands);
  Symbolics unpack(ArrayRef<core::Type> types, TermRange &slots);
  Term anyPoison(ArrayRef<Symbolic> operands);

  // Operations.cpp: values.
  void execute(const Inst &inst);
  Symbolic computeInteger(const Inst &inst, ArrayRef<Symbolic> operands);
  Symbolic computeFloat(const Inst &inst, ArrayRef<Symbolic> operands);
  Term readBits(core::ValueId id);
  Term choose(unsigned width);
  Symbolic select(ArrayRef<Symbolic> operands);
  Symbolic extract(const Symbolic &array, TermRange indices);
  Symbolic makeLiteral(const core::Datum &datum);

  // Bodies.cpp: Generate, Fold and counted loops.
  State runNested(Place from, State state, Place goal, Conditions &conditions);
  void quantify(const Conditions &inner, TermRange counts, TermRange counters);
  void generate(const Inst &inst, const core::Block &block);
  void fold(const Inst &inst, const core::Block &block);
  State iterate(Term count, State initial,
                llvm::function_ref<State(Term, State, Conditions &)> body);
  bool canClose(Place header) const;
  Term countTrips(const Counting &counting);
  bool closeLoop(Place header, const Flow &flow);

  // Memory.cpp: buffers.
  unsigned addSlot(Slot slot, Term initial);
  unsigned addSpace(const std::string &name, Term contents, bool isPoison);
  Root &addRoot(unsigned space, const Foreign *buffer);
  void layOutMemory();
  Term &field(const Root &root, Root::Field which) {
    return memory[root.firstSlot + which];
  }
  Choices resolve(Term handle);
  Term isDead(const Root &root);
  Symbolic readCell(Term handle, Term index, unsigned width);
  Symbolic readCell(const Root &root, Term index);
  Choices checkAccess(ArrayRef<Symbolic> operands, unsigned width);
  void store(ArrayRef<Symbolic> operands);
  Term renew(unsigned number);
  Symbolic allocate(const Symbolic &count);
  void release(const Root &root, Term condition);
  void free(const Symbolic &handle);
  Term getAddress(Term handle);
  Term isSameBuffer(Term lhs, Term rhs);
  void executeMemoryOp(const Inst &inst, ArrayRef<Symbolic> operands);

  // Parallel.cpp: races, and the order of iterations.
  enum Access : uint8_t { Read, Write, AtomicAccess, AccessKinds };
  void layOutRaces();
  Term &accessFlag(unsigned depth, unsigned space, unsigned kind,
                   bool isEarlier);
  void noteAccess(unsigned space, Term touchesProbe, Access kind);
  void forgetAccesses(unsigned depth, unsigned space);
  void executeParallelOp(const Inst &inst, ArrayRef<Symbolic> operands);

  // Externals.cpp: events and unknown functions.
  void expect(const Observation &seen, TermRange key, Term condition);
  void showEscaped(const Root &root);
  void showBuffer(const Symbolic &handle, unsigned position);
  void overwriteEscaped();
  void runEvent(const core::External &external, ArrayRef<Symbolic> operands);
  TermList getArguments(const core::External &external,
                        ArrayRef<Symbolic> operands, Term &poison);
  void runExternal(const Inst &inst, ArrayRef<Symbolic> operands);

  // Observe.cpp: what the world sees.
  void observeValue(const std::string &name, core::Type element,
                    const Symbolic &value, ArrayRef<int64_t> sizes,
                    Observations &seen);
  void observeView(const std::string &name, const core::Port &port,
                   ArrayRef<Symbolic> parts, Observations &seen);
  void observeForeign(Observations &seen);

  Environment &environment;
  Terms &terms;
  const core::Program &program;
  const core::Function &function;
  const Options options;
  Term yes, no;

  std::vector<Slot> memorySlots;
  State initialMemory;
  std::vector<Space> spaces;
  std::vector<Root> roots;
  /// The first root that each instruction makes.
  DenseMap<const Inst *, unsigned> rootsMade;
  std::vector<unsigned> globalRoots, argumentRoots;
  unsigned firstRaceSlot = 0, raceDepth = 0;
  bool computesFloats = false;
  std::vector<bool> closable;

  // The block that is running.
  Run run;
  Place here = 0;
  const Inst *current = nullptr;
  Term guard = nullptr;
  State memory;
  std::vector<Symbolic> values;
  unsigned parallelDepth = 0;
  /// Of the enclosing bodies and closed loops.
  TermList counters;
  /// How often `choose` was called, on any path.
  unsigned choicesMade = 0;
  unsigned blocksLeft = 0;
};

} // namespace lockstep::prover

#endif // LOCKSTEP_ORACLE_PROVE_ENCODE_MACHINE_H
