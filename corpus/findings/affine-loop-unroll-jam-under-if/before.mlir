#set = affine_set<(d0) : (0 >= 0)>
module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index) {
    affine.for %arg3 = 0 to 2 {
      affine.if #set(%arg2) {
        %0 = affine.for %arg4 = 0 to 0 iter_args(%arg5 = %arg1) -> (index) {
          affine.yield %arg0 : index
        }
      }
    }
    return
  }
}
