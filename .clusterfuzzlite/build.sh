#!/bin/bash
# Puts a fuzzer for each pass, and the libraries that it needs, in $OUT.
set -euo pipefail

passes=(tfg-eliminate-passthrough-iter-args convert-tf-control-flow-to-scf
  tf-order-by-dialect tf-jitrt-detensorize-linalg)

# The image's flags choose libc++, but the packaged MLIR uses libstdc++.
unset CFLAGS CXXFLAGS
export LOCKSTEP_BUILD=${LOCKSTEP_BUILD:-$WORK/build}
export LOCKSTEP_CMAKE_FLAGS='-DLOCKSTEP_SANITIZE=ON -DLOCKSTEP_TESTS=OFF'
./run build

# Fuzzers run in another image, which has only the C library.
fuzzer=$LOCKSTEP_BUILD/bin/lockstep-fuzzer
mkdir -p "$OUT/lib"
ldd "$fuzzer" | awk '$3 ~ /^\// && $1 !~ /^lib(c|m|dl|rt|pthread|resolv)\.so/ { print $3 }' |
  xargs cp -L -t "$OUT/lib"
for pass in "${passes[@]}"; do
  # The fuzzer takes its pass from its name.
  cp "$fuzzer" "$OUT/lockstep-fuzzer--$pass"
done
