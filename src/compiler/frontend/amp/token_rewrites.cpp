#include "compiler/frontend/amp/token_rewrites.h"

#include "compiler/frontend/common/tokens.h"

namespace reamp::compiler {
namespace {

using namespace clang;

constexpr StringRef kMemberTemplates[] = {"tile",       "reinterpret_as", "view_as",     "sample",
                                          "gather_red", "gather_green",   "gather_blue", "gather_alpha"};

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
