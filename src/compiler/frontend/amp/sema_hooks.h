// The places where Reamp takes part in Clang's semantic analysis.
#pragma once

#include "compiler/frontend/amp/clauses.h"

#include <clang/AST/ASTMutationListener.h>
#include <clang/Sema/ParsedAttr.h>

#include <map>

namespace clang {
enum class CXXSpecialMemberKind;
}

namespace reamp::compiler {

/// Gives each function its restriction as soon as it is declared, before overloading looks at it: its
/// clause's, or that of the function around it. This rides on `#pragma clang attribute`, with an attribute
/// whose handler is ours.
class RestrictionMarker {
public:
  RestrictionMarker(clang::Sema& sema, const Clauses& clauses);
  RestrictionMarker(const RestrictionMarker&) = delete;
  RestrictionMarker& operator=(const RestrictionMarker&) = delete;
  ~RestrictionMarker();

  /// Must come before the end of the unit, where Clang would miss the pragma's end.
  void stop();

  void markFunction(clang::FunctionDecl& function);
  void markOpenLambda();

  /// Clang's notes give only the place of a candidate.
  const clang::FunctionDecl* functionAt(clang::SourceLocation location) const {
    return functions_.lookup(location);
  }

private:
  clang::Sema& sema_;
  const Clauses& clauses_;
  clang::AttributeFactory attributeFactory_;
  clang::AttributePool attributes_{attributeFactory_};
  llvm::DenseMap<clang::SourceLocation, const clang::FunctionDecl*> functions_;
};

/// The clause of a function type, also through typedefs.
const Clause* clauseOf(clang::TypeLoc type, const Clauses& clauses);

/// An implicit special member has the restrictions that all bases and members support. Clang infers that
/// wrongly where one of them has separate cpu and amp overloads, since it sees only one in each pass.
class SpecialMemberMarker : public clang::ASTMutationListener {
public:
  explicit SpecialMemberMarker(clang::Sema& sema) : sema_(sema) {}

  void CompletedTagDefinition(const clang::TagDecl* tag) override;
  void AddedCXXImplicitMember(const clang::CXXRecordDecl* owner, const clang::Decl* member) override;

private:
  struct Support {
    Restriction restriction = kCpuAndAmp;
    bool hasOverloads = false;
  };

  void mark(clang::CXXMethodDecl& member);
  Support supportOf(const clang::CXXRecordDecl& record, clang::CXXSpecialMemberKind kind);
  Support supportOfParts(const clang::CXXRecordDecl& record, clang::CXXSpecialMemberKind kind);

  clang::Sema& sema_;
  std::map<std::pair<const clang::CXXRecordDecl*, clang::CXXSpecialMemberKind>, Support> known_;
};

/// For the device pass. Clang takes a deleted member for cpu and amp, and so would prefer a deleted copy
/// constructor to a cpu move constructor when it works out the members of an enclosing class.
void keepDeletedMemberOnHost(clang::CXXMethodDecl& member);

} // namespace reamp::compiler
