// The `lockstep` tool.

#include "fuzz/driver/Driver.h"

int main(int argc, char **argv) { return lockstep::lockstepMain(argc, argv); }
