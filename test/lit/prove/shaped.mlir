// Tensors and vectors of any size, and floats.
// RUN: %pairs

func.func @fuse_pointwise(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %sum = arith.addf %a, %b : tensor<?x?xf32>
  %r = arith.mulf %sum, %a : tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
func.func @fuse_pointwise.after(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.map ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%a : tensor<?x?xf32>) (%x: f32, %y: f32, %out: f32) {
    %sum = arith.addf %y, %x : f32
    %product = arith.mulf %x, %sum : f32
    // WRONG: %product = arith.mulf %y, %sum : f32
    linalg.yield %product : f32
  }
  return %r : tensor<?x?xf32>
}

func.func @slice_of_insert(%t: tensor<?xi32>, %part: tensor<?xi32>, %at: index) -> tensor<?xi32> {
  %k0 = arith.constant 0 : index
  %n = tensor.dim %part, %k0 : tensor<?xi32>
  %u = tensor.insert_slice %part into %t[%at] [%n] [1] : tensor<?xi32> into tensor<?xi32>
  %r = tensor.extract_slice %u[%at] [%n] [1] : tensor<?xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}
func.func @slice_of_insert.after(%t: tensor<?xi32>, %part: tensor<?xi32>, %at: index) -> tensor<?xi32> {
  return %part : tensor<?xi32>
  // WRONG: return %t : tensor<?xi32>
}

func.func @reduction(%a: tensor<?xf32>, %b: tensor<?xf32>, %init: tensor<f32>) -> tensor<f32> {
  %r = linalg.dot ins(%a, %b : tensor<?xf32>, tensor<?xf32>) outs(%init : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
func.func @reduction.after(%a: tensor<?xf32>, %b: tensor<?xf32>, %init: tensor<f32>) -> tensor<f32> {
  %products = arith.mulf %b, %a : tensor<?xf32>
  // WRONG: %products = arith.mulf %b, %b : tensor<?xf32>
  %r = linalg.reduce { arith.addf } ins(%products : tensor<?xf32>) outs(%init : tensor<f32>) dimensions = [0]
  return %r : tensor<f32>
}

func.func @loop_over_lanes(%v: vector<100xi32>, %x: i32) -> vector<100xi32> {
  %all = vector.broadcast %x : i32 to vector<100xi32>
  %r = arith.subi %v, %all : vector<100xi32>
  return %r : vector<100xi32>
}
func.func @loop_over_lanes.after(%v: vector<100xi32>, %x: i32) -> vector<100xi32> {
  %k0 = arith.constant 0 : index
  %k1 = arith.constant 1 : index
  %k100 = arith.constant 100 : index
  %r = scf.for %i = %k0 to %k100 step %k1 iter_args(%u = %v) -> vector<100xi32> {
  // WRONG: %r = scf.for %i = %k1 to %k100 step %k1 iter_args(%u = %v) -> vector<100xi32> {
    %old = vector.extract %u[%i] : i32 from vector<100xi32>
    %new = arith.subi %old, %x : i32
    %w = vector.insert %new, %u[%i] : i32 into vector<100xi32>
    scf.yield %w : vector<100xi32>
  }
  return %r : vector<100xi32>
}

func.func @fold_lanes() -> vector<2xf32> {
  %v = arith.constant dense<[4.0, 9.0]> : vector<2xf32>
  %r = math.sqrt %v : vector<2xf32>
  return %r : vector<2xf32>
}
func.func @fold_lanes.after() -> vector<2xf32> {
  %r = arith.constant dense<[2.0, 3.0]> : vector<2xf32>
  // WRONG: %r = arith.constant dense<[2.0, 4.0]> : vector<2xf32>
  return %r : vector<2xf32>
}

func.func @double(%x: f16) -> f16 {
  %two = arith.constant 2.0 : f16
  %r = arith.mulf %x, %two : f16
  return %r : f16
}
func.func @double.after(%x: f16) -> f16 {
  %zero = arith.constant -0.0 : f16
  // WRONG: %zero = arith.constant 0.0 : f16
  %twice = arith.addf %x, %x : f16
  %r = arith.addf %twice, %zero : f16
  return %r : f16
}

// The target may settle a choice that the source leaves open, but not open one.
func.func @choice(%x: f32, %y: f32) -> (f32, f32) {
  %open = arith.maxnumf %x, %y : f32
  %fixed = arith.addf %x, %y : f32
  return %open, %fixed : f32, f32
}
func.func @choice.after(%x: f32, %y: f32) -> (f32, f32) {
  %open = arith.maxnumf %x, %y : f32
  %fixed = arith.addf %y, %x : f32
  // WRONG: %fixed = arith.addf %y, %x fastmath<nsz> : f32
  return %open, %fixed : f32, f32
}

func.func @sparse_constant() -> tensor<2x2xi32> {
  %r = arith.constant sparse<[[0, 1], [1, 0]], [5, -7]> : tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
func.func @sparse_constant.after() -> tensor<2x2xi32> {
  %r = arith.constant dense<[[0, 5], [-7, 0]]> : tensor<2x2xi32>
  // WRONG: %r = arith.constant dense<[[0, -7], [5, 0]]> : tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
