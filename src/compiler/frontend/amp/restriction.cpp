#include "compiler/frontend/amp/restriction.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ASTLambda.h>
#include <clang/AST/Attr.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/Support/Path.h>

namespace reamp::compiler {

using namespace clang;

Restriction restrictionOf(const FunctionDecl& function) {
  Restriction marked{function.hasAttr<CUDAHostAttr>(),
                     function.hasAttr<CUDADeviceAttr>() || function.hasAttr<CUDAGlobalAttr>()};
  if (marked != Restriction{})
    return marked;
  return function.isImplicit() || !function.isUserProvided() ? kCpuAndAmp : kCpu;
}

void setRestriction(FunctionDecl& function, Restriction restriction) {
  ASTContext& context = function.getASTContext();
  function.dropAttrs<CUDAHostAttr, CUDADeviceAttr, CUDAInvalidTargetAttr>();
  if (restriction.cpu)
    function.addAttr(CUDAHostAttr::Create(context, function.getLocation()));
  if (restriction.amp)
    function.addAttr(CUDADeviceAttr::Create(context, function.getLocation()));
}

std::string spelling(Restriction restriction) {
  return restriction == kCpuAndAmp ? "restrict(cpu, amp)"
         : restriction.amp         ? "restrict(amp)"
                                   : "restrict(cpu)";
}

const FunctionDecl* namedFunctionAround(const Decl& declaration) {
  for (const DeclContext* context = declaration.getDeclContext(); context; context = context->getParent())
    if (isa<FunctionDecl>(context) && !isLambdaCallOperator(context))
      return cast<FunctionDecl>(context);
  return nullptr;
}

std::string describe(const NamedDecl& declaration) {
  const auto* method = dyn_cast<CXXMethodDecl>(&declaration);
  const auto* owner = method ? method->getParent() : dyn_cast<CXXRecordDecl>(&declaration);
  if (owner && owner->isLambda()) {
    const FunctionDecl* holder = namedFunctionAround(declaration);
    return holder ? "the lambda in " + describe(*holder) : "the lambda";
  }
  std::string prefix = method && owner->getIdentifier() ? owner->getName().str() + "::" : "";
  return "'" + prefix + declaration.getNameAsString() + "'";
}

bool hasAnnotation(const Decl& declaration, std::string_view annotation) {
  return llvm::any_of(declaration.specific_attrs<AnnotateAttr>(), [&](const AnnotateAttr* attribute) {
    return attribute->getAnnotation() == StringRef(annotation);
  });
}

bool isInLibraryHeader(const SourceManager& sources, SourceLocation location) {
  // By name, so that it holds for preprocessed input and for any copy of the headers.
  PresumedLoc place = sources.getPresumedLoc(location);
  StringRef file = place.isValid() ? place.getFilename() : "";
  StringRef folder = llvm::sys::path::parent_path(file);
  folder.consume_back("/detail");
  folder.consume_back("/graphics");
  return file.ends_with(".h") && llvm::sys::path::filename(folder) == "reamp";
}

bool isInLibrary(const Decl& declaration) {
  if (!isInLibraryHeader(declaration.getASTContext().getSourceManager(), declaration.getLocation()))
    return false;
  for (const DeclContext* context = declaration.getDeclContext(); context; context = context->getParent())
    if (const auto* space = dyn_cast<NamespaceDecl>(context); space && space->getName() == "Concurrency")
      return true;
  const auto* named = dyn_cast<NamedDecl>(&declaration);
  return named && named->getIdentifier() && named->getName().ltrim('_').starts_with("reamp_");
}

} // namespace reamp::compiler
