// Two passes read the same source at the same time. Each logs its diagnostics, so that they can be
// reworded, and then printed once and in order.
#pragma once

#include <clang/Basic/Diagnostic.h>
#include <clang/Basic/SourceLocation.h>

#include <functional>
#include <set>
#include <string>
#include <vector>

namespace reamp::compiler {

struct LoggedMessage {
  clang::DiagnosticsEngine::Level level = clang::DiagnosticsEngine::Error;
  clang::FullSourceLoc location;
  std::string text;
  std::vector<clang::CharSourceRange> ranges;
  std::vector<clang::FixItHint> fixes;
};

/// An error or a warning, followed by its notes.
using MessageGroup = std::vector<LoggedMessage>;

/// A group as text, which outlives its pass.
struct RenderedGroup {
  std::string identity; ///< Equal for the same finding in either pass.
  std::string text;
  bool isError = false;
};

class DiagnosticLog : public clang::DiagnosticConsumer {
public:
  /// Is called with each diagnostic once it is the last of its group, and may change the group.
  using Reworder = std::function<void(const clang::Diagnostic&, MessageGroup&)>;

  DiagnosticLog(const clang::LangOptions& language, clang::DiagnosticOptions& options, Reworder reword)
      : language_(language), options_(options), reword_(std::move(reword)) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic) override;
  void EndSourceFile() override { renderOpenGroup(); }

  std::vector<RenderedGroup> take();

private:
  void renderOpenGroup();

  const clang::LangOptions& language_;
  clang::DiagnosticOptions& options_;
  Reworder reword_;
  MessageGroup open_;
  std::vector<RenderedGroup> rendered_;
};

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

void reportText(clang::DiagnosticsEngine& engine, clang::DiagnosticsEngine::Level level,
                clang::SourceLocation location, const std::string& text);

} // namespace reamp::compiler
