#include "msvc/terminal.h"
#include "msvc/win32/handles.h"

#include <reamp_msvc/win32/console.h>
#include <reamp_msvc/win32/files.h>

#include <poll.h>
#include <sys/ioctl.h>

#include <atomic>
#include <vector>

namespace reamp::msvc {
namespace {

std::atomic<WORD> textAttributes = FOREGROUND_RED | FOREGROUND_GREEN | FOREGROUND_BLUE;
std::atomic<BOOL> showsCursor = TRUE;

/// The origin, if no terminal answers.
COORD askForCursor() {
  const RawKeys keys;
  if (!keys.isTerminal() || isatty(STDOUT_FILENO) == 0)
    return {};
  controlTerminal("\33[6n");
  std::fflush(stdout);
  std::string answer;
  pollfd input{STDIN_FILENO, POLLIN, 0};
  for (char next = 0; next != 'R' && poll(&input, 1, 100) > 0 && read(STDIN_FILENO, &next, 1) == 1;)
    answer += next;
  auto numberAfter = [&](char mark) {
    return static_cast<SHORT>(
        std::max(std::strtol(answer.c_str() + answer.rfind(mark) + 1, nullptr, 10) - 1, 0L));
  };
  return {numberAfter(';'), numberAfter('[')};
}

template <class Char>
BOOL writeCharacters(HANDLE console, const void* text, DWORD count, DWORD* written) {
  const std::string bytes = toNarrow(std::basic_string_view(static_cast<const Char*>(text), count));
  const BOOL succeeded = WriteFile(console, bytes.data(), bytes.size(), nullptr, nullptr);
  if (written != nullptr)
    *written = succeeded != FALSE ? count : 0;
  return succeeded;
}

int showMessage(const std::string& text, const std::string& caption, UINT style) {
  const std::vector<int> sets[] = {
      {IDOK},        {IDOK, IDCANCEL},   {IDABORT, IDRETRY, IDIGNORE}, {IDYES, IDNO, IDCANCEL},
      {IDYES, IDNO}, {IDRETRY, IDCANCEL}};
  const char* const labels[] = {"", "ok", "cancel", "abort", "retry", "ignore", "yes", "no"};
  const std::vector<int>& buttons = sets[(style & 15) < std::size(sets) ? style & 15 : MB_OK];
  std::fflush(stdout);
  std::fprintf(stderr, "%s%s%s\n", caption.c_str(), caption.empty() ? "" : ": ", text.c_str());
  const int preset = buttons[std::min<size_t>(style >> 8 & 3, buttons.size() - 1)];
  const RawKeys keys;
  if (buttons.size() == 1 || !keys.isTerminal())
    return preset;
  for (int button : buttons)
    std::fprintf(stderr, "[%c]%s%c", *labels[button], labels[button] + 1,
                 button == buttons.back() ? '\n' : ' ');
  for (int key = std::getchar(); key != EOF && key != '\r'; key = std::getchar())
    for (int button : buttons)
      if (std::tolower(key) == *labels[button])
        return button;
  return preset;
}

} // namespace

extern "C" {

HANDLE GetStdHandle(DWORD which) {
  auto open = [](int descriptor) { return openHandle(std::make_shared<OpenFile>(descriptor)); };
  static const HANDLE handles[] = {open(STDIN_FILENO), open(STDOUT_FILENO), open(STDERR_FILENO)};
  return STD_INPUT_HANDLE - which < std::size(handles) ? handles[STD_INPUT_HANDLE - which]
                                                       : INVALID_HANDLE_VALUE;
}

BOOL SetConsoleTextAttribute(HANDLE, WORD attributes) {
  [[maybe_unused]] static const int restoresAtExit = std::atexit([] { controlTerminal("\33[0m"); });
  setColours(textAttributes = attributes);
  std::fflush(stdout);
  return TRUE;
}

BOOL GetConsoleScreenBufferInfo(HANDLE, CONSOLE_SCREEN_BUFFER_INFO* console) {
  winsize window{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col == 0)
    window = {25, 80, 0, 0};
  const COORD size{static_cast<SHORT>(window.ws_col), static_cast<SHORT>(window.ws_row)};
  *console = {size, askForCursor(), textAttributes, {0, 0, SHORT(size.X - 1), SHORT(size.Y - 1)}, size};
  return TRUE;
}

BOOL SetConsoleCursorPosition(HANDLE, COORD place) {
  controlTerminal("\33[" + std::to_string(place.Y + 1) + ";" + std::to_string(place.X + 1) + "H");
  return TRUE;
}

BOOL GetConsoleCursorInfo(HANDLE, CONSOLE_CURSOR_INFO* cursor) {
  *cursor = {100, showsCursor};
  return TRUE;
}

BOOL SetConsoleCursorInfo(HANDLE, const CONSOLE_CURSOR_INFO* cursor) {
  [[maybe_unused]] static const int restoresAtExit = std::atexit([] { controlTerminal("\33[?25h"); });
  showsCursor = cursor->bVisible;
  controlTerminal(cursor->bVisible != FALSE ? "\33[?25h" : "\33[?25l");
  return TRUE;
}

BOOL SetConsoleOutputCP(UINT) {
  return TRUE;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define REAMP_CONSOLE_FUNCTIONS(Char, A)                                                                     \
  BOOL SetConsoleTitle##A(const Char* title) {                                                               \
    return setTitle(toNarrow(title)), TRUE;                                                                  \
  }                                                                                                          \
  BOOL WriteConsole##A(HANDLE console, const void* text, DWORD count, DWORD* written, void*) {               \
    return writeCharacters<Char>(console, text, count, written);                                             \
  }                                                                                                          \
  int MessageBox##A(HWND, const Char* text, const Char* caption, UINT style) {                               \
    return showMessage(text ? toNarrow(text) : "", caption ? toNarrow(caption) : "Error", style);            \
  }
// NOLINTEND(bugprone-macro-parentheses)

REAMP_CONSOLE_FUNCTIONS(char, A)
REAMP_CONSOLE_FUNCTIONS(wchar_t, W)
}

} // namespace reamp::msvc
