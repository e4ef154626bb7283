#include "compiler/frontend/msvc/packing.h"

#include "compiler/frontend/common/tokens.h"
#include "compiler/frontend/msvc/preprocessing.h"

#include <clang/Sema/Sema.h>

namespace reamp::compiler {
namespace {

using namespace clang;

/// The system header that the program itself included, and through which it got `token`. It may be none.
FileID systemHeaderOf(const Token& token, Preprocessor& preprocessor) {
  const SourceManager& sources = preprocessor.getSourceManager();
  FileID header;
  for (FileID file = sources.getFileID(sources.getExpansionLoc(token.getLocation()));
       isInSystemFolder(file, preprocessor); file = sources.getFileID(sources.getIncludeLoc(file)))
    header = file;
  return header;
}

Token packPragma(Sema::PragmaMsStackAction action, SourceLocation location, Preprocessor& preprocessor) {
  auto* pragma = new (preprocessor.getPreprocessorAllocator()) Sema::PragmaPackInfo{action, {}, {}};
  pragma->Alignment.startToken();
  Token token;
  token.startToken();
  token.setKind(tok::annot_pragma_pack);
  token.setLocation(location);
  token.setAnnotationEndLoc(location);
  token.setAnnotationValue(pragma);
  return token;
}

/// Not so a piece of a table, nor a header of pragmas such as <pshpack1.h>.
bool holdsWholeDeclarations(const TokenEditor& tokens, size_t begin, size_t end) {
  while (end > begin && tokens[end - 1].isAnnotation())
    --end;
  return end > begin && tokens[end - 1].isOneOf(tok::semi, tok::r_brace) &&
         (tokens[begin - 1].isAnnotation() ||
          tokens[begin - 1].isOneOf(tok::semi, tok::r_brace, tok::l_brace));
}

} // namespace

void hidePackingFromSystemHeaders(TokenEditor& tokens) {
  Preprocessor& preprocessor = tokens.preprocessor();
  const auto headerAt = [&](size_t position) { return systemHeaderOf(tokens[position], preprocessor); };
  bool mayBePacked = false;
  for (size_t begin = 0, end = 1; end < tokens.size(); begin = end++) {
    if (!mayBePacked && tokens[begin].isNot(tok::annot_pragma_pack))
      continue;
    const FileID header = headerAt(begin);
    const bool isFirstOfHeader = begin == 0 || headerAt(begin - 1) != header;
    while (header.isValid() && end + 1 < tokens.size() && headerAt(end) == header)
      ++end;
    if (header.isInvalid() || (isFirstOfHeader && !holdsWholeDeclarations(tokens, begin, end))) {
      mayBePacked = true;
    } else if (mayBePacked) {
      const auto pragma = [&](Sema::PragmaMsStackAction action) {
        return packPragma(action, tokens[begin].getLocation(), preprocessor);
      };
      tokens.insertBefore(begin, {pragma(Sema::PSK_Push), pragma(Sema::PSK_Reset)});
      tokens.insertBefore(end, pragma(Sema::PSK_Pop));
    }
  }
}

} // namespace reamp::compiler
