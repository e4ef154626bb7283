#include "compiler/frontend/amp/kernels.h"

#include "compiler/frontend/amp/restriction.h"
#include "compiler/frontend/amp/type_rules.h"
#include "compiler/frontend/common/report.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/Mangle.h>
#include <clang/AST/RecordLayout.h>
#include <clang/Basic/SourceManager.h>

namespace reamp::compiler {
namespace {

using namespace clang;

/// The template parameters of kernel_entry.
enum EntryParameter { Rank, TileX, TileY, TileZ, KernelType };

class CaptureFinder {
public:
  explicit CaptureFinder(const ASTContext& context) : context_(context) {}

  void search(QualType type, CharUnits offset, const std::string& name) {
    if (const auto* view = asView(type))
      add(*view, image::CaptureKind::View, offset, name, false);
    else if (const auto* array = type->isReferenceType() ? asArray(type->getPointeeType()) : nullptr)
      add(*array, image::CaptureKind::ArrayReference, offset, name,
          type->getPointeeType().isConstQualified());
    else if (const ConstantArrayType* elements = context_.getAsConstantArrayType(type))
      searchElements(*elements, offset, name);
    else if (const CXXRecordDecl* record = type->getAsCXXRecordDecl())
      searchParts(*record, offset, name);
  }

  std::vector<Capture> captures;

private:
  void searchElements(const ConstantArrayType& array, CharUnits offset, const std::string& name) {
    CharUnits stride = context_.getTypeSizeInChars(array.getElementType());
    size_t countBefore = captures.size();
    for (int64_t i = 0; i < array.getSExtSize() && (i == 0 || captures.size() > countBefore); ++i)
      search(array.getElementType(), offset + stride * i, name + "[" + std::to_string(i) + "]");
  }

  void searchParts(const CXXRecordDecl& record, CharUnits offset, const std::string& name) {
    const ASTRecordLayout& layout = context_.getASTRecordLayout(&record);
    for (const CXXBaseSpecifier& base : record.bases())
      search(base.getType(), offset + layout.getBaseClassOffset(base.getType()->getAsCXXRecordDecl()), name);
    for (const FieldDecl* field : record.fields()) {
      std::string member = memberName(record, *field);
      auto bits = static_cast<int64_t>(layout.getFieldOffset(field->getFieldIndex()));
      search(field->getType(), offset + context_.toCharUnitsFromBits(bits),
             (llvm::Twine(name) + (name.empty() || member.empty() ? "" : ".") + member).str());
    }
  }

  void add(const ClassTemplateSpecializationDecl& container, image::CaptureKind kind, CharUnits offset,
           const std::string& name, bool isConst) {
    QualType element = container.getTemplateArgs()[0].getAsType();
    captures.push_back({
        .name = name,
        .kind = kind,
        .offset = static_cast<unsigned>(offset.getQuantity()),
        .rank = static_cast<unsigned>(container.getTemplateArgs()[1].getAsIntegral().getZExtValue()),
        .elementSize = element->isIncompleteType() || element->isFunctionType()
                           ? 4
                           : static_cast<unsigned>(context_.getTypeSizeInChars(element).getQuantity()),
        .isConst = isConst || element.isConstQualified(),
    });
    applyDeclaredStorage(*container.getSpecializedTemplate()->getTemplatedDecl()->getMostRecentDecl(),
                         captures.back());
  }

  /// A texture does not store its texels as its template arguments say. Its annotation gives the rank and
  /// the element size of the view that it begins with.
  void applyDeclaredStorage(const CXXRecordDecl& container, Capture& capture) const {
    for (const AnnotateAttr* annotation : container.specific_attrs<AnnotateAttr>()) {
      if (annotation->args_size() != 2)
        continue;
      capture.rank = annotation->args_begin()[0]->EvaluateKnownConstInt(context_).getZExtValue();
      capture.elementSize = annotation->args_begin()[1]->EvaluateKnownConstInt(context_).getZExtValue();
    }
  }

  const ASTContext& context_;
};

/// A mangled name tells lambdas apart, and a printed type tells unnamed classes apart, which the mangler
/// numbers in the order that it meets them.
std::string identityOf(const FunctionDecl& entry, QualType kernelType) {
  ASTContext& context = entry.getASTContext();
  std::string identity = kernelType.getCanonicalType().getAsString(context.getPrintingPolicy());
  llvm::raw_string_ostream stream(identity);
  std::unique_ptr<MangleContext> mangler(ItaniumMangleContext::create(context, context.getDiagnostics()));
  mangler->mangleName(GlobalDecl(&entry, KernelReferenceKind::Kernel), stream);
  return identity;
}

std::string nameOf(const CXXRecordDecl& kernel) {
  const NamedDecl* holder =
      kernel.getIdentifier() ? &kernel : static_cast<const NamedDecl*>(namedFunctionAround(kernel));
  return holder ? holder->getNameAsString() : "kernel";
}

bool checkObject(QualType type, const CXXRecordDecl& object, const TypeRules& types) {
  ASTContext& context = object.getASTContext();
  // A lambda's captures have normally been reported one by one, with the lambda.
  bool isNew = !object.isLambda() || !context.getDiagnostics().hasErrorOccurred();
  if (isNew && context.getLangOpts().CUDAIsDevice)
    return types.check(object.getLocation(), Message::UnsupportedKernelObject, describe(object), type,
                       TypeUse::Captured);
  return !types.findFault(type, TypeUse::Captured);
}

} // namespace

std::string memberName(const CXXRecordDecl& record, const FieldDecl& field) {
  if (!record.isLambda())
    return field.getName().str();
  const LambdaCapture& capture = *record.getCapture(field.getFieldIndex());
  return capture.capturesVariable() ? capture.getCapturedVar()->getName().str() : "this";
}

QualType kernelTypeOf(const FunctionDecl& entry) {
  return entry.getTemplateSpecializationArgs()->get(KernelType).getAsType();
}

std::optional<ParsedKernel> describeKernel(const FunctionDecl& entry, const TypeRules& types) {
  ASTContext& context = entry.getASTContext();
  const TemplateArgumentList& arguments = *entry.getTemplateSpecializationArgs();
  QualType type = kernelTypeOf(entry);
  const CXXRecordDecl* object = type->getAsCXXRecordDecl();
  // The library has asserted that it is a class.
  if (object == nullptr || !object->hasDefinition() || object->isInvalidDecl())
    return std::nullopt;

  auto number = [&](EntryParameter parameter) {
    return static_cast<unsigned>(arguments[parameter].getAsIntegral().getExtValue());
  };
  KernelSource source;
  source.name = nameOf(*object);
  const SourceManager& sources = context.getSourceManager();
  if (PresumedLoc place = sources.getPresumedLoc(object->getLocation()); place.isValid())
    source.position = {place.getFilename(), place.getLine(), place.getColumn()};
  source.rank = number(Rank);
  source.tile = {number(TileX), number(TileY), number(TileZ)};
  if (!checkObject(type, *object, types))
    return std::nullopt;

  CaptureFinder finder(context);
  finder.search(type, CharUnits::Zero(), "");
  source.closure = {.size = static_cast<unsigned>(context.getTypeSizeInChars(type).getQuantity()),
                    .alignment = static_cast<unsigned>(context.getTypeAlignInChars(type).getQuantity()),
                    .captures = std::move(finder.captures)};
  return ParsedKernel{&entry, identityOf(entry, type), std::move(source)};
}

} // namespace reamp::compiler
