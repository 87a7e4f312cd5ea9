#set = affine_set<()[s0] : (1 == 0)>
module {
  func.func @f(%arg0: index, %arg1: f32, %arg2: f32, %arg3: index, %arg4: index, %arg5: f32) -> f32 {
    %alloc = memref.alloc() : memref<1x1xf32>
    memref.store %arg5, %alloc[%arg4, %arg3] : memref<1x1xf32>
    %0 = affine.if #set()[%arg0] -> f32 {
      affine.yield %arg1 : f32
    } else {
      %1 = affine.load %alloc[0, 0] : memref<1x1xf32>
      affine.store %arg2, %alloc[0, 0] : memref<1x1xf32>
      %2 = affine.load %alloc[0, 0] : memref<1x1xf32>
      affine.yield %2 : f32
    }
    return %0 : f32
  }
}
