// Records a run, and carries inputs over to edited functions.

#include "fuzz/triage/Trace.h"

#include "oracle/interpret/Interpreter.h"
#include "oracle/interpret/Json.h"

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/APFloat.h"

using namespace mlir;

namespace lockstep {
namespace {

constexpr uint64_t maxTracedSteps = 1'000'000;
constexpr uint64_t maxReads = 200'000;

class Recorder final : public Observer {
public:
  struct Watch {
    Value value;
    unsigned function;
    /// The value itself, or the sizes of a buffer.
    llvm::SmallVector<core::ValueId, 1> ids;
  };

  Recorder(const core::Program &program, ArrayRef<Watch> watches,
           unsigned sightings)
      : sightings(sightings) {
    std::vector<std::vector<core::BlockId>> blockOfInst;
    for (const core::Function &function : program.functions) {
      auto &blocks = blockOfInst.emplace_back(function.insts.size());
      for (auto [id, block] : llvm::enumerate(function.blocks))
        std::fill_n(blocks.begin() + block.insts.first, block.insts.count, id);
    }
    for (const Watch &watch : watches) {
      core::BlockId block = 0;
      if (!watch.ids.empty()) {
        // Values are numbered as they are made, so the last sees the others.
        const core::Value &value = program.functions[watch.function]
                                       .values[*llvm::max_element(watch.ids)];
        if (value.origin == core::Value::Origin::Argument)
          block = value.data;
        else if (value.origin == core::Value::Origin::Result)
          block = blockOfInst[watch.function][value.data];
      }
      byBlock[{watch.function, block}].push_back(&watch);
    }
  }

  void leaveBlock(unsigned function, core::BlockId block,
                  const Frame &frame) override {
    auto watches = byBlock.find({function, block});
    if (watches == byBlock.end() || time > maxReads)
      return;
    for (const Watch *watch : watches->second) {
      History &history = trace[watch->value];
      if (isa<MemRefType>(watch->value.getType())) {
        history.last.sizes.clear();
        for (core::ValueId size : watch->ids)
          history.last.sizes.push_back(frame.readCell(size).bits);
      } else {
        history.last = frame.read(watch->ids.front());
      }
      time += 1 + history.last.cells.size() / 16;
      if (history.count++ < sightings)
        history.sightings.push_back({history.last, time});
    }
  }

  Trace trace;

private:
  llvm::DenseMap<std::pair<unsigned, core::BlockId>, std::vector<const Watch *>>
      byBlock;
  unsigned sightings;
  uint64_t time = 0;
};

APInt convertElement(const APInt &bits, core::Type from, core::Type to) {
  if (from.isInt() && to.isInt())
    return from.width == 1 ? bits.zext(to.width) : bits.sextOrTrunc(to.width);
  if (to.isInt())
    return APInt(to.width, 1);
  APFloat number(to.floatSemantics());
  if (from.isInt()) {
    number.convertFromAPInt(bits, true, APFloat::rmNearestTiesToEven);
  } else {
    bool losesInfo = false;
    number = APFloat(from.floatSemantics(), bits);
    number.convert(to.floatSemantics(), APFloat::rmNearestTiesToEven,
                   &losesInfo);
  }
  return number.bitcastToAPInt();
}

core::Sizes chooseSizes(const core::Port &port, ArrayRef<int64_t> given) {
  if (port.isUnranked())
    return core::Sizes(given);
  core::Sizes sizes = port.sizes;
  for (auto [dimension, size] : llvm::enumerate(sizes))
    if (size == core::dynamic)
      size = dimension < given.size() && uint64_t(given[dimension]) <= 4096
                 ? given[dimension]
                 : 2;
  return sizes;
}

} // namespace

Trace recordTrace(Translation &translation, FunctionOpInterface entry,
                  const Input &input, unsigned sightings) {
  std::vector<Recorder::Watch> watches;
  TranslateOptions options;
  options.onValue = [&](Value value, unsigned function, core::ValRange vals) {
    auto buffer = dyn_cast<MemRefType>(value.getType());
    if (buffer ? vals.size() < 2 : vals.size() != 1)
      return;
    Recorder::Watch &watch = watches.emplace_back(value, function);
    for (core::Val val : buffer ? vals.slice(2, (vals.size() - 2) / 2) : vals)
      watch.ids.push_back(val.id);
  };
  core::Program program;
  if (errorToBool(translation.translate(entry, program, options)))
    return Trace();
  Input fitted = input;
  fitInput(fitted, program);
  if (errorToBool(checkInput(fitted, program.signature)))
    return Trace();

  Recorder recorder(program, watches, sightings);
  Interpreter interpreter;
  interpreter.load(program, &recorder);
  interpreter.run(fitted, {.steps = maxTracedSteps});
  return std::move(recorder.trace);
}

core::Datum reshapeDatum(const core::Datum &datum, core::Type element,
                         ArrayRef<int64_t> sizes) {
  core::Datum result(element, sizes);
  core::Sizes strides = core::rowMajorStrides(sizes);
  core::Sizes oldStrides = core::rowMajorStrides(datum.sizes);
  for (size_t index = 0; index < result.cells.size(); ++index) {
    size_t old = index;
    bool inside = true;
    if (datum.sizes.size() == sizes.size()) {
      old = 0;
      for (size_t dimension = 0; dimension < sizes.size(); ++dimension) {
        int64_t position = index / strides[dimension] % sizes[dimension];
        inside &= position < datum.sizes[dimension];
        old += position * oldStrides[dimension];
      }
    }
    if (inside && old < datum.cells.size() && !datum.isPoison(old))
      result.set(index, convertElement(datum.get(old), datum.element, element));
    else
      result.set(index, convertElement(APInt(64, index + 1),
                                       core::Type::integer(64), element));
  }
  return result;
}

void fitInput(Input &input, const core::Program &program) {
  input.arguments.resize(program.signature.arguments.size());
  for (auto [argument, port] :
       llvm::zip(input.arguments, program.signature.arguments)) {
    core::Datum &value = argument.value;
    core::Sizes sizes = chooseSizes(port, value.sizes);
    int64_t elements = core::countElements(sizes);
    if (port.form == core::Port::Form::None || elements > core::maxElements)
      continue;
    if (sizes != value.sizes)
      argument.placement.reset();
    if (sizes != value.sizes || value.element != port.element ||
        std::ssize(value.cells) != elements ||
        llvm::any_of(value.cells, [](core::Cell cell) { return cell.marks; }))
      value = reshapeDatum(value, port.element, sizes);
  }

  std::map<std::string, core::Datum> globals;
  for (const core::Global &global : program.globals)
    if (auto given = input.globals.find(global.name);
        given != input.globals.end() && !global.constant)
      globals[global.name] =
          reshapeDatum(given->second, global.port.element, global.port.sizes);
  input.globals = std::move(globals);
}

} // namespace lockstep
