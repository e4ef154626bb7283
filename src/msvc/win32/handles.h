// The objects behind handles, and the ways in which Win32's functions report.
#pragma once

#include "msvc/buffers.h"
#include "msvc/utf8.h"

#include <reamp_msvc/win32/errors.h>
#include <reamp_msvc/win32/time.h>

#include <ctime>
#include <memory>

namespace reamp::msvc {

struct Object {
  virtual ~Object() = default;
};

struct OpenFile : Object {
  explicit OpenFile(int descriptor) : descriptor(descriptor) {}
  ~OpenFile() override;

  int descriptor;
};

/// An object with a name that is in use is dropped for the one that has it, and the last error says so.
HANDLE openHandle(std::shared_ptr<Object> object, const std::string& name = "");

std::shared_ptr<Object> findObject(HANDLE handle);

inline BOOL failWith(DWORD error) {
  SetLastError(error);
  return FALSE;
}

/// Null, with the last error set, for a handle that is closed or of another kind.
template <class Kind>
std::shared_ptr<Kind> objectOf(HANDLE handle) {
  auto object = std::dynamic_pointer_cast<Kind>(findObject(handle));
  if (object == nullptr)
    failWith(ERROR_INVALID_HANDLE);
  return object;
}

/// After a failure, errno becomes the last error.
BOOL reportErrno(bool succeeded);

/// Gives the length, or else the room that the text needs with its terminator.
template <class Char>
DWORD deliverText(const std::string& text, Char* to, DWORD room) {
  const std::basic_string<Char> spelling = spelt<Char>(text);
  return spelling.size() + (copySecurely(to, room, spelling) == 0 ? 0 : 1);
}

FILETIME fileTimeOf(timespec date);

} // namespace reamp::msvc
