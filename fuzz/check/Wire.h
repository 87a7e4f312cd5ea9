// Packs values into bytes, for the way between two processes of one program.

#ifndef LOCKSTEP_FUZZ_CHECK_WIRE_H
#define LOCKSTEP_FUZZ_CHECK_WIRE_H

#include "llvm/ADT/StringRef.h"

#include <cstring>
#include <string>
#include <type_traits>
#include <vector>

namespace lockstep {

struct WireWriter {
  std::string bytes;

  template <typename... Ts>
  WireWriter &operator()(const Ts &...values) {
    (put(values), ...);
    return *this;
  }

private:
  template <typename T>
  void put(const T &value) {
    static_assert(std::is_trivially_copyable_v<T>);
    bytes.append(reinterpret_cast<const char *>(&value), sizeof value);
  }
  void put(const std::string &text) {
    put(text.size());
    bytes += text;
  }
  template <typename T>
  void put(const std::vector<T> &list) {
    put(list.size());
    for (const T &entry : list)
      put(entry);
  }
};

/// Must be asked for the types that were written, in their order.
struct WireReader {
  llvm::StringRef bytes;

  template <typename... Ts>
  void operator()(Ts &...values) {
    (get(values), ...);
  }

private:
  template <typename T>
  void get(T &value) {
    static_assert(std::is_trivially_copyable_v<T>);
    std::memcpy(&value, bytes.bytes_begin(), sizeof value);
    bytes = bytes.drop_front(sizeof value);
  }
  void get(std::string &text) {
    size_t size;
    get(size);
    text = bytes.take_front(size);
    bytes = bytes.drop_front(size);
  }
  template <typename T>
  void get(std::vector<T> &list) {
    size_t size;
    get(size);
    list.resize(size);
    for (T &entry : list)
      get(entry);
  }
};

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_CHECK_WIRE_H
