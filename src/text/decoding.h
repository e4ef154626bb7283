// Turns a file as Windows tools saved it into UTF-8. Every line keeps its number.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace reamp::text {

struct Decoded {
  std::string text; ///< Without a byte-order mark. It ends early if `isBroken`.
  std::string encoding;
  bool isGuessed = false;
  bool isBroken = false;
};

/// Nothing if `bytes` are UTF-8 already. A file that is not UTF-16 either has the encoding `codePage`, or a
/// guessed one if that is empty.
std::optional<Decoded> decode(std::string_view bytes, const std::string& codePage);

/// It takes iconv's names, and the numbers of Windows code pages.
bool isKnownEncoding(const std::string& name);

} // namespace reamp::text
