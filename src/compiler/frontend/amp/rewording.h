// Puts Clang's messages about CUDA's host and device into AMP's words, and moves a fault that shows inside
// Reamp's templates to the line that used them.
#pragma once

#include "compiler/frontend/common/diagnostic_log.h"
#include "compiler/frontend/common/report.h"

namespace clang {
class FunctionDecl;
class Sema;
} // namespace clang

namespace reamp::compiler {

class CallGraph;
class RestrictionMarker;

class Rewording {
public:
  Rewording(clang::Sema& sema, RestrictionMarker& functions) : sema_(sema), functions_(functions) {}

  void apply(const clang::Diagnostic& diagnostic, MessageGroup& group);

  /// Adds the calls that lead from a kernel to the finding.
  void addCallChain(const CallGraph& calls, MessageGroup& group) const;

private:
  void rewordFinding(const clang::Diagnostic& diagnostic, MessageGroup& group);
  void rewordCandidate(const clang::Diagnostic& diagnostic, MessageGroup& group);
  void rewordCall(const clang::FunctionDecl& callee, MessageGroup& group);
  void rewordKernelCall(MessageGroup& group, Message message, MessageArguments arguments = {});
  void moveToUsersCode(MessageGroup& group) const;
  const clang::FunctionDecl* functionOfFinding(const clang::Diagnostic& diagnostic) const;

  /// What is known about the group so far.
  struct Finding {
    std::string originalText;
    bool isInLibrary = false;
    bool isAboutArray = false;
    bool isAboutKernel = false;
    bool isReworded = false;
    bool hasCandidateWithOtherFault = false;
    unsigned libraryCandidates = 0;
  };

  clang::Sema& sema_;
  RestrictionMarker& functions_;
  Finding finding_;
};

} // namespace reamp::compiler
