#include "compiler/frontend/amp/clauses.h"

#include "compiler/frontend/common/report.h"
#include "compiler/frontend/common/tokens.h"

namespace reamp::compiler {
namespace {

using namespace clang;

/// `restrict ( ... )`, before it is known to be a clause.
struct Candidate {
  size_t first = 0;
  size_t last = 0;
  Restriction restriction;
  std::optional<Message> fault;
  size_t faultPosition = 0;
};

/// What the tokens before a parenthesised group say about it.
enum class Group {
  Parameters,
  PerhapsParameters, ///< Or a cast, or an operand of `&`.
  ExceptionSpecification,
  Other,
};

bool isQualifier(const Token& token) {
  return token.isOneOf(tok::kw_const, tok::kw_volatile, tok::kw_restrict, tok::amp, tok::ampamp,
                       tok::kw_mutable, tok::kw_constexpr, tok::kw_consteval, tok::kw_static);
}

class ClauseExtractor {
public:
  ClauseExtractor(TokenEditor& tokens, Clauses& clauses) : tokens_(tokens), clauses_(clauses) {}

  void run() {
    for (size_t position = 0; position < tokens_.size(); ++position) {
      if (std::optional<Candidate> candidate = candidateAt(position))
        position = consider(*candidate);
      else if (tokens_.isWord(position, "cpu") || tokens_.isWord(position, "amp"))
        isRestrictionAName_ |= !tokens_[position - 1].isOneOf(tok::l_paren, tok::comma);
    }
  }

private:
  std::optional<Candidate> candidateAt(size_t position) const {
    if (!tokens_.isWord(position, "restrict") || tokens_[position + 1].isNot(tok::l_paren))
      return std::nullopt;
    Candidate candidate{position, position + 2, {}, std::nullopt, position};
    auto fail = [&](Message fault) {
      if (!candidate.fault) {
        candidate.fault = fault;
        candidate.faultPosition = candidate.last;
      }
    };
    bool wantsName = true;
    for (; tokens_[candidate.last].isNot(tok::r_paren); ++candidate.last, wantsName = !wantsName) {
      const Token& token = tokens_[candidate.last];
      if (token.isAnnotation() || token.isOneOf(tok::eof, tok::l_paren, tok::semi, tok::l_brace))
        return std::nullopt;
      if (wantsName ? token.getIdentifierInfo() == nullptr : token.isNot(tok::comma))
        fail(Message::MalformedRestriction);
      else if (tokens_.isWord(candidate.last, "cpu"))
        candidate.restriction.cpu = true;
      else if (tokens_.isWord(candidate.last, "amp"))
        candidate.restriction.amp = true;
      else if (wantsName)
        fail(Message::UnknownRestriction);
    }
    if (wantsName)
      fail(candidate.last == position + 2 ? Message::EmptyRestriction : Message::MalformedRestriction);
    return candidate;
  }

  Group classify(size_t open) const {
    const Token& before = tokens_[open - 1];
    if (before.isOneOf(tok::kw_throw, tok::kw_noexcept))
      return Group::ExceptionSpecification;
    // `operator+` takes one token after the keyword, `operator()` two and `operator new[]` three.
    for (size_t distance = 2; distance <= 4; ++distance)
      if (tokens_[open - distance].is(tok::kw_operator))
        return Group::Parameters;
    if (before.isOneOf(tok::identifier, tok::r_square))
      return Group::Parameters;
    if (endsTypeName(before) || before.isOneOf(tok::greater, tok::greatergreater, tok::r_paren, tok::star,
                                               tok::amp, tok::ampamp, tok::kw_const))
      return Group::PerhapsParameters;
    return Group::Other;
  }

  /// Returns the last position that it dealt with.
  size_t consider(const Candidate& candidate) {
    size_t close = candidate.first - 1;
    while (isQualifier(tokens_[close]))
      --close;
    bool followsOperator = tokens_[candidate.first - 1].isOneOf(tok::amp, tok::ampamp);
    if (tokens_[close].is(tok::r_square) && !candidate.fault && !followsOperator && isCaptureList(close)) {
      // Like C++23, this allows a lambda without parameters to leave out the parentheses.
      tokens_.insertBefore(close + 1, "( )");
      return take(candidate, close + 1, close + 1);
    }
    if (tokens_[close].is(tok::kw_noexcept) && !candidate.fault)
      return refuse(candidate);
    std::optional<size_t> open =
        tokens_[close].is(tok::r_paren) ? tokens_.openingParenthesis(close) : std::nullopt;
    if (!open)
      return isSurelyClause(candidate) ? refuse(candidate) : candidate.first;

    Group group = classify(*open);
    if (group == Group::ExceptionSpecification && !candidate.fault)
      return refuse(candidate);
    bool isCertain = group == Group::Parameters && !followsOperator;
    bool isPossible = group == Group::Parameters || group == Group::PerhapsParameters;
    return isCertain || (isPossible && !candidate.fault) ? take(candidate, *open, close) : candidate.first;
  }

  /// `restrict(amp)` may be a call or a declaration, but only where something is named `cpu` or `amp`.
  bool isSurelyClause(const Candidate& candidate) const {
    return !candidate.fault && !selectsMember(tokens_[candidate.first - 1]) && !isRestrictionAName_;
  }

  size_t refuse(const Candidate& candidate) {
    complain(candidate.first, Message::MisplacedRestriction);
    tokens_.erase(candidate.first, candidate.last);
    return candidate.last;
  }

  size_t take(const Candidate& first, size_t open, size_t close) {
    Restriction restriction;
    size_t last = first.last;
    for (std::optional<Candidate> next = first; next; next = candidateAt(last + 1)) {
      if (next->fault)
        complain(next->faultPosition, *next->fault);
      restriction = restriction | next->restriction;
      last = next->last;
    }
    tokens_.erase(first.first, last);
    if (isQualifier(tokens_[last + 1]))
      complain(first.first, Message::MisplacedRestriction);
    if (restriction == Restriction{})
      restriction = kCpuAndAmp; // After an error, this causes the fewest others.

    if (markExplicitInstantiation(open, restriction))
      return last;
    clauses_.byParameterList[tokens_[close].getLocation()] = {restriction,
                                                              tokens_[first.first].getLocation()};
    size_t arrow = last + 1;
    if (tokens_[arrow].isOneOf(tok::kw_noexcept, tok::kw_throw))
      arrow = tokens_[arrow + 1].is(tok::l_paren) ? tokens_.closingBracket(arrow + 1) + 1 : arrow + 1;
    if (tokens_[arrow].is(tok::arrow))
      clauses_.byArrow[tokens_[arrow].getLocation()] = restriction;
    if (tokens_[open - 1].is(tok::r_square) && isCaptureList(open - 1)) {
      clauses_.byLambda[tokens_[openingBracket(open - 1)].getLocation()] = restriction;
      // RestrictionMarker needs to see some parameter before the return type. This is noexcept(false).
      if (close - open <= 2 && tokens_[last + 1].is(tok::arrow) && tokens_[last + 2].is(tok::kw_decltype))
        tokens_.insertBefore(last + 1, "noexcept ( ! sizeof ( void ( * ) ( int ) ) )");
    }
    return last;
  }

  size_t openingBracket(size_t close) const {
    size_t position = close;
    for (int depth = 1; depth > 0 && position > 0;) {
      --position;
      depth += int{tokens_[position].is(tok::r_square)} - int{tokens_[position].is(tok::l_square)};
    }
    return position;
  }

  /// Rules out `operator[]`, `delete[]`, an array's bound and an attribute.
  bool isCaptureList(size_t close) const {
    size_t open = openingBracket(close);
    return tokens_[open + 1].isNot(tok::l_square) &&
           !tokens_[open - 1].isOneOf(tok::identifier, tok::kw_operator, tok::kw_new, tok::kw_delete);
  }

  /// An explicit instantiation declares nothing, and Clang reads its target from attributes at its start.
  bool markExplicitInstantiation(size_t open, Restriction restriction) {
    size_t start = open;
    while (!tokens_[start - 1].isOneOf(tok::semi, tok::l_brace, tok::r_brace, tok::eof) &&
           !tokens_[start - 1].isAnnotation())
      --start;
    start += tokens_[start].is(tok::kw_extern) ? 1 : 0;
    if (tokens_[start].isNot(tok::kw_template) || tokens_[start + 1].is(tok::less))
      return false;
    if (restriction.cpu)
      tokens_.insertBefore(start + 1, "__attribute__ ( ( host ) )");
    if (restriction.amp)
      tokens_.insertBefore(start + 1, "__attribute__ ( ( device ) )");
    return true;
  }

  void complain(size_t position, Message message) const {
    Preprocessor& preprocessor = tokens_.preprocessor();
    report(preprocessor.getDiagnostics(), tokens_[position].getLocation(), message,
           {preprocessor.getSpelling(tokens_[position])});
  }

  TokenEditor& tokens_;
  Clauses& clauses_;
  bool isRestrictionAName_ = false;
};

} // namespace

void extractClauses(TokenEditor& tokens, Clauses& clauses) {
  ClauseExtractor(tokens, clauses).run();
}

} // namespace reamp::compiler
