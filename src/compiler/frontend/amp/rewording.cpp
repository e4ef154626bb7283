#include "compiler/frontend/amp/rewording.h"

#include "compiler/frontend/amp/messages.h"
#include "compiler/frontend/amp/sema_hooks.h"

#include <clang/Basic/DiagnosticSema.h>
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
};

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

bool isInUsersCode(const LoggedMessage& message) {
  return message.location.isValid() && !message.location.isInSystemHeader() &&
         !isInLibraryHeader(message.location.getManager(), message.location);
}

} // namespace

void Rewording::apply(const Diagnostic& diagnostic, MessageGroup& group) {
  replacePhrases(group.back().text);
  if (group.size() == 1) {
    finding_ = {.original = group.front(), .function = functionOfFinding(diagnostic)};
    const FullSourceLoc& place = group.front().location;
    finding_.isInLibrary = place.isValid() && isInLibraryHeader(place.getManager(), place);
    rewordFinding(diagnostic, group.front());
  } else if (group.back().text.starts_with("candidate")) {
    rewordCandidate(diagnostic, group);
  } else if (diagnostic.getID() == diag::note_cuda_const_var_unpromoted ||
             diagnostic.getID() == diag::note_cuda_host_var) {
    group.back().text = messageText(Message::DeclaredHere, {"the variable"});
  } else if (namesCaller(group.back())) {
    moveToUsersCode(group);
  } else if (finding_.isInLibrary && diagnostic.getID() == diag::note_expr_evaluates_to) {
    group.pop_back();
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

void Rewording::rewordFinding(const Diagnostic& diagnostic, LoggedMessage& finding) {
  switch (diagnostic.getID()) {
  case diag::err_ref_bad_target:
    if (const auto* callee = dyn_cast_or_null<FunctionDecl>(declarationArgument(diagnostic, 2)))
      rewordCall(*callee, finding);
    else if (const NamedDecl* variable = declarationArgument(diagnostic, 2))
      finding.text = messageText(Message::GlobalVariable, {describe(*variable)});
    break;
  case diag::err_cuda_ovl_target: {
    const auto* earlier = dyn_cast_or_null<FunctionDecl>(declarationArgument(diagnostic, 3));
    const FunctionDecl* later = functions_.functionAt(diagnostic.getLocation());
    if (earlier != nullptr && later != nullptr)
      finding.text =
          messageText(Message::OverlappingRestrictions,
                      {describe(*later), spelling(restrictionOf(*later)), spelling(restrictionOf(*earlier))});
    break;
  }
  case diag::err_alias_is_definition:
    if (const NamedDecl* variable = declarationArgument(diagnostic, 0);
        variable && hasAnnotation(*variable, kTileStaticAnnotation))
      finding.text =
          messageText(Message::MisusedTileStatic, {describe(*variable), "cannot have an initializer"});
    break;
  case diag::err_static_assert_failed:
  case diag::err_static_assert_requirement_failed: {
    // The library's assertions are worded for the user, and their conditions are not.
    unsigned last = diagnostic.getNumArgs() - 1;
    if (finding_.isInLibrary && diagnostic.getArgKind(last) == DiagnosticsEngine::ak_std_string &&
        !diagnostic.getArgStdStr(last).empty())
      finding.text = diagnostic.getArgStdStr(last);
    break;
  }
  case diag::err_cuda_device_exceptions:
    finding.text = messageText(Message::Exceptions);
    break;
  case diag::err_variadic_device_fn:
    finding.text = messageText(Message::UnsupportedDeclarator, {"this function", "take '...'"});
    break;
  default:
    break;
  }
}

/// "No matching function" is about restrictions unless a candidate failed on its arguments.
void Rewording::rewordCandidate(const Diagnostic& diagnostic, MessageGroup& group) {
  LoggedMessage& finding = group.front();
  if (diagnostic.getID() == diag::note_ovl_candidate_bad_target) {
    const FunctionDecl* callee = functions_.functionAt(diagnostic.getLocation());
    if (callee != nullptr && !finding_.hasCandidateWithOtherFault && finding.text == finding_.original.text)
      rewordCall(*callee, finding);
    return;
  }
  bool isBesideThePoint = diagnostic.getID() == diag::note_ovl_candidate_arity ||
                          diagnostic.getID() == diag::note_ovl_candidate_arity_one ||
                          StringRef(group.back().text).contains("the implicit") ||
                          StringRef(group.back().text).starts_with("candidate template ignored");
  if (!isBesideThePoint) {
    finding_.hasCandidateWithOtherFault = true;
    finding.text = finding_.original.text;
  }
}

void Rewording::rewordCall(const FunctionDecl& callee, LoggedMessage& finding) {
  const FunctionDecl* caller = finding_.function;
  if (finding_.isInLibrary && callee.getOverloadedOperator() == OO_Call && !isInLibrary(callee) &&
      !restrictionOf(callee).amp) {
    finding.text = messageText(Message::KernelNotAmp);
    finding.location = FullSourceLoc(callee.getLocation(), sema_.getSourceManager());
    finding.ranges.clear();
    return;
  }
  // The caller may be a closure's conversion to a function pointer, which the user never wrote.
  Restriction available = restrictionOf(callee);
  bool isWritten = caller != nullptr && !caller->isImplicit();
  finding.text = messageText(Message::WrongSideCall, {describe(callee), spelling(available),
                                                      isWritten ? describe(*caller) : "this code",
                                                      spelling(isWritten       ? restrictionOf(*caller)
                                                               : available.amp ? kCpu
                                                                               : kAmp)});
}

/// A fault inside Reamp's templates is the fault of the line that used them.
void Rewording::moveToUsersCode(MessageGroup& group) {
  if (!finding_.isInLibrary)
    return;
  LoggedMessage& finding = group.front();
  if (isInUsersCode(group.back()) && isInUsersCode(finding))
    return;
  if (isInUsersCode(group.back())) {
    finding.location = group.back().location;
    finding.ranges.clear();
    finding.fixes.clear();
  }
  group.pop_back();
}

} // namespace reamp::compiler
