// Follows Clang as it parses, completes classes and instantiates templates, and passes each event on to the
// parts of the front end that must act at that moment.
#pragma once

#include "compiler/frontend/amp/parse_context.h"
#include "compiler/frontend/amp/property_operands.h"
#include "compiler/frontend/amp/special_members.h"
#include "compiler/frontend/amp/type_rules.h"

#include <clang/AST/ASTMutationListener.h>

namespace reamp::compiler {

class ParseWatcher : public clang::ASTMutationListener {
public:
  /// Attaches itself to `sema`, for good.
  ParseWatcher(clang::Sema& sema, const Clauses& clauses, const PropertyNames& properties,
               const TypeRules& types);

  void addDeclaration(const clang::Decl& declaration);

  /// The top-level declarations and the instantiations, but for those of system headers.
  llvm::ArrayRef<clang::Decl*> declarations() const { return declarations_; }

private:
  class Instantiations;

  void CompletedTagDefinition(const clang::TagDecl* tag) override;
  void AddedCXXImplicitMember(const clang::CXXRecordDecl* owner, const clang::Decl* member) override;

  clang::Sema& sema_;
  const PropertyNames& properties_;
  const TypeRules& types_;
  ParseContext context_;
  SpecialMemberMarker specialMembers_;
  std::vector<clang::Decl*> declarations_;
};

} // namespace reamp::compiler
