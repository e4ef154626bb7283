#include "compiler/frontend/amp/launch_rules.h"

#include "compiler/frontend/amp/barrier_rules.h"
#include "compiler/frontend/amp/kernels.h"
#include "compiler/frontend/amp/restriction.h"
#include "compiler/frontend/amp/type_rules.h"
#include "compiler/frontend/common/report.h"

#include <clang/Sema/Lookup.h>
#include <clang/Sema/Sema.h>

#include <set>

namespace reamp::compiler {
namespace {

using namespace clang;

constexpr uint64_t kMaxTileThreads = 1024;
constexpr uint64_t kMaxTileDepth = 64;
constexpr uint64_t kMaxCapturedBytes = uint64_t{16} * 1024;
constexpr uint64_t kMaxReadOnlyContainers = 128;
constexpr uint64_t kMaxWritableContainers = 64;
constexpr uint64_t kMaxSamplers = 16;

/// The sum of `weigh` over the outermost parts of a type that it gives a weight.
uint64_t sumOverParts(const ASTContext& context, QualType type,
                      llvm::function_ref<uint64_t(QualType)> weigh) {
  if (uint64_t weight = weigh(type))
    return weight;
  if (const ConstantArrayType* array = context.getAsConstantArrayType(type))
    return array->getZExtSize() * sumOverParts(context, array->getElementType(), weigh);
  uint64_t sum = 0;
  if (const CXXRecordDecl* record = type->getAsCXXRecordDecl()) {
    for (const CXXBaseSpecifier& base : record->bases())
      sum += sumOverParts(context, base.getType(), weigh);
    for (const FieldDecl* field : record->fields())
      sum += sumOverParts(context, field->getType(), weigh);
  }
  return sum;
}

uint64_t countSampler(QualType type) {
  const CXXRecordDecl* record = type->getAsCXXRecordDecl();
  return record && hasAnnotation(*record, "reamp.sampler") ? 1 : 0;
}

/// The distinct modes among the calls of `sample<filter, address>` and `gather_red<address>` and their like.
uint64_t countPredefinedSamplers(const FunctionSet& reached) {
  std::set<std::vector<int64_t>> modes;
  for (const FunctionDecl* function : reached) {
    const TemplateArgumentList* arguments = function->getTemplateSpecializationArgs();
    StringRef name = function->getIdentifier() ? function->getName() : "";
    if (!arguments || !(name == "sample" || name.starts_with("gather_")) || !isInLibrary(*function))
      continue;
    std::vector<int64_t> mode;
    for (const TemplateArgument& argument : arguments->asArray())
      if (argument.getKind() == TemplateArgument::Integral)
        mode.push_back(argument.getAsIntegral().getExtValue());
    modes.insert(std::move(mode));
  }
  return modes.size();
}

void warnOfTileVariables(Sema& sema, FunctionDecl& function) {
  for (const Decl* declaration : function.decls()) {
    if (isa<VarDecl>(declaration) && hasAnnotation(*declaration, kTileStaticAnnotation)) {
      Sema::ContextRAII inFunction(sema, &function);
      report(sema.getDiagnostics(), declaration->getLocation(), Message::TileStaticWithoutTiles,
             {describe(*cast<VarDecl>(declaration))});
    }
  }
}

/// A name such as int64_t says which width is meant.
bool isPlainLong(const ASTContext& context, QualType type) {
  for (const auto* alias = type->getAs<TypedefType>(); alias; alias = alias->desugar()->getAs<TypedefType>())
    if (context.getSourceManager().isInSystemHeader(alias->getDecl()->getLocation()))
      return false;
  return type->isSpecificBuiltinType(BuiltinType::Long) || type->isSpecificBuiltinType(BuiltinType::ULong);
}

bool holdsLong(const ASTContext& context, QualType type) {
  return sumOverParts(context, type.getNonReferenceType(), [&](QualType part) -> uint64_t {
           const auto* container = asView(part) ? asView(part) : asArray(part.getNonReferenceType());
           if (container != nullptr)
             return holdsLong(context, container->getTemplateArgs()[0].getAsType());
           return isPlainLong(context, part);
         }) != 0;
}

void warnOfLong(Sema& sema, const CXXRecordDecl& kernel) {
  for (const FieldDecl* field : kernel.fields())
    if (holdsLong(sema.Context, field->getType()))
      report(sema.getDiagnostics(), kernel.getLocation(), Message::LongInKernelData,
             {memberName(kernel, *field)});
}

} // namespace

void checkLaunch(Sema& sema, const ParsedKernel& kernel, const FunctionSet& reached, bool allIntegers) {
  const ASTContext& context = sema.Context;
  QualType type = kernelTypeOf(*kernel.entry);
  SourceLocation place = type->getAsCXXRecordDecl()->getLocation();
  auto limit = [&](uint64_t count, uint64_t most, Message message) {
    if (count > most)
      report(sema.getDiagnostics(), place, message, {std::to_string(count), std::to_string(most)});
  };

  auto [x, y, z] = kernel.source.tile;
  uint64_t threads = llvm::SaturatingMultiply<uint64_t>(uint64_t{x} * y, z);
  if (threads > kMaxTileThreads)
    report(sema.getDiagnostics(), place, Message::TileTooLarge, {std::to_string(kMaxTileThreads)});
  else if (z > kMaxTileDepth)
    report(sema.getDiagnostics(), place, Message::TileTooDeep, {std::to_string(kMaxTileDepth)});

  const ClosureLayout& closure = kernel.source.closure;
  uint64_t readOnly = llvm::count_if(closure.captures, std::mem_fn(&Capture::isConst));
  limit(readOnly, kMaxReadOnlyContainers, Message::TooManyReadOnly);
  limit(closure.captures.size() - readOnly, kMaxWritableContainers, Message::TooManyWritable);
  // The size of a view is Reamp's own choice, so it does not count.
  uint64_t inViews = sumOverParts(context, type, [&](QualType part) -> uint64_t {
    return asView(part) ? context.getTypeSizeInChars(part).getQuantity() : 0;
  });
  limit(closure.size - inViews, kMaxCapturedBytes, Message::KernelTooLarge);

  uint64_t samplers = sumOverParts(context, type, countSampler);
  uint64_t predefined = countPredefinedSamplers(reached);
  limit(samplers, kMaxSamplers, Message::TooManySamplers);
  if (samplers <= kMaxSamplers && samplers + predefined > kMaxSamplers)
    report(sema.getDiagnostics(), place, Message::TooManySamplersInAll,
           {std::to_string(samplers), std::to_string(predefined), std::to_string(kMaxSamplers)});

  if (!allIntegers && sema.Context.getIntWidth(sema.Context.LongTy) > 32)
    warnOfLong(sema, *type->getAsCXXRecordDecl());
  if (threads == 0)
    for (FunctionDecl* function : reached)
      warnOfTileVariables(sema, *function);
  else if (threads > 1)
    checkBarriers(sema, *reached.front());
}

bool reportIllegalDomain(Sema& sema, const ClassTemplateSpecializationDecl& instance) {
  if (instance.getName() != "illegal_domain" || !isInLibrary(instance))
    return false;
  QualType domain = instance.getTemplateArgs()[0].getAsType();
  Message message = Message::DomainNotClass;
  if (CXXRecordDecl* record = domain->getAsCXXRecordDecl()) {
    LookupResult rank(sema, &sema.Context.Idents.get("rank"), {}, Sema::LookupMemberName);
    rank.suppressDiagnostics();
    bool hasRank = record->hasDefinition() && sema.LookupQualifiedName(rank, record);
    message = hasRank ? Message::DomainNotExtent : Message::DomainWithoutRank;
  }
  return report(sema.getDiagnostics(), instance.getLocation(), message, {quoted(sema.Context, domain)});
}

} // namespace reamp::compiler
