#pragma once

namespace reamp::compiler {

class TokenEditor;

/// Visual C++'s own headers ignore a #pragma pack that the program has left in force. The system's would
/// follow it, and then disagree with their libraries.
void hidePackingFromSystemHeaders(TokenEditor& tokens);

} // namespace reamp::compiler
