#include "project/msbuild/conditions.h"

#include <charconv>
#include <optional>

namespace reamp::project {
namespace {

/// As in MSBuild, the side of `and` or `or` that does not matter is parsed but not evaluated.
class ConditionReader {
public:
  ConditionReader(std::string_view text, const Scope& scope) : text_(text), scope_(scope) {}

  bool read() {
    bool value = readAlternatives(true);
    if (skipSpaces(); at_ < text_.size())
      fail("'and' or 'or'");
    return value;
  }

private:
  static constexpr unsigned kDeepestNesting = 100;

  [[noreturn]] void fail(const std::string& expected) const {
    throw ProjectError(scope_.place, "expected " + expected + " at character " + std::to_string(at_ + 1) +
                                         " of the condition \"" + std::string(text_.substr(0, 200)) + "\"");
  }

  static bool isInWord(char character) {
    return std::isalnum(character & 0xff) != 0 || character == '_' || character == '.' || character == '-';
  }

  void skipSpaces() { at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size()); }

  bool take(std::string_view token) {
    skipSpaces();
    size_t end = at_ + token.size();
    if (!same(text_.substr(at_, token.size()), token) ||
        (isInWord(token.back()) && end < text_.size() && isInWord(text_[end])))
      return false;
    at_ = end;
    return true;
  }

  void expect(std::string_view token) {
    if (!take(token))
      fail("'" + std::string(token) + "'");
  }

  bool readAlternatives(bool matters) {
    bool value = readConjunction(matters);
    while (take("or"))
      value = readConjunction(matters && !value) || value;
    return value;
  }

  bool readConjunction(bool matters) {
    bool value = readFactor(matters);
    while (take("and"))
      value = readFactor(matters && value) && value;
    return value;
  }

  bool readFactor(bool matters) {
    if (++depth_ > kDeepestNesting)
      fail("less nesting");
    bool value = false;
    if (take("!")) {
      value = !readFactor(matters);
    } else if (take("(")) {
      value = readAlternatives(matters);
      expect(")");
    } else if (bool isExists = take("Exists"); isExists || take("HasTrailingSlash")) {
      expect("(");
      std::string path = trimmed(readOperand(matters));
      expect(")");
      value = !path.empty() && (isExists ? isThere(resolvePath(scope_.folder, path))
                                         : path.back() == '/' || path.back() == '\\');
    } else {
      value = readComparison(matters);
    }
    --depth_;
    return value;
  }

  std::string readOperand(bool matters) {
    skipSpaces();
    size_t begin = at_;
    std::string_view rest = text_.substr(at_);
    bool isQuoted = rest.starts_with('\'');
    if (isQuoted || rest.starts_with("$(") || rest.starts_with("%(")) {
      size_t end = closingOf(text_, at_ + (isQuoted ? 0 : 1));
      if (end == std::string_view::npos)
        fail("an end to what begins");
      at_ = end + 1;
    } else {
      at_ += std::ranges::find_if_not(rest, isInWord) - rest.begin();
    }
    if (at_ == begin)
      fail("a value");
    size_t quote = isQuoted ? 1 : 0;
    return matters ? unescaped(expand(text_.substr(begin + quote, at_ - begin - 2 * quote), scope_)) : "";
  }

  static std::optional<bool> truthOf(const std::string& word) {
    if (isOneOf(word, {"true", "on", "yes"}))
      return true;
    return isOneOf(word, {"false", "off", "no"}) ? std::optional(false) : std::nullopt;
  }

  /// A number or a version, by its parts.
  static std::optional<std::vector<long>> numberOf(const std::string& word) {
    std::vector<long> parts;
    for (const std::string& part : entriesOf(word, ".")) {
      const char* end = part.data() + part.size();
      if (auto [stop, error] = std::from_chars(part.data(), end, parts.emplace_back());
          stop != end || error != std::errc())
        return std::nullopt;
    }
    if (parts.empty())
      return std::nullopt;
    parts.resize(std::max<size_t>(parts.size(), 4));
    return parts;
  }

  static bool areEqual(const std::string& left, const std::string& right) {
    return same(left, right) || (truthOf(left) && truthOf(left) == truthOf(right)) ||
           (numberOf(left) && numberOf(left) == numberOf(right));
  }

  bool readComparison(bool matters) {
    std::string left = readOperand(matters);
    for (std::string_view relation : {"==", "!=", "<=", ">=", "<", ">"}) {
      if (!take(relation))
        continue;
      std::string right = readOperand(matters);
      if (relation == "==" || relation == "!=")
        return areEqual(left, right) == (relation == "==");
      if (matters && (!numberOf(left) || !numberOf(right)))
        fail(joined(std::initializer_list<std::string_view>{"numbers, not '", left, "' and '", right, "',"},
                    ""));
      auto order = numberOf(left) <=> numberOf(right);
      return order == 0 ? relation.ends_with('=') : (order < 0) == relation.starts_with('<');
    }
    if (matters && !truthOf(left))
      fail("true, false or a comparison, not '" + left + "',");
    return truthOf(left).value_or(false);
  }

  std::string_view text_;
  const Scope& scope_;
  size_t at_ = 0;
  unsigned depth_ = 0;
};

} // namespace

bool holds(std::string_view condition, const Scope& scope) {
  return trimmed(condition).empty() || ConditionReader(condition, scope).read();
}

} // namespace reamp::project
