// Draws a program's theme, chooses its statements, and tracks its values.

#include "fuzz/generate/ProgramBuilder.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;

namespace lockstep::inline gen {

ProgramBuilder::ProgramBuilder(const Generators &generators,
                               MLIRContext &context)
    : ImplicitLocOpBuilder(UnknownLoc::get(&context), &context), Choices(0),
      generators(generators) {
  setListener(this);
}

void ProgramBuilder::start(ModuleOp into, const Profile &chosen,
                           const Choices &choices,
                           const GenerateOptions &options) {
  static_cast<Choices &>(*this) = choices;
  module = into;
  profile = &chosen;
  mlirVersion = options.mlirVersion;
  built = 0;
  latest = nullptr;
  symbols = module.getBody()->getOperations().size();
  facts.clear();
  frame = {};
  place = {};
  setInsertionPointToEnd(module.getBody());
  drawTheme();
  drawTables(options.swarm);
  unsigned drawn = between(chosen.ops / 4 + 1, chosen.ops + 1);
  budget = options.ops ? options.ops : drawn;
  // A large program takes no more risks than a small one, to stay defined.
  if (budget > Theme::usualOps)
    for (unsigned *percent : {&theme.flags, &theme.daring, &theme.hazards})
      *percent = (*percent * Theme::usualOps + below(budget)) / budget;
}

void ProgramBuilder::drawTheme() {
  SmallVector<Type> &types = profileTypes[profile];
  if (types.empty()) {
    for (const std::string &name : profile->types) {
      types.push_back(parseType(name, getContext()));
      if (!types.back())
        llvm::reportFatalUsageError("profile '" + Twine(profile->name) +
                                    "' lists the bad type '" + name + "'");
    }
  }
  theme.types.clear();
  for (unsigned count = oneOf({1, 1, 2, 2, 3}); count && !types.empty();
       --count)
    theme.types.push_back(among(types));

  theme.trips = oneOf({2, 3, 4, 4, 4, 5, 6, 8});
  theme.extents = {oneOf<int64_t>({2, 2, 3, 4, 4, 4, 6, 8})};
  for (unsigned count = below(3); count; --count)
    theme.extents.push_back(oneOf({1, 1, 1, 2, 2, 3, 4}));
  theme.rank = oneOf({1, 1, 2, 2, 2, 3});
  theme.constants = chance(8) ? 90 : oneOf({10, 25, 40, 60});
  theme.flags = oneOf({0, 0, 0, 10, 40});
  theme.daring = oneOf({0, 10, 25, 60});
  theme.dynamic = oneOf({0, 0, 0, 20, 60});
  theme.odd = oneOf({5, 20, 40, 60});
  theme.hazards = 100;
  theme.frees = chance(30);
  theme.locals = oneOf({0, 30, 60, 100});
  theme.repeats = oneOf({0, 0, 15, 50});
}

void ProgramBuilder::drawTables(bool swarm) {
  all.clear();
  pointwise.clear();
  auto append = [](Table &table, const OpGenerator *op, unsigned weight) {
    table.push_back({op, weight + (table.empty() ? 0 : table.back().weight)});
  };
  SmallVector<const OpGenerator *, 64> kept;
  for (const Profile::Share &share : profile->groups) {
    ArrayRef<OpGenerator> group = generators.group(share.group);
    // A group keeps its share however few of its ops are left, so a rare op
    // fills some programs.
    unsigned keep = swarm ? oneOf({2, 3, 5, 8, 64}) : 1000;
    unsigned groupWeight = 0, keptWeight = 0;
    for (const OpGenerator &op : group)
      groupWeight += op.weight;
    kept.clear();
    for (const OpGenerator &op : group) {
      if (allows(op.since) && below(groupWeight) < op.weight * keep) {
        kept.push_back(&op);
        keptWeight += op.weight;
      }
    }
    if (kept.empty() && !group.empty()) {
      const OpGenerator &op = group[below(group.size())];
      if (allows(op.since) && op.weight) {
        kept.push_back(&op);
        keptWeight = op.weight;
      }
    }
    unsigned scale = swarm ? oneOf({8, 32, 64, 64, 128}) : 64;
    for (const OpGenerator *op : kept) {
      unsigned weight = share.weight * scale * op->weight / keptWeight + 1;
      append(all, op, weight);
      if (op->pointwise)
        append(pointwise, op, weight);
    }
  }
}

bool ProgramBuilder::buildFrom(const Table &table) {
  constexpr unsigned attempts = 12;
  for (unsigned i = 0; i < attempts && !table.empty(); ++i) {
    unsigned ticket = below(table.back().weight);
    auto chosen = llvm::partition_point(
        table, [&](const Weighted &entry) { return entry.weight <= ticket; });
    if (chosen->generator->build(*this)) {
      if (&table == &all)
        latest = chosen->generator;
      return true;
    }
  }
  return false;
}

bool ProgramBuilder::statement() {
  nextRecord();
  // Many patterns match an op that follows another of its kind.
  return (latest && chance(10) && latest->build(*this)) || buildFrom(all);
}

void ProgramBuilder::statements(unsigned ops) {
  unsigned end = built + ops;
  unsigned idle = 0;
  do {
    unsigned before = built;
    statement();
    idle = built == before ? idle + 1 : 0;
  } while (built < end && idle < 4);
}

bool ProgramBuilder::compute(Lanes on) {
  Lanes outer = std::exchange(lanes, on);
  bool isBuilt = buildFrom(pointwise);
  lanes = outer;
  return isBuilt;
}

unsigned ProgramBuilder::nestedOps() {
  return below(std::min(opsLeft() / 2, 16U) + 1);
}

bool ProgramBuilder::has(StringRef group) const {
  return llvm::any_of(profile->groups, [&](const Profile::Share &share) {
    return share.group == group;
  });
}

Fact ProgramBuilder::describe(Value value) const {
  Fact fact;
  fact.value = value;
  fact.type = value.getType();
  if (isa<IntegerType, IndexType>(fact.type))
    return fact;
  if (auto shaped = dyn_cast<ShapedType>(fact.type); shaped && shaped.hasRank())
    fact.extents.assign(shaped.getShape().begin(), shaped.getShape().end());
  if (isa<MemRefType>(fact.type))
    fact.root = value;
  return fact;
}

Fact &ProgramBuilder::add(Value value) {
  Fact &fact = facts.emplace_back(describe(value));
  fact.isSymbol = place.depth == 0 && isa<IndexType>(fact.type);
  return fact;
}

void ProgramBuilder::addAll(ValueRange values) {
  for (Value value : values)
    add(value);
}

Fact &ProgramBuilder::addLike(Value value, const Fact &model) {
  Fact fact = describe(value);
  fact.isSymbol = place.depth == 0 && isa<IndexType>(fact.type);
  fact.extents = model.extents;
  if (fact.root && model.root)
    fact.root = model.root;
  return facts.emplace_back(std::move(fact));
}

Fact *ProgramBuilder::find(Value value) {
  for (size_t i = facts.size(); i > frame.firstFact; --i)
    if (facts[i - 1].value == value)
      return &facts[i - 1];
  for (Fact &fact : frame.arguments)
    if (fact.value == value)
      return &fact;
  return nullptr;
}

Fact ProgramBuilder::factOf(Value value) {
  if (Fact *known = find(value)) {
    Fact fact = *known;
    fact.type = value.getType();
    return fact;
  }
  Fact fact = describe(value);
  if (std::optional<int64_t> number = getConstantIntValue(value)) {
    fact.range = {*number, *number};
    fact.isSymbol = isa<IndexType>(fact.type);
  }
  return fact;
}

Value ProgramBuilder::pick(function_ref<bool(const Fact &)> accepts) {
  // Looking only so far back keeps the time linear in the program's size.
  constexpr size_t window = 48;
  std::array<Value, window + 16> found;
  size_t count = 0;
  bool wantsUnused = chance(75);
  size_t first = std::max(frame.firstFact + window, facts.size()) - window;
  for (size_t i = facts.size(); i > first; --i) {
    const Fact &fact = facts[i - 1];
    if (!accepts(fact))
      continue;
    if (wantsUnused && fact.value.use_empty())
      return fact.value;
    found[count++] = fact.value;
  }
  for (const Fact &fact : frame.arguments)
    if (count < found.size() && accepts(fact))
      found[count++] = fact.value;
  if (count == 0)
    return nullptr;
  return found[below(chance(40) ? std::min<size_t>(count, 2) : count)];
}

Value ProgramBuilder::pick(Type wanted) {
  return pick([&](const Fact &fact) { return fact.type == wanted; });
}

Fact &ProgramBuilder::addArgument(Type type) {
  --frame.spareArguments;
  Fact &fact = frame.arguments.emplace_back(
      describe(frame.entry->addArgument(type, getLoc())));
  fact.isSymbol = isa<IndexType>(type);
  return fact;
}

Value ProgramBuilder::share(function_ref<Value()> build) {
  InsertionGuard guard(*this);
  if (frame.lastShared)
    setInsertionPointAfter(frame.lastShared);
  else
    setInsertionPointToStart(frame.entry);
  Value value = build();
  frame.lastShared = value.getDefiningOp();
  return value;
}

std::string ProgramBuilder::freshName(StringRef stem) {
  return (stem + Twine(symbols++)).str();
}

Scope::Scope(ProgramBuilder &g, Block *block)
    : g(g), firstFact(g.facts.size()), guard(g), outer(g.place),
      sizes(g.frame.sizes.size()) {
  g.setInsertionPointToEnd(block);
  ++g.place.depth;
  g.place.allowsBlocks = false;
}

Scope::~Scope() {
  g.facts.resize(firstFact);
  g.frame.sizes.resize(sizes);
  g.place = outer;
}

bool Scope::outlives(const Fact &fact) const {
  bool isOutermost = g.place.depth == 0;
  return llvm::all_of(fact.extents, [&](int64_t extent) {
    return extent >= 0 ||
           (isOutermost ? g.frame.callDepth == 0 : size_t(~extent) < sizes);
  });
}

FunctionScope::FunctionScope(ProgramBuilder &g, Block *entry,
                             unsigned arguments)
    : Scope(g, entry), caller(std::exchange(g.frame, {})) {
  g.frame.entry = entry;
  g.frame.spareArguments = arguments;
  g.frame.spareHopes = arguments ? 2 : 0;
  g.frame.firstFact = firstFact;
  g.frame.callDepth = caller.entry ? caller.callDepth + 1 : 0;
  g.frame.sizes.resize(Frame::openSizes);
  g.place.loop = {};
  g.place.depth = 0;
  g.place.allowsBlocks = true;
}

FunctionScope::~FunctionScope() { g.frame = std::move(caller); }

} // namespace lockstep::inline gen
