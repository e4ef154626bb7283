#include "compiler/frontend/common/tokens.h"

#include <llvm/ADT/StringExtras.h>

namespace reamp::compiler {
namespace {

using namespace clang;

Token makeToken(Preprocessor& preprocessor, StringRef spelling, SourceLocation location) {
  Token token;
  token.startToken();
  token.setLocation(location);
  token.setLength(spelling.size());
  for (unsigned number = 0; number < tok::NUM_TOKENS; ++number) {
    auto kind = static_cast<tok::TokenKind>(number);
    if (const char* punctuator = tok::getPunctuatorSpelling(kind); punctuator && spelling == punctuator) {
      token.setKind(kind);
      return token;
    }
  }
  IdentifierInfo* word = preprocessor.getIdentifierInfo(spelling);
  token.setKind(word->getTokenID());
  token.setIdentifierInfo(word);
  return token;
}

} // namespace

std::optional<size_t> TokenEditor::openingParenthesis(size_t close) const {
  int depth = 0;
  for (size_t position = close; position < size(); --position) {
    depth += int{tokens_[position].is(tok::r_paren)} - int{tokens_[position].is(tok::l_paren)};
    if (depth == 0)
      return position;
  }
  return std::nullopt;
}

size_t TokenEditor::closingBracket(size_t open) const {
  int depth = 0;
  for (size_t position = open; position < size(); ++position) {
    depth += int{tokens_[position].isOneOf(tok::l_paren, tok::l_square, tok::l_brace)} -
             int{tokens_[position].isOneOf(tok::r_paren, tok::r_square, tok::r_brace)};
    if (depth == 0)
      return position;
  }
  return size() - 1;
}

void TokenEditor::insertBefore(size_t position, ArrayRef<Token> tokens) {
  llvm::append_range(changes_[std::min(position, size() - 1)].inserted, tokens);
}

void TokenEditor::insertBefore(size_t position, StringRef text) {
  position = std::min(position, size() - 1);
  for (StringRef spelling : llvm::split(text, ' '))
    changes_[position].inserted.push_back(
        makeToken(preprocessor_, spelling, tokens_[position].getLocation()));
}

void TokenEditor::erase(size_t first, size_t last) {
  for (size_t position = first; position <= last && position + 1 < size(); ++position)
    changes_[position].erased = true;
}

std::vector<Token> TokenEditor::apply() const {
  std::vector<Token> result;
  result.reserve(size());
  auto next = tokens_.begin();
  for (const auto& [position, change] : changes_) {
    auto changed = tokens_.begin() + static_cast<ptrdiff_t>(position);
    result.insert(result.end(), next, changed);
    result.insert(result.end(), change.inserted.begin(), change.inserted.end());
    next = change.erased ? changed + 1 : changed;
  }
  result.insert(result.end(), next, tokens_.end());
  return result;
}

bool selectsMember(const Token& token) {
  return token.isOneOf(tok::period, tok::arrow);
}

bool startsTemplateCall(const TokenEditor& tokens, size_t less) {
  int angles = 0;
  int brackets = 0;
  for (size_t position = less;; ++position) {
    const Token& token = tokens[position];
    brackets +=
        int{token.isOneOf(tok::l_paren, tok::l_square)} - int{token.isOneOf(tok::r_paren, tok::r_square)};
    if (brackets < 0 || token.isOneOf(tok::semi, tok::l_brace, tok::r_brace, tok::eof))
      return false;
    if (brackets > 0)
      continue;
    if (token.isOneOf(tok::ampamp, tok::pipepipe))
      return false;
    angles += int{token.is(tok::less)} - int{token.is(tok::greater)} - 2 * int{token.is(tok::greatergreater)};
    if (angles <= 0)
      return angles == 0 && tokens[position + 1].is(tok::l_paren);
  }
}

bool endsTypeName(const Token& token) {
  return token.isOneOf(tok::identifier, tok::kw_void, tok::kw_bool, tok::kw_char, tok::kw_wchar_t,
                       tok::kw_short, tok::kw_int, tok::kw_long, tok::kw_signed, tok::kw_unsigned,
                       tok::kw_float, tok::kw_double, tok::kw_auto);
}

} // namespace reamp::compiler
