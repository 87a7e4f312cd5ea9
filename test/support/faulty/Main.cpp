// The `lockstep` tool, linked with the passes that have faults planted.

#include "fuzz/driver/Driver.h"
#include "passes/harness/TensorFlow.h"

int main(int argc, char **argv) {
  return lockstep::lockstepMain(argc, argv, lockstep::addTensorFlow);
}
