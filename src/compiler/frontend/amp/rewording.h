// Puts Clang's messages about CUDA's host and device into AMP's words.
#pragma once

#include "compiler/frontend/common/diagnostic_log.h"

namespace clang {
class FunctionDecl;
class Sema;
} // namespace clang

namespace reamp::compiler {

class RestrictionMarker;

class Rewording {
public:
  Rewording(clang::Sema& sema, const RestrictionMarker& functions) : sema_(sema), functions_(functions) {}

  void apply(const clang::Diagnostic& diagnostic, MessageGroup& group);

private:
  void rewordFinding(const clang::Diagnostic& diagnostic, LoggedMessage& finding);
  void rewordCandidate(const clang::Diagnostic& diagnostic, MessageGroup& group);
  void rewordCall(const clang::FunctionDecl& callee, LoggedMessage& finding);
  void moveToUsersCode(MessageGroup& group);
  const clang::FunctionDecl* functionOfFinding(const clang::Diagnostic& diagnostic) const;

  /// What is known about the group so far.
  struct Finding {
    LoggedMessage original;
    const clang::FunctionDecl* function = nullptr;
    bool isInLibrary = false;
    bool hasCandidateWithOtherFault = false;
  };

  clang::Sema& sema_;
  const RestrictionMarker& functions_;
  Finding finding_;
};

} // namespace reamp::compiler
