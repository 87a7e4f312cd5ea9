module {
  func.func @f(%arg0: memref<1x1x1xi8>, %arg1: i1, %arg2: i8, %arg3: memref<1x1x1xi8>) {
    affine.store %arg2, %arg0[0, 0, 0] : memref<1x1x1xi8>
    %0 = scf.if %arg1 -> (memref<1x1x1xi8>) {
      scf.yield %arg3 : memref<1x1x1xi8>
    } else {
      scf.yield %arg0 : memref<1x1x1xi8>
    }
    %1 = affine.load %0[0, 0, 0] : memref<1x1x1xi8>
    return
  }
}
