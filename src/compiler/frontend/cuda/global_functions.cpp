#include "compiler/frontend/cuda/global_functions.h"

#include "compiler/frontend/amp/kernels.h"

#include <clang/AST/Attr.h>
#include <clang/AST/Mangle.h>
#include <clang/AST/RecordLayout.h>

namespace reamp::compiler {
namespace {

using namespace clang;

/// The pointers of a longer array are left as addresses, like those that lie in memory.
constexpr int64_t kLongestPointerArray = 16;

void findPointers(const ASTContext& context, QualType type, CharUnits offset, const std::string& name,
                  KernelSource& kernel) {
  if (type->isPointerOrReferenceType()) {
    const QualType element = context.getBaseElementType(type->getPointeeType());
    if (!element->isFunctionType())
      kernel
          .addPointer(name, offset.getQuantity(),
                      element->isIncompleteType() ? 1 : context.getTypeSizeInChars(element).getQuantity())
          .isExclusive = type.isRestrictQualified();
  } else if (const ConstantArrayType* array = context.getAsConstantArrayType(type)) {
    for (int64_t i = 0; i < array->getSExtSize() && array->getSExtSize() <= kLongestPointerArray; ++i)
      findPointers(context, array->getElementType(),
                   offset + context.getTypeSizeInChars(array->getElementType()) * i,
                   name + "[" + std::to_string(i) + "]", kernel);
  } else if (const CXXRecordDecl* record = type->getAsCXXRecordDecl(); record && !record->isUnion()) {
    const ASTRecordLayout& layout = context.getASTRecordLayout(record);
    for (const CXXBaseSpecifier& base : record->bases())
      if (!base.isVirtual())
        findPointers(context, base.getType(),
                     offset + layout.getBaseClassOffset(base.getType()->getAsCXXRecordDecl()), name, kernel);
    for (const FieldDecl* field : record->fields())
      findPointers(context, field->getType(),
                   offset + context.toCharUnitsFromBits(
                                static_cast<int64_t>(layout.getFieldOffset(field->getFieldIndex()))),
                   name + "." + memberName(*record, *field), kernel);
  }
}

} // namespace

ParsedKernel describeGlobalFunction(const FunctionDecl& function) {
  ASTContext& context = function.getASTContext();
  KernelSource kernel = KernelSource::ofGrid(image::Language::Cuda, function.getNameAsString(),
                                             positionOf(context.getFullLoc(function.getLocation())));
  for (const ParmVarDecl* parameter : function.parameters()) {
    const QualType type = parameter->getType();
    const TypeInfoChars shape = context.getTypeInfoInChars(type);
    const image::Parameter added =
        kernel.addParameter({image::Parameter::Kind::Value, parameter->getNameAsString(), "", 0,
                             static_cast<uint32_t>(shape.Width.getQuantity())},
                            shape.Align.getQuantity());
    findPointers(context, type, CharUnits::fromQuantity(added.offset), added.name, kernel);
  }
  if (const auto* bounds = function.getAttr<CUDALaunchBoundsAttr>())
    if (const int64_t most = bounds->getMaxThreads()->EvaluateKnownConstInt(context).getExtValue(); most > 0)
      kernel.mostThreads = std::min<int64_t>(most, image::kMostTileThreads);

  std::string identity;
  llvm::raw_string_ostream stream(identity);
  const std::unique_ptr<MangleContext> mangler(
      ItaniumMangleContext::create(context, context.getDiagnostics()));
  if (mangler->shouldMangleDeclName(&function))
    mangler->mangleName(GlobalDecl(&function, KernelReferenceKind::Kernel), stream);
  else
    identity = kernel.name;
  return {&function, std::move(identity), std::move(kernel)};
}

} // namespace reamp::compiler
