// Events, and unknown functions.
//
// The source's trace of events is taken as one more input: unknown functions of
// an event's number give what it shows. The source is "defined" only if it
// produces that trace, which is so for exactly the real one; the target must
// then produce it too. What an event answers is a function of its number.

#include "oracle/prove/encode/Machine.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using lockstep::core::External;
using lockstep::core::Port;

namespace lockstep::prover {

/// Equal for two externals only if they are the same operation on the same
/// types.
static std::string identify(const External &external) {
  std::string name = external.name + "|" + external.key + "|" +
                     std::to_string(static_cast<int>(external.effect));
  for (const auto *ports :
       {&external.signature.arguments, &external.signature.results}) {
    for (const Port &port : *ports) {
      name += "," + std::to_string(static_cast<int>(port.form)) +
              port.element.str() + port.layout;
      for (int64_t size : port.sizes)
        name += size == core::dynamic ? "x?" : "x" + std::to_string(size);
    }
    name += ";";
  }
  return name;
}

/// The source must use each name and key at most once in a run.
void Machine::expect(const Observation &seen, TermRange key, Term condition) {
  Observation wanted{seen.name, seen.type,
                     terms.apply("expected " + seen.name, seen.type.width, key),
                     terms.apply("excused " + seen.name, 1, key)};
  Term matches = refines(terms, wanted, seen);
  // The bits of poison are arbitrary, so nothing may be assumed of them.
  if (!options.isTarget)
    matches = terms.all(
        {terms.equal(wanted.poison, seen.poison),
         seen.poison->isFalse()
             ? terms.equal(wanted.bits, seen.bits)
             : refines(terms, {seen.name, seen.type, wanted.bits, seen.poison},
                       seen)});
  require(terms.implies(condition, matches), "an event differs");
}

/// A buffer of the program's own is known by its tag: when it first escaped.
void Machine::showEscaped(const Root &root) {
  Term tag = field(root, Root::Tag);
  Symbolic cell = readCell(root, environment.getProbe(0));
  TermList key{memory[EventCount], tag};
  Term hasEscaped = terms.negate(terms.equal(tag, terms.constant(64, 0)));
  core::Type type = core::Type::integer(cell.bits->width());
  expect({"cell " + type.str(), type, cell.bits, cell.poison}, key, hasEscaped);
  expect({"life", core::Type::boolean(), no, isDead(root)}, key, hasEscaped);
}

void Machine::showBuffer(const Symbolic &handle, unsigned position) {
  constexpr unsigned mostOperands = 1024;
  if (position + 1 >= mostOperands)
    return refuse("an event has too many operands");
  Term number = memory[EventCount], zero = terms.constant(64, 0);
  Term newTag =
      terms.add(terms.multiply(number, terms.constant(64, mostOperands)),
                terms.constant(64, position + 1));
  Term space = zero, name = zero;
  for (auto [is, root] : resolve(handle.bits)) {
    Term &tag = field(*root, Root::Tag);
    if (!root->isForeign)
      tag = terms.ite(terms.all({is, terms.equal(tag, zero)}), newTag, tag);
    space = terms.ite(
        is, terms.constant(64, root->isForeign ? root->space + 1 : 0), space);
    name = terms.ite(is,
                     root->isForeign
                         ? terms.resize(field(*root, Root::Base), 64, false)
                         : tag,
                     name);
  }
  // What escapes decides what later events overwrite, so it may not be poison.
  getStuck(handle.poison, "an event is given a poison buffer");
  core::Type type = core::Type::integer(64);
  expect({"space " + std::to_string(position), type, space, no}, number, yes);
  expect({"buffer " + std::to_string(position), type, name, no}, number, yes);
}

/// An event that leaves a cell alone is one that writes back what it saw; and
/// it may leave poison where it is.
void Machine::overwriteEscaped() {
  auto overwrite = [&](unsigned space, const Twine &name, TermList key,
                       Term condition) {
    Term *array = &memory[spaces[space].slot];
    array[0] = terms.ite(
        condition, terms.applyArray("written " + name, array[0]->sort, key),
        array[0]);
    Term cell = key.emplace_back(terms.variable("i", terms.indexWidth));
    Term isSet = terms.all({condition, terms.apply("set " + name, 1, key)});
    array[1] = terms.lambda(
        cell, terms.all({terms.select(array[1], cell), terms.negate(isSet)}));
  };
  Term number = memory[EventCount];
  for (unsigned space = 0; space < environment.spaces.size(); ++space)
    overwrite(space, Twine(space), {number}, yes);
  for (const Root &root : roots) {
    Term tag = field(root, Root::Tag);
    if (!tag->isZero())
      overwrite(root.space, "cell", {number, tag},
                terms.negate(terms.any({terms.equal(tag, terms.constant(64, 0)),
                                        field(root, Root::Sealed),
                                        field(root, Root::Dead)})));
  }
}

void Machine::runEvent(const External &external, ArrayRef<Symbolic> operands) {
  Term number = memory[EventCount];
  // Only the event that the source has at this number is known to be there.
  require(terms.apply("is " + identify(external), 1, number),
          "an event differs");
  Observations seen;
  unsigned position = 0;
  for (const Port &port : external.signature.arguments) {
    SmallVector<core::Type> types;
    port.appendTypes(program.index, types);
    for (core::Type type : types) {
      const Symbolic &operand = operands[position];
      if (type.kind == core::Kind::Buffer)
        showBuffer(operand, position);
      else
        observeValue("operand " + std::to_string(position), type.element(),
                     operand, port.isView() ? ArrayRef<int64_t>() : port.sizes,
                     seen);
      ++position;
    }
  }
  observeForeign(seen);
  for (const Observation &observation : seen)
    expect(observation, number, yes);
  for (const Root &root : roots)
    if (!field(root, Root::Tag)->isZero())
      showEscaped(root);

  overwriteEscaped();
  memory[EventCount] = terms.add(number, terms.constant(64, 1));
  stop(terms.negate(terms.apply("returns", 1, number)), /*isAbort=*/false);
}

/// All that the result of an external that is no event may depend on.
TermList Machine::getArguments(const External &external,
                               ArrayRef<Symbolic> operands, Term &poison) {
  bool reads = external.effect == External::Effect::Reads;
  TermList arguments{yes}, poisoned;
  auto addArray = [&](const Symbolic &array) {
    TermList at;
    for (Term size : array.sizes)
      at.push_back(terms.counter(size));
    Term sound = terms.negate(terms.select(array.poison, at));
    for (size_t d = at.size(); d--;)
      sound = terms.forall(array.sizes[d], at[d], sound);
    poisoned.push_back(terms.negate(sound));
    append_range(arguments, array.sizes);
    arguments.push_back(array.bits);
  };
  for (auto [id, operand] :
       zip_equal(function.getOperands(current->operands), operands)) {
    if (function.getType(id).kind != core::Kind::Buffer) {
      addArray(operand);
      continue;
    }
    poisoned.push_back(operand.poison);
    arguments.push_back(getAddress(operand.bits));
    for (auto [is, root] : resolve(operand.bits))
      if (reads && !root->isForeign)
        getStuck(is, "an unknown op reads a buffer of the program's own");
  }
  if (reads) {
    for (const Root &root : roots)
      getStuck(terms.negate(
                   terms.equal(field(root, Root::Tag), terms.constant(64, 0))),
               "an unknown op reads a buffer of the program's own");
    arguments.push_back(memory[Freed]);
    arguments.push_back(memory[EventCount]);
    for (const Space &space :
         ArrayRef(spaces).take_front(environment.spaces.size())) {
      append_range(arguments, ArrayRef(memory).slice(space.slot, 2));
      if (memory[space.slot + 1] != initialMemory[space.slot + 1])
        getStuck(yes, "an unknown op reads memory that may hold poison");
    }
    if (parallelDepth && options.isTarget)
      getStuck(yes, "an unknown op reads memory in a parallel loop");
  }
  poison = terms.any(poisoned);
  return arguments;
}

void Machine::runExternal(const Inst &inst, ArrayRef<Symbolic> operands) {
  const External &external = program.externals[inst.imm];
  TermList key{memory[EventCount]};
  Term poison = no;
  if (graph.isEvent(inst))
    runEvent(external, operands);
  else
    key = getArguments(external, operands, poison);

  core::ValueId result = inst.results.first;
  unsigned nextRoot = rootsMade.lookup(&inst);
  for (auto [number, port] : enumerate(external.signature.results)) {
    Foreign buffer;
    TermList facts;
    Symbolics parts = environment.makeUnknown(
        port, identify(external) + std::to_string(number), key, buffer, facts);
    for (Term fact : facts)
      assume(fact);
    for (Symbolic &part : parts)
      if (!port.isView() || !part.bits)
        part.poison = terms.splat(poison, part.sizes.size());
    if (port.isView()) {
      // It lies among the foreign buffers, and so may not be one of these.
      for (const Root &root : roots)
        if (spaces[root.space].width == port.element.width)
          getStuck(terms.negate(terms.equal(field(root, Root::Tag),
                                            terms.constant(64, 0))),
                   "an unknown op may return a buffer that escaped");
      if (!graph.isEvent(inst))
        for (auto [id, operand] :
             zip_equal(function.getOperands(inst.operands), operands))
          if (function.getType(id).kind == core::Kind::Buffer)
            for (auto [is, root] : resolve(operand.bits))
              if (!root->isForeign)
                getStuck(is, "an unknown op may return a buffer it was given");
      const Root &root = roots[nextRoot];
      parts[0].bits = renew(nextRoot++);
      field(root, Root::Base) = buffer.base;
      field(root, Root::Extent) = buffer.extent;
      field(root, Root::Identity) = buffer.identity;
    }
    for (Symbolic &part : parts)
      values[result++] = std::move(part);
  }
}

} // namespace lockstep::prover
