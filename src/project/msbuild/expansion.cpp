#include "project/msbuild/expansion.h"

#include <optional>

namespace reamp::project {
namespace {

namespace fs = std::filesystem;
using Values = std::vector<std::string>;

constexpr size_t kLongestValue = 1 << 20;
constexpr unsigned kDeepestCalls = 32;
constexpr size_t kNowhere = std::string_view::npos;

bool isQuote(char character) {
  return character == '\'' || character == '"' || character == '`';
}

std::string truth(bool value) {
  return value ? "True" : "False";
}

std::string replacedAll(std::string text, const std::string& from, const std::string& to) {
  for (size_t at = text.find(from); !from.empty() && at != kNowhere && text.size() <= kLongestValue;
       at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

std::optional<std::string> callOnText(std::string text, const std::string& name, const Values& arguments) {
  const std::string first = arguments.empty() ? "" : arguments.front();
  const std::string cut = arguments.empty() ? " \t\r\n" : joined(arguments, "");
  if (isOneOf(name, {"ToUpper", "ToUpperInvariant"})) {
    std::ranges::transform(text, text.begin(), [](unsigned char letter) { return std::toupper(letter); });
    return text;
  }
  if (same(name, "Replace") && arguments.size() == 2)
    return replacedAll(text, first, arguments[1]);
  const ByName<std::string> results = {
      {"ToLower", lowered(text)},
      {"ToLowerInvariant", lowered(text)},
      {"Trim", trimmed(text, cut)},
      {"TrimStart", text.substr(std::min(text.find_first_not_of(cut), text.size()))},
      {"TrimEnd", text.substr(0, text.find_last_not_of(cut) + 1)},
      {"Length", std::to_string(text.size())},
      {"Contains", truth(text.find(first) != kNowhere)},
      {"StartsWith", truth(text.starts_with(first))},
      {"EndsWith", truth(text.ends_with(first))},
      {"Equals", truth(text == first)}};
  auto found = results.find(name);
  return found == results.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::string> callStatic(const std::string& name, Values arguments, const Scope& scope) {
  fs::path path = scope.folder;
  for (const std::string& part : arguments)
    path = resolvePath(path, part);
  arguments.resize(std::max<size_t>(arguments.size(), 2));
  const std::string& first = arguments[0];
  if (isOneOf(name, {"GetFullPath", "Combine", "NormalizePath"}))
    return path;
  if (isOneOf(name, {"NormalizeDirectory", "EnsureTrailingSlash"}))
    return first.empty() ? "" : path.string() + "/";
  if (same(name, "GetDirectoryName"))
    return first.substr(0, std::min(first.find_last_of("/\\"), first.size()));
  if (same(name, "GetFileName"))
    return path.filename();
  if (same(name, "GetFileNameWithoutExtension"))
    return path.stem();
  if (same(name, "Exists"))
    return truth(!first.empty() && isThere(path));
  if (same(name, "GetDirectoryNameOfFileAbove"))
    return folderHolding(resolvePath(scope.folder, first), arguments[1]);
  if (same(name, "GetPathOfFileAbove")) {
    fs::path folder = folderHolding(resolvePath(scope.place.file.parent_path(), arguments[1]), first);
    return folder.empty() ? folder : resolvePath(folder, first);
  }
  if (same(name, "ValueOrDefault"))
    return first.empty() ? arguments[1] : first;
  if (isOneOf(name, {"IsNullOrEmpty", "IsNullOrWhiteSpace"}))
    return truth(trimmed(first).empty());
  if (isOneOf(name, {"Copy", "Escape", "Unescape"}))
    return first;
  return std::nullopt;
}

class Expander {
public:
  explicit Expander(const Scope& scope) : scope_(scope) {}

  std::string expand(std::string_view text) {
    if (++depth_ > kDeepestCalls)
      throw ProjectError(scope_.place, "functions are nested more than 32 deep");
    std::string result;
    for (size_t at = 0; at < text.size(); ++at) {
      bool isReference = text.substr(at, 2) == "$(" || (scope_.metadata && text.substr(at, 2) == "%(");
      size_t end = isReference ? closingOf(text, at + 1) : kNowhere;
      if (isReference && end == kNowhere)
        throw ProjectError(scope_.place,
                           "'" + std::string(text.substr(at, 40)) + "' lacks its closing parenthesis");
      if (isReference) {
        std::string inner = trimmed(text.substr(at + 2, end - at - 2));
        result += text[at] == '$' ? valueOf(inner) : scope_.metadata(inner.substr(inner.rfind('.') + 1));
        at = end;
      } else {
        result += text[at];
      }
      if (result.size() > kLongestValue)
        throw ProjectError(scope_.place, "this value grows beyond 1 MiB");
    }
    --depth_;
    return result;
  }

private:
  std::string valueOf(const std::string& reference) {
    bool isStatic = reference.starts_with('[');
    size_t at = isStatic ? reference.find("::") : reference.find('.');
    if (at == kNowhere && reference.find_first_of("[:") == kNowhere)
      return scope_.property(reference);
    std::optional<std::string> value =
        at == kNowhere ? std::nullopt : std::optional(unescaped(scope_.property(reference.substr(0, at))));
    for (at += isStatic ? 1 : 0; value && at < reference.size(); isStatic = false) {
      size_t open = std::min(reference.find_first_of("(.", at + 1), reference.size());
      std::string name = trimmed(std::string_view(reference).substr(at + 1, open - at - 1));
      Values arguments;
      at = open < reference.size() && reference[open] == '(' ? readArguments(reference, open, arguments)
                                                             : open;
      value = isStatic ? callStatic(name, arguments, scope_) : callOnText(*value, name, arguments);
      if (value && value->size() > kLongestValue)
        break;
    }
    if (!value)
      scope_.notes.add(scope_.place, "ignored '$(" + reference + ")', which counts as empty");
    // A list stays a list.
    return replacedAll(escaped(value.value_or("")), "%3B", ";");
  }

  /// Returns the place after the closing parenthesis.
  size_t readArguments(std::string_view text, size_t open, Values& arguments) {
    size_t close = std::min(closingOf(text, open), text.size());
    for (size_t begin = open + 1, at = begin; at <= close; ++at) {
      if (at < close && (text[at] == '(' || isQuote(text[at]))) {
        at = std::min(closingOf(text, at), close - 1);
      } else if (at == close || text[at] == ',') {
        std::string argument = trimmed(text.substr(begin, at - begin));
        bool isQuoted = argument.size() > 1 && isQuote(argument.front());
        if (!argument.empty())
          arguments.push_back(
              unescaped(expand(isQuoted ? argument.substr(1, argument.size() - 2) : argument)));
        begin = at + 1;
      }
    }
    return close + 1;
  }

  const Scope& scope_;
  unsigned depth_ = 0;
};

} // namespace

std::string expand(std::string_view text, const Scope& scope) {
  return Expander(scope).expand(text);
}

size_t closingOf(std::string_view text, size_t open) {
  std::string awaited;
  for (size_t at = open; at < text.size(); ++at) {
    bool isInQuotes = !awaited.empty() && awaited.back() != ')';
    if (!awaited.empty() && text[at] == awaited.back())
      awaited.pop_back();
    else if (text[at] == '(' && (!isInQuotes || text[at - 1] == '$'))
      awaited += ')';
    else if (isQuote(text[at]) && !isInQuotes)
      awaited += text[at];
    if (awaited.empty())
      return at;
  }
  return kNowhere;
}

fs::path folderHolding(fs::path start, const std::string& file) {
  for (; !isThere(resolvePath(start, file)); start = start.parent_path())
    if (start == start.parent_path())
      return {};
  return start;
}

} // namespace reamp::project
