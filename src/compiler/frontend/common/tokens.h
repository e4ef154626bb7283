// Helpers for the rewrites of a translation unit's preprocessed tokens.
#pragma once

#include <clang/Basic/IdentifierTable.h>
#include <clang/Lex/Preprocessor.h>

#include <map>
#include <optional>
#include <vector>

namespace reamp::compiler {

/// The tokens, and the changes to make. Positions stay valid until all changes are applied at once.
class TokenEditor {
public:
  TokenEditor(clang::Preprocessor& preprocessor, std::vector<clang::Token> tokens)
      : preprocessor_(preprocessor), tokens_(std::move(tokens)) {}

  clang::Preprocessor& preprocessor() const { return preprocessor_; }
  size_t size() const { return tokens_.size(); }

  /// Any position outside the unit, also one that wrapped below zero, gives its end.
  const clang::Token& operator[](size_t position) const { return tokens_[std::min(position, size() - 1)]; }

  bool isWord(size_t position, llvm::StringRef word) const {
    const clang::Token& token = (*this)[position];
    return token.is(clang::tok::identifier) && token.getIdentifierInfo()->getName() == word;
  }

  /// The `(` for the `)` at `close`.
  std::optional<size_t> openingParenthesis(size_t close) const;

  /// The `)`, `]` or `}` for the bracket at `open`, or the end of the unit.
  size_t closingBracket(size_t open) const;

  /// `text` is words and punctuators, separated by spaces. They get the location of the token at `position`.
  void insertBefore(size_t position, llvm::StringRef text);
  void insertBefore(size_t position, llvm::ArrayRef<clang::Token> tokens);
  void erase(size_t first, size_t last);
  void rename(size_t position, clang::IdentifierInfo& name) { tokens_[position].setIdentifierInfo(&name); }

  std::vector<clang::Token> apply() const;

private:
  struct Change {
    std::vector<clang::Token> inserted;
    bool erased = false;
  };

  clang::Preprocessor& preprocessor_;
  std::vector<clang::Token> tokens_;
  std::map<size_t, Change> changes_;
};

bool selectsMember(const clang::Token& token);

/// Tells `<16, 16>(` from a comparison, as in `t.tile < n && m > (k)`.
bool startsTemplateCall(const TokenEditor& tokens, size_t less);

/// Whether the token can end the type at the start of a declaration, as `int` and `Point` can.
bool endsTypeName(const clang::Token& token);

} // namespace reamp::compiler
