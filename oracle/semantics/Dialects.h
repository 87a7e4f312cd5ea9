// The upstream dialects that have semantics, each in a file of its own.

#ifndef LOCKSTEP_ORACLE_SEMANTICS_DIALECTS_H
#define LOCKSTEP_ORACLE_SEMANTICS_DIALECTS_H

namespace lockstep {

class Semantics;

void addAffineSemantics(Semantics &semantics);
void addArithSemantics(Semantics &semantics);
void addArithFloatSemantics(Semantics &semantics);
void addControlFlowSemantics(Semantics &semantics);
void addFuncSemantics(Semantics &semantics);
void addIndexSemantics(Semantics &semantics);
void addMathSemantics(Semantics &semantics);
void addMemRefSemantics(Semantics &semantics);
void addMemRefViewSemantics(Semantics &semantics);
void addSCFSemantics(Semantics &semantics);
void addUBSemantics(Semantics &semantics);

} // namespace lockstep

#endif // LOCKSTEP_ORACLE_SEMANTICS_DIALECTS_H
