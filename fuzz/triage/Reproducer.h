// Reads a failing case from any of the forms that one is kept in.

#ifndef LOCKSTEP_FUZZ_TRIAGE_REPRODUCER_H
#define LOCKSTEP_FUZZ_TRIAGE_REPRODUCER_H

#include "fuzz/pipeline/Transformer.h"
#include "fuzz/toolkit/Toolkit.h"
#include "fuzz/triage/Store.h"

namespace lockstep {

/// `path` is a finding or its `case.json`, a folder of findings, a libFuzzer
/// artefact, a crash reproducer of `mlir-opt`, or plain MLIR. The last gives a
/// case with no pipeline for each of its chunks.
Collection loadReproducers(llvm::StringRef path, const Toolkit &toolkit);

/// For a pipeline that a file names, and not the user: it is data, so it must
/// be harmless.
llvm::Expected<Pipeline> resolveStored(const PassHost &host,
                                       llvm::StringRef pipeline);

/// Writes down where the passes of `finding` run.
void recordHost(Finding &finding, const PassHost &host);

/// Makes a loaded case ready to run, and gives the host to run it in. `chosen`
/// is the user's pipeline, to run in place of the case's own, if there is one.
llvm::Expected<PassHost> prepareReplay(Finding &finding, PassHost host,
                                       const Pipeline *chosen);

/// Puts the name of the entry's file into an error that `examine` gave.
std::string locateError(const Collection::Entry &entry, llvm::StringRef error);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_TRIAGE_REPRODUCER_H
