// Makes terms for the inputs.

#include "oracle/prove/encode/Environment.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using lockstep::core::Port;

namespace lockstep::prover {

Term getInitialContents(Terms &terms, unsigned space, core::Type element) {
  return terms.applyArray("memory" + Twine(space), {element.width, 1});
}

Environment::Environment(Terms &terms, const Graph &source, const Graph &target,
                         Assumptions assumed)
    : terms(terms), assumed(assumed), signature(source.getProgram().signature) {
  for (const Graph *graph : {&source, &target})
    for (const core::External &external : graph->getProgram().externals)
      for (const Port &port : external.signature.results)
        if (port.isView())
          answered.push_back(port.element);
  for (core::Type element : answered)
    getSpace(element, false);

  for (auto [number, port] : enumerate(signature.arguments)) {
    Argument &argument = arguments.emplace_back();
    argument.values = makeUnknown(port, "arg" + std::to_string(number), {},
                                  argument.buffer, facts);
    label(port, argument, number);
  }
  for (const Graph *graph : {&source, &target})
    for (const core::Global &global : graph->getProgram().globals)
      if (!global.constant)
        addGlobal(global);

  for (const core::Inst &inst : target.getFunction().insts) {
    targetChooses |= inst.op == Op::Choose;
    targetIsParallel |= inst.op == Op::ParallelBegin;
    if (core::isFloatOp(inst.op) && inst.flags)
      looseOps.emplace(inst.op, inst.flags);
  }
}

void Environment::label(const Port &port, const Argument &argument,
                        size_t number) {
  std::string name =
      port.name.empty() ? "%arg" + std::to_string(number) : port.name;
  auto addExtent = [&](Term term, const Twine &text) {
    if (term->kind != Kind::Apply || is_contained(extents, term))
      return;
    extents.push_back(term);
    terms.setLabel(term, text.str());
  };
  if (port.form == Port::Form::Scalar || port.form == Port::Form::Array) {
    terms.setLabel(argument.values[0].bits, name);
    for (auto [d, size] : enumerate(argument.values[0].sizes))
      addExtent(size, "dim(" + name + ", " + Twine(d) + ")");
  } else if (port.form == Port::Form::View) {
    size_t rank = port.sizes.size();
    addExtent(argument.values[1].bits, "offset(" + name + ")");
    for (size_t d = 0; d < 2 * rank; ++d)
      addExtent(argument.values[2 + d].bits, (d < rank ? "dim(" : "stride(") +
                                                 name + ", " + Twine(d % rank) +
                                                 ")");
    if (!argument.buffer.base->isConstant())
      terms.setLabel(argument.buffer.base, "address(" + name + ")");
  }
}

unsigned Environment::getSpace(core::Type element, bool isPrivate) {
  // An external may hand back any buffer that it can reach.
  isPrivate &= !is_contained(answered, element);
  for (auto [type, space] : commonSpaces)
    if (type == element && !isPrivate)
      return space;
  if (!isPrivate)
    commonSpaces.emplace_back(element, spaces.size());
  spaces.push_back(element);
  return spaces.size() - 1;
}

static bool isSameGlobal(const core::Global &lhs, const core::Global &rhs) {
  return lhs.name == rhs.name && lhs.port.element == rhs.port.element &&
         lhs.port.sizes == rhs.port.sizes;
}

void Environment::addGlobal(const core::Global &global) {
  if (any_of(globals, [&](const auto &known) {
        return isSameGlobal(*known.first, global);
      }))
    return;
  bool mayBePassed =
      is_contained(make_first_range(commonSpaces), global.port.element);
  std::string name = "global" + std::to_string(globals.size());
  globals.emplace_back(
      &global,
      Foreign{getSpace(global.port.element, !mayBePassed),
              mayBePassed ? terms.apply(name + ".base", terms.indexWidth)
                          : terms.index(0),
              terms.index(core::countElements(global.port.sizes)),
              terms.apply(name + ".identity", terms.indexWidth)});
}

const Foreign &Environment::getGlobal(const core::Global &global) {
  return find_if(globals,
                 [&](const auto &known) {
                   return isSameGlobal(*known.first, global);
                 })
      ->second;
}

Term Environment::makeNumber(const std::string &name, int64_t declared,
                             TermRange operands, bool isSize) {
  return declared == core::dynamic
             ? terms.apply(name, terms.indexWidth, operands, isSize)
             : terms.index(declared);
}

Symbolic Environment::makeArray(const std::string &name, unsigned width,
                                TermRange sizes, TermRange operands) {
  return {terms.applyArray(name, Sort(width, sizes.size()), operands),
          terms.splat(terms.boolean(false), sizes.size()), TermList(sizes)};
}

/// The number of elements of a value that exists fits in an index.
TermList Environment::makeSizes(const Port &port, const std::string &name,
                                TermRange operands, TermList &known) {
  TermList sizes, empty, fits;
  Term count = terms.index(1);
  for (auto [d, declared] : enumerate(port.sizes)) {
    Term size = sizes.emplace_back(makeNumber(
        name + ".size" + std::to_string(d), declared, operands, true));
    empty.push_back(terms.equal(size, terms.index(0)));
    fits.push_back(terms.negate(
        terms.overflows(Op::Mul, core::NoSignedWrap, count, size)));
    count = terms.multiply(count, size);
  }
  empty.push_back(terms.all(fits));
  known.push_back(terms.any(empty));
  return sizes;
}

Symbolics Environment::makeUnknown(const Port &port, const std::string &name,
                                   TermRange operands, Foreign &buffer,
                                   TermList &known) {
  if (port.form == Port::Form::None)
    return {};
  unsigned width = port.element.width, indexWidth = terms.indexWidth;
  auto open = [&](const char *part, bool isSize) {
    return makeNumber(name + part, core::dynamic, operands, isSize);
  };
  auto ofRank = [&](const char *part) {
    return makeArray(name + part, indexWidth, open(".rank", true), operands);
  };
  if (port.form == Port::Form::UnrankedArray)
    return {makeArray(name, width, open(".count", true), operands),
            ofRank(".sizes")};
  TermList sizes = makeSizes(port, name, operands, known);
  if (!port.isView())
    return {makeArray(name, width, sizes, operands)};

  bool isPrivate = operands.empty() && (port.noAlias || (assumed & NoAlias));
  size_t knownSpaces = spaces.size();
  buffer = {getSpace(port.element, isPrivate), open(".base", false),
            open(".extent", true), open(".identity", false)};
  // Addresses may as well be counted from the first buffer of their space.
  if (spaces.size() > knownSpaces)
    buffer.base = terms.index(0);
  Term no = terms.boolean(false);
  if (port.isUnranked())
    return {{nullptr, no},
            {open(".offset", false), no},
            ofRank(".sizes"),
            ofRank(".strides")};

  TermList strides(sizes.size()), empty;
  Term count = terms.index(1);
  Term offset = makeNumber(name + ".offset", port.offset, operands, false);
  Term last = offset;
  for (size_t d = sizes.size(); d--;) {
    strides[d] = port.contiguous
                     ? count
                     : makeNumber(name + ".stride" + std::to_string(d),
                                  port.strides[d], operands, false);
    count = terms.multiply(count, sizes[d]);
    last = terms.add(
        last, terms.multiply(terms.add(sizes[d], terms.index(-1)), strides[d]));
    empty.push_back(terms.equal(sizes[d], terms.index(0)));
  }
  // The buffer holds every element, and so the first and the last.
  empty.push_back(terms.all({terms.less(false, offset, buffer.extent),
                             terms.less(false, last, buffer.extent)}));
  known.push_back(terms.any(empty));

  Symbolics values = {{nullptr, no}, {offset, no}};
  for (Term number : concat<Term>(sizes, strides))
    values.push_back({number, no});
  return values;
}

/// A search tree, so that the term is shallow.
static Term lookUp(Terms &terms, const core::Datum &datum, Term position,
                   size_t begin, size_t end) {
  if (end - begin == 1)
    return terms.constant(datum.get(begin));
  size_t middle = begin + (end - begin) / 2;
  return terms.ite(terms.less(false, position, terms.index(middle)),
                   lookUp(terms, datum, position, begin, middle),
                   lookUp(terms, datum, position, middle, end));
}

Term Environment::getElements(const core::Datum &datum) {
  constexpr size_t mostSpelledOut = 4096;
  for (auto [known, elements] : literals)
    if (known->element == datum.element && known->cells == datum.cells &&
        known->wide == datum.wide)
      return elements;
  Term position = terms.variable("i", terms.indexWidth), elements;
  if (!datum.cells.empty() && !datum.element.isWide() && all_equal(datum.cells))
    elements = terms.splat(terms.constant(datum.get()), 1);
  else if (datum.cells.empty() || datum.cells.size() > mostSpelledOut)
    elements = terms.applyArray("literal" + Twine(literals.size()),
                                {datum.element.width, 1});
  else
    elements = terms.lambda(
        position, lookUp(terms, datum, position, 0, datum.cells.size()));
  return literals.emplace_back(&datum, elements).second;
}

Term Environment::getProbe(unsigned dimension, int64_t size) {
  Term &probe = probes[{dimension, size}];
  if (!probe)
    probe = terms.counter(terms.index(std::max<int64_t>(size, 0)));
  return probe;
}

} // namespace lockstep::prover
