#include "compiler/frontend/amp/token_rewrites.h"

#include "compiler/frontend/amp/tokens.h"

namespace reamp::compiler {
namespace {

using namespace clang;

constexpr StringRef kMemberTemplates[] = {"tile",       "reinterpret_as", "view_as",     "sample",
                                          "gather_red", "gather_green",   "gather_blue", "gather_alpha"};

bool selectsMember(const Token& token) {
  return token.isOneOf(tok::period, tok::arrow);
}

/// Tells `<16, 16>(` from a comparison, as in `t.tile < n && m > (k)`.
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

bool declaresLibraryIndex(const TokenEditor& tokens, size_t position) {
  return tokens[position - 1].is(tok::star) && tokens[position - 2].is(tok::kw_char) &&
         tokens[position + 1].is(tok::l_paren) &&
         tokens.preprocessor().getSourceManager().isInSystemHeader(tokens[position].getLocation());
}

bool onlyPrecedesExpressions(const Token& token) {
  return token.isOneOf(tok::equal, tok::l_paren, tok::kw_return, tok::exclaim, tok::equalequal,
                       tok::exclaimequal, tok::question, tok::lessless, tok::pipepipe, tok::plus, tok::minus);
}

/// At global scope `using concurrency::index;` would collide with the function. A using-directive does not.
void wrapUsingDeclaration(TokenEditor& tokens, size_t name) {
  if (tokens[name + 1].isNot(tok::semi) || tokens[name - 1].isNot(tok::coloncolon) ||
      !(tokens.isWord(name - 2, "concurrency") || tokens.isWord(name - 2, "Concurrency")))
    return;
  size_t start = tokens[name - 3].is(tok::coloncolon) ? name - 4 : name - 3;
  if (tokens[start].isNot(tok::kw_using))
    return;
  tokens.insertBefore(start, "namespace __reamp_index {");
  tokens.insertBefore(name + 1, "; } using namespace __reamp_index");
}

} // namespace

void rewriteTileStatic(TokenEditor& tokens) {
  for (size_t position = 0; position < tokens.size(); ++position) {
    if (!tokens.isWord(position, "tile_static") || selectsMember(tokens[position - 1]))
      continue;
    const Token& next = tokens[position + 1];
    if (next.is(tok::coloncolon) || (!next.isAnnotation() && next.getIdentifierInfo() != nullptr)) {
      tokens.insertBefore(position, std::string("static __attribute__ ( ( ") + kTileStaticAttribute + " ) )");
      tokens.erase(position, position);
    }
  }
}

void supplyTemplateKeywords(TokenEditor& tokens) {
  for (size_t position = 0; position < tokens.size(); ++position)
    if (selectsMember(tokens[position - 1]) && tokens[position].is(tok::identifier) &&
        tokens[position + 1].is(tok::less) &&
        llvm::is_contained(kMemberTemplates, tokens[position].getIdentifierInfo()->getName()) &&
        startsTemplateCall(tokens, position + 1))
      tokens.insertBefore(position, "template");
}

void markUsesOfIndex(TokenEditor& tokens, IdentifierInfo& beforeLess, IdentifierInfo& beforeCall) {
  bool isDeclared = false;
  int braces = 0;
  for (size_t position = 0; position < tokens.size(); ++position) {
    braces += int{tokens[position].is(tok::l_brace)} - int{tokens[position].is(tok::r_brace)};
    if (!tokens.isWord(position, "index"))
      continue;
    if (braces == 0)
      wrapUsingDeclaration(tokens, position);
    isDeclared = isDeclared || declaresLibraryIndex(tokens, position);
    if (!isDeclared)
      continue;
    const Token& before = tokens[position - 1];
    bool isNotLookedUp =
        selectsMember(before) || endsTypeName(before) ||
        before.isOneOf(tok::coloncolon, tok::kw_template, tok::kw_class, tok::kw_struct, tok::tilde);
    if (tokens[position + 1].is(tok::less) && !isNotLookedUp)
      tokens.rename(position, beforeLess);
    else if (tokens[position + 1].is(tok::l_paren) && onlyPrecedesExpressions(before))
      tokens.rename(position, beforeCall);
  }
}

void dropOpenMpDirectives(TokenEditor& tokens) {
  for (size_t position = 0; position < tokens.size(); ++position) {
    if (tokens[position].isNot(tok::annot_pragma_openmp) || tokens.isWord(position + 1, "begin") ||
        tokens.isWord(position + 1, "end") || tokens.isWord(position + 1, "declare"))
      continue;
    size_t last = position;
    while (!tokens[last].isOneOf(tok::annot_pragma_openmp_end, tok::eof))
      ++last;
    tokens.erase(position, last);
  }
}

} // namespace reamp::compiler
