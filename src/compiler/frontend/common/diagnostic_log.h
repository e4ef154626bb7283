// Two passes read the same source at the same time. Each logs its diagnostics, so that they can be
// reworded, and then printed once and in order.
#pragma once

#include "compiler/frontend/common/repair.h"
#include "compiler/kernel/kernel_source.h"

#include <clang/Basic/Diagnostic.h>
#include <clang/Basic/SourceLocation.h>

#include <set>
#include <string>
#include <vector>

namespace clang {
class FunctionDecl;
class QualType;
} // namespace clang

namespace reamp::compiler {

struct LoggedMessage {
  clang::DiagnosticsEngine::Level level = clang::DiagnosticsEngine::Error;
  clang::FullSourceLoc location;
  std::string text;
  std::vector<clang::CharSourceRange> ranges{};
  std::vector<clang::FixItHint> fixes{};
};

/// An error or a warning, with its notes.
struct MessageGroup {
  LoggedMessage finding;
  std::string hint{}; ///< Becomes the first note, at the place of the finding.
  std::vector<LoggedMessage> notes{};
  const clang::FunctionDecl* function = nullptr; ///< Where it was found, if that is known.
  bool isFallback = false;                       ///< If so, it is printed only for want of other errors.
  Repairs repairs{};
};

/// A group as text, which outlives its pass.
struct RenderedGroup {
  std::string identity; ///< Equal for the same finding in either pass.
  std::string text;
  bool isError = false;
  bool isFallback = false;
  Repairs repairs;
  SourcePosition position;
  bool isRemark = false;
};

class Reworder {
public:
  virtual ~Reworder() = default;

  /// Is called with each diagnostic once it is the last of its group.
  virtual void reword(const clang::Diagnostic& diagnostic, MessageGroup& group) = 0;

  /// Is called with each group just before it is rendered, which is after the unit has been checked.
  virtual void finishGroup(MessageGroup&) {}
};

class DiagnosticLog : public clang::DiagnosticConsumer {
public:
  DiagnosticLog(const clang::LangOptions& language, clang::DiagnosticOptions& options, Reworder& reworder)
      : language_(language), options_(options), reworder_(reworder) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic) override;
  void EndSourceFile() override { renderGroups(); }

  std::vector<RenderedGroup> take();

private:
  void renderGroups();

  const clang::LangOptions& language_;
  clang::DiagnosticOptions& options_;
  Reworder& reworder_;
  std::vector<MessageGroup> groups_;
  std::vector<RenderedGroup> rendered_;
};

/// Where both passes found the same, the device's notes are kept, since they tell how a kernel gets there.
std::vector<RenderedGroup> mergeFindings(std::vector<RenderedGroup> host,
                                         const std::vector<RenderedGroup>& device);

/// Whether the groups ask for any repair that is not yet among `repairs`. If so, it is added.
bool gatherRepairs(const std::vector<RenderedGroup>& groups, Repairs& repairs);

/// Writes groups to standard error, leaving out repeats.
class DiagnosticPrinter {
public:
  void print(const std::vector<RenderedGroup>& groups);
  void printTotals() const;
  bool sawError() const { return errors_ != 0; }

private:
  std::set<std::string> seen_;
  unsigned errors_ = 0;
  unsigned warnings_ = 0;
};

/// Without a file if the location is in none.
SourcePosition positionOf(const clang::FullSourceLoc& location);

/// Null unless that argument is a type.
clang::QualType typeArgument(const clang::Diagnostic& diagnostic, unsigned index);

void reportText(clang::DiagnosticsEngine& engine, clang::DiagnosticsEngine::Level level,
                clang::SourceLocation location, const std::string& text, const std::string& hint = "");

} // namespace reamp::compiler
