#pragma once

#include <termios.h>
#include <unistd.h>

#include <cstdio>
#include <string>

namespace reamp::msvc {

/// While one lives, a terminal on the standard input gives each key at once, and does not show it.
class RawKeys {
public:
  RawKeys() {
    std::fflush(stdout);
    isTerminal_ = tcgetattr(STDIN_FILENO, &before_) == 0;
    termios raw = before_;
    raw.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
    raw.c_iflag &= ~static_cast<tcflag_t>(ICRNL);
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    if (isTerminal_)
      tcsetattr(STDIN_FILENO, TCSANOW, &raw);
  }
  RawKeys(const RawKeys&) = delete;
  ~RawKeys() {
    if (isTerminal_)
      tcsetattr(STDIN_FILENO, TCSANOW, &before_);
  }

  bool isTerminal() const { return isTerminal_; }

private:
  termios before_{};
  bool isTerminal_ = false;
};

/// Output that is redirected stays plain text.
inline void controlTerminal(const std::string& sequence) {
  if (isatty(STDOUT_FILENO) != 0)
    std::fputs(sequence.c_str(), stdout);
}

/// In Windows' attributes blue is the lowest bit, and in a terminal's colours red is.
inline void setColours(unsigned attributes) {
  auto code = [](unsigned colour, unsigned first) {
    return std::to_string(first + (colour & 8 ? 60 : 0) +
                          ((colour & 1) << 2 | (colour & 2) | (colour & 4) >> 2));
  };
  const unsigned text = attributes & 15;
  const unsigned background = attributes >> 4 & 15;
  controlTerminal("\33[0" + (text == 7 ? "" : ";" + code(text, 30)) +
                  (background == 0 ? "" : ";" + code(background, 40)) + "m");
}

inline void setTitle(std::string title) {
  std::erase_if(title, [](char each) { return (each & 0xff) < ' '; });
  controlTerminal("\33]0;" + title + "\a");
}

} // namespace reamp::msvc
