#map = affine_map<()[s0] -> (0, 3)>
module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: index, %arg4: index) -> index {
    %alloc = memref.alloc() : memref<1xindex>
    memref.store %arg3, %alloc[%arg2] : memref<1xindex>
    affine.for %arg5 = 2 to min #map()[%arg1] {
      affine.store %arg0, %alloc[0] : memref<1xindex>
    }
    %0 = memref.load %alloc[%arg4] : memref<1xindex>
    return %0 : index
  }
}
