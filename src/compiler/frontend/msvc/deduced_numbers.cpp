#include "compiler/frontend/msvc/deduced_numbers.h"

#include "compiler/frontend/common/tokens.h"

namespace reamp::compiler {
namespace {

using namespace clang;

constexpr StringRef kIntegerNames[] = {"std",  "size_t", "int32_t", "uint32_t",
                                       "uint", "INT",    "UINT",    "DWORD"};
constexpr StringRef kTemplatesOfInts[] = {"array",        "array_view",  "extent",
                                          "index",        "texture",     "texture_view",
                                          "tiled_extent", "tiled_index", "writeonly_texture_view"};

/// The type's tokens run up to the name.
struct NumberParameter {
  size_t type;
  size_t name;
};

bool isAmong(const Token& token, ArrayRef<StringRef> names) {
  return token.is(tok::identifier) && llvm::is_contained(names, token.getIdentifierInfo()->getName());
}

int anglesOpenedBy(const Token& token) {
  return int{token.is(tok::less)} - int{token.is(tok::greater)} - 2 * int{token.is(tok::greatergreater)};
}

bool endsSignature(const Token& token) {
  return token.isOneOf(tok::semi, tok::l_brace, tok::r_brace, tok::eof);
}

/// Leaves `position`, which starts at the `<`, after the list.
std::vector<NumberParameter> readNumberParameters(const TokenEditor& tokens, size_t& position) {
  std::vector<NumberParameter> numbers;
  int angles = 0;
  do {
    angles += anglesOpenedBy(tokens[position]);
    if (tokens[position].is(tok::l_paren))
      position = tokens.closingBracket(position);
    if (angles != 1 || !tokens[position].isOneOf(tok::less, tok::comma))
      continue;
    size_t name = position + 1;
    while (tokens[name].isOneOf(tok::kw_const, tok::kw_unsigned, tok::kw_short, tok::kw_int, tok::kw_long,
                                tok::coloncolon) ||
           isAmong(tokens[name], kIntegerNames))
      ++name;
    if (name > position + 1 && tokens[name].is(tok::identifier))
      numbers.push_back({position + 1, name});
  } while (!endsSignature(tokens[++position]) && angles > 0);
  return numbers;
}

bool isUseOf(const TokenEditor& tokens, size_t position, const NumberParameter& number) {
  return tokens[position].is(tok::identifier) &&
         tokens[position].getIdentifierInfo() == tokens[number.name].getIdentifierInfo() &&
         !selectsMember(tokens[position - 1]) && tokens[position - 1].isNot(tok::coloncolon);
}

/// The name of the template among whose arguments `position` is.
size_t enclosingTemplate(const TokenEditor& tokens, size_t position) {
  for (int angles = 0; angles < 1 && !endsSignature(tokens[position]);)
    angles += anglesOpenedBy(tokens[--position]);
  return position - 1;
}

/// In `void Grid<N>::fill(index<N>)`, the class has settled the type.
bool belongsToClass(const TokenEditor& tokens, const NumberParameter& number, size_t parameters) {
  size_t colons = parameters - 1;
  while (colons > number.name && tokens[colons].isNot(tok::coloncolon))
    --colons;
  bool qualifiesFunction =
      parameters - colons == 2 || tokens[colons + 1].isOneOf(tok::tilde, tok::kw_operator);
  if (!qualifiesFunction || tokens[colons - 1].isNot(tok::greater))
    return false;
  for (size_t position = enclosingTemplate(tokens, colons - 1); position < colons; ++position)
    if (isUseOf(tokens, position, number))
      return true;
  return false;
}

/// Empty if the use at `position` deduces nothing, or the type is right already.
StringRef typeToDeduce(const TokenEditor& tokens, size_t position, const NumberParameter& number) {
  if (!isUseOf(tokens, position, number) || !tokens[position - 1].isOneOf(tok::less, tok::comma) ||
      !tokens[position + 1].isOneOf(tok::comma, tok::greater, tok::greatergreater))
    return "";
  const size_t owner = enclosingTemplate(tokens, position);
  const bool isSize = tokens.isWord(number.name - 1, "size_t");
  const bool isQualified = tokens[owner - 1].is(tok::coloncolon);
  if (tokens.isWord(owner, "bitset") || (isQualified && tokens.isWord(owner - 2, "std")))
    return !isSize && isAmong(tokens[owner], {"array", "bitset"}) ? "decltype ( sizeof ( int ) )" : "";
  const bool isInt = tokens[number.name - 1].is(tok::kw_int) &&
                     (number.name - 1 == number.type || tokens[number.name - 2].is(tok::kw_const));
  const bool mayBeStandardArray = isSize && !isQualified && tokens.isWord(owner, "array");
  return !isInt && !mayBeStandardArray && isAmong(tokens[owner], kTemplatesOfInts) ? "int" : "";
}

void retype(TokenEditor& tokens, const NumberParameter& number, StringRef type, size_t afterParameters) {
  const ArrayRef<Token> declared(&tokens[number.type], number.name - number.type);
  tokens.erase(number.type, number.name - 1);
  tokens.insertBefore(number.name, type);
  size_t body = afterParameters;
  while (!endsSignature(tokens[body]))
    ++body;
  if (tokens[body].isNot(tok::l_brace))
    return;
  for (size_t position = body, end = tokens.closingBracket(body); position < end; ++position) {
    if (!isUseOf(tokens, position, number))
      continue;
    tokens.insertBefore(position, "static_cast <");
    tokens.insertBefore(position, declared);
    tokens.insertBefore(position, "> (");
    tokens.insertBefore(position + 1, ")");
  }
}

} // namespace

void retypeDeducedNumbers(TokenEditor& tokens, size_t keyword) {
  size_t open = keyword + 1;
  if (tokens[open].isNot(tok::less))
    return;
  const std::vector<NumberParameter> numbers = readNumberParameters(tokens, open);
  if (numbers.empty() || tokens[open].isOneOf(tok::kw_template, tok::kw_class, tok::kw_struct, tok::kw_using))
    return;
  while (tokens[open].isNot(tok::l_paren) && !endsSignature(tokens[open]))
    ++open;
  if (tokens[open].isNot(tok::l_paren))
    return;
  size_t close = tokens.closingBracket(open);
  // The first pair of `operator()(...)` is part of the name.
  if (tokens[close + 1].is(tok::l_paren))
    close = tokens.closingBracket(close + 1);
  for (const NumberParameter& number : numbers) {
    StringRef type;
    for (size_t position = open; position < close && type.empty(); ++position)
      type = typeToDeduce(tokens, position, number);
    if (!type.empty() && !belongsToClass(tokens, number, open))
      retype(tokens, number, type, close);
  }
}

} // namespace reamp::compiler
