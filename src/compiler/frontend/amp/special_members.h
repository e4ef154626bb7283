// An implicit special member has the restrictions that all bases and members support. Clang infers that
// wrongly where one of them has separate cpu and amp overloads, since it sees only one in each pass.
#pragma once

#include "compiler/frontend/amp/restriction.h"

#include <map>

namespace clang {
class CXXMethodDecl;
class CXXRecordDecl;
enum class CXXSpecialMemberKind;
class Sema;
} // namespace clang

namespace reamp::compiler {

class SpecialMemberMarker {
public:
  explicit SpecialMemberMarker(clang::Sema& sema) : sema_(sema) {}

  void markDefaultedMembers(const clang::CXXRecordDecl& record);
  void markImplicitMember(clang::CXXMethodDecl& member);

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
