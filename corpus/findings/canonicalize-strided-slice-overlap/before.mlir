module {
  func.func @f(%arg0: vector<1x2x2xi8>, %arg1: vector<1x2x2xi8>, %arg2: vector<1x3x3xi8>) -> vector<1x2x1xi8> {
    %0 = vector.insert_strided_slice %arg1, %arg2 {offsets = [0, 0, 0], strides = [1, 1, 1]} : vector<1x2x2xi8> into vector<1x3x3xi8>
    %1 = vector.insert_strided_slice %arg0, %0 {offsets = [0, 1, 0], strides = [1, 1, 1]} : vector<1x2x2xi8> into vector<1x3x3xi8>
    %2 = vector.extract_strided_slice %1 {offsets = [0, 0, 0], sizes = [1, 2, 1], strides = [1, 1, 1]} : vector<1x3x3xi8> to vector<1x2x1xi8>
    return %2 : vector<1x2x1xi8>
  }
}
