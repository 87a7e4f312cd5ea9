#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> (0)>
module {
  func.func @f(%arg0: i8, %arg1: i8, %arg2: i8, %arg3: memref<?xi8>, %arg4: i8, %arg5: memref<?xi8>) {
    %0 = scf.for %arg6 = %arg1 to %arg0 step %arg2 iter_args(%arg7 = %arg3) -> (memref<?xi8>)  : i8 {
      linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel"]} ins(%arg7 : memref<?xi8>) outs(%arg5 : memref<?xi8>) {
      ^bb0(%in: i8, %out: i8):
        linalg.yield %arg4 : i8
      }
      scf.yield %arg7 : memref<?xi8>
    }
    return
  }
}
