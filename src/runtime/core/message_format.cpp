#include "runtime/core/message_format.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdio>
#include <optional>

namespace reamp::runtime {
namespace {

constexpr int64_t kWidestField = 4096;

uint64_t bitsOf(const reamp_message_argument& argument) {
  return uint64_t{argument.high} << 32 | argument.low;
}

double realOf(const reamp_message_argument& argument) {
  switch (argument.type) {
  case REAMP_ARGUMENT_FLOAT:
    return std::bit_cast<float>(argument.low);
  case REAMP_ARGUMENT_DOUBLE:
    return std::bit_cast<double>(bitsOf(argument));
  case REAMP_ARGUMENT_INT32:
    return static_cast<int32_t>(argument.low);
  case REAMP_ARGUMENT_INT64:
    return static_cast<double>(static_cast<int64_t>(bitsOf(argument)));
  default:
    return static_cast<double>(bitsOf(argument));
  }
}

/// As in C, the conversion decides whether an integer is signed.
int64_t integerOf(const reamp_message_argument& argument, bool isSigned) {
  if (argument.type == REAMP_ARGUMENT_FLOAT || argument.type == REAMP_ARGUMENT_DOUBLE) {
    double real = realOf(argument);
    return std::isnan(real) ? 0
                            : static_cast<int64_t>(std::clamp(real, -0x1p63, std::nextafter(0x1p63, 0.0)));
  }
  bool isWord = argument.type == REAMP_ARGUMENT_INT32 || argument.type == REAMP_ARGUMENT_UINT32;
  return isWord && isSigned ? static_cast<int32_t>(argument.low) : static_cast<int64_t>(bitsOf(argument));
}

class Formatter {
public:
  Formatter(std::string_view format, std::span<const reamp_message_argument> arguments,
            std::span<const std::string> texts)
      : rest_(format), arguments_(arguments), texts_(texts) {}

  std::string format() {
    std::string text;
    for (size_t place = 0; (place = rest_.find('%')) != std::string_view::npos;) {
      text += rest_.substr(0, place);
      const std::string_view start = rest_.substr(place);
      rest_ = start.substr(1);
      std::optional<std::string> converted = convert();
      text += converted ? *converted : start.substr(0, start.size() - rest_.size());
    }
    return text += rest_;
  }

private:
  std::string_view takeAll(std::string_view characters) {
    std::string_view taken = rest_.substr(0, rest_.find_first_not_of(characters));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  bool take(std::string_view prefix) {
    bool isThere = rest_.starts_with(prefix);
    rest_.remove_prefix(isThere ? prefix.size() : 0);
    return isThere;
  }

  const reamp_message_argument* takeArgument() {
    return used_ < arguments_.size() ? &arguments_[used_++] : nullptr;
  }

  int takeNumber() {
    int64_t number = 0;
    if (!take("*"))
      for (char digit : takeAll("0123456789"))
        number = std::min(number * 10 + (digit - '0'), kWidestField);
    else if (const reamp_message_argument* argument = takeArgument())
      number = integerOf(*argument, true);
    return static_cast<int>(std::clamp(number, -kWidestField, kWidestField));
  }

  std::optional<std::string> convert() {
    if (take("%"))
      return "%";
    const std::string flags(takeAll("-+ #0"));
    const int width = takeNumber();
    const int precision = take(".") ? takeNumber() : -1;
    // The arguments know their own sizes.
    if (!take("I64") && !take("I32"))
      takeAll("hljztLI");
    if (rest_.empty())
      return std::nullopt;
    const char conversion = rest_.front();
    rest_.remove_prefix(1);

    auto isOneOf = [&](std::string_view letters) { return letters.find(conversion) != letters.npos; };
    auto print = [&](const char* size, auto value) {
      const std::string pattern = "%" + flags + "*.*" + size + conversion;
      std::string text(std::max(std::snprintf(nullptr, 0, pattern.c_str(), width, precision, value), 0), ' ');
      std::snprintf(text.data(), text.size() + 1, pattern.c_str(), width, precision, value);
      return text;
    };
    const reamp_message_argument* argument = isOneOf("diuoxXcfFeEgGaAspn") ? takeArgument() : nullptr;
    if (!argument || isOneOf("pn") || (conversion == 's') != (argument->type == REAMP_ARGUMENT_TEXT))
      return std::nullopt;
    if (conversion == 's')
      return argument->low < texts_.size() ? std::optional(print("", texts_[argument->low].c_str()))
                                           : std::nullopt;
    if (conversion == 'c')
      return print("", static_cast<int>(integerOf(*argument, true)));
    if (isOneOf("diuoxX"))
      return print("ll", static_cast<long long>(integerOf(*argument, isOneOf("di"))));
    return print("", realOf(*argument));
  }

  std::string_view rest_;
  std::span<const reamp_message_argument> arguments_;
  std::span<const std::string> texts_;
  size_t used_ = 0;
};

} // namespace

std::string formatMessage(std::string_view format, std::span<const reamp_message_argument> arguments,
                          std::span<const std::string> texts) {
  return Formatter(format, arguments, texts).format();
}

} // namespace reamp::runtime
