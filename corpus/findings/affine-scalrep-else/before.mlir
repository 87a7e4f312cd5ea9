#set = affine_set<()[s0] : (1 == 0)>
module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: index, %arg4: index, %arg5: index, %arg6: index) -> index {
    %alloc = memref.alloc() : memref<1x1xindex>
    memref.store %arg4, %alloc[%arg3, %arg2] : memref<1x1xindex>
    affine.if #set()[%arg0] {
    } else {
      affine.store %arg1, %alloc[0, 0] : memref<1x1xindex>
      %1 = affine.load %alloc[0, 0] : memref<1x1xindex>
      affine.store %1, %alloc[0, 0] : memref<1x1xindex>
    }
    %0 = memref.load %alloc[%arg6, %arg5] : memref<1x1xindex>
    return %0 : index
  }
}
