// Runs a pipeline here, or in an outside program.

#include "fuzz/pipeline/Transformer.h"

#include "fuzz/pipeline/Source.h"

using namespace lockstep;
using namespace mlir;
using llvm::Error;
using llvm::Expected;

Expected<Pipeline> PassHost::resolve(Pipeline pipeline) const {
  return opt ? opt->resolve(std::move(pipeline))
             : resolvePipeline(std::move(pipeline));
}

Expected<Pipeline> PassHost::resolve(StringRef text) const {
  Expected<Pipeline> pipeline = Pipeline::parse(text);
  return pipeline ? resolve(std::move(*pipeline)) : pipeline.takeError();
}

Transformed lockstep::readOutput(const OutsideOpt::Output &output,
                                 MLIRContext &context) {
  auto unsupported = [](const Twine &message) {
    return Transformed{nullptr, {{Verdict::Unsupported, message.str()}}};
  };
  if (output.unreadable)
    return unsupported("--opt cannot read the program: " +
                       output.failure->message);
  if (output.failure)
    return {nullptr, output.failure};

  Expected<OwningOpRef<ModuleOp>> module =
      parseModule({output.text}, "", context);
  if (!module) {
    std::string message = toString(module.takeError());
    return unsupported("MLIR 22 cannot read what --opt printed: " +
                       StringRef(message).split(": ").second);
  }
  // Lines of a text that the user never sees would mislead.
  Location unknown = UnknownLoc::get(&context);
  (*module)->walk([&](Operation *op) { op->setLoc(unknown); });
  return {std::move(*module)};
}

Expected<Transformer> Transformer::create(const PassHost &host,
                                          const Pipeline &pipeline,
                                          MLIRContext &context) {
  Transformer transformer;
  transformer.pipeline = pipeline;
  transformer.opt = host.opt;
  if (!host.opt)
    if (Error error =
            PassRunner::create(pipeline, context).moveInto(transformer.runner))
      return error;
  return transformer;
}

Expected<Transformed> Transformer::run(ModuleOp before) {
  if (opt) {
    Expected<std::vector<Transformed>> results = runAll(before);
    if (!results)
      return results.takeError();
    return std::move(results->front());
  }
  Transformed result{before.clone()};
  result.failure = runner->run(*result.after);
  if (result.failure && result.failure->verdict != Verdict::InvalidIR)
    result.after = nullptr;
  return result;
}

Expected<std::vector<Transformed>>
Transformer::runAll(ArrayRef<ModuleOp> before) {
  std::vector<Transformed> results;
  if (!opt) {
    for (ModuleOp module : before)
      results.push_back(llvm::cantFail(run(module)));
    return results;
  }

  // Custom form, because another version refuses a keyword that it lacks. In
  // generic form it would ignore the attribute, and compute something else.
  std::vector<std::string> inputs;
  bool interpretsTransforms = pipeline.interpretsTransforms();
  for (ModuleOp module : before) {
    if (interpretsTransforms)
      if (Error error = checkHarmless(module))
        return error;
    inputs.push_back(printModule(module));
  }
  Expected<std::vector<OutsideOpt::Output>> outputs =
      opt->run(inputs, pipeline);
  if (!outputs)
    return outputs.takeError();
  for (auto [module, output] : llvm::zip(before, *outputs))
    results.push_back(readOutput(output, *module->getContext()));
  return results;
}
