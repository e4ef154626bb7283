#include "compiler/frontend/msvc/repairs.h"

#include "compiler/frontend/common/diagnostic_log.h"
#include "compiler/frontend/common/tokens.h"

#include <clang/AST/Type.h>
#include <clang/Basic/DiagnosticParse.h>
#include <clang/Basic/DiagnosticSema.h>

namespace reamp::compiler {
namespace {

using namespace clang;

/// From compat/reamp_msvc/prelude.h. It leaves a scalar as it is, since Visual C++ binds only classes. With
/// `::` before it, Clang could not tell `Type name(argument)` from a function's declaration.
constexpr const char* kOpenLvalue = "__reamp_lvalue (";

/// The `>` for the `<` at `less`, if that starts the template arguments of a call, and otherwise `less`.
size_t skipTemplateArguments(const TokenEditor& tokens, size_t less) {
  if (tokens[less].isNot(tok::less) || !startsTemplateCall(tokens, less))
    return less;
  while (!(tokens[less].isOneOf(tok::greater, tok::greatergreater) && tokens[less + 1].is(tok::l_paren)))
    ++less;
  return less;
}

/// The comma or the closing bracket after the argument that begins at `position`.
size_t endOfArgument(const TokenEditor& tokens, size_t position) {
  for (; !tokens[position].isOneOf(tok::comma, tok::r_paren, tok::r_brace, tok::eof); ++position)
    position = tokens[position].isOneOf(tok::l_paren, tok::l_square, tok::l_brace)
                   ? tokens.closingBracket(position)
                   : skipTemplateArguments(tokens, position);
  return position;
}

void wrapArgument(TokenEditor& tokens, size_t callee, unsigned number) {
  size_t open = callee;
  while (tokens[open].isOneOf(tok::identifier, tok::coloncolon, tok::less))
    open = skipTemplateArguments(tokens, open) + 1;
  if (open == callee || tokens[open].isNot(tok::l_paren))
    return;
  size_t first = open + 1;
  size_t end = endOfArgument(tokens, first);
  for (; number > 1 && tokens[end].is(tok::comma); --number) {
    first = end + 1;
    end = endOfArgument(tokens, first);
  }
  if (number == 1) {
    tokens.insertBefore(first, kOpenLvalue);
    tokens.insertBefore(end, ")");
  }
}

void wrapVariadicArgument(TokenEditor& tokens, size_t first) {
  tokens.insertBefore(first, "__reamp_vararg (");
  tokens.insertBefore(endOfArgument(tokens, first), ", int ( ) )");
}

void makeRvalueReference(TokenEditor& tokens, size_t variable) {
  if (tokens[variable - 1].is(tok::amp) && tokens[variable].is(tok::identifier)) {
    tokens.erase(variable - 1, variable - 1);
    tokens.insertBefore(variable, "&&");
  }
}

bool isInCHeader(const SourceManager& sources, SourceLocation place) {
  if (place.isInvalid() || !sources.isInSystemHeader(place))
    return false;
  StringRef file = sources.getFilename(sources.getExpansionLoc(place));
  return !file.contains("/c++/") && !file.contains("include/reamp/");
}

/// Renames it in the C library's headers, unless the C++ library shows it to be a standard name.
void hideName(TokenEditor& tokens, const Token& declared) {
  if (declared.isNot(tok::identifier))
    return;
  const SourceManager& sources = tokens.preprocessor().getSourceManager();
  std::vector<size_t> uses;
  for (size_t position = 0; position < tokens.size(); ++position) {
    const Token& token = tokens[position];
    if (token.isNot(tok::identifier) || token.getIdentifierInfo() != declared.getIdentifierInfo())
      continue;
    if (isInCHeader(sources, token.getLocation()))
      uses.push_back(position);
    else if (tokens[position - 2].is(tok::kw_using) && sources.isInSystemHeader(token.getLocation()))
      return;
  }
  IdentifierInfo* hidden = tokens.preprocessor().getIdentifierInfo(
      "__reamp_hidden_" + declared.getIdentifierInfo()->getName().str());
  for (size_t position : uses)
    tokens.rename(position, *hidden);
}

/// The declaration around `position`, `depth` braces further out.
size_t startOfDeclaration(const TokenEditor& tokens, size_t position, int depth) {
  for (; position > 0; --position) {
    const Token& before = tokens[position - 1];
    if (depth == 0 && (before.isOneOf(tok::semi, tok::l_brace, tok::r_brace) || before.isAnnotation()))
      break;
    depth += int{before.is(tok::r_brace)} - int{before.is(tok::l_brace)};
  }
  return position;
}

/// Visual C++ reads a class template when it is instantiated, and so knows the templates that follow it.
void declareForward(TokenEditor& tokens, size_t use) {
  int depth = 0;
  for (size_t name = use + 1; name < tokens.size() && tokens[use].is(tok::identifier); ++name) {
    depth += int{tokens[name].is(tok::r_brace)} - int{tokens[name].is(tok::l_brace)};
    if (tokens[name].isNot(tok::identifier) ||
        tokens[name].getIdentifierInfo() != tokens[use].getIdentifierInfo() ||
        !tokens[name - 1].isOneOf(tok::kw_class, tok::kw_struct) || tokens[name - 2].isNot(tok::greater))
      continue;
    const size_t first = startOfDeclaration(tokens, name, 0);
    const size_t place = startOfDeclaration(tokens, use, depth);
    if (depth <= 0 || tokens[first].isNot(tok::kw_template) || tokens[place].isNot(tok::kw_template))
      return;
    tokens.insertBefore(place, ArrayRef(&tokens[first], name + 1 - first));
    return tokens.insertBefore(place, ";");
  }
}

/// After `class istream;`, Visual C++ lets `using std::istream;` have the name.
void dropIdleDeclaration(TokenEditor& tokens, size_t name) {
  if (tokens[name - 1].isOneOf(tok::kw_class, tok::kw_struct) && tokens[name + 1].is(tok::semi) &&
      !tokens[name - 2].isOneOf(tok::greater, tok::kw_friend))
    tokens.erase(name - 1, name + 1);
}

/// It also takes `Mode mode = fast` for `Mode::fast` in a template's parameters.
void qualifyDefault(TokenEditor& tokens, size_t value) {
  if (tokens[value - 1].is(tok::equal) && tokens[value - 2].is(tok::identifier) &&
      tokens[value - 3].is(tok::identifier) && tokens[value - 4].isOneOf(tok::comma, tok::l_paren) &&
      tokens[value + 1].isOneOf(tok::comma, tok::r_paren)) {
    tokens.insertBefore(value, tokens[value - 3]);
    tokens.insertBefore(value, "::");
  }
}

/// A range-based loop there finds a program's overloads of std::begin. The range is named twice, so it must
/// be a variable.
void walkWithStandardNames(TokenEditor& tokens, size_t first) {
  size_t end = first;
  while (tokens[end].isOneOf(tok::identifier, tok::kw_this, tok::period, tok::arrow, tok::coloncolon))
    ++end;
  if (end == first || tokens[first - 1].isNot(tok::colon) || tokens[end].isNot(tok::r_paren))
    return;
  tokens.insertBefore(first, ":: __reamp_make_range ( :: std :: begin (");
  tokens.insertBefore(end, ") , :: std :: end (");
  tokens.insertBefore(end, ArrayRef(&tokens[first], end - first));
  tokens.insertBefore(end, ") )");
}

bool wantsClassLvalue(const Diagnostic& badConversion) {
  const QualType from = typeArgument(badConversion, 3);
  const QualType to = typeArgument(badConversion, 4);
  return !from.isNull() && !to.isNull() && from->isRecordType() && to->isLValueReferenceType() &&
         to->getPointeeType()->isRecordType() && !to->getPointeeType().isConstQualified() &&
         badConversion.getRawArg(5) == 0;
}

void applyRepair(TokenEditor& tokens, size_t position, const Repair& repair) {
  switch (repair.kind) {
  case Repair::Typename:
    return tokens.insertBefore(position, "typename");
  case Repair::Template:
    return tokens.insertBefore(position, "template");
  case Repair::OpenLvalue:
    return tokens.insertBefore(position, kOpenLvalue);
  case Repair::CloseLvalue:
    return tokens.insertBefore(position + 1, ")");
  case Repair::LvalueArgument:
    return wrapArgument(tokens, position, repair.argument);
  case Repair::LvalueVariable:
    return makeRvalueReference(tokens, position);
  case Repair::Initializer:
    return tokens.insertBefore(position + 1, "{ }");
  case Repair::VariadicArgument:
    return wrapVariadicArgument(tokens, position);
  case Repair::HiddenName:
    return hideName(tokens, Token(tokens[position]));
  case Repair::ForwardDeclaration:
    return declareForward(tokens, position);
  case Repair::IdleDeclaration:
    return dropIdleDeclaration(tokens, position);
  case Repair::ScopedDefault:
    return qualifyDefault(tokens, position);
  case Repair::StandardRange:
    return walkWithStandardNames(tokens, position);
  }
}

} // namespace

void suggestRepairs(const Diagnostic& diagnostic, SourceLocation finding, Repairs& repairs) {
  auto add = [&](SourceLocation place, Repair::Kind kind, unsigned argument = 0) {
    if (place.isValid() && !diagnostic.getSourceManager().isInSystemHeader(place))
      repairs.insert({place.getRawEncoding(), kind, argument,
                      diagnostic.getSourceManager().isLoadedSourceLocation(place)});
  };
  SourceRange range = diagnostic.getNumRanges() != 0 ? diagnostic.getRange(0).getAsRange() : finding;
  switch (diagnostic.getID()) {
  case diag::err_typename_missing:
  case diag::err_typename_missing_template:
    return add(range.getBegin(), Repair::Typename);
  case diag::err_missing_dependent_template_keyword:
  case diag::err_template_kw_missing:
    return add(finding, Repair::Template);
  case diag::err_lvalue_reference_bind_to_temporary:
    if (!typeArgument(diagnostic, 1)->isRecordType())
      return;
    // The error is at a variable's name. A call around the temporary would end its life.
    if (finding < range.getBegin() || range.getEnd() < finding)
      return add(finding, Repair::LvalueVariable);
    add(range.getBegin(), Repair::OpenLvalue);
    return add(range.getEnd(), Repair::CloseLvalue);
  case diag::err_default_init_const:
    if (typeArgument(diagnostic, 0)->isRecordType())
      add(finding, Repair::Initializer);
    return;
  case diag::warn_cannot_pass_non_pod_arg_to_vararg:
  case diag::warn_non_pod_vararg_with_format_string:
    return add(finding, Repair::VariadicArgument);
  case diag::note_ovl_candidate_bad_value_category:
    // Its last three arguments: whether it is about the object, the position, and whether it wants an rvalue.
    if (diagnostic.getRawArg(3) == 0 && diagnostic.getRawArg(5) == 0)
      add(finding, Repair::LvalueArgument, diagnostic.getRawArg(4));
    return;
  case diag::note_ovl_candidate_bad_conv:
    // As a temporary iterator for a const_iterator&.
    if (wantsClassLvalue(diagnostic))
      add(finding, Repair::LvalueArgument, diagnostic.getRawArg(6));
    return;
  case diag::err_no_template:
  case diag::err_no_template_suggest:
    return add(finding, Repair::ForwardDeclaration);
  case diag::err_undeclared_var_use:
  case diag::err_undeclared_var_use_suggest:
    return add(finding, Repair::ScopedDefault);
  case diag::err_for_range_invalid:
    return add(range.getBegin(), Repair::StandardRange);
  case diag::note_ambiguous_candidate:
    add(diagnostic.getLocation(), Repair::IdleDeclaration);
    [[fallthrough]];
  case diag::note_previous_definition:
  case diag::note_previous_declaration:
    for (const SourceManager& sources = diagnostic.getSourceManager();
         SourceLocation place : {diagnostic.getLocation(), finding})
      if (isInCHeader(sources, place))
        repairs.insert(
            {place.getRawEncoding(), Repair::HiddenName, 0, sources.isLoadedSourceLocation(place)});
    return;
  default:
    return;
  }
}

void applyRepairs(TokenEditor& tokens, const Repairs& repairs) {
  for (size_t position = 0; position < tokens.size() && !repairs.empty(); ++position) {
    SourceLocation::UIntTy place = tokens[position].getLocation().getRawEncoding();
    for (auto repair = repairs.lower_bound({place}); repair != repairs.end() && repair->place == place;
         ++repair)
      applyRepair(tokens, position, *repair);
  }
}

} // namespace reamp::compiler
