// Bridges the changes of signature that a pass may make.

#include "oracle/core/Adapt.h"

#include "oracle/core/Builder.h"

#include "llvm/ADT/STLExtras.h"

namespace lockstep::core {

using Form = Port::Form;

static bool sameTypes(llvm::ArrayRef<Port> lhs, llvm::ArrayRef<Port> rhs) {
  return llvm::equal(lhs, rhs, std::mem_fn(&Port::sameType));
}

/// Whether `actual` is a view that can stand for the array or view `wanted`.
static bool holds(const Port &actual, const Port &wanted) {
  return actual.form == Form::View &&
         (wanted.form == Form::Array || wanted.form == Form::View) &&
         actual.layout == wanted.layout && actual.element == wanted.element &&
         actual.sizes == wanted.sizes;
}

/// Likewise for a result, whose type may lose a cast on its way to a buffer.
static bool holdsResult(const Port &actual, Port wanted) {
  for (auto [have, want] : llvm::zip(actual.sizes, wanted.sizes))
    if (have == dynamic || want == dynamic)
      want = have;
  return wanted.isArray() && holds(actual, wanted);
}

/// Whether a new, contiguous buffer has the type `port`.
static bool admitsContiguous(const Port &port) {
  if (port.offset != 0 && port.offset != dynamic)
    return false;
  int64_t expected = 1;
  for (size_t d = port.sizes.size(); d--;) {
    if (port.strides[d] != dynamic && port.strides[d] != expected)
      return false;
    bool known = expected != dynamic && port.sizes[d] != dynamic;
    if (!known || llvm::MulOverflow(expected, port.sizes[d], expected))
      expected = dynamic;
  }
  return true;
}

/// For each wanted result, whether it became an out-parameter; nothing if the
/// signatures cannot be bridged.
static std::optional<llvm::SmallVector<bool>> match(const Signature &actual,
                                                    const Signature &wanted) {
  if (actual.arguments.size() < wanted.arguments.size())
    return std::nullopt;
  for (auto [have, want] : llvm::zip(actual.arguments, wanted.arguments))
    if (!have.sameType(want) &&
        !(want.isArray() && holds(have, want) && admitsContiguous(have)))
      return std::nullopt;

  auto outs =
      llvm::ArrayRef(actual.arguments).drop_front(wanted.arguments.size());
  llvm::ArrayRef results(actual.results);
  llvm::SmallVector<bool> isOut;
  for (const Port &want : wanted.results) {
    isOut.push_back(!outs.empty() && holds(outs[0], want) &&
                    admitsContiguous(outs[0]) &&
                    (want.isArray() || admitsContiguous(want)) &&
                    !llvm::is_contained(want.sizes, dynamic));
    if (isOut.back())
      outs = outs.drop_front();
    else if (!results.empty() &&
             (results[0].sameType(want) || holdsResult(results[0], want)))
      results = results.drop_front();
    else
      return std::nullopt;
  }
  if (!outs.empty() || !results.empty())
    return std::nullopt;
  return isOut;
}

/// Moves the entry to the end, and leaves an empty function in its place.
static unsigned vacateEntry(Program &program) {
  unsigned moved = program.functions.size();
  program.functions.emplace_back();
  program.functions.back().name = program.functions.front().name;
  std::swap(program.functions.front(), program.functions.back());
  for (Function &function : program.functions)
    for (Inst &inst : function.insts)
      if (inst.op == Op::Call && inst.imm == 0)
        inst.imm = moved;
  return moved;
}

static llvm::SmallVector<Type, 8> getTypes(llvm::ArrayRef<Port> ports,
                                           Type index) {
  llvm::SmallVector<Type, 8> types;
  for (const Port &port : ports)
    port.appendTypes(index, types);
  return types;
}

static ValRange take(ValRange &values, const Port &port) {
  ValRange taken = values.take_front(port.numValues());
  values = values.drop_front(taken.size());
  return taken;
}

/// A new buffer for `port`; `like` gives the sizes that its type leaves open.
static View allocateFor(Builder &b, const Port &port, Val like) {
  Vals sizes;
  for (auto [d, size] : llvm::enumerate(port.sizes))
    sizes.push_back(size == dynamic ? b.dim(like, d) : b.index(size));
  if (port.offset == dynamic ||
      (!port.contiguous && llvm::is_contained(port.strides, dynamic)))
    b.getProgram().narrowed =
        "a new buffer argument was checked with a contiguous layout only";
  return b.allocate(port.element, sizes);
}

llvm::Error adapt(Program &target, const Signature &wanted) {
  if (sameTypes(target.signature.arguments, wanted.arguments) &&
      sameTypes(target.signature.results, wanted.results))
    return llvm::Error::success();
  std::optional<llvm::SmallVector<bool>> isOut =
      match(target.signature, wanted);
  if (!isOut)
    return llvm::createStringError("the signature changed");

  Signature actual = std::exchange(target.signature, wanted);
  unsigned callee = vacateEntry(target);
  Builder b(target, 0, getTypes(wanted.arguments, target.index));
  Vals received = b.getArguments(0), passed;
  ValRange rest = received;
  for (auto [have, want] : llvm::zip(actual.arguments, wanted.arguments)) {
    ValRange values = take(rest, want);
    if (have.sameType(want)) {
      llvm::append_range(passed, values);
      continue;
    }
    View view = allocateFor(b, have, values[0]);
    b.write(view, values[0]);
    if (!want.writable)
      b.emitEffect(Op::Seal, view.buffer);
    llvm::append_range(passed, view.pack());
  }
  size_t firstOut = passed.size();
  for (const Port &out :
       llvm::drop_begin(actual.arguments, wanted.arguments.size()))
    llvm::append_range(passed, allocateFor(b, out, Val()).pack());

  Vals returned = b.emitMany(Op::Call, getTypes(actual.results, target.index),
                             passed, callee);
  rest = returned;
  ValRange outs = ValRange(passed).drop_front(firstOut);
  const Port *nextResult = actual.results.data();
  const Port *nextOut = actual.arguments.data() + wanted.arguments.size();
  Vals results;
  for (auto [want, out] : llvm::zip_equal(wanted.results, *isOut)) {
    const Port &have = out ? *nextOut++ : *nextResult++;
    ValRange values = take(out ? outs : rest, have);
    if (have.form == want.form)
      llvm::append_range(results, values);
    else
      results.push_back(b.read(View::unpack(values), want.element));
  }
  b.ret(results);
  return llvm::Error::success();
}

} // namespace lockstep::core
