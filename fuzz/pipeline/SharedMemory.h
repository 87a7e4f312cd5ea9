// Memory that outlives the process that writes it.

#ifndef LOCKSTEP_FUZZ_PIPELINE_SHAREDMEMORY_H
#define LOCKSTEP_FUZZ_PIPELINE_SHAREDMEMORY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/ErrorHandling.h"

#include <sys/mman.h>

namespace lockstep {

/// Elements that the processes forked after their creation all see. They start
/// as zero bytes, and a page costs nothing until it is touched.
template <typename T>
class Shared : public llvm::MutableArrayRef<T> {
  static_assert(std::is_trivially_destructible_v<T>);

public:
  explicit Shared(size_t count = 1)
      : llvm::MutableArrayRef<T>(map(count), count) {}
  Shared(const Shared &) = delete;
  Shared &operator=(const Shared &) = delete;
  ~Shared() { munmap(this->data(), this->size() * sizeof(T)); }

  T &operator*() const { return this->front(); }
  T *operator->() const { return this->data(); }

private:
  static T *map(size_t count) {
    void *memory = mmap(nullptr, count * sizeof(T), PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
      llvm::report_bad_alloc_error("cannot map shared memory");
    return static_cast<T *>(memory);
  }
};

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_PIPELINE_SHAREDMEMORY_H
