// Visual C++ deduces `template <unsigned N>` from an index<N>, whose own parameter is an int. So such a
// parameter gets the type that deduction needs, and the function's body sees it cast to the declared one.
#pragma once

#include <cstddef>

namespace reamp::compiler {

class TokenEditor;

/// `keyword` is the position of a `template`.
void retypeDeducedNumbers(TokenEditor& tokens, size_t keyword);

} // namespace reamp::compiler
