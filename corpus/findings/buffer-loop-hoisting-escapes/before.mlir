module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index) -> i32 {
    %alloc = memref.alloc() : memref<2xmemref<i32>>
    scf.for %arg3 = %arg2 to %arg1 step %arg0 {
      %alloc_0 = memref.alloc() : memref<i32>
      %2 = arith.index_cast %arg3 : index to i32
      memref.store %2, %alloc_0[] : memref<i32>
      memref.store %alloc_0, %alloc[%arg3] : memref<2xmemref<i32>>
    }
    %0 = memref.load %alloc[%arg2] : memref<2xmemref<i32>>
    %1 = memref.load %0[] : memref<i32>
    return %1 : i32
  }
}
