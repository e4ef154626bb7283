// Which types amp code may use: those that every device can hold, and that mean the same there.
#pragma once

#include "compiler/frontend/common/report.h"

#include <optional>
#include <set>
#include <string>

namespace clang {
class ASTContext;
class ClassTemplateSpecializationDecl;
class QualType;
} // namespace clang

namespace reamp::compiler {

enum class TypeUse {
  Local,    ///< Also a parameter or a result. It may be a pointer or a reference.
  Captured, ///< It travels from the host in a kernel object.
  Stored,   ///< In a container or in tile_static memory, where no view can be.
};

class TypeRules {
public:
  TypeRules(const clang::ASTContext& context, bool allIntegers)
      : context_(context), allIntegers_(allIntegers) {}

  /// Why the type cannot be used that way, as a phrase, or nothing if it can.
  std::optional<std::string> findFault(clang::QualType type, TypeUse use) const;

  /// Reports any fault with `subject` and that phrase as the arguments. Returns whether there was none.
  bool check(clang::SourceLocation location, Message message, const std::string& subject,
             clang::QualType type, TypeUse use) const;

  /// The same for the elements of an array or an array_view. Any other class passes, and so does
  /// an element that has been reported before.
  bool checkElements(const clang::ClassTemplateSpecializationDecl& container) const;

  /// Reports what only --reamp-all-integers allows, unless that is given.
  void requireAllIntegers(clang::SourceLocation location, Message message) const;

  bool allowsAllIntegers() const { return allIntegers_; }

private:
  /// The hint that names the option, if that would cure the fault.
  std::string hintFor(clang::QualType type, TypeUse use) const;

  const clang::ASTContext& context_;
  bool allIntegers_;
  mutable std::set<const void*> refusedElements_;
};

/// Null unless the type is a container that kernels take by value, such as array_view.
const clang::ClassTemplateSpecializationDecl* asView(clang::QualType type);

/// Null unless the type is a container that kernels take by reference, such as array.
const clang::ClassTemplateSpecializationDecl* asArray(clang::QualType type);

std::string quoted(const clang::ASTContext& context, clang::QualType type);

} // namespace reamp::compiler
