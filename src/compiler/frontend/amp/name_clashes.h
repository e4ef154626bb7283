// After `using namespace concurrency`, AMP's names meet some that Visual C++ would not have declared: the C
// library's index(), and with `using namespace std` the std::array and std::extent that amp.h brings along,
// and the std::norm of <complex>.
#pragma once

#include <clang/Basic/IdentifierTable.h>
#include <clang/Sema/ExternalSemaSource.h>

namespace reamp::compiler {

class TokenEditor;

/// Settles only what would be ambiguous. Every other meaning of those names stays as it is.
class NameClashes : public clang::ExternalSemaSource {
public:
  /// Gives each unqualified use a stand-in name. Looking that up fails, so Clang asks this object.
  void markUses(TokenEditor& tokens);

  bool LookupUnqualified(clang::LookupResult& result, clang::Scope* scope) override;

private:
  // Each table makes distinct names with the ordinary spellings.
  clang::IdentifierTable beforeLess_;
  clang::IdentifierTable beforeCall_;
};

} // namespace reamp::compiler
