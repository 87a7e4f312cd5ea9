#map = affine_map<(d0) -> (d0, 2)>
module {
  func.func @f(%arg0: memref<4x4xf32>, %arg1: index, %arg2: f32, %arg3: index, %arg4: index, %arg5: f32, %arg6: memref<4x4xf32>) -> (index, index, f32) {
    %0:3 = affine.for %arg7 = 1 to 2 iter_args(%arg8 = %arg4, %arg9 = %arg4, %arg10 = %arg2) -> (index, index, f32) {
      %1:2 = affine.for %arg11 = 1 to 2 iter_args(%arg12 = %arg8, %arg13 = %arg5) -> (index, f32) {
        %4 = affine.load %arg0[%arg7, %arg11 + 1] : memref<4x4xf32>
        %5 = arith.addf %arg13, %4 : f32
        affine.yield %arg11, %5 : index, f32
      }
      %2 = arith.addi %arg9, %1#0 : index
      %3 = arith.addf %arg10, %1#1 : f32
      affine.yield %arg7, %2, %3 : index, index, f32
    }
    affine.for %arg7 = 0 to min #map(%arg1) {
      affine.for %arg8 = 0 to %arg3 {
        %1 = affine.load %arg0[%arg7, symbol(%arg3) + 1] : memref<4x4xf32>
        affine.store %1, %arg6[0, %arg8] : memref<4x4xf32>
      }
    }
    return %0#0, %0#1, %0#2 : index, index, f32
  }
}
