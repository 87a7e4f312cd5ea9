// Interns terms, walks them and substitutes in them.

#include "oracle/prove/terms/Term.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"

using namespace llvm;

namespace lockstep::prover {

TermList getConjuncts(Term term) {
  if (term->kind == Kind::All)
    return TermList(term->operands);
  return term->isTrue() ? TermList() : TermList{term};
}

void forEachSubterm(TermRange roots, function_ref<void(Term)> visit) {
  DenseSet<Term> seen;
  auto walk = [&](auto &self, Term term) -> void {
    if (!seen.insert(term).second)
      return;
    for (auto [index, operand] : enumerate(term->operands))
      if (!term->binds(index))
        self(self, operand);
    visit(term);
  };
  for (Term root : roots)
    walk(walk, root);
}

bool mentions(Term term, Term variable) {
  DenseSet<Term> seen;
  auto walk = [&](auto &self, Term part) -> bool {
    if (part->id <= variable->id || !(part->groups & variable->groups))
      return part == variable;
    return seen.insert(part).second &&
           any_of(part->operands, [&](Term next) { return self(self, next); });
  };
  return walk(walk, term);
}

bool Terms::NodeInfo::isEqual(const Node *lhs, const Node *rhs) {
  if (lhs == rhs)
    return true;
  for (const Node *special : {getEmptyKey(), getTombstoneKey()})
    if (lhs == special || rhs == special)
      return false;
  return lhs->hash == rhs->hash && static_cast<const Head &>(*lhs) == *rhs &&
         lhs->operands == rhs->operands &&
         (!lhs->isConstant() || lhs->value == rhs->value);
}

Terms::Terms(unsigned indexWidth)
    : indexWidth(indexWidth), yes(constant(APInt(1, 1))),
      no(constant(APInt(1, 0))) {}

Term Terms::intern(const Head &head, TermRange operands, const APInt *value) {
  Node key{head, operands};
  uint64_t hash = static_cast<unsigned>(head.kind) +
                  (static_cast<unsigned>(head.op) << 8) +
                  (head.sort.width << 16) + (uint64_t{head.imm} << 32);
  auto mix = [&](uint64_t word) {
    hash = (hash ^ (hash >> 29)) * 0x9e3779b97f4a7c15 + word;
  };
  for (Term operand : operands)
    mix(operand->id);
  if (value) {
    key.value = *value;
    mix(*value->getRawData());
  }
  mix(0);
  key.hash = hash >> 32;
  if (auto found = table.find(&key); found != table.end())
    return *found;

  Node *node = new (nodes.Allocate()) Node(std::move(key));
  node->operands = operands.copy(operandStorage);
  node->id = count++;
  for (auto [index, operand] : enumerate(operands)) {
    node->groups |= operand->groups;
    node->depth = std::max<unsigned>(node->depth, operand->depth + 1);
    node->loose =
        std::max<int>(node->loose, operand->loose - node->binds(index));
  }
  if (head.kind == Kind::Bound)
    node->loose = (head.imm >> 16) + 1;
  tooDeep |= node->depth > maxDepth;
  table.insert(node);
  return node;
}

Term Terms::constant(const APInt &value) {
  return intern({Kind::Constant, value.getBitWidth()}, {}, &value);
}

Term Terms::variable(const Twine &name, Sort sort, unsigned group) {
  names.push_back(name.str());
  Term term = intern({Kind::Variable, sort, uint32_t(names.size() - 1)}, {});
  const_cast<Node *>(term)->groups = Groups{1} << group;
  return term;
}

unsigned Terms::getSymbol(const Twine &name) {
  SmallString<64> storage;
  auto [entry, isNew] =
      symbols.try_emplace(name.toStringRef(storage), names.size());
  if (isNew)
    names.push_back(entry->first().str());
  return entry->second;
}

Term Terms::apply(const Twine &name, unsigned width, TermRange operands,
                  bool isSize) {
  unsigned symbol = getSymbol(name);
  if (isSize)
    sizeSymbols.insert(symbol);
  return intern({Kind::Apply, width, symbol}, operands);
}

Term Terms::build(const Head &head, TermRange operands) {
  switch (head.kind) {
  case Kind::Ite:
    return ite(operands[0], operands[1], operands[2]);
  case Kind::Not:
    return negate(operands[0]);
  case Kind::All:
    return all(operands);
  case Kind::Sum: {
    Linear linear(operands[0]);
    for (size_t i = 1; i < operands.size(); i += 2)
      linear.add(operands[i + 1], operands[i]->value);
    return sum(std::move(linear));
  }
  case Kind::Product: {
    Term product = operands[0];
    for (Term factor : operands.drop_front())
      product = multiply(product, factor);
    return product;
  }
  case Kind::Core:
    return core::isIntegerOp(head.op)
               ? integerOp(head.op, operands, head.sort.width)
               : buildFloat(head, operands);
  case Kind::Overflows:
    return core::isIntegerOp(head.op)
               ? overflows(head.op, head.imm, operands[0], operands[1])
               : buildFloat(head, operands);
  case Kind::Select:
    return select(operands[0], operands.drop_front());
  case Kind::Store:
    return store(operands[0], operands[1], operands.drop_front(2));
  case Kind::Lambda:
    return buildLambda(operands[0], head.sort.rank);
  case Kind::Forall:
    return buildForall(operands[0], operands[1]);
  case Kind::Fold:
    return buildFold(operands);
  default:
    return intern(head, operands);
  }
}

void Substitution::set(Term from, Term to) {
  replacements[from] = to;
  groups |= from->groups;
  onlyVariables &= from->kind == Kind::Variable;
  results.clear();
}

Term Substitution::operator()(Term term) {
  if (term->isConstant() || (onlyVariables && !(term->groups & groups)))
    return term;
  if (Term known = results.lookup(term))
    return known;
  Term result = replacements.lookup(term);
  if (result)
    return result;
  if (term->kind == Kind::Ite) {
    Term condition = (*this)(term->operands[0]);
    if (condition->isConstant())
      result = (*this)(term->operands[condition->isTrue() ? 1 : 2]);
  }
  if (!result) {
    TermList operands = (*this)(term->operands);
    result = term->operands == TermRange(operands)
                 ? term
                 : terms->build(*term, operands);
    // Replacing what was rebuilt is right where the two sides are known to be
    // equal, and not where variables get new values.
    if (areEqual)
      result = replacements.lookup_or(result, result);
  }
  return results[term] = result;
}

TermList Substitution::operator()(TermRange range) {
  return map_to_vector<4>(range, [&](Term term) { return (*this)(term); });
}

} // namespace lockstep::prover
