module {
  func.func @f(%arg0: memref<1xi8>, %arg1: i8, %arg2: index) {
    %0 = ub.poison : index
    scf.forall (%arg3) = (0) to (%0) step (0) {
      memref.store %arg1, %arg0[%arg2] : memref<1xi8>
    }
    return
  }
}
