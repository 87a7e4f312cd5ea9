// The upstream dialects that have semantics, each in a file of its own.

#ifndef LOCKSTEP_ORACLE_SEMANTICS_DIALECTS_H
#define LOCKSTEP_ORACLE_SEMANTICS_DIALECTS_H

namespace lockstep {

class Semantics;

void addAffineSemantics(Semantics &semantics);
void addArithFloatSemantics(Semantics &semantics);
void addArithSemantics(Semantics &semantics);
void addBufferizationSemantics(Semantics &semantics);
void addControlFlowSemantics(Semantics &semantics);
void addDMASemantics(Semantics &semantics);
void addFuncSemantics(Semantics &semantics);
void addIndexSemantics(Semantics &semantics);
void addLinalgAggregateSemantics(Semantics &semantics);
void addLinalgSemantics(Semantics &semantics);
void addMathSemantics(Semantics &semantics);
void addMemRefSemantics(Semantics &semantics);
void addMemRefViewSemantics(Semantics &semantics);
void addSCFSemantics(Semantics &semantics);
void addTensorSemantics(Semantics &semantics);
void addTensorSliceSemantics(Semantics &semantics);
void addTestDialectSemantics(Semantics &semantics);
void addUBSemantics(Semantics &semantics);
void addVectorMemorySemantics(Semantics &semantics);
void addVectorPrintSemantics(Semantics &semantics);
void addVectorReductionSemantics(Semantics &semantics);
void addVectorSemantics(Semantics &semantics);

} // namespace lockstep

#endif // LOCKSTEP_ORACLE_SEMANTICS_DIALECTS_H
