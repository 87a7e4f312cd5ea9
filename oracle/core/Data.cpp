// Types, ports and concrete values.

#include "oracle/core/Port.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/STLExtras.h"

namespace lockstep::core {

const llvm::fltSemantics &Type::floatSemantics() const {
  switch (kind) {
  case Kind::F16:
    return llvm::APFloat::IEEEhalf();
  case Kind::BF16:
    return llvm::APFloat::BFloat();
  case Kind::F32:
    return llvm::APFloat::IEEEsingle();
  default:
    return llvm::APFloat::IEEEdouble();
  }
}

std::string Type::str() const {
  std::string name = kind == Kind::Buffer ? "buffer"
                     : kind == Kind::BF16
                         ? "bf16"
                         : (isInt() ? "i" : "f") + std::to_string(width);
  return isArray() ? name + "[" + std::to_string(rank) + "]" : name;
}

Datum::Datum(Type element, llvm::ArrayRef<int64_t> sizes)
    : element(element), sizes(sizes), cells(countElements(sizes)) {
  if (element.isWide())
    wide.emplace_back(element.width, 0);
}

llvm::APInt Datum::get(size_t index) const {
  if (!element.isWide())
    return {element.width, cells[index].bits};
  return isPoison(index) ? llvm::APInt(element.width, 0)
                         : wide[cells[index].bits];
}

void Datum::set(size_t index, const llvm::APInt &bits) {
  cells[index] = {element.isWide() ? wide.size() : bits.getZExtValue()};
  if (element.isWide())
    wide.push_back(bits);
}

int64_t countElements(llvm::ArrayRef<int64_t> sizes) {
  int64_t count = 1;
  for (int64_t size : sizes)
    count = std::min(count * std::min(size, maxElements + 1), maxElements + 1);
  return count;
}

Sizes rowMajorStrides(llvm::ArrayRef<int64_t> sizes) {
  Sizes strides(sizes.size());
  uint64_t stride = 1;
  for (size_t d = sizes.size(); d--;) {
    strides[d] = stride;
    stride *= sizes[d];
  }
  return strides;
}

unsigned Port::numValues() const {
  switch (form) {
  case Form::None:
    return 0;
  case Form::Scalar:
  case Form::Array:
    return 1;
  case Form::View:
    return 2 + 2 * sizes.size();
  case Form::UnrankedArray:
    return 2;
  case Form::UnrankedView:
    return 4;
  }
  llvm_unreachable("unknown form");
}

void Port::appendTypes(Type index, llvm::SmallVectorImpl<Type> &types) const {
  switch (form) {
  case Form::None:
    return;
  case Form::Scalar:
    return types.push_back(element);
  case Form::Array:
    return types.push_back(element.array(sizes.size()));
  case Form::View:
    types.push_back(Type::buffer());
    return types.append(1 + 2 * sizes.size(), index);
  case Form::UnrankedArray:
    return types.append({element.array(1), index.array(1)});
  case Form::UnrankedView:
    return types.append(
        {Type::buffer(), index, index.array(1), index.array(1)});
  }
}

bool Port::sameType(const Port &other) const {
  return form == other.form && element == other.element &&
         opaque == other.opaque && sizes == other.sizes &&
         strides == other.strides && layout == other.layout &&
         offset == other.offset &&
         (contiguous == other.contiguous ||
          !llvm::is_contained(strides, dynamic));
}

} // namespace lockstep::core
