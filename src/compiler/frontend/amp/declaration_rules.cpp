#include "compiler/frontend/amp/declaration_rules.h"

#include "compiler/frontend/amp/restriction.h"
#include "compiler/frontend/amp/type_rules.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ASTLambda.h>

namespace reamp::compiler {
namespace {

using namespace clang;

class DeclarationChecker {
public:
  DeclarationChecker(const FunctionDecl& function, const TypeRules& types)
      : function_(function), types_(types) {}

  void run() const {
    checkDeclarator();
    if (function_.isExternC())
      checkLinkage();
    if (isa<CXXConstructorDecl, CXXDestructorDecl>(function_))
      checkDestructor(*cast<CXXMethodDecl>(function_).getParent());
    // A member of a class template that nothing uses is only declared.
    if (!function_.isTemplateInstantiation() || function_.doesThisDeclarationHaveABody())
      checkSignature();
    if (isLambdaCallOperator(&function_))
      checkCaptures(*cast<CXXMethodDecl>(function_).getParent());
  }

private:
  void complain(SourceLocation location, Message message, MessageArguments arguments = {}) const {
    report(function_.getASTContext().getDiagnostics(),
           location.isValid() ? location : function_.getLocation(), message, arguments);
  }

  void checkDeclarator() const {
    const auto* method = dyn_cast<CXXMethodDecl>(&function_);
    const std::pair<bool, const char*> faults[] = {
        {function_.isVariadic(), "take '...'"},
        {method && method->isVirtual(), "be virtual"},
        {method && method->isVolatile(), "be volatile"},
        {isDynamicExceptionSpec(function_.getExceptionSpecType()), "have a throw(...) specification"},
    };
    for (auto [applies, fault] : faults)
      if (applies)
        complain({}, Message::UnsupportedDeclarator, {describe(function_), fault});
    if (function_.isMain())
      complain({}, Message::RestrictedMain);
  }

  void checkLinkage() const {
    if (restrictionOf(function_).cpu)
      return complain({}, Message::ExternCWithBoth, {describe(function_)});
    for (const NamedDecl* found :
         function_.getDeclContext()->getRedeclContext()->lookup(function_.getDeclName()))
      if (const auto* other = dyn_cast<FunctionDecl>(found);
          other && other->isExternC() && !other->isImplicit() && !restrictionOf(*other).amp)
        return complain({}, Message::ExternCOverload, {describe(function_)});
  }

  void checkDestructor(const CXXRecordDecl& owner) const {
    const CXXDestructorDecl* destructor = owner.getDestructor();
    if (destructor == nullptr || !destructor->isUserProvided())
      return;
    Restriction covered = restrictionOf(*destructor);
    for (const CXXConstructorDecl* constructor : owner.ctors())
      if (Restriction needed = restrictionOf(*constructor);
          constructor->isUserProvided() && (covered & needed) != needed)
        return complain(destructor->getLocation(), Message::NarrowDestructor,
                        {describe(owner), spelling(covered), spelling(needed)});
  }

  void checkSignature() const {
    if (const auto* constructor = dyn_cast<CXXConstructorDecl>(&function_);
        constructor && constructor->doesThisDeclarationHaveABody())
      types_.check(function_.getLocation(), Message::UnsupportedType,
                   "the object that " + describe(function_) + " makes",
                   constructor->getFunctionObjectParameterType(), TypeUse::Local);
    types_.check(function_.getLocation(), Message::UnsupportedType, "the result of " + describe(function_),
                 function_.getReturnType(), TypeUse::Local);
    for (const ParmVarDecl* parameter : function_.parameters())
      if (!parameter->isInvalidDecl())
        types_.check(parameter->getLocation(), Message::UnsupportedType,
                     parameter->getIdentifier() ? describe(*parameter) : "a parameter", parameter->getType(),
                     TypeUse::Local);
  }

  void checkCaptures(const CXXRecordDecl& closure) const {
    for (auto [capture, field] : llvm::zip(closure.captures(), closure.fields())) {
      SourceLocation location =
          capture.getLocation().isValid() ? capture.getLocation() : closure.getLocation();
      const ValueDecl* variable = capture.capturesVariable() ? capture.getCapturedVar() : nullptr;
      std::string name = variable ? describe(*variable) : "'*this'";
      QualType type = field->getType();
      const CXXRecordDecl* record = type->getAsCXXRecordDecl();
      if (capture.getCaptureKind() == LCK_This)
        complain(location, Message::CaptureOfThis);
      else if (type->isReferenceType() && !asArray(type->getPointeeType()))
        complain(location, Message::CaptureByReference, {name});
      else if (variable && asArray(type))
        complain(location, Message::CaptureOfArrayByValue,
                 {variable->getName().str(), record->getName().str()});
      else if (!types_.check(location, Message::CaptureOfUnsupportedType, name, type, TypeUse::Captured) &&
               variable && (type->isPointerType() || (record && record->getName() == "vector")))
        complain(variable->getLocation(), Message::WrapInView);
    }
  }

  const FunctionDecl& function_;
  const TypeRules& types_;
};

} // namespace

void checkAmpDeclaration(const FunctionDecl& function, const TypeRules& types) {
  DeclarationChecker(function, types).run();
}

} // namespace reamp::compiler
