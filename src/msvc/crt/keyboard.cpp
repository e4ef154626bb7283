// <conio.h>, and the commands of cmd.exe that programs give to `system`.
#include "msvc/terminal.h"
#include "msvc/utf8.h"

#include <poll.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>

extern "C" int _getch();

namespace reamp::msvc {
namespace {

/// Without a terminal there is nobody to wait for.
void pauseForKey(bool isSilent) {
  std::fputs(isSilent ? "" : "Press any key to continue . . . ", stdout);
  if (isatty(STDIN_FILENO) != 0)
    _getch();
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
  const RawKeys keys;
  return std::getchar();
}

unsigned _getwch() {
  const RawKeys keys;
  return readWide(stdin);
}

int _getche() {
  const int key = _getch();
  return key == EOF ? key : std::putchar(key);
}

/// The end of the input counts as a key, so that a loop which waits for one ends.
int _kbhit() {
  const RawKeys keys;
  pollfd input{STDIN_FILENO, POLLIN, 0};
  return int{stdin->_IO_read_ptr < stdin->_IO_read_end || poll(&input, 1, 0) > 0};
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
