// Tells what a pass did with a program, though MLIR is not instrumented.

#ifndef LOCKSTEP_FUZZ_CAMPAIGN_FEEDBACK_H
#define LOCKSTEP_FUZZ_CAMPAIGN_FEEDBACK_H

#include "mlir/IR/MLIRContext.h"
#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseMap.h"

#include <array>
#include <bitset>
#include <vector>

namespace lockstep {

/// Something that a pass did, hashed alike in every process and build.
using Feature = uint32_t;
constexpr Feature numFeatures = 1 << 20;

/// A set of op names. It may seem to hold one that it does not.
class OpSet {
public:
  void insert(llvm::StringRef name);
  void insert(uint32_t hash) { bits[hash % bits.size()] = true; }
  bool includes(const OpSet &other) const {
    return (other.bits & ~bits).none();
  }
  bool empty() const { return bits.none(); }
  friend bool operator==(const OpSet &, const OpSet &) = default;

private:
  std::bitset<1024> bits;
};

uint32_t hashName(llvm::StringRef name);
inline uint32_t combine(uint32_t first, uint32_t second) {
  return (uint64_t{first} << 32 | (first ^ second)) * 0x9e3779b97f4a7c15 >> 32;
}

/// A hash that changes whenever `module` does.
uint64_t getIdentity(mlir::Operation *module);

/// Watches one case at a time. Its features come from the patterns that the
/// pass applied, from the ops that it added and removed, and from the edges of
/// any code that was compiled with coverage.
class Feedback {
public:
  /// If not `enabled`, it sees changes but gives no features.
  explicit Feedback(bool enabled) : enabled(enabled) {}

  /// Call before the pass; it sets the action handler of the context.
  /// Features of different `target`s differ.
  void begin(mlir::Operation *module, uint32_t target);
  /// Call after it, if it succeeded. Says whether the module changed, which
  /// means something only if the pass ran in place.
  bool end(mlir::Operation *module);

  /// Of the last case; one may occur twice.
  llvm::ArrayRef<Feature> getFeatures() const { return features; }
  /// The first of them, which come from patterns.
  llvm::ArrayRef<Feature> getPatternFeatures() const {
    return getFeatures().take_front(numPatternFeatures);
  }
  /// The ops in the module given to `begin`.
  const OpSet &getSourceOps() const { return sourceOps; }

private:
  void noteAttempt(mlir::Operation *op);
  void endAttempts();
  void takeCensus(mlir::Operation *op, uint32_t parent, int sign);
  void count(uint32_t trait, int sign);
  void addEdges();
  void add(uint32_t hash) { features.push_back(hash % numFeatures); }
  uint32_t getHash(llvm::StringRef interned);
  uint32_t getTypeClass(mlir::Operation *op);

  bool enabled;
  uint32_t target = 0;
  std::vector<Feature> features;
  size_t numPatternFeatures = 0;
  OpSet sourceOps;
  uint64_t identity = 0, identityBefore = 0;

  /// Hashes of names and classes of types, by address.
  llvm::DenseMap<const void *, uint32_t> hashes;

  /// The op that patterns are being tried on, and how many have been.
  mlir::Operation *subject = nullptr;
  uint32_t subjectHash = 0, attempts = 0;

  /// How many more ops have each trait than had it before the pass.
  struct Balance {
    uint32_t trait = 0;
    int32_t change = 0;
  };
  std::array<Balance, 2048> balances{};
  std::vector<uint16_t> usedBalances;
};

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_CAMPAIGN_FEEDBACK_H
