// Turns a solver's model into an input for the interpreter.

#include "oracle/interpret/Layout.h"
#include "oracle/prove/encode/Environment.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using lockstep::core::Datum;
using lockstep::core::Port;

namespace lockstep::prover {

/// Evaluating a term for each element is slow.
static constexpr int64_t mostElements = 1 << 16;

static int64_t getNumber(Evaluator &world, Term term) {
  return world.evaluate(term).getSExtValue();
}

static bool isSmall(ArrayRef<int64_t> sizes) {
  return all_of(sizes, [](int64_t size) { return size <= mostElements; }) &&
         core::countElements(sizes) <= mostElements;
}

static bool readArray(Terms &terms, Evaluator &world, const Symbolic &array,
                      core::Type element, Datum &datum) {
  core::Sizes sizes;
  for (Term size : array.sizes)
    sizes.push_back(getNumber(world, size));
  if (!isSmall(sizes))
    return false;
  datum = Datum(element, sizes);
  TermList at(sizes.size());
  for (size_t position = 0; position < datum.cells.size(); ++position) {
    for (size_t d = sizes.size(), rest = position; d--; rest /= sizes[d])
      at[d] = terms.index(rest % sizes[d]);
    datum.set(position, world.evaluate(terms.select(array.bits, at)));
  }
  return true;
}

static Datum readCells(Terms &terms, Evaluator &world, const Foreign &buffer,
                       core::Type element, const Layout &layout) {
  Datum datum(element, layout.sizes);
  Term contents = getInitialContents(terms, buffer.space, element);
  size_t position = 0;
  layout.forEachCell([&](uint64_t cell) {
    Term address = terms.add(buffer.base, terms.index(cell));
    datum.set(position++, world.evaluate(terms.select(contents, address)));
  });
  return datum;
}

bool Environment::readView(Evaluator &world, size_t number,
                           Input &input) const {
  const Port &port = signature.arguments[number];
  const auto &[values, buffer] = arguments[number];
  Layout layout{getNumber(world, values[1].bits)};
  for (auto [i, value] : enumerate(drop_begin(values, 2)))
    (i < port.sizes.size() ? layout.sizes : layout.strides)
        .push_back(getNumber(world, value.bits));
  if (!isSmall(layout.sizes))
    return false;
  // The interpreter lets buffers overlap only if they start at one address.
  unsigned storage = number;
  for (auto [earlier, other] :
       enumerate(ArrayRef(arguments).take_front(number)))
    if (other.buffer.base && other.buffer.space == buffer.space &&
        world.evaluate(other.buffer.base) == world.evaluate(buffer.base))
      storage = std::min<unsigned>(storage, earlier);
  input.arguments[number] = {
      readCells(terms, world, buffer, port.element, layout),
      Placement{storage, layout.offset, layout.strides}};
  return true;
}

TermList Environment::getReplayable() const {
  constexpr int64_t mostExtent = 12, gap = 1 << 20;
  TermList limits;
  for (Term extent : extents)
    limits.push_back(terms.atMost(false, extent, terms.index(mostExtent)));
  SmallVector<const Foreign *> buffers;
  for (const Argument &argument : arguments)
    if (argument.buffer.base)
      buffers.push_back(&argument.buffer);
  for (auto [number, buffer] : enumerate(buffers)) {
    TermList places;
    for (size_t storage = 0; storage <= number; ++storage)
      places.push_back(
          terms.all({terms.equal(buffer->base, terms.index(storage * gap)),
                     terms.equal(buffer->identity, terms.index(storage))}));
    limits.push_back(terms.any(places));
  }
  for (auto [number, global] : enumerate(globals))
    if (!global.second.base->isConstant())
      limits.push_back(
          terms.equal(global.second.base, terms.index(-(number + 1) * gap)));
  return limits;
}

std::optional<Input> Environment::makeInput(Evaluator &world) const {
  Input input;
  input.arguments.resize(arguments.size());
  for (auto [number, port] : enumerate(signature.arguments)) {
    if (port.form == Port::Form::None)
      continue;
    if (port.isUnranked() ||
        !(port.isView()
              ? readView(world, number, input)
              : readArray(terms, world, arguments[number].values[0],
                          port.element, input.arguments[number].value)))
      return std::nullopt;
  }
  for (const auto &[global, buffer] : globals) {
    const core::Sizes &sizes = global->port.sizes;
    if (isSmall(sizes))
      input.globals[global->name] =
          readCells(terms, world, buffer, global->port.element,
                    {0, sizes, core::rowMajorStrides(sizes)});
  }
  return input;
}

} // namespace lockstep::prover
