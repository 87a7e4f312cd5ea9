// The utilities of tfg: their answers, and their failures.

#include "passes/tensorflow/ir/LoopUtils.h"

#include "passes/tensorflow/Register.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "gtest/gtest.h"

using namespace mlir;
using namespace lockstep::tfg;

static constexpr StringLiteral source = R"mlir(
!T = tensor<i32>
!C = !tf_type.control
tfg.func @f(%x: !T, %y: !T) -> (!T) {
  %r:3, %t = ForRegion(%x, %y, %x) [%y.ctl] from %x to %x by %x {
  ^bb0(%i: !T, %a: !T, %b: !T, %c: !T, %it: !C, %at: !C, %bt: !C, %ct: !C):
    yield(%a, %b, %c) [%ct] : !T, !T, !T
  } {region_attrs = #tfg.region_attrs<{} [{tf.i}, {tf.a}, {tf.b}, {tf.c}]
                                      [{tf.x}, {tf.y}, {tf.z}]>}
    : (!T, !T, !T, !T, !T, !T) -> (!T, !T, !T)
  %done = NoOp
  %plain = "toy.regions"() ({
  ^odd(%p: !T, %q: !T, %pt: !C):
    "toy.end"() : () -> ()
  }, {
  ^split(%p: !T, %pt: !C):
    "toy.end"() : () -> ()
  }) : () -> !T
  return(%r#1) : !T
})mlir";

namespace {
class LoopUtils : public testing::Test {
protected:
  void SetUp() override {
    DialectRegistry registry;
    lockstep::registerTensorFlowDialects(registry);
    context.appendDialectRegistry(registry);
    context.allowUnregisteredDialects();
    module = parseSourceString<ModuleOp>(source, &context);
    ASSERT_TRUE(module);
    function = &module->getBody()->front().getRegion(0);
    loop = cast<ForRegionOp>(function->front().front());
    noOp = loop->getNextNode();
    foreign = noOp->getNextNode();
    body = &loop.getBodyRegion();
  }

  static llvm::BitVector only(unsigned bit, unsigned size) {
    return llvm::BitVector(size).set(bit);
  }

  MLIRContext context{MLIRContext::Threading::DISABLED};
  OwningOpRef<ModuleOp> module;
  Region *function = nullptr, *body = nullptr;
  ForRegionOp loop;
  Operation *noOp = nullptr, *foreign = nullptr;
};
} // namespace

TEST_F(LoopUtils, PairsTheHalvesOfASplitBlock) {
  Arguments data = *getLoopDataArguments(*body), tokens = *getLoopTokens(*body);
  ASSERT_EQ(data.size(), 4U);
  for (auto [value, token] : llvm::zip_equal(data, tokens)) {
    EXPECT_EQ(token.getArgNumber(), value.getArgNumber() + 4);
    EXPECT_TRUE(*getLoopTokenOf(value) == token);
    EXPECT_TRUE(*getLoopDataOf(token) == value);
    EXPECT_TRUE(*lookUpToken(value) == token);
    EXPECT_TRUE(*lookUpData(token) == value);
  }
}

TEST_F(LoopUtils, FailsWithoutTheSplitLayout) {
  for (Region *region : {function, &foreign->getRegion(0)}) {
    EXPECT_TRUE(failed(getLoopDataArguments(*region)));
    EXPECT_TRUE(failed(getLoopTokens(*region)));
    EXPECT_TRUE(failed(getLoopTokenOf(region->getArguments().front())));
    EXPECT_TRUE(failed(getLoopDataOf(region->getArguments().back())));
  }
}

TEST_F(LoopUtils, FailsOnTheWrongHalf) {
  BlockArgument data = body->getArgument(0), token = body->getArgument(4);
  EXPECT_TRUE(failed(getLoopTokenOf(token)));
  EXPECT_TRUE(failed(getLoopDataOf(data)));
  EXPECT_TRUE(failed(lookUpToken(token)));
  EXPECT_TRUE(failed(lookUpData(data)));
}

TEST_F(LoopUtils, LooksUpPartnersOfAnyValue) {
  EXPECT_TRUE(*lookUpToken(function->getArgument(2)) ==
              function->getArgument(3));
  EXPECT_TRUE(*lookUpData(function->getArgument(1)) ==
              function->getArgument(0));
  EXPECT_TRUE(*lookUpToken(loop.getOuts()[2]) == loop.getCtl());
  EXPECT_TRUE(*lookUpData(loop.getCtl()) == loop.getOuts()[0]);
}

TEST_F(LoopUtils, FindsNoPartnerWhereThereIsNone) {
  EXPECT_FALSE(*lookUpData(noOp->getResult(0)));
  EXPECT_FALSE(*lookUpToken(foreign->getResult(0)));
  EXPECT_FALSE(*lookUpToken(foreign->getRegion(1).getArgument(0)));
  EXPECT_FALSE(*lookUpData(foreign->getRegion(1).getArgument(1)));
}

TEST_F(LoopUtils, ErasesASlotWithItsTokenAndAttributes) {
  auto smaller =
      cast<ForRegionOp>(eraseSlots(loop, only(0, 3))->getOperation());
  EXPECT_TRUE(succeeded(verify(*module)));
  ASSERT_EQ(smaller.getInit().size(), 2U);
  EXPECT_TRUE(smaller.getInit()[0] == function->getArgument(2));
  EXPECT_EQ(smaller.getCtls().size(), 1U);
  EXPECT_EQ(smaller.getBodyRegion().getNumArguments(), 6U);
  RegionAttr attrs = smaller.getRegionAttrsAttr();
  EXPECT_TRUE(cast<DictionaryAttr>(attrs.getArgAttrs()[1]).contains("tf.b"));
  EXPECT_TRUE(cast<DictionaryAttr>(attrs.getResAttrs()[0]).contains("tf.y"));
}

TEST_F(LoopUtils, LeavesAloneWhatItCannotErase) {
  // A used result, a used token, and a list of the wrong length.
  EXPECT_TRUE(failed(eraseSlots(loop, only(1, 3))));
  EXPECT_TRUE(failed(eraseSlots(loop, only(2, 3))));
  EXPECT_TRUE(failed(eraseSlots(loop, only(0, 2))));
  EXPECT_TRUE(failed(eraseLoopArguments(*body, only(1, 4))));
  EXPECT_TRUE(failed(eraseLoopArguments(foreign->getRegion(1), only(0, 1))));
  EXPECT_TRUE(failed(eraseLoopResults(*body, only(0, 2))));
  EXPECT_TRUE(failed(eraseLoopResults(*function, only(0, 1))));
  EXPECT_EQ(body->getNumArguments(), 8U);
  EXPECT_TRUE(succeeded(verify(*module)));
}
