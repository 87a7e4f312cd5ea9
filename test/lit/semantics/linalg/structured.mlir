// RUN: %twins 'one-shot-bufferize,convert-linalg-to-loops'

#ij = affine_map<(i, j) -> (i, j)>
#ji = affine_map<(i, j) -> (j, i)>
#i = affine_map<(i, j) -> (i)>
#j = affine_map<(i, j) -> (j)>

func.func @matmul(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  // WRONG: %r = linalg.matmul ins(%b, %a : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

func.func @convolution(%in: tensor<1x?x1xi32>, %k: tensor<2x1x1xi32>, %out: tensor<1x2x1xi32>) -> tensor<1x2x1xi32> {
  %r = linalg.conv_1d_nwc_wcf {dilations = dense<2> : tensor<1xi64>, strides = dense<3> : tensor<1xi64>}
  // WRONG: %r = linalg.conv_1d_nwc_wcf {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>}
    ins(%in, %k : tensor<1x?x1xi32>, tensor<2x1x1xi32>) outs(%out : tensor<1x2x1xi32>) -> tensor<1x2x1xi32>
  return %r : tensor<1x2x1xi32>
}

func.func @two_orders(%in: tensor<2x3xindex>, %other: tensor<3x2xindex>) -> (tensor<2x3xindex>, tensor<3x2xindex>) {
  %r:2 = linalg.generic {indexing_maps = [#ij, #ji], iterator_types = ["parallel", "parallel"]}
      outs(%in, %other : tensor<2x3xindex>, tensor<3x2xindex>) {
  ^bb0(%x: index, %y: index):
    %i = linalg.index 0 : index
    // WRONG: %i = linalg.index 1 : index
    %s = arith.addi %x, %i : index
    linalg.yield %y, %s : index, index
  } -> (tensor<2x3xindex>, tensor<3x2xindex>)
  return %r#0, %r#1 : tensor<2x3xindex>, tensor<3x2xindex>
}

func.func @rows_and_columns(%in: tensor<2x2xi32>, %a: tensor<2xi32>, %b: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %r:2 = linalg.generic {indexing_maps = [#ij, #i, #j], iterator_types = ["reduction", "reduction"]}
  // WRONG: %r:2 = linalg.generic {indexing_maps = [#ij, #i, #i], iterator_types = ["reduction", "reduction"]}
      ins(%in : tensor<2x2xi32>) outs(%a, %b : tensor<2xi32>, tensor<2xi32>) {
  ^bb0(%x: i32, %row: i32, %column: i32):
    %s = arith.addi %x, %row : i32
    %t = arith.subi %x, %column : i32
    linalg.yield %s, %t : i32, i32
  } -> (tensor<2xi32>, tensor<2xi32>)
  return %r#0, %r#1 : tensor<2xi32>, tensor<2xi32>
}

func.func @diagonal(%out: tensor<3x3xi32>) -> tensor<3x3xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
  // WRONG: %r = linalg.generic {indexing_maps = [#ij], iterator_types = ["parallel", "parallel"]}
      outs(%out : tensor<3x3xi32>) {
  ^bb0(%x: i32):
    %s = arith.addi %x, %x : i32
    linalg.yield %s : i32
  } -> tensor<3x3xi32>
  return %r : tensor<3x3xi32>
}

func.func @unit_and_modulo(%in: tensor<?xi32>, %out: tensor<1x5xi32>) -> tensor<1x5xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i mod 3)>,
  // WRONG: %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 2)>,
      affine_map<(i) -> (0, i)>], iterator_types = ["parallel"]}
      ins(%in : tensor<?xi32>) outs(%out : tensor<1x5xi32>) {
  ^bb0(%x: i32, %y: i32):
    linalg.yield %x : i32
  } -> tensor<1x5xi32>
  return %r : tensor<1x5xi32>
}

func.func @reduce(%in: tensor<3x3xi32>, %out: tensor<3xi32>) -> tensor<3xi32> {
  %r = linalg.reduce { arith.maxsi } ins(%in : tensor<3x3xi32>) outs(%out : tensor<3xi32>) dimensions = [0]
  // WRONG: %r = linalg.reduce { arith.maxsi } ins(%in : tensor<3x3xi32>) outs(%out : tensor<3xi32>) dimensions = [1]
  return %r : tensor<3xi32>
}

func.func @map(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.map { arith.subi } ins(%a, %b : tensor<?xi32>, tensor<?xi32>) outs(%a : tensor<?xi32>)
  // WRONG: %r = linalg.map { arith.subi } ins(%b, %a : tensor<?xi32>, tensor<?xi32>) outs(%a : tensor<?xi32>)
  return %r : tensor<?xi32>
}

func.func @broadcast_and_transpose(%in: tensor<2xi8>, %out: tensor<2x2xi8>) -> tensor<2x2xi8> {
  %b = linalg.broadcast ins(%in : tensor<2xi8>) outs(%out : tensor<2x2xi8>) dimensions = [0]
  %r = linalg.transpose ins(%b : tensor<2x2xi8>) outs(%out : tensor<2x2xi8>) permutation = [1, 0]
  // WRONG: %r = linalg.copy ins(%b : tensor<2x2xi8>) outs(%out : tensor<2x2xi8>) -> tensor<2x2xi8>
  return %r : tensor<2x2xi8>
}

func.func @buffers(%x: i32, %m: memref<?xi32, strided<[2]>>, %sum: memref<i32>) {
  linalg.fill ins(%x : i32) outs(%m : memref<?xi32, strided<[2]>>)
  linalg.dot ins(%m, %m : memref<?xi32, strided<[2]>>, memref<?xi32, strided<[2]>>) outs(%sum : memref<i32>)
  // WRONG: linalg.reduce { arith.addi } ins(%m : memref<?xi32, strided<[2]>>) outs(%sum : memref<i32>) dimensions = [0]
  return
}

func.func @sizes_must_agree(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.copy ins(%a : tensor<?xi32>) outs(%a : tensor<?xi32>) -> tensor<?xi32>
  // WRONG: %r = linalg.copy ins(%a : tensor<?xi32>) outs(%b : tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
