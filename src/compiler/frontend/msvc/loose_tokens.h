// What Visual C++ accepts, Clang's own compatibility mode does not, and a change of tokens can mend.
#pragma once

namespace reamp::compiler {

class TokenEditor;

void rewriteVisualCxx(TokenEditor& tokens);

} // namespace reamp::compiler
