#include "runtime/trace/fields.h"

#include <bit>

namespace reamp::runtime::trace {
namespace {

/// The bytes of the first character, or 0 if it is not well formed.
size_t characterSize(std::string_view text) {
  constexpr uint32_t kLeast[] = {0, 0, 0x80, 0x800, 0x10000};
  const auto first = static_cast<unsigned char>(text[0]);
  const size_t size = std::countl_one(first);
  if (size == 0)
    return 1;
  if (size == 1 || size > 4 || size > text.size())
    return 0;
  uint32_t code = first & 0x7f >> size;
  for (char next : text.substr(1, size - 1)) {
    if ((next & 0xc0) != 0x80)
      return 0;
    code = code << 6 | (next & 0x3f);
  }
  const bool isSurrogate = code >= 0xd800 && code < 0xe000;
  return code >= kLeast[size] && code <= 0x10ffff && !isSurrogate ? size : 0;
}

} // namespace

Fields& Fields::text(std::string_view key, std::string_view value) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string json = "\"";
  while (!value.empty()) {
    const size_t size = characterSize(value);
    if (size == 0)
      json += "\\ufffd";
    else if (value[0] == '"' || value[0] == '\\')
      json += {'\\', value[0]};
    else if (size == 1 && value[0] < ' ')
      json += {'\\', 'u', '0', '0', kDigits[value[0] / 16], kDigits[value[0] % 16]};
    else
      json += value.substr(0, size);
    value.remove_prefix(size == 0 ? 1 : size);
  }
  return add(key, json += '"');
}

Fields& Fields::microseconds(std::string_view key, uint64_t nanoseconds) {
  return add(key,
             std::to_string(nanoseconds / 1000) + "." + std::to_string(1000 + nanoseconds % 1000).substr(1));
}

Fields& Fields::add(std::string_view key, std::string_view json) {
  members_.append(members_.empty() ? "\"" : ",\"").append(key).append("\":").append(json);
  return *this;
}

} // namespace reamp::runtime::trace
