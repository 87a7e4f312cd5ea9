// Joins the TensorFlow dialects and passes to Lockstep.

#ifndef LOCKSTEP_PASSES_HARNESS_TENSORFLOW_H
#define LOCKSTEP_PASSES_HARNESS_TENSORFLOW_H

namespace lockstep {

class Generators;
class Semantics;
struct Toolkit;

/// Adds the dialects, passes, semantics and generators.
void addTensorFlow(Toolkit &toolkit);

void addTFSemantics(Semantics &semantics);
void addTFGSemantics(Semantics &semantics);

void addTFGProfile(Generators &generators);
void addTFProfile(Generators &generators);
void addMixedDialectsProfile(Generators &generators);
void addRankZeroLinalgProfile(Generators &generators);

} // namespace lockstep

#endif // LOCKSTEP_PASSES_HARNESS_TENSORFLOW_H
