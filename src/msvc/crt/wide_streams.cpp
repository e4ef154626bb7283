// Wide input and output by way of the narrow streams, so that both kinds can be mixed.
#include "msvc/buffers.h"
#include "msvc/utf8.h"

#include <iostream>
#include <locale>
#include <vector>

namespace reamp::msvc {
namespace {

class WideBuffer : public std::wstreambuf {
public:
  explicit WideBuffer(FILE* file) : file_(file) {}

private:
  std::streamsize xsputn(const wchar_t* text, std::streamsize count) override {
    return writeWide({text, text + count}, file_) ? count : 0;
  }
  int_type overflow(int_type character) override {
    const auto text = static_cast<wchar_t>(character);
    return character == WEOF || writeWide({&text, 1}, file_) ? 0 : WEOF;
  }
  int sync() override { return std::fflush(file_); }

  int_type uflow() override { return last_ = readWide(file_); }
  int_type underflow() override { return pbackfail(uflow()); }
  int_type pbackfail(int_type character) override {
    character = character == WEOF ? last_ : character;
    return character != WEOF && unreadWide(static_cast<wchar_t>(character), file_) ? character : WEOF;
  }

  FILE* file_;
  int_type last_ = WEOF;
};

} // namespace

extern "C" {

bool __reamp_join_wide_streams() {
  // The streams outlive all other objects, so their buffers are never freed.
  static const bool isDone = [] {
    static const std::ios_base::Init streams;
    std::wcin.rdbuf(new WideBuffer(stdin));
    std::wcout.rdbuf(new WideBuffer(stdout));
    std::wcerr.rdbuf(new WideBuffer(stderr));
    std::wclog.rdbuf(std::wcerr.rdbuf());
    return true;
  }();
  return isDone;
}

int __reamp_fputws(const wchar_t* text, FILE* file) {
  return writeWide(text, file) ? 0 : EOF;
}

int _putws(const wchar_t* text) {
  return writeWide(text + std::wstring(L"\n"), stdout) ? 0 : EOF;
}

wint_t __reamp_fputwc(wchar_t character, FILE* file) {
  return writeWide({&character, 1}, file) ? static_cast<wint_t>(character) : WEOF;
}

wint_t __reamp_putwchar(wchar_t character) {
  return __reamp_fputwc(character, stdout);
}

wint_t __reamp_fgetwc(FILE* file) {
  return readWide(file);
}

wint_t __reamp_getwchar() {
  return readWide(stdin);
}

wint_t __reamp_ungetwc(wint_t character, FILE* file) {
  return character != WEOF && unreadWide(static_cast<wchar_t>(character), file) ? character : WEOF;
}

wchar_t* __reamp_fgetws(wchar_t* to, int room, FILE* file) {
  std::wstring line;
  for (wint_t next = 0; std::ssize(line) + 1 < room && next != L'\n' && (next = readWide(file)) != WEOF;)
    line += static_cast<wchar_t>(next);
  return !line.empty() && copySecurely(to, room, line) == 0 ? to : nullptr;
}

/// They last as long as the program.
wchar_t** __reamp_widen_words(char** words, int* count) {
  static auto& all = *new std::vector<std::vector<wchar_t*>>;
  std::vector<wchar_t*>& wide = all.emplace_back();
  for (*count = 0; words[*count] != nullptr; ++*count)
    wide.push_back(allocateCopy(toWide(words[*count])));
  wide.push_back(nullptr);
  return wide.data();
}
}

} // namespace reamp::msvc

// NOLINTBEGIN(bugprone-std-namespace-modification)
namespace std {

locale __reamp_named_locale(const char* name) {
  try {
    return locale(name);
  } catch (const runtime_error&) {
    return {locale::classic(), "C.UTF-8", locale::ctype};
  }
}

} // namespace std
// NOLINTEND(bugprone-std-namespace-modification)
