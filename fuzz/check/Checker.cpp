// Translates both sides of a function, and hands them to an engine.

#include "fuzz/check/Checker.h"

#include "oracle/core/Adapt.h"
#include "oracle/interpret/Json.h"

using namespace lockstep;
using mlir::FunctionOpInterface;

static Judgement unsupported(llvm::Error error) {
  return {Verdict::Unsupported, toString(std::move(error))};
}

/// Whether a port of type `after` may stand for one of type `before`, as far as
/// `core::adapt` cannot tell: the core knows no memory spaces, no encodings,
/// and no difference between two types without semantics.
static bool mayBecome(mlir::Type before, mlir::Type after) {
  auto buffer = llvm::dyn_cast<mlir::BaseMemRefType>(after);
  if (!buffer || !llvm::isa<mlir::TensorType, mlir::BaseMemRefType>(before))
    return before == after;
  auto old = llvm::cast<mlir::ShapedType>(before);
  auto oldBuffer = llvm::dyn_cast<mlir::BaseMemRefType>(before);
  return old.getElementType() == buffer.getElementType() &&
         old.hasRank() == buffer.hasRank() &&
         (!old.hasRank() || old.getRank() == buffer.getRank()) &&
         (!oldBuffer || oldBuffer.getMemorySpace() == buffer.getMemorySpace());
}

bool Checker::keepsTypes(FunctionOpInterface after) const {
  llvm::ArrayRef<mlir::Type> arguments = after.getArgumentTypes();
  llvm::ArrayRef<mlir::Type> results = after.getResultTypes();
  auto takeFrom = [](llvm::ArrayRef<mlir::Type> &types, mlir::Type before) {
    return !types.empty() && mayBecome(before, types.front()) &&
           types.consume_front();
  };
  // The arguments that are left over are out-parameters.
  return llvm::all_of(
             argumentTypes,
             [&](mlir::Type type) { return takeFrom(arguments, type); }) &&
         llvm::all_of(resultTypes, [&](mlir::Type type) {
           return takeFrom(arguments, type) || takeFrom(results, type);
         });
}

Checker::Checker(const Semantics &semantics, CheckOptions options)
    : options(std::move(options)),
      translation(semantics, this->options.indexWidth) {}

TranslateOptions Checker::getTranslateOptions() const {
  TranslateOptions translate;
  translate.nameOf = options.nameOf;
  if (const llvm::StringSet<> *dialects = options.outsideDialects)
    translate.isRegisteredElsewhere = [dialects](mlir::OperationName name) {
      return dialects->contains(name.getDialectNamespace());
    };
  return translate;
}

std::optional<Judgement> Checker::setSource(FunctionOpInterface before) {
  misfits.assign(1 + options.where.size(), "");
  firstInput.reset();
  argumentTypes.assign(before.getArgumentTypes());
  resultTypes.assign(before.getResultTypes());

  TranslateOptions translate = getTranslateOptions();
  if (!options.where.empty())
    translate.onEntry = [&](core::Builder &builder,
                            const core::Signature &signature,
                            core::ValRange arguments) {
      for (auto [index, condition] : llvm::enumerate(options.where))
        misfits[1 + index] =
            toString(condition.emit(builder, signature, arguments));
    };
  if (llvm::Error error = translation.translate(before, source, translate))
    return unsupported(std::move(error));

  if (!options.args.empty())
    misfits[0] = toString(
        parseArguments(options.args, source.signature).moveInto(firstInput));
  return std::nullopt;
}

Proof Checker::checkTarget(FunctionOpInterface after) {
  if (!after)
    return {{Verdict::Unsupported, "the function is gone"}};
  if (after.isExternal())
    return {{Verdict::Unsupported, "the function lost its body"}};
  if (llvm::Error error =
          translation.translate(after, target, getTranslateOptions()))
    return {unsupported(std::move(error))};
  if (!keepsTypes(after))
    return {{Verdict::Unsupported, "the signature changed"}};
  for (auto [old, port] :
       llvm::zip(source.signature.arguments, target.signature.arguments))
    if (old.isView() && !old.noAlias && port.noAlias)
      target.narrowed =
          "the pass added a promise that an argument aliases no other";
  if (llvm::Error error = core::adapt(target, source.signature))
    return {unsupported(std::move(error))};

  CompareOptions compare = options.compare;
  if (firstInput)
    compare.first = *firstInput;
  if (!options.prove)
    return {comparer.compare(source, target, compare)};

  for (const Input &input : compare.first) {
    Judgement judgement =
        comparer.replay(source, target, input, options.compare);
    if (judgement.verdict == Verdict::Miscompile)
      return {std::move(judgement)};
  }
  ProveOptions proveOptions = *options.prove;
  proveOptions.assumed |= compare.assumed;
  return prove(source, target, proveOptions);
}

Proof Checker::check(const FunctionPair &pair) {
  if (isUnchanged(pair))
    return {{Verdict::Unchanged}};
  if (std::optional<Judgement> failure = setSource(pair.before))
    return {std::move(*failure)};
  return checkTarget(pair.after);
}
