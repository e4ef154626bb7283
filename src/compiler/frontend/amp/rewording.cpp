#include "compiler/frontend/amp/rewording.h"

#include "compiler/frontend/amp/call_graph.h"
#include "compiler/frontend/amp/name_clashes.h"
#include "compiler/frontend/amp/sema_hooks.h"
#include "compiler/frontend/amp/type_rules.h"

#include <clang/Basic/DiagnosticSema.h>
#include <clang/Lex/Lexer.h>
#include <clang/Sema/Sema.h>

namespace reamp::compiler {
namespace {

using namespace clang;

/// For the messages that need no more than other words. Longer phrases come first.
constexpr std::pair<std::string_view, std::string_view> kPhrases[] = {
    {"__host__ __device__", "restrict(cpu, amp)"},
    {"__host__", "restrict(cpu)"},
    {"__device__", "restrict(amp)"},
    {"__global__", "restrict(amp)"},
    {"CUDA device code", "amp code"},
    {"target attributes", "restrictions"},
    {"inferred target collision", "has no restriction left"},
    {NameClashes::kBeforeLess, ""},
    {NameClashes::kBeforeCall, ""},
};

/// The library has dozens of overloads for some names.
constexpr unsigned kMaxLibraryCandidates = 3;

void replacePhrases(std::string& text) {
  for (auto [phrase, replacement] : kPhrases)
    for (size_t at = text.find(phrase); at != std::string::npos;
         at = text.find(phrase, at + replacement.size()))
      text.replace(at, phrase.size(), replacement);
}

const NamedDecl* declarationArgument(const Diagnostic& diagnostic, unsigned index) {
  if (index >= diagnostic.getNumArgs() || diagnostic.getArgKind(index) != DiagnosticsEngine::ak_nameddecl)
    return nullptr;
  return reinterpret_cast<const NamedDecl*>(diagnostic.getRawArg(index));
}

bool namesCaller(const LoggedMessage& note) {
  return note.text.starts_with("in instantiation of") || note.text.starts_with("called by");
}

bool isInLibraryHeader(const LoggedMessage& message) {
  return message.location.isValid() &&
         compiler::isInLibraryHeader(message.location.getManager(), message.location);
}

/// The library's function that calls a kernel for one thread.
bool runsKernel(const FunctionDecl* function) {
  const auto* method = dyn_cast_or_null<CXXMethodDecl>(function);
  return method && method->getParent()->getName() == "kernel_thread" && isInLibrary(*method);
}

const char* kindOfMember(CXXSpecialMemberKind kind) {
  return kind == CXXSpecialMemberKind::Destructor ? "destructor"
         : kind == CXXSpecialMemberKind::CopyAssignment || kind == CXXSpecialMemberKind::MoveAssignment
             ? "assignment"
             : "constructor";
}

void replace(MessageGroup& group, Message message, MessageArguments arguments = {}) {
  group.finding.text = messageText(message, arguments);
  group.hint = hintOf(message);
}

bool isInUsersCode(const LoggedMessage& message) {
  return message.location.isValid() && !message.location.isInSystemHeader() && !isInLibraryHeader(message);
}

} // namespace

void Rewording::apply(const Diagnostic& diagnostic, MessageGroup& group) {
  if (group.notes.empty()) {
    replacePhrases(group.finding.text);
    group.function = functionOfFinding(diagnostic);
    finding_ = {.originalText = group.finding.text, .isInLibrary = isInLibraryHeader(group.finding)};
    return rewordFinding(diagnostic, group);
  }
  LoggedMessage& note = group.notes.back();
  replacePhrases(note.text);
  if (note.text.starts_with("candidate") || note.text.starts_with("conversion candidate"))
    rewordCandidate(diagnostic, group);
  else if (diagnostic.getID() == diag::note_cuda_const_var_unpromoted ||
           diagnostic.getID() == diag::note_cuda_host_var)
    note.text = messageText(Message::DeclaredHere, {"the variable"});
  else if (diagnostic.getID() == diag::note_implicit_member_target_infer_collision)
    replace(group, Message::NoCommonRestriction,
            {kindOfMember(static_cast<CXXSpecialMemberKind>(diagnostic.getRawArg(0))),
             "'" +
                 Lexer::getSourceText(CharSourceRange::getTokenRange(note.location), sema_.getSourceManager(),
                                      sema_.getLangOpts())
                     .str() +
                 "'"});
  else if (namesCaller(note) && finding_.isInLibrary)
    moveToUsersCode(group);
  else if (diagnostic.getID() == diag::note_called_by ||
           (finding_.isInLibrary && diagnostic.getID() == diag::note_expr_evaluates_to))
    group.notes.pop_back();
}

void Rewording::addCallChain(const CallGraph& calls, MessageGroup& group) const {
  if (const FunctionDecl* function = group.function;
      function && !calls.wayInto(*function) && function->isTemplateInstantiation() &&
      !isInLibrary(*function) && function->getPointOfInstantiation().isValid() &&
      llvm::none_of(group.notes, namesCaller))
    group.notes.push_back({DiagnosticsEngine::Note,
                           FullSourceLoc(function->getPointOfInstantiation(), sema_.getSourceManager()),
                           messageText(Message::InstantiatedHere, {describe(*function)})});
  llvm::SmallPtrSet<const Call*, 8> seen;
  for (const Call* call = group.function ? calls.wayInto(*group.function) : nullptr;
       call != nullptr && !runsKernel(call->caller) && seen.insert(call).second;
       call = calls.wayInto(*call->caller)) {
    if (call->caller->isImplicit() || call->location.isInvalid() || isInLibrary(*call->caller))
      continue;
    const Call* previous = calls.wayInto(*call->caller);
    Message message =
        previous && runsKernel(previous->caller) ? Message::CalledFromKernel : Message::CalledFrom;
    group.notes.push_back({DiagnosticsEngine::Note, FullSourceLoc(call->location, sema_.getSourceManager()),
                           messageText(message, {describe(*call->callee), describe(*call->caller)})});
  }
}

/// Clang holds some findings back until it knows that the function is needed.
const FunctionDecl* Rewording::functionOfFinding(const Diagnostic& diagnostic) const {
  if (diagnostic.getID() == diag::err_ref_bad_target)
    for (const auto& [function, heldBack] : sema_.DeviceDeferredDiags)
      for (const auto& [location, finding] : heldBack)
        if (location == diagnostic.getLocation())
          return function;
  // The preprocessor's findings come before there is any context.
  return sema_.CurContext != nullptr ? sema_.getCurFunctionDecl(/*AllowLambda=*/true) : nullptr;
}

void Rewording::rewordFinding(const Diagnostic& diagnostic, MessageGroup& group) {
  bool isInAmpCode = group.function != nullptr && restrictionOf(*group.function).amp;
  if (finding_.isInLibrary && runsKernel(group.function) && group.finding.level >= DiagnosticsEngine::Error &&
      diagnostic.getID() != diag::err_ref_bad_target) {
    for (const Decl* local : group.function->decls())
      if (const auto* variable = dyn_cast<VarDecl>(local); variable && variable->getName() == "where")
        rewordKernelCall(group, Message::KernelNotCallable,
                         {quoted(sema_.Context, variable->getType().getCanonicalType())});
    return;
  }
  switch (diagnostic.getID()) {
  case diag::err_ref_bad_target:
    // Reamp's own rules find most of these too, and know more about them.
    group.isFallback = true;
    [[fallthrough]];
  case diag::err_ref_bad_target_global_initializer:
    for (unsigned index : {1, 2}) {
      if (const auto* callee = dyn_cast_or_null<FunctionDecl>(declarationArgument(diagnostic, index)))
        rewordCall(*callee, group);
      else if (const NamedDecl* variable = declarationArgument(diagnostic, index))
        replace(group, Message::GlobalVariable, {describe(*variable)});
    }
    break;
  case diag::err_cuda_ovl_target: {
    const auto* earlier = dyn_cast_or_null<FunctionDecl>(declarationArgument(diagnostic, 3));
    const FunctionDecl* later = functions_.functionAt(diagnostic.getLocation());
    if (earlier != nullptr && later != nullptr)
      replace(group, Message::OverlappingRestrictions,
              {describe(*later), spelling(restrictionOf(*later)), spelling(restrictionOf(*earlier))});
    break;
  }
  case diag::err_destructor_redeclared:
    if (const auto* owner = dyn_cast<CXXRecordDecl>(sema_.CurContext))
      replace(group, Message::SecondDestructor, {describe(*owner)});
    break;
  case diag::err_ovl_no_viable_function_in_init:
    finding_.isAboutArray =
        !typeArgument(diagnostic, 0).isNull() && typeArgument(diagnostic, 0)->isArrayType();
    break;
  case diag::err_alias_is_definition:
    if (const NamedDecl* variable = declarationArgument(diagnostic, 0);
        variable && hasAnnotation(*variable, kTileStaticAnnotation))
      replace(group, Message::MisusedTileStatic, {describe(*variable), "cannot have an initializer"});
    break;
  case diag::err_static_assert_failed:
  case diag::err_static_assert_requirement_failed: {
    // The library's assertions are worded for the user, and their conditions are not.
    unsigned last = diagnostic.getNumArgs() - 1;
    if (finding_.isInLibrary && diagnostic.getArgKind(last) == DiagnosticsEngine::ak_std_string &&
        !diagnostic.getArgStdStr(last).empty())
      group.finding.text = diagnostic.getArgStdStr(last);
    break;
  }
  case diag::err_bad_reinterpret_cast_small_int:
    if (isInAmpCode)
      replace(group, Message::PointerIntegerCast);
    break;
  case diag::err_cuda_device_exceptions:
    replace(group, Message::Exceptions);
    group.isFallback = true;
    break;
  case diag::err_variadic_device_fn:
    replace(group, Message::UnsupportedDeclarator, {"this function", "take '...'"});
    group.isFallback = true;
    break;
  default:
    break;
  }
}

/// "No matching function" is about restrictions unless a candidate failed on its arguments.
void Rewording::rewordCandidate(const Diagnostic& diagnostic, MessageGroup& group) {
  const LoggedMessage& note = group.notes.back();
  bool isForOtherSide = diagnostic.getID() == diag::note_ovl_candidate_bad_target;
  bool isBesideThePoint = diagnostic.getID() == diag::note_ovl_candidate_arity ||
                          diagnostic.getID() == diag::note_ovl_candidate_arity_one ||
                          (!isForOtherSide && StringRef(note.text).contains("the implicit")) ||
                          note.text.starts_with("candidate template ignored") ||
                          note.text.starts_with("conversion");
  if (isForOtherSide) {
    const FunctionDecl* callee = functions_.candidateOf(diagnostic);
    if (callee != nullptr && !finding_.hasCandidateWithOtherFault && !finding_.isReworded)
      rewordCall(*callee, group);
  } else if (!isBesideThePoint && !finding_.isAboutKernel) {
    finding_.hasCandidateWithOtherFault = true;
    group.finding.text = finding_.originalText;
    group.hint.clear();
  }
  if ((finding_.isReworded && isBesideThePoint) ||
      (!isInUsersCode(note) && ++finding_.libraryCandidates > kMaxLibraryCandidates))
    group.notes.pop_back();
}

void Rewording::rewordCall(const FunctionDecl& callee, MessageGroup& group) {
  finding_.isReworded = true;
  const FunctionDecl* caller = group.function;
  if (runsKernel(caller) && callee.getOverloadedOperator() == OO_Call)
    return rewordKernelCall(group, Message::KernelNotAmp);
  if (const auto* member = dyn_cast<CXXMethodDecl>(&callee);
      member && member->hasAttr<CUDAInvalidTargetAttr>())
    return replace(group, Message::NoCommonRestriction,
                   {kindOfMember(sema_.getSpecialMember(member)), describe(*member->getParent())});
  // The caller may be a closure's conversion to a function pointer, which the user never wrote.
  Restriction available = restrictionOf(callee);
  bool isWritten = caller != nullptr && !caller->isImplicit();
  std::string place = isWritten ? describe(*caller) : "this code";
  std::string needed = spelling(isWritten ? restrictionOf(*caller) : available.amp ? kCpu : kAmp);
  if (finding_.isAboutArray)
    replace(group, Message::WrongSideImplicitCall,
            {describe(callee), spelling(available), "make the elements of an array", place, needed});
  else
    replace(group, Message::WrongSideCall, {describe(callee), spelling(available), place, needed});
}

void Rewording::rewordKernelCall(MessageGroup& group, Message message, MessageArguments arguments) {
  finding_.isAboutKernel = true;
  group.isFallback = false;
  replace(group, message, arguments);
  if (const CXXRecordDecl* kernel = group.function->getParamDecl(0)->getType()->getPointeeCXXRecordDecl()) {
    group.finding.location = FullSourceLoc(kernel->getLocation(), sema_.getSourceManager());
    group.finding.ranges.clear();
  }
}

/// A fault inside Reamp's templates is the fault of the line that used them.
void Rewording::moveToUsersCode(MessageGroup& group) const {
  if (isInUsersCode(group.notes.back())) {
    if (isInUsersCode(group.finding))
      return;
    group.finding.location = group.notes.back().location;
    group.finding.ranges.clear();
    group.finding.fixes.clear();
  }
  group.notes.pop_back();
}

} // namespace reamp::compiler
