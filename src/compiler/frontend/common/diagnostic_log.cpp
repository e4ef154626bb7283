#include "compiler/frontend/common/diagnostic_log.h"

#include <clang/AST/Type.h>
#include <clang/Basic/DiagnosticOptions.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Frontend/TextDiagnostic.h>

#include <algorithm>
#include <utility>

namespace reamp::compiler {
namespace {

using Level = clang::DiagnosticsEngine::Level;

/// The option that controls a warning, as Clang prints it.
std::string optionSuffix(Level level, const clang::Diagnostic& diagnostic) {
  clang::DiagnosticIDs& ids = *diagnostic.getDiags()->getDiagnosticIDs();
  llvm::StringRef option = ids.getWarningOptionForDiag(diagnostic.getID());
  if (option.empty())
    return {};
  bool promoted = level == Level::Error && !ids.isDefaultMappingAsError(diagnostic.getID());
  return (promoted ? " [-Werror,-W" : " [-W") + option.str() + "]";
}

std::string lineOf(const clang::FullSourceLoc& location) {
  SourcePosition place = positionOf(location);
  return place.file.empty() ? "" : place.file + ":" + std::to_string(place.line);
}

std::string counted(unsigned count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

} // namespace

void DiagnosticLog::HandleDiagnostic(Level level, const clang::Diagnostic& diagnostic) {
  DiagnosticConsumer::HandleDiagnostic(level, diagnostic);
  llvm::SmallString<256> text;
  // Clang's text has no case for an implicit member that suits neither side, and would read past its end.
  if (diagnostic.getID() != clang::diag::err_ref_bad_target)
    diagnostic.FormatDiagnostic(text);
  LoggedMessage message{level, {}, std::string(text), diagnostic.getRanges(), diagnostic.getFixItHints()};
  if (diagnostic.getLocation().isValid() && diagnostic.hasSourceManager())
    message.location = clang::FullSourceLoc(diagnostic.getLocation(), diagnostic.getSourceManager());
  if (options_.ShowOptionNames)
    message.text += optionSuffix(level, diagnostic);

  if (level == Level::Note && !groups_.empty()) {
    groups_.back().notes.push_back(std::move(message));
  } else {
    bool isFromReportText =
        diagnostic.getID() >= clang::diag::DIAG_UPPER_LIMIT && diagnostic.getNumArgs() == 2;
    groups_.push_back(
        {.finding = std::move(message), .hint = isFromReportText ? diagnostic.getArgStdStr(1) : ""});
  }
  reworder_.reword(diagnostic, groups_.back());
}

void DiagnosticLog::renderGroups() {
  for (MessageGroup& group : std::exchange(groups_, {})) {
    reworder_.finishGroup(group);
    const LoggedMessage& finding = group.finding;
    if (!group.hint.empty())
      group.notes.insert(group.notes.begin(), {Level::Note, finding.location, group.hint});

    std::string text;
    {
      llvm::raw_string_ostream stream(text);
      stream.enable_colors(options_.ShowColors);
      clang::TextDiagnostic renderer(stream, language_, options_);
      renderer.emitDiagnostic(finding.location, finding.level, finding.text, finding.ranges, finding.fixes);
      for (const LoggedMessage& note : group.notes)
        renderer.emitDiagnostic(note.location, note.level, note.text, note.ranges, note.fixes);
    }
    rendered_.push_back({lineOf(finding.location) + '\n' + finding.text, text, finding.level >= Level::Error,
                         group.isFallback, group.repairs, positionOf(finding.location),
                         finding.level == Level::Remark});
  }
}

std::vector<RenderedGroup> DiagnosticLog::take() {
  renderGroups();
  return std::exchange(rendered_, {});
}

std::vector<RenderedGroup> mergeFindings(std::vector<RenderedGroup> host,
                                         const std::vector<RenderedGroup>& device) {
  std::vector<RenderedGroup> merged = std::move(host);
  llvm::append_range(merged, device);
  auto lineIn = [](const RenderedGroup& group) {
    return group.identity.substr(0, group.identity.find('\n'));
  };
  std::set<std::string> explainedLines;
  for (const RenderedGroup& group : merged)
    if (group.isError && !group.isFallback)
      explainedLines.insert(lineIn(group));
  std::erase_if(merged, [&](const RenderedGroup& group) {
    return group.isFallback && explainedLines.contains(lineIn(group));
  });
  for (RenderedGroup& group : merged)
    if (auto twin = std::ranges::find(device, group.identity, &RenderedGroup::identity);
        twin != device.end() && twin->isFallback == group.isFallback)
      group.text = twin->text;
  return merged;
}

bool gatherRepairs(const std::vector<RenderedGroup>& groups, Repairs& repairs) {
  size_t before = repairs.size();
  for (const RenderedGroup& group : groups)
    repairs.insert(group.repairs.begin(), group.repairs.end());
  return repairs.size() != before;
}

void DiagnosticPrinter::print(const std::vector<RenderedGroup>& groups) {
  for (const RenderedGroup& group : groups) {
    if (!seen_.insert(group.identity).second)
      continue;
    if (!group.isRemark)
      ++(group.isError ? errors_ : warnings_);
    llvm::errs() << group.text;
  }
}

void DiagnosticPrinter::printTotals() const {
  if (warnings_ == 0 && errors_ == 0)
    return;
  llvm::errs() << (warnings_ ? counted(warnings_, "warning") : "") << (warnings_ && errors_ ? " and " : "")
               << (errors_ ? counted(errors_, "error") : "") << " generated.\n";
}

SourcePosition positionOf(const clang::FullSourceLoc& location) {
  clang::PresumedLoc place =
      location.isValid() ? location.getFileLoc().getPresumedLoc() : clang::PresumedLoc();
  return place.isValid() ? SourcePosition{place.getFilename(), place.getLine(), place.getColumn()}
                         : SourcePosition();
}

clang::QualType typeArgument(const clang::Diagnostic& diagnostic, unsigned index) {
  if (index >= diagnostic.getNumArgs() ||
      diagnostic.getArgKind(index) != clang::DiagnosticsEngine::ak_qualtype)
    return {};
  return clang::QualType::getFromOpaquePtr(reinterpret_cast<void*>(diagnostic.getRawArg(index)));
}

void reportText(clang::DiagnosticsEngine& engine, Level level, clang::SourceLocation location,
                const std::string& text, const std::string& hint) {
  engine.Report(location, engine.getCustomDiagID(level, "%0")) << text << hint;
}

} // namespace reamp::compiler
