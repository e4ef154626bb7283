#include "runtime/support/disk_cache.h"

#include "runtime/support/environment.h"
#include "runtime/support/error.h"

#include <algorithm>
#include <charconv>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#include <vector>

namespace reamp::runtime {
namespace {

namespace fs = std::filesystem;

// Eviction touches no other files, since the user may name a folder that holds more.
constexpr std::string_view kSuffix = ".reamp-cache";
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

// FNV-1a.
uint64_t hashOf(std::string_view bytes) {
  uint64_t hash = 0xcbf29ce484222325;
  for (unsigned char byte : bytes)
    hash = (hash ^ byte) * 0x100000001b3;
  return hash;
}

std::string hexadecimal(uint64_t number) {
  char digits[16];
  std::string text(digits, std::to_chars(std::begin(digits), std::end(digits), number, 16).ptr);
  return std::string(sizeof digits - text.size(), '0') + text;
}

// An entry is this, and then the value. Drivers crash on damaged binaries, so the value has a checksum.
std::string headerFor(std::string_view key, std::string_view value) {
  return concat("reamp cache 1\n", hexadecimal(key.size()), hexadecimal(value.size()),
                hexadecimal(hashOf(value)), key);
}

// A write beyond the limit would end the program with a signal.
bool exceedsFileLimit(uint64_t size) {
  rlimit limit{};
  return getrlimit(RLIMIT_FSIZE, &limit) == 0 && size > limit.rlim_cur;
}

} // namespace

DiskCache DiskCache::ofUser() {
  if (std::optional<std::string> named = environmentText("REAMP_CACHE_DIR"))
    return DiskCache(*named == "off" ? "" : *named);
  if (std::optional<std::string> caches = environmentText("XDG_CACHE_HOME"))
    return DiskCache(fs::path(*caches) / "reamp");
  std::optional<std::string> home = environmentText("HOME");
  return DiskCache(home ? fs::path(*home) / ".cache" / "reamp" : fs::path());
}

fs::path DiskCache::pathOf(std::string_view key) const {
  return folder_ / concat(hexadecimal(hashOf(key)), kSuffix);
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

  std::string entry(status.st_size, '\0');
  const size_t headerSize = headerFor(key, "").size();
  if (entry.size() < headerSize || read(file.get(), entry.data(), entry.size()) != status.st_size)
    return std::nullopt;
  std::string value = entry.substr(headerSize);
  if (!entry.starts_with(headerFor(key, value)))
    return std::nullopt;
  futimens(file.get(), nullptr);
  return value;
}

void DiskCache::store(std::string_view key, std::string_view value) const {
  const std::string entry = concat(headerFor(key, value), value);
  if (!isOn() || entry.size() > mostBytes_ || exceedsFileLimit(entry.size()))
    return;
  std::error_code ignored;
  fs::create_directories(folder_, ignored);

  // Renaming lets readers see all of an entry or none of it.
  std::string draft = folder_ / concat("draft-XXXXXX", kSuffix);
  File file(mkostemps(draft.data(), kSuffix.size(), O_CLOEXEC));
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

} // namespace reamp::runtime
