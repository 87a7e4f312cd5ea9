// What `run` prints is what MLIR's runner prints, but for addresses.
// RUN: lockstep run %s --entry main | sed 's/0x[0-9a-f]*//' > %t.ours
// RUN: mlir-opt %s --convert-vector-to-scf --convert-scf-to-cf --expand-strided-metadata \
// RUN:   --convert-func-to-llvm --convert-vector-to-llvm --convert-to-llvm --reconcile-unrealized-casts \
// RUN: | mlir-runner -e main --entry-point-result=void \
// RUN:   --shared-libs=%{mlir_dir}/../../libmlir_runner_utils.so \
// RUN:   --shared-libs=%{mlir_dir}/../../libmlir_c_runner_utils.so \
// RUN: | sed 's/0x[0-9a-f]*//' > %t.theirs
// RUN: diff %t.ours %t.theirs
// RUN: FileCheck %s < %t.ours

// CHECK: ( ( 1.5, -0 ), ( 1e+20, inf ) )
// CHECK: rank = 2 offset = 1 sizes = [2, 3] strides = [6, 2] data =

memref.global constant @cube : memref<2x3x2xi32> = dense<[[[1, -2], [3, 4], [5, 6]], [[7, 8], [9, 10], [11, 12]]]>
memref.global constant @one : memref<f32> = dense<0.1>
memref.global constant @letters : memref<2xi8> = dense<[72, 105]>

func.func private @printMemrefI32(memref<*xi32>)
func.func private @printMemrefF32(memref<*xf32>)
func.func private @printMemref1dI8(memref<2xi8>) attributes {llvm.emit_c_interface}
func.func private @printMemrefShapeI32(memref<*xi32>) attributes {llvm.emit_c_interface}
func.func private @printU64(i64)
func.func private @printF64(f64)
func.func private @printComma()
func.func private @printNewline()

func.func @main() {
  %floats = arith.constant dense<[[1.5, -0.0], [1.0e20, 0x7F800000]]> : vector<2x2xf32>
  vector.print %floats : vector<2x2xf32>
  %bits = arith.constant dense<[true, false]> : vector<2xi1>
  vector.print %bits : vector<2xi1> punctuation <comma>
  %narrow = arith.constant dense<-3> : vector<i4>
  vector.print %narrow : vector<i4>
  %unsigned = arith.constant dense<200> : vector<2xui8>
  vector.print %unsigned : vector<2xui8>
  %index = arith.constant -1 : index
  vector.print %index : index
  vector.print str "100%d\n"

  %integer = arith.constant -1 : i64
  %third = arith.constant 0.333333333 : f64
  call @printU64(%integer) : (i64) -> ()
  call @printComma() : () -> ()
  call @printF64(%third) : (f64) -> ()
  call @printNewline() : () -> ()

  %cube = memref.get_global @cube : memref<2x3x2xi32>
  %any = memref.cast %cube : memref<2x3x2xi32> to memref<*xi32>
  call @printMemrefI32(%any) : (memref<*xi32>) -> ()
  call @printMemrefShapeI32(%any) : (memref<*xi32>) -> ()
  %face = memref.subview %cube[0, 0, 1] [2, 3, 1] [1, 1, 1]
    : memref<2x3x2xi32> to memref<2x3xi32, strided<[6, 2], offset: 1>>
  %anyFace = memref.cast %face : memref<2x3xi32, strided<[6, 2], offset: 1>> to memref<*xi32>
  call @printMemrefI32(%anyFace) : (memref<*xi32>) -> ()
  %one = memref.get_global @one : memref<f32>
  %anyOne = memref.cast %one : memref<f32> to memref<*xf32>
  call @printMemrefF32(%anyOne) : (memref<*xf32>) -> ()
  %letters = memref.get_global @letters : memref<2xi8>
  call @printMemref1dI8(%letters) : (memref<2xi8>) -> ()
  return
}
