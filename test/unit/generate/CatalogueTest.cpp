// The list of upstream passes, against the passes themselves.

#include "fuzz/campaign/Catalogue.h"

#include "fuzz/pipeline/Source.h"
#include "fuzz/toolkit/Toolkit.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"

#include <gtest/gtest.h>

using namespace lockstep;
using namespace mlir;

TEST(Catalogue, NamesRealPassesAndOptions) {
  Toolkit toolkit;
  for (const CatalogueEntry &entry : getCatalogue()) {
    for (const std::string &variant : entry.getVariants()) {
      OpPassManager passes;
      EXPECT_TRUE(succeeded(parsePassPipeline(variant, passes))) << variant;
    }
    for (StringRef feeder : llvm::split(entry.feeders, ' '))
      EXPECT_TRUE(feeder.empty() || findInCatalogue(feeder)) << feeder.str();
  }
}

TEST(Catalogue, CombinesOneOptionOfEachGroup) {
  CatalogueEntry entry = {"p", 1, "a=1|a=2+b |c"};
  EXPECT_EQ(entry.getVariants(),
            (std::vector<std::string>{"p{a=1}", "p{a=1 c}", "p{a=2 b}",
                                      "p{a=2 b c}"}));
}

TEST(Catalogue, KeepsPassesFromProgramsTheyAreNotFor) {
  Toolkit toolkit;
  std::unique_ptr<MLIRContext> context = toolkit.makeContext();
  auto admits = [&](StringRef pass, StringRef body) {
    std::string text = ("func.func @f(%c: i1, %i: index, %m: memref<4xi8>, "
                        "%t: memref<memref<4xi8>>) {" +
                        body + "\nreturn }")
                           .str();
    return getPrecondition(pass)(
        *llvm::cantFail(parseModule({text}, "test", *context)));
  };
  EXPECT_TRUE(admits("convert-scf-to-cf", "scf.if %c { scf.if %c {} }"));
  EXPECT_FALSE(
      admits("convert-scf-to-cf", "affine.for %j = 0 to 2 { scf.if %c {} }"));
  EXPECT_TRUE(admits("buffer-hoisting",
                     "memref.store %m, %t[] : memref<memref<4xi8>>"));
  EXPECT_FALSE(admits("buffer-hoisting", "memref.dealloc %m : memref<4xi8>"));
  EXPECT_TRUE(admits("buffer-deallocation-pipeline", ""));
  EXPECT_FALSE(admits("buffer-deallocation-pipeline",
                      "memref.store %m, %t[] : memref<memref<4xi8>>"));
  EXPECT_TRUE(admits("generate-runtime-verification",
                     "memref.subview %m[0][1][1] : memref<4xi8> to "
                     "memref<1xi8, strided<[1]>>"));
  EXPECT_FALSE(admits("generate-runtime-verification",
                      "memref.subview %m[%i][1][1] : memref<4xi8> to "
                      "memref<1xi8, strided<[1], offset: ?>>"));
  EXPECT_EQ(getPrecondition("cse"), nullptr);
}
