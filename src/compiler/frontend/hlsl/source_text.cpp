#include "compiler/frontend/hlsl/source_text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

namespace reamp::compiler::hlsl {
namespace {

using llvm::StringRef;

/// Calls `take` with the groups of each match, and gives the text with what it returns in their place.
std::string forEachMatch(StringRef text, StringRef pattern,
                         llvm::function_ref<std::string(llvm::ArrayRef<StringRef>)> take) {
  const llvm::Regex regex(pattern);
  std::string result;
  for (llvm::SmallVector<StringRef> groups; regex.match(text, &groups);
       text = text.substr(groups[0].end() - text.begin()))
    result += std::string(text.begin(), groups[0].begin()) + take(groups);
  return result += text;
}

/// The place of the brace that closes the block around `start`.
size_t endOfBlock(StringRef text, size_t start) {
  for (int depth = 0; start < text.size() && (text[start] != '}' || depth > 0); ++start)
    depth += (text[start] == '{') - (text[start] == '}');
  return start;
}

/// `text` begins after a call's opening parenthesis.
bool hasThreeArguments(StringRef text) {
  int commas = 0;
  for (int depth = 0; !text.empty() && depth >= 0; text = text.drop_front()) {
    depth += (text.front() == '(') - (text.front() == ')');
    commas += depth == 0 && text.front() == ',';
  }
  return commas == 2;
}

} // namespace

std::string respell(StringRef source) {
  const std::string lines = forEachMatch(source, "\r\n?", [](llvm::ArrayRef<StringRef>) { return "\n"; });
  const StringRef original = lines;
  const std::string text =
      forEachMatch(original, "([^[:alnum:]_])asuint([[:space:]]*\\()", [&](llvm::ArrayRef<StringRef> groups) {
        return hasThreeArguments(original.substr(groups[0].end() - original.begin()))
                   ? (groups[1] + kSplitDouble + groups[2]).str()
                   : groups[0].str();
      });
  return forEachMatch(
      text, "(^|[^[:alnum:]_])unsigned([ \t]+int)?([1-4x]*[^[:alnum:]_])",
      [](llvm::ArrayRef<StringRef> groups) { return (groups[1] + "uint" + groups[3]).str(); });
}

Annotations findAnnotations(StringRef text) {
  Annotations found;
  const std::string name = "([[:alpha:]_][[:alnum:]_]*)([[:space:]]*\\[[^];]*\\])*[[:space:]]*:[[:space:]]*";
  auto number = [](StringRef digits) {
    unsigned value = 0;
    return digits.getAsInteger(10, value) ? UINT16_MAX : value;
  };
  forEachMatch(text, name + "register[[:space:]]*\\(([^,)]*,)?[[:space:]]*[btusBTUS]([0-9]+)",
               [&](llvm::ArrayRef<StringRef> groups) {
                 found.registers[groups[1]] = number(groups[4]);
                 return "";
               });
  forEachMatch(text, name + "packoffset[[:space:]]*\\([[:space:]]*c([0-9]+)[[:space:].]*([xyzwrgba]?)",
               [&](llvm::ArrayRef<StringRef> groups) {
                 found.offsets[groups[1]] =
                     16 * number(groups[3]) + 4 * (StringRef("xyzwrgba").find(groups[4]) % 4);
                 return "";
               });
  forEachMatch(text, "ByteAddressBuffer[[:space:]]+([[:alnum:]_]+)", [&](llvm::ArrayRef<StringRef> groups) {
    found.rawBuffers.insert(groups[1]);
    return "";
  });
  for (StringRef rest = text; !rest.empty();) {
    auto isInWord = [](char character) { return llvm::isAlnum(character) || character == '_'; };
    rest = rest.drop_until(isInWord);
    found.firstUses.try_emplace(rest.take_while(isInWord), found.firstUses.size() + 1);
    rest = rest.drop_while(isInWord);
  }
  return found;
}

std::vector<std::string> findEntries(StringRef text) {
  std::vector<std::string> entries;
  forEachMatch(text, "\\[[[:space:]]*[nN]um[tT]hreads[^;{]*\\][[:space:]]*void[[:space:]]+([[:alnum:]_]+)",
               [&](llvm::ArrayRef<StringRef> groups) {
                 entries.push_back(groups[1].str());
                 return "";
               });
  return entries;
}

std::string widenLoopScopes(StringRef original, StringRef variable) {
  // The groups are what ends the statement before, the loop's attributes and keyword, and its declaration.
  const llvm::Regex loop("([;{}][[:space:]]*)((\\[[^];]*\\][[:space:]]*)*for[[:space:]]*\\()([[:space:]]*[[:"
                         "alnum:]_]+[[:space:]]+([^;]*,[[:space:]]*)?" +
                         llvm::Regex::escape(variable) + "[[:space:]]*=[^;]*;)");
  std::string text = original.str();
  for (llvm::SmallVector<StringRef> groups; loop.match(text, &groups);) {
    const size_t start = groups[2].begin() - text.data();
    const size_t length = groups[0].end() - groups[2].begin();
    const std::string hoisted = ("{" + groups[4] + groups[2] + ";").str();
    text.insert(endOfBlock(text, start), "}");
    text.replace(start, length, hoisted);
  }
  return text;
}

} // namespace reamp::compiler::hlsl
