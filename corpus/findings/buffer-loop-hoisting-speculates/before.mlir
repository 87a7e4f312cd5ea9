module {
  func.func @f(%arg0: index, %arg1: index, %arg2: i1) {
    scf.while : () -> () {
      scf.condition(%arg2)
    } do {
      %alloc = memref.alloc(%arg1, %arg0, %arg1) : memref<?x?x?xf32>
      scf.yield
    }
    return
  }
}
