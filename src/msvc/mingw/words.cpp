// For a wmain: see compat/reamp_msvc/prelude.h.
#include <cstdlib>

extern "C" int __wgetmainargs(int* count, wchar_t*** words, wchar_t*** variables, int expands, int* mode);

extern "C" wchar_t** __reamp_widen_words(char** words, int* count) {
  wchar_t** arguments = nullptr;
  wchar_t** variables = nullptr;
  int mode = 0;
  __wgetmainargs(count, &arguments, &variables, 0, &mode);
  return words == nullptr ? arguments : variables;
}
