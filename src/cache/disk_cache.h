// What drivers and the compiler made, kept between runs. Whatever goes wrong with it costs only time.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace reamp {

/// Any number of threads and processes may share a folder.
class DiskCache {
public:
  /// With an empty path it keeps nothing. Beyond `mostBytes`, the entries used longest ago go.
  explicit DiskCache(std::filesystem::path folder, uint64_t mostBytes = uint64_t{512} << 20)
      : folder_(std::move(folder)), mostBytes_(mostBytes) {}

  /// The one in REAMP_CACHE_DIR, or else in the user's cache folder.
  static DiskCache ofUser();

  bool isOn() const { return !folder_.empty(); }

  /// Makes the folder, and says whether an entry of that size could be stored in it.
  bool accepts(uint64_t size) const;

  /// Only ever exactly what was stored under exactly this key.
  std::optional<std::string> find(std::string_view key) const;
  void store(std::string_view key, std::string_view value) const;

private:
  std::filesystem::path pathOf(std::string_view key) const;
  void evict() const;

  std::filesystem::path folder_;
  uint64_t mostBytes_;
};

} // namespace reamp
