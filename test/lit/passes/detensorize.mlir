// RUN: lockstep-opt %s --tf-jitrt-detensorize-linalg -o %t
// RUN: FileCheck %s < %t
// RUN: lockstep-opt %t --tf-jitrt-detensorize-linalg | diff - %t

#none = affine_map<() -> ()>

// CHECK-LABEL: @only_inputs_change
// CHECK: %[[E:.*]] = tensor.extract %arg0[] : tensor<index>
// CHECK: %[[K:.*]] = arith.index_cast %[[E]] : index to i32
// CHECK: doc = "d"
// CHECK-SAME: library_call = "l"
// CHECK-SAME: ins(%[[K]] : i32) outs(%arg1 : tensor<i32>) attrs = {my.note}
func.func @only_inputs_change(%k: tensor<index>, %out: tensor<i32>) -> tensor<i32> {
  %n = arith.index_cast %k : tensor<index> to tensor<i32>
  %r = linalg.generic {doc = "d", library_call = "l", indexing_maps = [#none, #none], iterator_types = []}
      ins(%n : tensor<i32>) outs(%out : tensor<i32>) attrs = {my.note} {
  ^bb0(%a: i32, %b: i32):
    linalg.yield %a : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}

// CHECK-LABEL: @left_alone
// CHECK-NOT: tensor.extract
func.func @left_alone(%t: tensor<i32>, %m: memref<i32>) -> tensor<i32> {
  linalg.generic {indexing_maps = [#none, #none], iterator_types = []}
      ins(%m : memref<i32>) outs(%m : memref<i32>) {
  ^bb0(%a: i32, %b: i32):
    linalg.yield %a : i32
  }
  // Without its one tensor, this would not verify.
  linalg.generic {indexing_maps = [#none], iterator_types = []} ins(%t : tensor<i32>) {
  ^bb0(%a: i32):
    vector.print %a : i32
    linalg.yield
  }
  %r = linalg.copy ins(%t : tensor<i32>) outs(%t : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
