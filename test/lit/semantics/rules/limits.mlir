// RUN: python3 %S/verdicts.py %s %t

func.func @large_argument(%m: memref<100000x100000xi8>) {
  %unused = arith.constant 0 : i8
  return
}
// AFTER unsupported 4194304
func.func @large_argument(%m: memref<100000x100000xi8>) {
  return
}

// -----

func.func @large_allocation() {
  %m = memref.alloc() : memref<100000x100000xi8>
  return
}
// AFTER unsupported 4194304
func.func @large_allocation() {
  return
}

// -----

func.func @wide(%x: i5000) -> i5000 {
  %r = arith.ori %x, %x : i5000
  return %r : i5000
}
// AFTER unsupported 4096 bits
func.func @wide(%x: i5000) -> i5000 {
  return %x : i5000
}
