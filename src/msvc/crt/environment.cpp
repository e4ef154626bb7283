#include "msvc/buffers.h"
#include "msvc/utf8.h"

#include <reamp_msvc/crt/utilities.h>

#include <mutex>
#include <set>

namespace reamp::msvc {
namespace {

template <class Char>
errno_t duplicateVariable(Char** copy, size_t* size, const Char* name) {
  const char* value = std::getenv(toNarrow(name).c_str());
  const std::basic_string<Char> text = spelt<Char>(value == nullptr ? "" : value);
  *copy = value == nullptr ? nullptr : allocateCopy(text);
  if (size != nullptr)
    *size = value == nullptr ? 0 : text.size() + 1;
  return value != nullptr && *copy == nullptr ? ENOMEM : 0;
}

} // namespace

extern "C" {

errno_t getenv_s(size_t* needed, char* to, size_t room, const char* name) {
  const char* value = std::getenv(name);
  const std::string text = value == nullptr ? "" : value;
  *needed = value == nullptr ? 0 : text.size() + 1;
  return room == 0 ? 0 : copySecurely(to, room, text);
}

errno_t _dupenv_s(char** copy, size_t* size, const char* name) {
  return duplicateVariable(copy, size, name);
}

errno_t _wdupenv_s(wchar_t** copy, size_t* size, const wchar_t* name) {
  return duplicateVariable(copy, size, name);
}

wchar_t* _wgetenv(const wchar_t* name) {
  static std::mutex mutex;
  static auto& values = *new std::set<std::wstring>;
  const std::scoped_lock lock(mutex);
  const char* value = std::getenv(toNarrow(name).c_str());
  return value == nullptr ? nullptr : const_cast<wchar_t*>(values.insert(toWide(value)).first->c_str());
}

errno_t _putenv_s(const char* name, const char* value) {
  return (*value == 0 ? unsetenv(name) : setenv(name, value, 1)) == 0 ? 0 : errno;
}

int _putenv(const char* assignment) {
  const std::string text = assignment;
  const size_t equals = text.find('=');
  return equals != std::string::npos &&
                 _putenv_s(text.substr(0, equals).c_str(), assignment + equals + 1) == 0
             ? 0
             : -1;
}
}

} // namespace reamp::msvc
