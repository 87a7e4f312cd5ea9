// Loads pass and dialect plugins, once they have proved safe to load.

#include "fuzz/pipeline/Isolate.h"
#include "fuzz/pipeline/PassRunner.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <link.h>

using namespace lockstep;
using namespace llvm;

/// The name of a loaded library of another version of MLIR or LLVM, if any.
static std::string findForeignLibrary() {
  std::string found;
  auto visit = [](dl_phdr_info *info, size_t, void *result) {
    StringRef name = sys::path::filename(info->dlpi_name);
    unsigned major = 0;
    if ((name.starts_with("libMLIR") || name.starts_with("libLLVM")) &&
        !name.split(".so.").second.consumeInteger(10, major) && major > 1 &&
        major != LLVM_VERSION_MAJOR)
      *static_cast<std::string *>(result) = name;
    return 0;
  };
  dl_iterate_phdr(visit, &found);
  return found;
}

template <typename Plugin>
static Expected<Plugin> open(const std::string &path) {
  Expected<Plugin> plugin = Plugin::load(path);
  if (std::string library = findForeignLibrary(); plugin && !library.empty())
    return createStringError("it needs " + library);
  return plugin;
}

/// A plugin of another MLIR may crash as it loads, so a child tries it first.
static Error loadWithCare(StringRef name,
                          function_ref<Error(const std::string &)> load) {
  SmallString<256> path;
  if (std::error_code code = sys::fs::real_path(name, path))
    return createStringError("cannot load the plugin '" + name +
                             "': " + code.message());
  Isolated trial = isolate([&](Channel &channel) {
    if (Error error = load(std::string(path)))
      channel.send(toString(std::move(error)));
  });
  if (trial.death)
    trial.messages.push_back("it crashed (" + trial.death->describe() + ")");
  if (trial.messages.empty())
    return load(std::string(path));
  return createStringError(
      "cannot load the plugin '" + name + "': " + trial.messages.front() +
      "\n  A plugin must be built against MLIR " LLVM_VERSION_STRING
      ". For another version, use --opt with that version's mlir-opt.");
}

Error lockstep::loadPlugins(ArrayRef<std::string> passPlugins,
                            ArrayRef<std::string> dialectPlugins,
                            mlir::DialectRegistry &dialects) {
  auto loadDialects = [&](const std::string &path) {
    Expected<mlir::DialectPlugin> plugin = open<mlir::DialectPlugin>(path);
    if (plugin)
      plugin->registerDialectRegistryCallbacks(dialects);
    return plugin.takeError();
  };
  auto loadPasses = [](const std::string &path) {
    Expected<mlir::PassPlugin> plugin = open<mlir::PassPlugin>(path);
    if (plugin)
      plugin->registerPassRegistryCallbacks();
    return plugin.takeError();
  };
  for (StringRef name : dialectPlugins)
    if (Error error = loadWithCare(name, loadDialects))
      return error;
  for (StringRef name : passPlugins)
    if (Error error = loadWithCare(name, loadPasses))
      return error;
  return Error::success();
}
