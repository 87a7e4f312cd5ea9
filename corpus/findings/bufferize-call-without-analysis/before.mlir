#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d0)>
module {
  memref.global "private" constant @global0 : memref<3x2xi64> = dense<[[1, 2], [3, 4], [5, 6]]>
  func.func private @callee1(%arg0: tensor<3xi64>, %arg1: tensor<3xi64>) -> tensor<3x2xi64> {
    %alloc = memref.alloc() : memref<3x2xi64>
    %0 = memref.get_global @global0 : memref<3x2xi64>
    memref.copy %0, %alloc : memref<3x2xi64> to memref<3x2xi64>
    %1 = bufferization.to_tensor %alloc restrict writable : memref<3x2xi64> to tensor<3x2xi64>
    return %1 : tensor<3x2xi64>
  }
  func.func private @callee2(%arg0: tensor<3x2xi64>) -> tensor<3x2xi32> attributes {no_inline} {
    %cst = arith.constant dense<2> : tensor<3x2xi32>
    %cst_0 = arith.constant dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
    %c9223372036854775807 = arith.constant 9223372036854775807 : index
    %c3 = arith.constant 3 : index
    %c7 = arith.constant 7 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c-1 = arith.constant -1 : index
    %c0_i32 = arith.constant 0 : i32
    %0 = bufferization.materialize_in_destination %cst in %cst_0 : (tensor<3x2xi32>, tensor<3x2xi32>) -> tensor<3x2xi32>
    %1 = arith.andi %c9223372036854775807, %c3 : index
    %2 = arith.cmpi ne, %1, %c7 : index
    cf.cond_br %2, ^bb1(%0, %1 : tensor<3x2xi32>, index), ^bb1(%0, %1 : tensor<3x2xi32>, index)
  ^bb1(%3: tensor<3x2xi32>, %4: index):  // 3 preds: ^bb0, ^bb0, ^bb1
    %5 = arith.cmpi sgt, %4, %c0 : index
    %6 = arith.subi %4, %c1 : index
    cf.cond_br %5, ^bb1(%0, %6 : tensor<3x2xi32>, index), ^bb2(%0, %6 : tensor<3x2xi32>, index)
  ^bb2(%7: tensor<3x2xi32>, %8: index):  // pred: ^bb1
    %9 = arith.xori %c-1, %1 : index
    %10 = tensor.empty() : tensor<3x2xi32>
    %11 = linalg.fill ins(%c0_i32 : i32) outs(%10 : tensor<3x2xi32>) -> tensor<3x2xi32>
    %12 = arith.index_cast %9 : index to i32
    %13 = arith.remui %1, %c3 : index
    %inserted = tensor.insert %12 into %11[%13, %c0] : tensor<3x2xi32>
    return %inserted : tensor<3x2xi32>
  }
  func.func @f(%arg0: i64, %arg1: i64, %arg2: tensor<3x2xi64>, %arg3: index, %arg4: tensor<3x2xi64>, %arg5: index) -> (tensor<3x2xi64>, tensor<3x2xi64>) {
    %cst = arith.constant dense<12> : tensor<3x3xi64>
    %cst_0 = arith.constant dense<0> : tensor<3xi64>
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c0_i64 = arith.constant 0 : i64
    %0 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "reduction"]} ins(%cst : tensor<3x3xi64>) outs(%cst_0 : tensor<3xi64>) {
    ^bb0(%in: i64, %out: i64):
      %22 = arith.shrui %in, %arg0 : i64
      %23 = arith.xori %out, %22 : i64
      linalg.yield %23 : i64
    } -> tensor<3xi64>
    %1 = call @callee1(%0, %0) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3x2xi64>
    %2 = call @callee1(%0, %0) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3x2xi64>
    %3 = arith.cmpi ne, %arg0, %arg1 : i64
    cf.cond_br %3, ^bb1(%1, %2 : tensor<3x2xi64>, tensor<3x2xi64>), ^bb1(%2, %2 : tensor<3x2xi64>, tensor<3x2xi64>)
  ^bb1(%4: tensor<3x2xi64>, %5: tensor<3x2xi64>):  // 2 preds: ^bb0, ^bb0
    %6 = call @callee2(%5) : (tensor<3x2xi64>) -> tensor<3x2xi32>
    %7 = call @callee2(%5) : (tensor<3x2xi64>) -> tensor<3x2xi32>
    %extracted = tensor.extract %6[%arg3, %c0] : tensor<3x2xi32>
    %8 = arith.extui %extracted : i32 to i64
    %inserted = tensor.insert %8 into %5[%arg3, %c1] : tensor<3x2xi64>
    %extracted_1 = tensor.extract %7[%arg3, %c1] : tensor<3x2xi32>
    %9 = arith.extsi %extracted_1 : i32 to i64
    %inserted_2 = tensor.insert %9 into %arg2[%arg3, %c0] : tensor<3x2xi64>
    cf.switch %arg0 : i64, [
      default: ^bb2(%inserted, %inserted_2 : tensor<3x2xi64>, tensor<3x2xi64>),
      0: ^bb2(%inserted_2, %inserted_2 : tensor<3x2xi64>, tensor<3x2xi64>),
      2: ^bb2(%inserted_2, %arg4 : tensor<3x2xi64>, tensor<3x2xi64>)
    ]
  ^bb2(%10: tensor<3x2xi64>, %11: tensor<3x2xi64>):  // 3 preds: ^bb1, ^bb1, ^bb1
    %12 = arith.subi %arg3, %arg5 : index
    %13 = tensor.empty() : tensor<3x2xi64>
    %14 = linalg.fill ins(%c0_i64 : i64) outs(%13 : tensor<3x2xi64>) -> tensor<3x2xi64>
    %15 = arith.index_castui %12 : index to i64
    %inserted_3 = tensor.insert %15 into %11[%arg3, %c0] : tensor<3x2xi64>
    cf.cond_br %3, ^bb4(%inserted_3, %14 : tensor<3x2xi64>, tensor<3x2xi64>), ^bb3(%inserted_3, %14 : tensor<3x2xi64>, tensor<3x2xi64>)
  ^bb3(%16: tensor<3x2xi64>, %17: tensor<3x2xi64>):  // pred: ^bb2
    %18 = bufferization.materialize_in_destination %17 in %arg4 : (tensor<3x2xi64>, tensor<3x2xi64>) -> tensor<3x2xi64>
    return %18, %18 : tensor<3x2xi64>, tensor<3x2xi64>
  ^bb4(%19: tensor<3x2xi64>, %20: tensor<3x2xi64>):  // pred: ^bb2
    %21 = bufferization.materialize_in_destination %20 in %arg4 : (tensor<3x2xi64>, tensor<3x2xi64>) -> tensor<3x2xi64>
    return %21, %21 : tensor<3x2xi64>, tensor<3x2xi64>
  }
}
