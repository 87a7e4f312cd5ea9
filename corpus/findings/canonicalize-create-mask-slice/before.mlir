module {
  func.func @f(%arg0: index, %arg1: index) -> i1 {
    %0 = vector.create_mask %arg0, %arg1, %arg1 : vector<3x2x2xi1>
    %1 = vector.extract_strided_slice %0 {offsets = [1, 0, 0], sizes = [2, 2, 1], strides = [1, 1, 1]} : vector<3x2x2xi1> to vector<2x2x1xi1>
    %2 = vector.extract %1[0, 0, 0] : i1 from vector<2x2x1xi1>
    return %2 : i1
  }
}
