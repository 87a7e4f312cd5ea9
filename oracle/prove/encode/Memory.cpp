// Buffers. Each instruction that allocates has cells of its own, so that the
// two programs need not agree on addresses.

#include "oracle/prove/encode/Machine.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace lockstep::prover {

unsigned Machine::addSlot(Slot slot, Term initial) {
  memorySlots.push_back(std::move(slot));
  initialMemory.push_back(initial);
  return memorySlots.size() - 1;
}

unsigned Machine::addSpace(const std::string &name, Term contents,
                           bool isPoison) {
  spaces.push_back({addSlot({Slot::Role::Integer, name}, contents),
                    contents->width(), name});
  addSlot({Slot::Role::Poison, "poison(" + name + ")"},
          terms.splat(terms.boolean(isPoison), 1));
  return spaces.size() - 1;
}

Machine::Root &Machine::addRoot(unsigned space, const Foreign *buffer) {
  Root &root = roots.emplace_back(memorySlots.size(), space, buffer != nullptr);
  auto add = [&](const char *part, Term initial) {
    addSlot({Slot::Role::Other, part + ("(" + spaces[space].name + ")")},
            initial);
  };
  Term zero = terms.index(0);
  add("address", buffer ? buffer->base : zero);
  add("extent", buffer ? buffer->extent : zero);
  add("identity", buffer ? buffer->identity : zero);
  add("freed", no);
  add("sealed", no);
  add("escape", terms.constant(64, 0));
  return root;
}

void Machine::layOutMemory() {
  addSlot({Slot::Role::Other, "events"}, terms.constant(64, 0));
  addSlot({Slot::Role::Other, "choices"}, terms.constant(64, 0));
  addSlot({Slot::Role::Other, "freed"}, terms.splat(no, 1));
  for (auto [space, element] : enumerate(environment.spaces))
    addSpace("memory<" + element.str() + ">",
             getInitialContents(terms, space, element), false);

  for (const Environment::Argument &argument : environment.arguments) {
    argumentRoots.push_back(argument.buffer.base ? roots.size() : core::none);
    if (argument.buffer.base)
      addRoot(argument.buffer.space, &argument.buffer);
  }
  for (const core::Global &global : program.globals) {
    globalRoots.push_back(roots.size());
    if (core::countElements(global.port.sizes) > core::maxElements)
      refuse("a global is too large");
    if (!global.constant) {
      const Foreign &buffer = environment.getGlobal(global);
      addRoot(buffer.space, &buffer).mayBeFreed = false;
      continue;
    }
    Term contents = global.initial
                        ? environment.getElements(*global.initial)
                        : terms.applyArray("@" + global.name,
                                           {global.port.element.width, 1});
    Root &root = addRoot(addSpace("@" + global.name, contents, false), nullptr);
    root.mayBeFreed = false;
    initialMemory[root.firstSlot + Root::Sealed] = yes;
    initialMemory[root.firstSlot + Root::Extent] =
        terms.index(core::countElements(global.port.sizes));
  }

  for (Place place = 0; place < graph.nodes.size(); ++place) {
    for (const Inst &inst : graph.getInsts(place)) {
      size_t first = roots.size();
      if (inst.op == Op::Alloc) {
        auto name = function.valueNames.find(inst.results.first);
        unsigned space = addSpace(
            name == function.valueNames.end() ? "buffer" + std::to_string(first)
                                              : name->second,
            terms.splat(terms.constant(inst.imm, 0), 1), true);
        addRoot(space, nullptr).mayBeFreed = !(inst.flags & core::OnStack);
      } else if (inst.op == Op::External) {
        Foreign unset{0, terms.index(0), terms.index(0), terms.index(0)};
        for (const core::Port &port :
             program.externals[inst.imm].signature.results)
          if (port.isView())
            addRoot(environment.getSpace(port.element, false), &unset);
      }
      for (Root &root : drop_begin(roots, first)) {
        root.maker = &inst;
        root.place = place;
        rootsMade[&inst] = first;
      }
    }
  }
}

/// The roots that a handle may be, each with the condition that it is.
Machine::Choices Machine::resolve(Term handle) {
  Choices choices;
  if (handle->isConstant() && handle->value.ult(roots.size()))
    return {{yes, &roots[handle->value.getZExtValue()]}};
  for (auto [number, root] : enumerate(roots))
    if (Term is = terms.equal(handle, terms.constant(64, number));
        !is->isFalse())
      choices.emplace_back(is, &root);
  return choices;
}

Term Machine::isDead(const Root &root) {
  return root.isForeign
             ? terms.select(memory[Freed], field(root, Root::Identity))
             : field(root, Root::Dead);
}

/// Poison where an access would be undefined.
Symbolic Machine::readCell(const Root &root, Term index) {
  unsigned slot = spaces[root.space].slot;
  Term address = terms.add(field(root, Root::Base), index);
  return {terms.select(memory[slot], address),
          terms.any({terms.select(memory[slot + 1], address), isDead(root),
                     terms.atMost(false, field(root, Root::Extent), index)})};
}

Symbolic Machine::readCell(Term handle, Term index, unsigned width) {
  Symbolic cell{nullptr, yes};
  for (auto [is, root] : resolve(handle)) {
    if (spaces[root->space].width != width)
      continue;
    Symbolic own = readCell(*root, index);
    cell = {cell.bits ? terms.ite(is, own.bits, cell.bits) : own.bits,
            terms.ite(is, own.poison, cell.poison)};
  }
  return {cell.bits ? cell.bits : terms.constant(width, 0), cell.poison};
}

Machine::Choices Machine::checkAccess(ArrayRef<Symbolic> operands,
                                      unsigned width) {
  Term index = operands[1].bits;
  bool isStore = current->op == Op::Store;
  require(terms.negate(anyPoison(operands.take_front(2))), "address is poison");
  Choices choices;
  for (auto [is, root] : resolve(operands[0].bits)) {
    if (spaces[root->space].width != width) {
      getStuck(is, "a buffer is accessed at a width other than its own");
      continue;
    }
    choices.emplace_back(is, root);
    require(terms.implies(is, terms.negate(isDead(*root))), "use after free");
    require(
        terms.implies(is, terms.less(false, index, field(*root, Root::Extent))),
        "access outside the buffer");
    if (isStore)
      require(terms.implies(is, terms.negate(field(*root, Root::Sealed))),
              "store to read-only memory");
    if (!parallelDepth || !raceDepth)
      continue;
    Term address = terms.add(field(*root, Root::Base), index);
    noteAccess(root->space,
               terms.all({is, terms.equal(address, environment.getProbe(0))}),
               current->flags & core::Atomic ? AtomicAccess
               : isStore                     ? Write
                                             : Read);
  }
  return choices;
}

void Machine::store(ArrayRef<Symbolic> operands) {
  const Symbolic &value = operands[2];
  for (auto [is, root] : checkAccess(operands, value.bits->width())) {
    Term address = terms.add(field(*root, Root::Base), operands[1].bits);
    Term *array = &memory[spaces[root->space].slot];
    for (Term part : {value.bits, value.poison}) {
      *array = terms.ite(is, terms.store(*array, part, address), *array);
      ++array;
    }
  }
}

/// A root stands for the latest buffer of its instruction. That is exact as
/// long as no handle to an earlier one is still live.
Term Machine::renew(unsigned number) {
  Term handle = terms.constant(64, number);
  if (!graph.repeats(here))
    return handle;
  for (core::ValueId value : graph.nodes[here].live)
    if (function.getType(value).kind == core::Kind::Buffer)
      getStuck(terms.equal(values[value].bits, handle),
               "a buffer outlives the iteration that allocated it");
  return handle;
}

Symbolic Machine::allocate(const Symbolic &count) {
  require(terms.all({terms.negate(count.poison),
                     terms.atMost(true, terms.index(0), count.bits)}),
          "size is negative or poison");
  unsigned number = rootsMade[current];
  const Root &root = roots[number];
  // Later events can still see the buffer that this one replaces. Both
  // programs must let go of it together, with the same contents.
  Term tag = field(root, Root::Tag);
  if (!tag->isZero()) {
    showEscaped(root);
    require(terms.any({terms.equal(tag, terms.constant(64, 0)),
                       terms.apply("dropped", 1, {memory[EventCount], tag})}),
            "a buffer that escaped is lost");
  }
  release(root, yes);
  field(root, Root::Extent) = count.bits;
  field(root, Root::Dead) = field(root, Root::Sealed) = no;
  field(root, Root::Tag) = terms.constant(64, 0);
  for (unsigned depth = 0; depth < raceDepth; ++depth)
    forgetAccesses(depth, root.space);
  return {renew(number), no};
}

void Machine::release(const Root &root, Term condition) {
  auto set = [&](Term &slot, Term value) {
    slot = terms.ite(condition, value, slot);
  };
  if (root.isForeign)
    return set(memory[Freed],
               terms.store(memory[Freed], yes, field(root, Root::Identity)));
  set(field(root, Root::Dead), yes);
  unsigned first = spaces[root.space].slot;
  for (unsigned slot : {first, first + 1})
    set(memory[slot], initialMemory[slot]);
}

void Machine::free(const Symbolic &handle) {
  require(terms.negate(handle.poison), "buffer is poison");
  for (auto [is, root] : resolve(handle.bits)) {
    require(terms.implies(is, terms.negate(isDead(*root))),
            "buffer is freed twice");
    require(terms.implies(
                is, terms.all({terms.boolean(root->mayBeFreed),
                               terms.negate(field(*root, Root::Sealed))})),
            "freed buffer is not on the heap");
    // In another order, some other iteration would use it after this.
    if (options.isTarget && parallelDepth && root->isForeign)
      getStuck(is, "a parallel loop frees a buffer that it was given");
    if (options.isTarget && parallelDepth && !root->isForeign &&
        graph.nodes[root->place].parallelDepth < parallelDepth &&
        root->place != here)
      getStuck(is, "a parallel loop frees a buffer from outside it");
    if (root->mayBeFreed)
      release(*root, is);
  }
}

/// Addresses are unknown, so a proof covers any that the target gets, and the
/// source may as well get the same ones.
Term Machine::getAddress(Term handle) {
  Term address = terms.index(0);
  for (auto [is, root] : resolve(handle)) {
    if (!root->isForeign && root->maker && graph.repeats(root->place))
      getStuck(is, "the address is taken of a buffer made in a loop");
    Term own = root->isForeign
                   ? terms.apply("address", terms.indexWidth,
                                 field(*root, Root::Identity))
                   : terms.apply("address" + Twine(root - roots.data()),
                                 terms.indexWidth);
    address = terms.ite(is, own, address);
  }
  return address;
}

Term Machine::isSameBuffer(Term lhs, Term rhs) {
  TermList cases{terms.equal(lhs, rhs)};
  for (auto [isLeft, left] : resolve(lhs))
    for (auto [isRight, right] : resolve(rhs))
      if (left->isForeign && right->isForeign && left->space == right->space)
        cases.push_back(
            terms.all({isLeft, isRight,
                       terms.equal(field(*left, Root::Identity),
                                   field(*right, Root::Identity))}));
  return terms.any(cases);
}

void Machine::executeMemoryOp(const Inst &inst, ArrayRef<Symbolic> operands) {
  auto define = [&](Symbolic value) {
    values[inst.results.first] = std::move(value);
  };
  if (inst.op == Op::Load || inst.op == Op::Store) {
    core::Type type = function.getType(
        inst.op == Op::Load ? inst.results.first
                            : function.getOperands(inst.operands)[2]);
    if (type.kind == core::Kind::Buffer)
      return refuse("buffers are kept in memory");
  }
  switch (inst.op) {
  case Op::Alloc:
    return define(allocate(operands[0]));
  case Op::Free:
    return free(operands[0]);
  case Op::Load: {
    unsigned width = function.getType(inst.results.first).width;
    Symbolic cell{terms.constant(width, 0), no};
    for (auto [number, choice] : enumerate(checkAccess(operands, width))) {
      auto [is, root] = choice;
      Term address = terms.add(field(*root, Root::Base), operands[1].bits);
      const Term *array = &memory[spaces[root->space].slot];
      for (Term *part : {&cell.bits, &cell.poison})
        *part = terms.ite(number ? is : yes, terms.select(*array++, address),
                          *part);
    }
    if (computed)
      computed->push_back(cell.bits);
    return define(cell);
  }
  case Op::Store:
    return store(operands);
  case Op::Seal:
    for (auto [is, root] : resolve(operands[0].bits)) {
      if (root->isForeign)
        getStuck(is, "a buffer from outside is made read-only");
      field(*root, Root::Sealed) = terms.any({is, field(*root, Root::Sealed)});
    }
    return;
  case Op::Global:
    return define({terms.constant(64, globalRoots[inst.imm]), no});
  case Op::Address:
    return define({getAddress(operands[0].bits), operands[0].poison});
  case Op::ScopeBegin:
    return;
  case Op::ScopeEnd:
    for (const Root &root : roots)
      if (graph.scopes.lookup(root.maker) == graph.scopes.at(&inst))
        release(root, yes);
    return;
  default:
    return refuse("a buffer of bytes is viewed as another type");
  }
}

} // namespace lockstep::prover
