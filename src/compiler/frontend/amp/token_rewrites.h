// The small differences between Visual C++'s AMP and what Clang parses.
#pragma once

namespace reamp::compiler {

class TokenEditor;

/// The attribute that stands for the keyword.
constexpr const char* kTileStaticAttribute = "reamp_tile_static";

/// `tile_static` becomes `static` with that attribute.
void rewriteTileStatic(TokenEditor& tokens);

/// Supplies the `template` in `e.template tile<16>()` and its like, which Visual C++ never asked for.
void supplyTemplateKeywords(TokenEditor& tokens);

/// Keeps only the directives that change what is declared.
void dropOpenMpDirectives(TokenEditor& tokens);

} // namespace reamp::compiler
