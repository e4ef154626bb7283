#include "compiler/frontend/amp/name_clashes.h"

#include "compiler/frontend/common/tokens.h"

#include <clang/Sema/Lookup.h>
#include <clang/Sema/Sema.h>

namespace reamp::compiler {
namespace {

using namespace clang;

/// The innermost open bracket around a token.
enum class Bracket { None, Class, OtherBrace, Expression };

Bracket bracketAt(const TokenEditor& tokens, size_t open) {
  if (tokens[open].isNot(tok::l_brace))
    return Bracket::Expression;
  size_t position = open - 1;
  while (!tokens[position].isOneOf(tok::kw_class, tok::kw_struct, tok::r_paren, tok::semi, tok::l_brace,
                                   tok::r_brace, tok::eof))
    --position;
  return tokens[position].isOneOf(tok::kw_class, tok::kw_struct) ? Bracket::Class : Bracket::OtherBrace;
}

bool declaresLibraryIndex(const TokenEditor& tokens, size_t position) {
  return tokens[position - 1].is(tok::star) && tokens[position - 2].is(tok::kw_char) &&
         tokens[position + 1].is(tok::l_paren) &&
         tokens.preprocessor().getSourceManager().isInSystemHeader(tokens[position].getLocation());
}

/// Tells a call from a declaration or a member initializer.
bool startsCall(const TokenEditor& tokens, size_t name, Bracket bracket) {
  const Token& before = tokens[name - 1];
  if (before.is(tok::star) &&
      tokens[name - 2].isOneOf(tok::semi, tok::l_brace, tok::r_brace, tok::equal, tok::kw_return))
    return true;
  if (before.isOneOf(tok::comma, tok::colon, tok::ampamp))
    return bracket == Bracket::Expression;
  return before.isOneOf(tok::equal, tok::l_paren, tok::kw_return, tok::exclaim, tok::equalequal,
                        tok::exclaimequal, tok::question, tok::lessless, tok::pipepipe, tok::plus,
                        tok::minus);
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

/// Whether `name <` is a use of the name without a qualifier, and not its declaration.
bool isLookedUp(const TokenEditor& tokens, size_t name, Bracket bracket) {
  const Token& before = tokens[name - 1];
  if (selectsMember(before) || endsTypeName(before) ||
      before.isOneOf(tok::coloncolon, tok::kw_template, tok::kw_class, tok::kw_struct, tok::kw_union,
                     tok::tilde))
    return false;
  // Old code declares constructors as `array<T>(int)`.
  bool mayStartMember =
      before.isOneOf(tok::l_brace, tok::r_brace, tok::semi, tok::kw_explicit, tok::kw_inline) ||
      tokens[name - 2].isOneOf(tok::kw_public, tok::kw_protected, tok::kw_private);
  return !(bracket == Bracket::Class && mayStartMember && startsTemplateCall(tokens, name + 1));
}

/// `norm` is also a common name for a variable, so this accepts only what cannot be its declaration.
bool isUseOfNorm(const TokenEditor& tokens, size_t name, Bracket bracket) {
  const Token& before = tokens[name - 1];
  const Token& after = tokens[name + 1];
  if (before.is(tok::kw_typename) || !isLookedUp(tokens, name, Bracket::None))
    return false;
  return before.isOneOf(tok::less, tok::kw_typedef) || (before.is(tok::l_paren) && after.is(tok::r_paren)) ||
         after.isOneOf(tok::identifier, tok::kw_const, tok::amp, tok::star, tok::greater,
                       tok::greatergreater) ||
         (after.is(tok::l_paren) && startsCall(tokens, name, bracket));
}

bool isAmpType(const NamedDecl* found) {
  const NamedDecl* declaration = found->getUnderlyingDecl();
  const auto* space = dyn_cast<NamespaceDecl>(declaration->getDeclContext());
  if (space && space->getName() == "graphics")
    space = dyn_cast<NamespaceDecl>(space->getParent());
  return isa<ClassTemplateDecl, TypeDecl>(declaration) && space && space->getName() == "Concurrency";
}

bool isRival(const NamedDecl* found) {
  const NamedDecl* declaration = found->getUnderlyingDecl();
  return declaration->isInStdNamespace() ||
         (isa<FunctionDecl>(declaration) &&
          declaration->getDeclContext()->getRedeclContext()->isTranslationUnit());
}

void useStandIn(TokenEditor& tokens, size_t name, StringRef prefix) {
  tokens.rename(name, *tokens.preprocessor().getIdentifierInfo(
                          (prefix + tokens[name].getIdentifierInfo()->getName()).str()));
}

} // namespace

void NameClashes::markUses(TokenEditor& tokens) {
  std::vector<Bracket> brackets{Bracket::None};
  for (size_t position = 0; position < tokens.size(); ++position) {
    const Token& token = tokens[position];
    if (token.isOneOf(tok::l_brace, tok::l_paren, tok::l_square))
      brackets.push_back(bracketAt(tokens, position));
    else if (token.isOneOf(tok::r_brace, tok::r_paren, tok::r_square) && brackets.size() > 1)
      brackets.pop_back();
    if (token.isNot(tok::identifier))
      continue;

    StringRef name = token.getIdentifierInfo()->getName();
    if (name == "index") {
      if (brackets.back() == Bracket::None)
        wrapUsingDeclaration(tokens, position);
      hasLibraryIndex = hasLibraryIndex || declaresLibraryIndex(tokens, position);
    } else if (name == "std") {
      usesStd = usesStd || (tokens[position + 1].is(tok::semi) && tokens[position - 1].is(tok::kw_namespace));
    } else if (name == "unorm_4") {
      hasShortVectors = true;
    } else if (name == "norm" && hasShortVectors && usesStd &&
               isUseOfNorm(tokens, position, brackets.back())) {
      useStandIn(tokens, position, kBeforeLess);
    }
    if (name == "index" ? !hasLibraryIndex : !usesStd || (name != "array" && name != "extent"))
      continue;
    if (tokens[position + 1].is(tok::less) && isLookedUp(tokens, position, brackets.back()))
      useStandIn(tokens, position, kBeforeLess);
    else if (name == "index" && tokens[position + 1].is(tok::l_paren) &&
             startsCall(tokens, position, brackets.back()))
      useStandIn(tokens, position, kBeforeCall);
  }
}

bool NameClashes::LookupUnqualified(LookupResult& result, Scope* scope) {
  const IdentifierInfo* standIn = result.getLookupName().getAsIdentifierInfo();
  StringRef name = standIn != nullptr ? standIn->getName() : "";
  bool isCall = name.consume_front(kBeforeCall);
  if (!isCall && !name.consume_front(kBeforeLess))
    return false;
  Sema& sema = result.getSema();
  result.setLookupName(&sema.Context.Idents.get(name));
  sema.LookupName(result, scope);
  if (result.isAmbiguous() && llvm::any_of(result, isAmpType)) {
    LookupResult::Filter filter = result.makeFilter();
    while (filter.hasNext())
      if (const NamedDecl* found = filter.next(); isCall ? isAmpType(found) : isRival(found))
        filter.erase();
    filter.done();
  }
  return !result.empty();
}

} // namespace reamp::compiler
