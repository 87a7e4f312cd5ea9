#set = affine_set<(d0) : (-1 >= 0)>
module {
  func.func @f(%arg0: i8, %arg1: index) {
    %alloc = memref.alloc() : memref<i8>
    affine.for %arg2 = 0 to 2 {
      affine.if #set(%arg1) {
      } else {
        affine.store %arg0, %alloc[] : memref<i8>
      }
    }
    return
  }
}
