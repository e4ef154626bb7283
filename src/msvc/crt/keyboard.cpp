// <conio.h>, and the commands of cmd.exe that programs give to `system`.
#include "msvc/terminal.h"
#include "msvc/utf8.h"

#include <poll.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <string_view>
#include <utility>

namespace reamp::msvc {
namespace {

struct SpecialKey {
  std::string_view sequence; // what a terminal sends after the escape and its `[` or `O`
  int prefix;
  int scanCode;
};

constexpr int kEscape = 27;
constexpr int kExtended = 224;
constexpr SpecialKey kSpecialKeys[] = {{"A", kExtended, 72},
                                       {"B", kExtended, 80},
                                       {"C", kExtended, 77},
                                       {"D", kExtended, 75},
                                       {"H", kExtended, 71},
                                       {"F", kExtended, 79},
                                       {"1~", kExtended, 71},
                                       {"4~", kExtended, 79},
                                       {"2~", kExtended, 82},
                                       {"3~", kExtended, 83},
                                       {"5~", kExtended, 73},
                                       {"6~", kExtended, 81},
                                       {"P", 0, 59},
                                       {"Q", 0, 60},
                                       {"R", 0, 61},
                                       {"S", 0, 62},
                                       {"15~", 0, 63},
                                       {"17~", 0, 64},
                                       {"18~", 0, 65},
                                       {"19~", 0, 66},
                                       {"20~", 0, 67},
                                       {"21~", 0, 68},
                                       {"23~", kExtended, 133},
                                       {"24~", kExtended, 134}};

/// A special key takes two calls to read. This is what the second will give, or 0.
int pendingScanCode = 0;

bool hasInput() {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  return stdin->_IO_read_ptr < stdin->_IO_read_end || poll(&input, 1, 0) > 0;
}

/// A terminal sends a whole sequence at once, so an escape with nothing behind it is that key itself.
int readAfterEscape() {
  const int opening = hasInput() ? std::getchar() : EOF;
  if (opening != '[' && opening != 'O') {
    std::ungetc(opening, stdin);
    return kEscape;
  }
  std::string sequence;
  while (hasInput() && (sequence.empty() || (sequence.back() >= ' ' && sequence.back() < '@')))
    sequence += static_cast<char>(std::getchar());
  const SpecialKey* key = std::ranges::find(kSpecialKeys, sequence, &SpecialKey::sequence);
  if (key == std::end(kSpecialKeys))
    return kEscape;
  pendingScanCode = key->scanCode;
  return key->prefix;
}

/// Gives the next key in the codes of Windows' console.
int readKey(bool isWide) {
  if (pendingScanCode != 0)
    return std::exchange(pendingScanCode, 0);
  const RawKeys keys;
  const int key = isWide ? static_cast<int>(readWide(stdin)) : std::getchar();
  if (key == kEscape)
    return readAfterEscape();
  return key == '\n' ? '\r' : key == 127 ? '\b' : key;
}

/// Without a terminal there is nobody to wait for.
void pauseForKey(bool isSilent) {
  std::fputs(isSilent ? "" : "Press any key to continue . . . ", stdout);
  if (isatty(STDIN_FILENO) != 0)
    readKey(false);
  pendingScanCode = 0;
  std::fputs(isSilent ? "" : "\n", stdout);
}

bool runConsoleCommand(const std::string& command) {
  const size_t start = std::min(command.find_first_not_of("@ "), command.size());
  const size_t end = std::min(command.find_first_of(" >", start), command.size());
  std::string word = command.substr(start, end - start);
  std::ranges::transform(word, word.begin(), [](char each) { return std::tolower(each & 0xff); });
  const std::string rest = command.substr(std::min(command.find_first_not_of(' ', end), command.size()));
  if (word == "pause")
    pauseForKey(rest.starts_with('>'));
  else if (word == "cls")
    controlTerminal("\33[H\33[2J");
  else if (word == "color")
    setColours(rest.empty() ? 7 : std::strtoul(rest.c_str(), nullptr, 16));
  else if (word == "title")
    setTitle(rest);
  else
    return word == "chcp" || word == "mode";
  return true;
}

} // namespace

extern "C" {

int _getch() {
  return readKey(false);
}

unsigned _getwch() {
  return readKey(true);
}

int _getche() {
  const int key = _getch();
  return key == EOF ? key : std::putchar(key);
}

/// The end of the input counts as a key, so that a loop which waits for one ends.
int _kbhit() {
  const RawKeys keys;
  return int{pendingScanCode != 0 || hasInput()};
}

int _cputs(const char* text) {
  return std::fputs(text, stdout) < 0 ? EOF : 0;
}

int __reamp_system(const char* command) {
  if (command != nullptr && runConsoleCommand(command))
    return 0;
  std::fflush(nullptr);
  const int status = std::system(command); // NOLINT(bugprone-command-processor)
  return command != nullptr && status != -1 && WIFEXITED(status) ? WEXITSTATUS(status) : status;
}

int _wsystem(const wchar_t* command) {
  return __reamp_system(command == nullptr ? nullptr : toNarrow(command).c_str());
}
}

} // namespace reamp::msvc
