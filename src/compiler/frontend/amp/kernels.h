// Describes a kernel for the back end: its shape, and where its containers lie in the kernel object.
#pragma once

#include "compiler/frontend/common/dialect.h"

#include <optional>

namespace clang {
class CXXRecordDecl;
class FieldDecl;
class QualType;
} // namespace clang

namespace reamp::compiler {

class TypeRules;

/// `entry` is an instantiation of kernel_entry. Gives nothing after reporting an error.
std::optional<ParsedKernel> describeKernel(const clang::FunctionDecl& entry, const TypeRules& types);

/// For a lambda, the name of what the field captures.
std::string memberName(const clang::CXXRecordDecl& record, const clang::FieldDecl& field);

clang::QualType kernelTypeOf(const clang::FunctionDecl& entry);

} // namespace reamp::compiler
