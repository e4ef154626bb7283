#include "cache/disk_cache.h"

#include "os/os.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <charconv>
#include <cstring>
#include <utility>
#include <vector>

namespace reamp {
namespace {

namespace fs = std::filesystem;

// Eviction touches no other files, since the user may name a folder that holds more.
constexpr const char* kSuffix = ".reamp-cache";
// Listing the folder at every store would cost more than most compilations.
constexpr uint64_t kEvictionsPerFilling = 256;

// By words, since an entry may have tens of megabytes. Each step can be undone, so one damaged word shows.
uint64_t hashOf(std::string_view bytes) {
  uint64_t hash = bytes.size();
  auto mix = [&](uint64_t word) { hash = std::rotl((hash ^ word) * 0x9e3779b97f4a7c15, 29); };
  for (uint64_t word = 0; bytes.size() >= sizeof word; bytes.remove_prefix(sizeof word)) {
    std::memcpy(&word, bytes.data(), sizeof word);
    mix(word);
  }
  for (unsigned char byte : bytes)
    mix(byte);
  return hash;
}

std::string hexadecimal(uint64_t number) {
  char digits[16];
  std::string text(digits, std::to_chars(std::begin(digits), std::end(digits), number, 16).ptr);
  return std::string(sizeof digits - text.size(), '0') + text;
}

// An entry is this, and then the value. Drivers crash on damaged binaries, so the value has a checksum.
std::string headerFor(std::string_view key, std::string_view value) {
  return "reamp cache 1\n" + hexadecimal(key.size()) + hexadecimal(value.size()) +
         hexadecimal(hashOf(value)) + std::string(key);
}

} // namespace

DiskCache DiskCache::ofUser() {
  if (const std::string named = os::environmentValue("REAMP_CACHE_DIR"); !named.empty())
    return DiskCache(os::pathOf(named == "off" ? "" : named));
  const fs::path caches = os::userCacheFolder();
  return DiskCache(caches.empty() ? caches : caches / "reamp");
}

bool DiskCache::accepts(uint64_t size) const {
  if (!isOn() || size > mostBytes_)
    return false;
  std::error_code error;
  fs::create_directories(folder_, error);
  return os::mayWrite(folder_, size) && fs::is_directory(folder_, error) &&
         fs::space(folder_, error).available > size;
}

fs::path DiskCache::pathOf(std::string_view key) const {
  return folder_ / (hexadecimal(hashOf(key)) + kSuffix);
}

std::optional<std::string> DiskCache::find(std::string_view key) const {
  if (!isOn())
    return std::nullopt;
  // An entry is code, so that of another user is not run.
  os::File file = os::File::openOwn(pathOf(key));
  std::string header = headerFor(key, "");
  const uint64_t size = file.size();
  if (size > mostBytes_ || size < header.size())
    return std::nullopt;
  std::string value(size - header.size(), '\0');
  if (!file.readNext(header) || !file.readNext(value) || header != headerFor(key, value))
    return std::nullopt;
  return value;
}

void DiskCache::store(std::string_view key, std::string_view value) const {
  const std::string entry = headerFor(key, value).append(value);
  if (!accepts(entry.size()))
    return;

  // Renaming lets readers see all of an entry or none of it.
  static std::atomic<uint64_t> drafts = std::chrono::system_clock::now().time_since_epoch().count();
  const fs::path draft =
      folder_ / ("draft-" + std::to_string(os::processNumber()) + "-" + hexadecimal(++drafts) + kSuffix);
  const bool isWritten = os::File::createNew(draft).writeAt(entry, 0);
  std::error_code error;
  if (isWritten)
    fs::rename(draft, pathOf(key), error);
  if (!isWritten || error)
    fs::remove(draft, error);

  // The chance grows with the entry's size, so that no process has to count what the others stored.
  if (hashOf(key) % (mostBytes_ / kEvictionsPerFilling + 1) < entry.size())
    evict();
}

void DiskCache::evict() const {
  struct Entry {
    fs::file_time_type lastUse;
    uint64_t size;
    fs::path path;
  };
  std::vector<Entry> entries;
  std::error_code error;
  for (fs::directory_iterator file(folder_, error), end; !error && file != end; file.increment(error)) {
    std::error_code isGone;
    uint64_t size = file->file_size(isGone);
    if (!isGone && file->path().extension() == kSuffix)
      entries.push_back({file->last_write_time(isGone), size, file->path()});
  }
  std::ranges::sort(entries, std::greater(), &Entry::lastUse);
  uint64_t total = 0;
  for (const Entry& entry : entries) {
    total += entry.size;
    if (total > mostBytes_)
      fs::remove(entry.path, error);
  }
}

} // namespace reamp
