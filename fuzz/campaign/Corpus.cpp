// Stores, lists and minimises a corpus.

#include "fuzz/campaign/Corpus.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace lockstep {

Corpus::Corpus(StringRef campaignFolder)
    : folder((campaignFolder + "/corpus").str()) {}

Error Corpus::create() const {
  if (std::error_code error = sys::fs::create_directories(folder))
    return createFileError(folder, error);
  return Error::success();
}

std::string Corpus::getPath(Id id) const {
  return folder + "/" + utohexstr(id, /*LowerCase=*/true, 16) + ".mlir";
}

Expected<Corpus::Id> Corpus::write(StringRef bytes) const {
  Id id = xxh3_64bits(bytes);
  // A file that was cut short does not match its name, so `read` refuses it.
  std::error_code error;
  raw_fd_ostream file(getPath(id), error);
  if (!error) {
    file << bytes;
    file.close();
    error = file.error();
    file.clear_error();
  }
  if (!error)
    return id;
  std::ignore = sys::fs::remove(getPath(id));
  return createFileError(getPath(id), error);
}

Expected<Corpus::Id> Corpus::add(Case entry, ArrayRef<Feature> features) const {
  SmallVector<Feature> distinct(features);
  sort(distinct);
  distinct.erase(unique(distinct), distinct.end());
  std::string listed = join(
      map_range(distinct, [](Feature each) { return utohexstr(each, true); }),
      " ");
  entry.features = listed;
  SmallVector<char> bytes;
  entry.encode(bytes);
  return write({bytes.data(), bytes.size()});
}

std::optional<std::string> Corpus::read(Id id) const {
  auto file = MemoryBuffer::getFile(getPath(id), /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false,
                                    /*IsVolatile=*/true);
  if (!file)
    return std::nullopt;
  // Version control may have changed the line endings.
  std::string bytes = (*file)->getBuffer().str();
  std::erase(bytes, '\r');
  if (xxh3_64bits(bytes) != id)
    return std::nullopt;
  return bytes;
}

std::vector<Corpus::Entry> Corpus::list() const {
  std::vector<Entry> entries;
  std::error_code error;
  for (sys::fs::directory_iterator file(folder, error), end;
       file != end && !error; file.increment(error)) {
    Id id;
    if (sys::path::stem(file->path()).getAsInteger(16, id))
      continue;
    std::string bytes = read(id).value_or("");
    std::optional<Case> stored = Case::decode(bytes);
    if (!stored)
      continue;
    Entry entry{id, stored->body.size(), stored->pipeline.str(),
                stored->profile.str()};
    for (StringRef word : split(stored->features, ' '))
      if (Feature feature; !word.getAsInteger(16, feature))
        entry.features.push_back(feature % numFeatures);
    entries.push_back(std::move(entry));
  }
  sort(entries, [](const Entry &a, const Entry &b) {
    return std::tie(a.size, a.id) < std::tie(b.size, b.id);
  });
  return entries;
}

Error Corpus::addAll(const Corpus &other) const {
  for (const Entry &entry : other.list())
    if (std::optional<std::string> bytes = other.read(entry.id);
        bytes && !read(entry.id))
      if (Error error = write(*bytes).takeError())
        return error;
  return Error::success();
}

size_t Corpus::minimize() const {
  BitVector covered(numFeatures);
  size_t kept = 0;
  for (const Entry &entry : list()) {
    bool needed = false;
    for (Feature feature : entry.features) {
      needed |= !covered[feature];
      covered.set(feature);
    }
    if (needed)
      ++kept;
    else
      std::ignore = sys::fs::remove(getPath(entry.id));
  }
  return kept;
}

} // namespace lockstep
