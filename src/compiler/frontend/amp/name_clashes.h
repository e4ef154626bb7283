// After `using namespace concurrency`, AMP's names meet some that Visual C++ would not have declared: the C
// library's index(), and with `using namespace std` the std::array and std::extent that amp.h brings along,
// and the std::norm of <complex>.
#pragma once

#include <clang/Sema/ExternalSemaSource.h>

namespace reamp::compiler {

class TokenEditor;

/// Settles only what would be ambiguous. Every other meaning of those names stays as it is.
class NameClashes : public clang::ExternalSemaSource {
public:
  /// A stand-in is a name with one of these before it.
  static constexpr std::string_view kBeforeLess = "__reamp_before_less_";
  static constexpr std::string_view kBeforeCall = "__reamp_before_call_";

  /// Gives each unqualified use a stand-in name. Looking that up fails, so Clang asks this object.
  void markUses(TokenEditor& tokens);

  bool LookupUnqualified(clang::LookupResult& result, clang::Scope* scope) override;

  // What the tokens have shown so far.
  bool hasLibraryIndex = false;
  bool hasShortVectors = false;
  bool usesStd = false;
};

} // namespace reamp::compiler
