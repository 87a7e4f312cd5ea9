// The four passes. docs/passes.md is generated from this file, and each example
// here is run as a test.

#ifndef LOCKSTEP_PASSES_TD
#define LOCKSTEP_PASSES_TD

include "mlir/Pass/PassBase.td"

def EliminatePassthroughIterArgs : Pass<"tfg-eliminate-passthrough-iter-args"> {
  let summary = "Remove the loop-carried values that never change";
  let description = [{
    Visits `tfg.ForRegion` and the three forms of `tfg.WhileRegion`, innermost
    first. A slot is removed if:

    - every region passes the slot's own argument on in it;
    - its initial value, block arguments and result have identical types;
    - its initial value has a token, and each user of its result accepts tokens.

    The initial value replaces the arguments and the result, and its token
    replaces their tokens. No ordering is lost: each user of the result gains
    the loop's token, and the loop gains that of the initial value's producer.
    The slot also leaves the region attributes and `_output_shapes`. A loop
    stays even if it has no slot left.

    ```mlir
    tfg.func @f(%n: tensor<i32> {tfg.name = "n"},
                %x: tensor<i32> {tfg.name = "x"}) -> (tensor<i32>) {
      %r, %done = ForRegion(%x) from %n to %n by %n {
      ^bb0(%i: tensor<i32>, %a: tensor<i32>,
           %i.ctl: !tf_type.control, %a.ctl: !tf_type.control):
        %t = Log(%a) [%a.ctl] : tensor<i32>
        yield(%a) [%t] : tensor<i32>
      } : (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) -> (tensor<i32>)
      return(%r) : tensor<i32>
    }
    ```

    becomes

    ```mlir
    tfg.func @f(%n: tensor<i32> {tfg.name = "n"},
                %x: tensor<i32> {tfg.name = "x"}) -> (tensor<i32>) {
      %done = ForRegion from %n to %n by %n {
      ^bb0(%i: tensor<i32>, %i.ctl: !tf_type.control):
        %t = Log(%x) [%x.ctl] : tensor<i32>
        yield [%t]
      } : (tensor<i32>, tensor<i32>, tensor<i32>)
      return(%x) [%done] : tensor<i32>
    }
    ```
  }];
}

def ConvertControlFlowToSCF : Pass<"convert-tf-control-flow-to-scf", "::mlir::ModuleOp"> {
  let summary = "Lower `tf.IfRegion` and `tf.WhileRegion` to `scf`";
  let description = [{
    `scf.if` keeps the result types, and its yields are cast to them.
    `scf.while` carries the types of the condition region's arguments: inputs
    and yields are cast to those, and from those to the body's arguments and to
    the results. So each shape is checked where it was before. A `tf.Cast` is
    made only between types that differ, and discardable attributes are kept.
    The module is then folded greedily, which hoists constants and drops dead
    pure ops.

    ```mlir
    func.func @f(%p: tensor<i1>, %x: tensor<i32>, %u: tensor<*xi32>) -> tensor<i32> {
      %r = "tf.IfRegion"(%p) ({
        "tf.Yield"(%x) : (tensor<i32>) -> ()
      }, {
        "tf.Yield"(%u) : (tensor<*xi32>) -> ()
      }) {is_stateless = true} : (tensor<i1>) -> tensor<i32>
      return %r : tensor<i32>
    }
    ```

    becomes

    ```mlir
    func.func @f(%p: tensor<i1>, %x: tensor<i32>, %u: tensor<*xi32>) -> tensor<i32> {
      %c = tensor.extract %p[] : tensor<i1>
      %r = scf.if %c -> tensor<i32> {
        scf.yield %x : tensor<i32>
      } else {
        %v = "tf.Cast"(%u) {Truncate = false} : (tensor<*xi32>) -> tensor<i32>
        scf.yield %v : tensor<i32>
      }
      return %r : tensor<i32>
    }
    ```
  }];
  let dependentDialects = ["::mlir::scf::SCFDialect", "::mlir::tensor::TensorDialect"];
}

def OrderByDialect : Pass<"tf-order-by-dialect", "::mlir::func::FuncOp"> {
  let summary = "Reorder each block so that the ops of a dialect are together";
  let description = [{
    An op is ready once these ops of its own block are placed: the producers of
    its operands and of the values that it captures, and, unless it is pure, the
    impure op before it. Unregistered ops are impure. The pass repeatedly places
    the earliest ready op of the dialect just placed, or else the earliest ready
    op. A final op that might be a terminator stays last, and a block with a use
    before its definition is left alone.

    `arith.floordivsi`, `arith.remsi`, `arith.remui` and `math.ipowi` can trap,
    although MLIR calls them speculatable. They count as pure only if their
    second operand is a positive constant.

    The function attribute `ignore_side_effects_for_testing` makes every op
    count as pure.

    ```mlir
    func.func @f(%x: i32) -> (i32, i32) {
      %a = arith.addi %x, %x : i32
      %b = math.absi %x : i32
      %c = arith.muli %a, %x : i32
      return %b, %c : i32, i32
    }
    ```

    becomes

    ```mlir
    func.func @f(%x: i32) -> (i32, i32) {
      %a = arith.addi %x, %x : i32
      %c = arith.muli %a, %x : i32
      %b = math.absi %x : i32
      return %b, %c : i32, i32
    }
    ```
  }];
}

def DetensorizeLinalg : Pass<"tf-jitrt-detensorize-linalg", "::mlir::func::FuncOp"> {
  let summary = "Pass rank-0 inputs to `linalg.generic` as scalars";
  let description = [{
    Replaces each rank-0 tensor input of a `linalg.generic` by its element,
    extracted just before the op. Nothing else about the op changes. An op that
    would be left with no tensor at all, which `linalg` forbids, is left alone.
    The function is then folded greedily with the canonicalization patterns of
    `tensor.from_elements`, so a scalar that was just wrapped is used directly.

    ```mlir
    func.func @f(%k: i32, %out: tensor<4xi32>) -> tensor<4xi32> {
      %t = tensor.from_elements %k : tensor<i32>
      %r = linalg.generic {
          indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>],
          iterator_types = ["parallel"]}
          ins(%t : tensor<i32>) outs(%out : tensor<4xi32>) {
      ^bb0(%a: i32, %b: i32):
        linalg.yield %a : i32
      } -> tensor<4xi32>
      return %r : tensor<4xi32>
    }
    ```

    becomes

    ```mlir
    func.func @f(%k: i32, %out: tensor<4xi32>) -> tensor<4xi32> {
      %r = linalg.generic {
          indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>],
          iterator_types = ["parallel"]}
          ins(%k : i32) outs(%out : tensor<4xi32>) {
      ^bb0(%a: i32, %b: i32):
        linalg.yield %a : i32
      } -> tensor<4xi32>
      return %r : tensor<4xi32>
    }
    ```
  }];
  let dependentDialects = ["::mlir::tensor::TensorDialect"];
}

#endif // LOCKSTEP_PASSES_TD
