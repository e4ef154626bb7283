// Which types amp code may use: those that every device can hold, and that mean the same there.
#pragma once

#include <optional>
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

/// Why the type cannot be used that way, as a phrase, or nothing if it can.
std::optional<std::string> findTypeFault(const clang::ASTContext& context, clang::QualType type, TypeUse use);

/// Null unless the type is a container that kernels take by value, such as array_view.
const clang::ClassTemplateSpecializationDecl* asView(clang::QualType type);

/// Null unless the type is a container that kernels take by reference, such as array.
const clang::ClassTemplateSpecializationDecl* asArray(clang::QualType type);

std::string quoted(const clang::ASTContext& context, clang::QualType type);

} // namespace reamp::compiler
