// Joins the TensorFlow dialects and passes to Lockstep.

#ifndef LOCKSTEP_PASSES_HARNESS_TENSORFLOW_H
#define LOCKSTEP_PASSES_HARNESS_TENSORFLOW_H

namespace lockstep {

class Families;
class Generators;
class Semantics;
struct Toolkit;

/// Adds the dialects, passes, semantics, generators and families.
void addTensorFlow(Toolkit &toolkit);

void addTFSemantics(Semantics &semantics);
void addTFGSemantics(Semantics &semantics);

void addTFGProfile(Generators &generators);
void addTFProfile(Generators &generators);
void addMixedDialectsProfile(Generators &generators);
void addRankZeroLinalgProfile(Generators &generators);

void addTFGFamily(Families &families);
void addTFFamily(Families &families);
void addMixedDialectsFamily(Families &families);
void addRankZeroLinalgFamily(Families &families);

} // namespace lockstep

#endif // LOCKSTEP_PASSES_HARNESS_TENSORFLOW_H
