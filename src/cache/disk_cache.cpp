#include "cache/disk_cache.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utility>
#include <vector>

namespace reamp {
namespace {

namespace fs = std::filesystem;

// Eviction touches no other files, since the user may name a folder that holds more.
constexpr const char* kSuffix = ".reamp-cache";
// Listing the folder at every store would cost more than most compilations.
constexpr uint64_t kEvictionsPerFilling = 256;

class File {
public:
  explicit File(int descriptor) : descriptor_(descriptor) {}
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File() {
    if (descriptor_ >= 0)
      close(descriptor_);
  }

  int get() const { return descriptor_; }

private:
  int descriptor_;
};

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

std::string_view environmentValue(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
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

// A write beyond the limit would end the program with a signal.
bool exceedsFileLimit(uint64_t size) {
  rlimit limit{};
  return getrlimit(RLIMIT_FSIZE, &limit) == 0 && size > limit.rlim_cur;
}

} // namespace

DiskCache DiskCache::ofUser() {
  if (std::string_view named = environmentValue("REAMP_CACHE_DIR"); !named.empty())
    return DiskCache(named == "off" ? "" : named);
  if (fs::path caches = environmentValue("XDG_CACHE_HOME"); !caches.empty())
    return DiskCache(caches / "reamp");
  const fs::path home = environmentValue("HOME");
  return DiskCache(home.empty() ? home : home / ".cache" / "reamp");
}

bool DiskCache::accepts(uint64_t size) const {
  if (!isOn() || size > mostBytes_ || exceedsFileLimit(size))
    return false;
  std::error_code error;
  fs::create_directories(folder_, error);
  return access(folder_.c_str(), W_OK | X_OK) == 0 && fs::is_directory(folder_, error) &&
         fs::space(folder_, error).available > size;
}

fs::path DiskCache::pathOf(std::string_view key) const {
  return folder_ / (hexadecimal(hashOf(key)) + kSuffix);
}

std::optional<std::string> DiskCache::find(std::string_view key) const {
  if (!isOn())
    return std::nullopt;
  File file(open(pathOf(key).c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status{};
  // An entry is code, so that of another user is not run.
  if (fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode) || status.st_uid != geteuid() ||
      static_cast<uint64_t>(status.st_size) > mostBytes_)
    return std::nullopt;

  std::string header = headerFor(key, "");
  if (std::cmp_less(status.st_size, header.size()))
    return std::nullopt;
  std::string value(status.st_size - header.size(), '\0');
  for (std::string* part : {&header, &value})
    if (std::cmp_not_equal(read(file.get(), part->data(), part->size()), part->size()))
      return std::nullopt;
  if (header != headerFor(key, value))
    return std::nullopt;
  futimens(file.get(), nullptr);
  return value;
}

void DiskCache::store(std::string_view key, std::string_view value) const {
  const std::string entry = headerFor(key, value).append(value);
  if (!accepts(entry.size()))
    return;

  // Renaming lets readers see all of an entry or none of it.
  std::string draft = folder_ / (std::string("draft-XXXXXX") + kSuffix);
  File file(mkostemps(draft.data(), static_cast<int>(std::strlen(kSuffix)), O_CLOEXEC));
  if (file.get() < 0)
    return;
  if (write(file.get(), entry.data(), entry.size()) != static_cast<ssize_t>(entry.size()) ||
      rename(draft.c_str(), pathOf(key).c_str()) != 0)
    unlink(draft.c_str());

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
