// The builder's arrays, views, conditionals and loops.

#include "oracle/core/Builder.h"

#include "llvm/ADT/STLExtras.h"

using llvm::ArrayRef;
using llvm::function_ref;

namespace lockstep::core {

static Vals concat(ValRange first, ValRange second) {
  Vals all(first);
  llvm::append_range(all, second);
  return all;
}

View View::unpack(ValRange values) {
  size_t rank = values.size() / 2 - 1;
  return {values[0], values[1], Vals(values.slice(2, rank)),
          Vals(values.take_back(rank))};
}

Vals View::pack() const {
  return concat(concat({buffer, offset}, sizes), strides);
}

Val View::locate(ValRange indices) const {
  Val cell = offset;
  for (auto [index, stride] : llvm::zip_equal(indices, strides))
    cell = cell + index * stride;
  return cell;
}

void Builder::requireInBounds(Val index, Val size) {
  require(ult(index, size), "index out of bounds");
}

void Builder::requireInBounds(ValRange indices, ValRange sizes) {
  for (auto [index, size] : llvm::zip_equal(indices, sizes))
    requireInBounds(index, size);
}

Val Builder::dim(Val array, unsigned dimension) {
  const Function &owner = getFunction();
  if (auto known = knownSizes.find(array.id); known != knownSizes.end())
    return {this, owner.getOperands(known->second)[dimension]};
  const Value &value = owner.values[array.id];
  if (value.origin == Value::Origin::Result &&
      owner.insts[value.data].op == Op::Literal)
    return index(
        program.literals[owner.insts[value.data].imm].sizes[dimension]);
  return emit(Op::Dim, indexType(), array, 0, dimension);
}

Vals Builder::dims(Val array) {
  Vals sizes;
  for (int d = 0; d < array.type().rank; ++d)
    sizes.push_back(dim(array, d));
  return sizes;
}

Val Builder::extract(Val array, ValRange indices) {
  return emit(Op::Extract, array.type().element(), concat(array, indices));
}

Val Builder::insert(Val array, Val element, ValRange indices) {
  return emit(Op::Insert, array.type(), concat({array, element}, indices));
}

/// Ends the block with a Generate or a Fold, and goes on after its body.
Vals Builder::runBody(Op op, ValRange operands, ArrayRef<Type> arguments,
                      function_ref<Vals(ValRange)> body) {
  BlockId owner = current, entry = makeBlock(arguments);
  emitEffect(op, operands);
  Span span = getFunction().insts.back().operands;
  Vals yielded = body(enter(entry));
  emitEffect(Op::Yield, yielded, 0, owner);

  llvm::SmallVector<Type, 8> types = getTypes(yielded);
  if (op == Op::Generate)
    for (Type &type : types)
      type = type.array(operands.size());
  BlockId next = makeBlock(types);
  getFunction().blocks[owner].edges[0].target = entry;
  getFunction().blocks[owner].edges[1].target = next;
  Vals results = enter(next);
  if (op == Op::Generate)
    for (Val array : results)
      knownSizes[array.id] = span;
  return results;
}

Vals Builder::generateMany(ValRange sizes,
                           function_ref<Vals(ValRange)> elements) {
  return runBody(Op::Generate, sizes,
                 llvm::SmallVector<Type, 8>(sizes.size(), indexType()),
                 elements);
}

Val Builder::generate(ValRange sizes, function_ref<Val(ValRange)> element) {
  return generateMany(sizes, [&](ValRange at) { return Vals{element(at)}; })[0];
}

Vals Builder::fold(Val count, ValRange initial,
                   function_ref<Vals(Val, ValRange)> step) {
  Vals operands = concat(count, initial);
  return runBody(Op::Fold, operands, getTypes(operands), [&](ValRange values) {
    return step(values.front(), values.drop_front());
  });
}

Val Builder::linearize(ValRange indices, ValRange sizes) {
  Val position = index(0);
  for (size_t d = 0; d < indices.size(); ++d)
    position = d ? position * sizes[d] + indices[d] : indices[d];
  return position;
}

Vals Builder::delinearize(Val position, ValRange sizes) {
  Vals indices(sizes.size(), position);
  for (size_t d = sizes.size(); d > 1; --d) {
    indices[d - 1] = urem(position, sizes[d - 1]);
    indices[0] = position = udiv(position, sizes[d - 1]);
  }
  return indices;
}

Val Builder::product(ValRange factors) {
  Val result = index(1);
  for (Val factor : factors)
    result = result * factor;
  return result;
}

Vals Builder::rowMajorStrides(ValRange sizes) {
  Vals strides(sizes.size(), index(1));
  for (size_t d = sizes.size(); d > 1; --d)
    strides[d - 2] = strides[d - 1] * sizes[d - 1];
  return strides;
}

View Builder::allocate(Type element, ValRange sizes, unsigned flags) {
  Val count = index(1);
  for (Val size : sizes) {
    require(size >= 0, "negative size");
    count = binary(Op::Mul, count, size, NoSignedWrap);
  }
  Val buffer = emit(Op::Alloc, Type::buffer(), count, flags, element.width);
  return {buffer, index(0), Vals(sizes), rowMajorStrides(sizes)};
}

Val Builder::load(const View &view, Type element, ValRange indices,
                  unsigned flags) {
  requireInBounds(indices, view.sizes);
  return emit(Op::Load, element, {view.buffer, view.locate(indices)}, flags);
}

void Builder::store(const View &view, Val element, ValRange indices,
                    unsigned flags) {
  requireInBounds(indices, view.sizes);
  emitEffect(Op::Store, {view.buffer, view.locate(indices), element}, flags);
}

Val Builder::read(const View &view, Type element) {
  return generate(view.sizes, [&](ValRange at) {
    return emit(Op::Load, element, {view.buffer, view.locate(at)});
  });
}

void Builder::write(const View &view, Val array) {
  forEach(view.sizes, [&](ValRange at) {
    emitEffect(Op::Store, {view.buffer, view.locate(at), extract(array, at)});
  });
}

Vals Builder::ifElse(Val condition, function_ref<Vals()> thenBody,
                     function_ref<Vals()> elseBody) {
  BlockId ifTrue = makeBlock(), ifFalse = makeBlock();
  branch(condition, ifTrue, {}, ifFalse, {});
  enter(ifTrue);
  Vals results = thenBody();
  BlockId join = makeBlock(getTypes(results));
  jump(join, results);
  enter(ifFalse);
  jump(join, elseBody());
  return enter(join);
}

void Builder::ifThen(Val condition, function_ref<void()> body) {
  if (condition.asConstant() == -1)
    return body();
  BlockId ifTrue = makeBlock(), join = makeBlock();
  branch(condition, ifTrue, {}, join, {});
  enter(ifTrue);
  body();
  jump(join);
  enter(join);
}

Vals Builder::loop(Val lower, Val upper, Val step, ValRange initial,
                   function_ref<Vals(Val, ValRange)> body, Counting counting) {
  bool isUnsigned = counting == Counting::Unsigned;
  bool isParallel = counting == Counting::Parallel;
  demand(lower, "loop bound is poison");
  demand(upper, "loop bound is poison");
  if (isParallel)
    emitEffect(Op::ParallelBegin);

  Vals entering = concat(lower, initial);
  BlockId header = makeBlock(getTypes(entering));
  BlockId inside = makeBlock(), after = makeBlock();
  jump(header, entering);
  Vals state = enter(header);
  Val counter = state.front();
  ValRange carried = ValRange(state).drop_front();
  branch(isUnsigned ? ult(counter, upper) : counter < upper, inside, {}, after,
         {});

  enter(inside);
  Val current = isParallel ? emit(Op::ParallelIndex, counter.type(),
                                  {counter, lower, upper, step})
                           : counter;
  Vals yielded = body(current, carried);
  // A counter below some bound has room for a step of one.
  bool mayOverflow = step.asConstant() != 1;
  unsigned noWrap = isUnsigned ? NoUnsignedWrap : NoSignedWrap;
  Val next = binary(Op::Add, counter, step, mayOverflow ? noWrap : 0);
  if (mayOverflow)
    demand(next, "induction variable overflows");
  jump(header, concat(next, yielded));

  enter(after);
  if (isParallel)
    emitEffect(Op::ParallelEnd);
  return Vals(carried);
}

void Builder::forEach(ValRange sizes, function_ref<void(ValRange)> body) {
  if (sizes.empty())
    return body({});
  loop(index(0), sizes.front(), index(1), {}, [&](Val outer, ValRange) {
    forEach(sizes.drop_front(),
            [&](ValRange inner) { body(concat(outer, inner)); });
    return Vals();
  });
}

} // namespace lockstep::core
