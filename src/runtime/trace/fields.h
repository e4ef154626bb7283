#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace reamp::runtime::trace {

/// The members of a JSON object.
class Fields {
public:
  /// Bytes that are not UTF-8 become U+FFFD.
  Fields& text(std::string_view key, std::string_view value);
  Fields& number(std::string_view key, uint64_t value) { return add(key, std::to_string(value)); }
  Fields& microseconds(std::string_view key, uint64_t nanoseconds);
  Fields& flag(std::string_view key, bool value) { return add(key, value ? "true" : "false"); }
  Fields& object(std::string_view key, const Fields& value) { return add(key, value.json()); }

  std::string json() const { return "{" + members_ + "}"; }

private:
  Fields& add(std::string_view key, std::string_view json);

  std::string members_;
};

} // namespace reamp::runtime::trace
