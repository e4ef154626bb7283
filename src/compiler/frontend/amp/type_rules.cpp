#include "compiler/frontend/amp/type_rules.h"

#include "compiler/frontend/amp/restriction.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/RecordLayout.h>

namespace reamp::compiler {
namespace {

using namespace clang;
using Fault = std::optional<std::string>;

constexpr int64_t kWordSize = 4;

const ClassTemplateSpecializationDecl* asAnnotated(QualType type, std::string_view annotation) {
  const auto* instance = dyn_cast_or_null<ClassTemplateSpecializationDecl>(type->getAsCXXRecordDecl());
  if (instance == nullptr)
    return nullptr;
  const TemplateArgumentList& arguments = instance->getTemplateArgs();
  if (arguments.size() < 2 || arguments[0].getKind() != TemplateArgument::Type ||
      arguments[1].getKind() != TemplateArgument::Integral)
    return nullptr;
  const CXXRecordDecl* primary = instance->getSpecializedTemplate()->getTemplatedDecl()->getMostRecentDecl();
  return hasAnnotation(*instance, annotation) || hasAnnotation(*primary, annotation) ? instance : nullptr;
}

bool isSupportedScalar(const BuiltinType& type) {
  using enum BuiltinType::Kind;
  return llvm::is_contained({Void, Bool, Int, UInt, Long, ULong, Float, Double}, type.getKind());
}

class TypeChecker {
public:
  TypeChecker(const ASTContext& context, bool allIntegers, TypeUse use)
      : context_(context), allIntegers_(allIntegers), use_(use) {}

  Fault checkOutermost(QualType type) const {
    // Such a type comes of an error that has been reported.
    if (type.isNull() || type->isDependentType() || type->isUndeducedType() || type->containsErrors())
      return std::nullopt;
    if (use_ != TypeUse::Local)
      return checkValue(type);
    if (type->isReferenceType() && type->getPointeeType()->isNullPtrType())
      return name(type) + " is a reference to a null pointer";
    type = type.getNonReferenceType();
    if (type.isVolatileQualified())
      return name(type) + " is volatile";
    if (type->isNullPtrType() || type->isMemberDataPointerType())
      return std::nullopt;
    if (type->isPointerType() && !type->isFunctionPointerType()) {
      if (type->getPointeeType()->isPointerType())
        return name(type) + " is a pointer to a pointer";
      type = type->getPointeeType();
    }
    return asArray(type) ? std::nullopt : checkValue(type);
  }

private:
  std::string name(QualType type) const { return quoted(context_, type); }

  static bool isLaidOut(QualType type) {
    const CXXRecordDecl* record = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    return !type->isIncompleteType() && !type->isDependentType() && !(record && record->isInvalidDecl());
  }

  int64_t neededAlignment(QualType type) const {
    return std::min(kWordSize, context_.getTypeAlignInChars(type).getQuantity());
  }

  bool isAligned(CharUnits offset, QualType type) const {
    return offset.getQuantity() % (allIntegers_ && isLaidOut(type) ? neededAlignment(type) : kWordSize) == 0;
  }

  Fault checkValue(QualType type) const {
    if (type.isVolatileQualified())
      return name(type) + " is volatile";
    if (const ArrayType* array = context_.getAsArrayType(type))
      return checkArray(*array);
    if (const CXXRecordDecl* record = type->getAsCXXRecordDecl())
      return checkClass(type, *record);
    if (const EnumDecl* enumeration = type->getAsEnumDecl()) {
      QualType underlying = enumeration->getIntegerType();
      if (!underlying.isNull() && ((underlying->isBooleanType() && !allIntegers_) || checkValue(underlying)))
        return name(type) + " is based on " + name(underlying);
      return std::nullopt;
    }
    if (type->isFunctionType() || type->isFunctionPointerType() || type->isMemberFunctionPointerType())
      return name(type) + " refers to a function";
    if (type->isPointerType() || type->isNullPtrType() || type->isMemberDataPointerType())
      return name(type) + " is a pointer";
    if (type->isReferenceType())
      return asArray(type->getPointeeType()) ? checkContainer(*asArray(type->getPointeeType()))
                                             : name(type) + " is a reference";
    const auto* scalar = type->getAs<BuiltinType>();
    if (scalar != nullptr && allIntegers_ && scalar->isInteger() && context_.getTypeSize(type) <= 64)
      return std::nullopt;
    if (scalar == nullptr || !isSupportedScalar(*scalar))
      return name(type) + " is not one of bool, int, unsigned, long, unsigned long, float and double";
    return std::nullopt;
  }

  Fault checkArray(const ArrayType& array) const {
    QualType element = array.getElementType();
    if (isa<VariableArrayType>(array))
      return "the array's size is not a constant";
    if (Fault fault = checkValue(element))
      return fault;
    if (isLaidOut(element) && !isAligned(context_.getTypeSizeInChars(element), element))
      return "an array of " + name(element) + " has elements that do not start at a multiple of 4 bytes";
    return std::nullopt;
  }

  Fault checkContainer(const ClassTemplateSpecializationDecl& container) const {
    if (use_ == TypeUse::Stored)
      return describe(container) + " is a container";
    return std::nullopt; // Its elements were checked when it was instantiated.
  }

  Fault checkClass(QualType type, const CXXRecordDecl& declared) const {
    if (const auto* view = asView(type))
      return checkContainer(*view);
    if (const auto* array = asArray(type); array && use_ == TypeUse::Stored)
      return checkContainer(*array);
    if (asArray(type))
      return name(type) + " can only be held by reference";
    const CXXRecordDecl* record = declared.getDefinition();
    if (record == nullptr || record->isInvalidDecl() || (use_ == TypeUse::Local && isInLibrary(*record)))
      return std::nullopt;
    if (record->isDynamicClass())
      return name(type) + " has a virtual function or a virtual base";
    Fault fault = isLaidOut(type) ? checkParts(*record) : std::nullopt;
    // The members of the standard library's classes would mean nothing to the user.
    bool isOpaque = record->isInStdNamespace() || isInLibrary(*record);
    return fault && isOpaque ? name(type) + " holds data that only the host can use" : fault;
  }

  Fault checkParts(const CXXRecordDecl& record) const {
    const ASTRecordLayout& layout = context_.getASTRecordLayout(&record);
    for (const CXXBaseSpecifier& base : record.bases()) {
      if (Fault fault = checkValue(base.getType()))
        return fault;
      const CXXRecordDecl* baseClass = base.getType()->getAsCXXRecordDecl();
      if (!baseClass->isEmpty() && !isAligned(layout.getBaseClassOffset(baseClass), base.getType()))
        return "the base " + describe(*baseClass) + " of " + describe(record) +
               " does not start at a multiple of 4 bytes";
    }
    // A launch would overwrite whatever shares a view's bytes.
    TypeChecker fields(context_, allIntegers_,
                       record.isUnion() && use_ == TypeUse::Captured ? TypeUse::Stored : use_);
    for (const FieldDecl* field : record.fields()) {
      auto where = [&] {
        return (record.isLambda() ? "a capture" : "the member " + describe(*field)) + " of " +
               describe(record);
      };
      if (field->isBitField())
        return where() + " is a bit-field";
      if (Fault fault = fields.checkValue(field->getType()))
        return "in " + where() + ", " + *fault;
      auto offset =
          context_.toCharUnitsFromBits(static_cast<int64_t>(layout.getFieldOffset(field->getFieldIndex())));
      if (!record.isLambda() && !isAligned(offset, field->getType()))
        return where() + " does not start at a multiple of 4 bytes";
      if (isLaidOut(field->getType()) &&
          layout.getAlignment().getQuantity() < neededAlignment(field->getType()))
        return describe(record) + " is packed, so its members may start anywhere";
    }
    return std::nullopt;
  }

  const ASTContext& context_;
  bool allIntegers_;
  TypeUse use_;
};

} // namespace

Fault TypeRules::findFault(QualType type, TypeUse use) const {
  return TypeChecker(context_, allIntegers_, use).checkOutermost(type);
}

std::string TypeRules::hintFor(QualType type, TypeUse use) const {
  return TypeRules(context_, true).findFault(type, use) ? "" : messageText(Message::NeedsAllIntegers);
}

bool TypeRules::check(SourceLocation location, Message message, const std::string& subject, QualType type,
                      TypeUse use) const {
  Fault fault = findFault(type, use);
  if (fault)
    report(context_.getDiagnostics(), location, message, {subject, *fault}, hintFor(type, use));
  return !fault;
}

bool TypeRules::checkElements(const ClassTemplateSpecializationDecl& container) const {
  if ((container.getName() != "array" && container.getName() != "array_view") || !isInLibrary(container))
    return true;
  QualType element = container.getTemplateArgs()[0].getAsType();
  Message message = Message::UnsupportedElement;
  Fault fault = findFault(element, TypeUse::Stored);
  if (!fault && !allIntegers_ && !element->isIncompleteType() && !element->isDependentType() &&
      context_.getTypeSizeInChars(element).getQuantity() % kWordSize != 0) {
    message = Message::UnevenElement;
    fault = "its size is not a multiple of 4 bytes";
  }
  if (!fault || !refusedElements_.insert(element.getTypePtr()).second)
    return true;
  report(context_.getDiagnostics(), container.getLocation(), message,
         {quoted(context_, element), container.getName().str(), *fault}, hintFor(element, TypeUse::Stored));
  return false;
}

void TypeRules::requireAllIntegers(SourceLocation location, Message message) const {
  if (!allIntegers_)
    report(context_.getDiagnostics(), location, message, {}, messageText(Message::NeedsAllIntegers));
}

const ClassTemplateSpecializationDecl* asView(QualType type) {
  return asAnnotated(type, "reamp.view");
}

const ClassTemplateSpecializationDecl* asArray(QualType type) {
  return asAnnotated(type, "reamp.array");
}

std::string quoted(const ASTContext& context, QualType type) {
  return "'" + type.getAsString(context.getPrintingPolicy()) + "'";
}

} // namespace reamp::compiler
