// The campaign's harness as a standard libFuzzer program.

#include "fuzz/campaign/Standalone.h"
#include "passes/harness/TensorFlow.h"

int main(int argc, char **argv) {
  return lockstep::fuzzerMain(argc, argv, lockstep::addTensorFlow);
}
