#include "compiler/frontend/msvc/loose_tokens.h"

#include "compiler/frontend/common/tokens.h"
#include "compiler/frontend/msvc/deduced_numbers.h"
#include "compiler/frontend/msvc/preprocessing.h"

namespace reamp::compiler {
namespace {

using namespace clang;

/// `void main() { ... }` becomes `int main() { [&]() -> void { ... }(); }`, where `return;` stays legal.
void mendVoidMain(TokenEditor& tokens, size_t name) {
  size_t type = tokens[name - 1].is(tok::kw___cdecl) ? name - 2 : name - 1;
  if (tokens[type].isNot(tok::kw_void) || tokens[name + 1].isNot(tok::l_paren))
    return;
  size_t body = tokens.closingBracket(name + 1) + 1;
  if (tokens[body].isNot(tok::l_brace))
    return;
  tokens.insertBefore(type, "int");
  tokens.erase(type, type);
  tokens.insertBefore(body, "{ [ & ] ( ) -> void");
  tokens.insertBefore(tokens.closingBracket(body), "} ( ) ;");
}

/// Adds a main that calls this wmain, which like main may end without a `return`.
void addMain(TokenEditor& tokens, size_t name) {
  size_t body = tokens.closingBracket(name + 1) + 1;
  if (tokens[name + 1].isNot(tok::l_paren) || tokens[body].isNot(tok::l_brace))
    return;
  size_t end = tokens.closingBracket(body);
  if (tokens[tokens[name - 1].is(tok::kw___cdecl) ? name - 2 : name - 1].isNot(tok::kw_void))
    tokens.insertBefore(end, "return int ( ) ;");
  tokens.insertBefore(end, "} int main ( int , char * * __words , char * * __variables ) { "
                           "return __reamp_call_wmain ( wmain , __words , __variables ) ;");
}

/// Visual C++ ignores the request. Here it would put cout out of order with wcout and printf.
void keepStreamsInStep(TokenEditor& tokens, size_t name) {
  if (tokens[name + 1].is(tok::l_paren) && tokens[name + 2].isNot(tok::r_paren))
    tokens.insertBefore(name + 2, "true ||");
}

/// `for each (int x in range)` is a range-based loop.
void mendForEach(TokenEditor& tokens, size_t each) {
  for (size_t position = each + 4, end = tokens.closingBracket(each + 1); position < end; ++position) {
    if (tokens.isWord(position, "in")) {
      tokens.erase(each, each);
      tokens.insertBefore(position, ":");
      return tokens.erase(position, position);
    }
  }
}

/// Before C++17 it is no part of the type, and only Visual C++ allows it in a typedef.
void dropExceptionSpecifications(TokenEditor& tokens, size_t keyword) {
  if (tokens.preprocessor().getLangOpts().CPlusPlus17)
    return;
  for (size_t position = keyword; !tokens[position].isOneOf(tok::semi, tok::l_brace, tok::eof); ++position)
    if (tokens[position].is(tok::kw_throw) && tokens[position + 1].is(tok::l_paren))
      tokens.erase(position, tokens.closingBracket(position + 1));
}

/// Visual C++ declares it in the global namespace. Clang would take it for a class of its own.
void qualifyTypeInfo(TokenEditor& tokens, size_t name) {
  const Token& before = tokens[name - 1];
  if (before.is(tok::coloncolon)) {
    if (!tokens[name - 2].isOneOf(tok::identifier, tok::greater))
      tokens.insertBefore(name, "std ::");
  } else if (!selectsMember(before) && !endsTypeName(before) &&
             !before.isOneOf(tok::kw_class, tok::kw_struct)) {
    tokens.insertBefore(name, ":: std ::");
  }
}

/// In `enum E : int { a = Scoped::b }`, Visual C++ converts the scoped value by itself.
void castEnumerators(TokenEditor& tokens, size_t keyword) {
  size_t colon = keyword + 1;
  while (tokens[colon].isOneOf(tok::kw_class, tok::kw_struct, tok::identifier))
    ++colon;
  if (tokens[colon].isNot(tok::colon))
    return;
  std::vector<Token> type;
  size_t position = colon + 1;
  for (; !tokens[position].isOneOf(tok::l_brace, tok::semi, tok::eof); ++position)
    type.push_back(tokens[position]);
  for (size_t end = tokens[position].is(tok::l_brace) ? tokens.closingBracket(position) : 0; position < end;
       ++position) {
    // `= Name :: name`, and perhaps more of that.
    size_t last = position + 1;
    while (tokens[last].is(tok::identifier) && tokens[last + 1].is(tok::coloncolon))
      last += 2;
    if (tokens[position].isNot(tok::equal) || last == position + 1 ||
        !tokens[last + 1].isOneOf(tok::comma, tok::r_brace))
      continue;
    tokens.insertBefore(position + 1, "(");
    tokens.insertBefore(position + 1, type);
    tokens.insertBefore(position + 1, ")");
  }
}

/// Whether the name that starts at `first` is a base class, and not a virtual one.
bool namesPlainBase(const TokenEditor& tokens, size_t first, size_t name) {
  const bool hasAccess = tokens[first - 1].isOneOf(tok::kw_public, tok::kw_protected, tok::kw_private);
  const size_t before = first - (hasAccess ? 2 : 1);
  return tokens[name + 1].isOneOf(tok::l_brace, tok::comma) &&
         (hasAccess
              ? tokens[before].isOneOf(tok::colon, tok::comma)
              : tokens[before].is(tok::colon) && tokens[before - 2].isOneOf(tok::kw_struct, tok::kw_class));
}

/// Where std::exception is to carry a text, it becomes the class in compat/bits/exception.h.
void giveExceptionText(TokenEditor& tokens, size_t name) {
  const bool isQualified = tokens[name - 1].is(tok::coloncolon) && tokens.isWord(name - 2, "std");
  const size_t first = isQualified ? name - 2 : name;
  const Token& before = tokens[first - 1];
  const bool isCall = tokens[name + 1].is(tok::l_paren);
  const bool isInitializer =
      isCall && before.is(tok::colon) && tokens[first - 2].isOneOf(tok::r_paren, tok::kw_noexcept);
  const bool callsBase = tokens[name + 1].is(tok::coloncolon) && !before.isOneOf(tok::amp, tok::coloncolon);
  const bool passesText = isCall && tokens[name + 2].isNot(tok::r_paren) &&
                          (isQualified || before.isOneOf(tok::kw_throw, tok::kw_new));
  if (isQualified && (isInitializer || callsBase)) {
    // The bare name finds whichever class the base is.
    tokens.erase(first, name - 1);
  } else if (passesText || namesPlainBase(tokens, first, name)) {
    tokens.insertBefore(name, isQualified ? "__reamp_exception" : ":: std :: __reamp_exception");
    tokens.erase(name, name);
  } else if (tokens[name + 1].is(tok::identifier) && tokens[name + 2].is(tok::r_paren) &&
             tokens[first - (before.is(tok::kw_const) ? 3 : 2)].is(tok::kw_catch)) {
    // A copy would lose the text.
    tokens.insertBefore(name + 1, "&");
  }
}

/// A library's DllMain hears of its loading and unloading.
void attachDllMain(TokenEditor& tokens, size_t name) {
  const size_t body = tokens.closingBracket(name + 1) + 1;
  if (tokens[name + 1].is(tok::l_paren) && tokens[body].is(tok::l_brace)) {
    // Inside an unnamed namespace, no other library's DllMain can take its place.
    size_t start = name;
    while (!tokens[start - 1].isOneOf(tok::semi, tok::r_brace, tok::string_literal, tok::eof) &&
           !tokens[start - 1].isAnnotation())
      --start;
    if (tokens[start - 1].is(tok::string_literal))
      tokens.erase(start - 2, start - 1);
    tokens.insertBefore(start, "namespace {");
    tokens.insertBefore(tokens.closingBracket(body),
                        "} __reamp_attachment < decltype ( DllMain ) , DllMain > __reamp_attached ;");
  }
}

/// A class of the standard library gets the members in the macro __REAMP_MEMBERS_OF_<name>, from compat/.
void addMembers(TokenEditor& tokens, size_t name) {
  Preprocessor& preprocessor = tokens.preprocessor();
  const MacroInfo* members = preprocessor.getMacroInfo(preprocessor.getIdentifierInfo(
      "__REAMP_MEMBERS_OF_" + tokens[name].getIdentifierInfo()->getName().str()));
  if (members == nullptr)
    return;
  size_t body = name;
  while (!tokens[body].isOneOf(tok::l_brace, tok::eof))
    ++body;
  tokens.insertBefore(tokens.closingBracket(body), members->tokens());
}

} // namespace

void rewriteVisualCxx(TokenEditor& tokens) {
  const SourceManager& sources = tokens.preprocessor().getSourceManager();
  int depth = 0;
  llvm::DenseSet<const IdentifierInfo*> ownClasses;
  for (size_t position = 0; position < tokens.size(); ++position) {
    const Token& token = tokens[position];
    depth += int{token.is(tok::l_brace)} - int{token.is(tok::r_brace)};
    if (token.is(tok::kw_enum) && !sources.isInSystemHeader(token.getLocation()))
      castEnumerators(tokens, position);
    if (token.is(tok::kw_template) && !sources.isInSystemHeader(token.getLocation()))
      retypeDeducedNumbers(tokens, position);
    if (token.is(tok::kw_typedef) && !sources.isInSystemHeader(token.getLocation()))
      dropExceptionSpecifications(tokens, position);
    if (token.is(tok::kw_for) && tokens.isWord(position + 1, "each") && tokens[position + 2].is(tok::l_paren))
      mendForEach(tokens, position + 1);
    if (token.isNot(tok::identifier))
      continue;
    bool definesClass = tokens[position - 1].isOneOf(tok::kw_class, tok::kw_struct) &&
                        tokens[position + 1].isOneOf(tok::colon, tok::l_brace);
    StringRef name = token.getIdentifierInfo()->getName();
    if (!definesClass &&
        !llvm::is_contained({"main", "wmain", "DllMain", "sync_with_stdio", "type_info", "exception"}, name))
      continue;
    if (sources.isInSystemHeader(token.getLocation())) {
      if (definesClass)
        addMembers(tokens, position);
    } else if (definesClass || ownClasses.contains(token.getIdentifierInfo())) {
      ownClasses.insert(token.getIdentifierInfo());
    } else if (name == "main" && depth == 0) {
      mendVoidMain(tokens, position);
    } else if (name == "wmain" && depth == 0) {
      addMain(tokens, position);
    } else if (name == "DllMain" && depth == 0 && !isForWindows(tokens.preprocessor())) {
      attachDllMain(tokens, position);
    } else if (name == "sync_with_stdio") {
      keepStreamsInStep(tokens, position);
    } else if (name == "type_info") {
      qualifyTypeInfo(tokens, position);
    } else if (name == "exception") {
      giveExceptionText(tokens, position);
    }
  }
}

} // namespace reamp::compiler
