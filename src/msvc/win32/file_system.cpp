#include "msvc/paths.h"
#include "msvc/win32/handles.h"

#include <reamp_msvc/win32/files.h>

#include <fcntl.h>
#include <fnmatch.h>
#include <sys/stat.h>

#include <set>

namespace reamp::msvc {
namespace {

namespace fs = std::filesystem;

HANDLE createFile(const std::string& path, DWORD rights, DWORD disposition) {
  constexpr int flagsOf[] = {O_CREAT | O_EXCL, O_CREAT | O_TRUNC, 0, O_CREAT, O_TRUNC};
  if (disposition < CREATE_NEW || disposition > TRUNCATE_EXISTING)
    return failWith(ERROR_INVALID_PARAMETER), INVALID_HANDLE_VALUE;
  int flags = flagsOf[disposition - CREATE_NEW] | O_CLOEXEC;
  if ((rights & (GENERIC_WRITE | FILE_APPEND_DATA)) != 0)
    flags |=
        ((rights & GENERIC_READ) != 0 ? O_RDWR : O_WRONLY) | ((rights & GENERIC_WRITE) != 0 ? 0 : O_APPEND);
  const bool existed = access(path.c_str(), F_OK) == 0;
  const int descriptor = open(path.c_str(), flags, DEFFILEMODE);
  if (descriptor < 0)
    return errno == EEXIST ? failWith(ERROR_FILE_EXISTS) : reportErrno(false), INVALID_HANDLE_VALUE;
  SetLastError(existed && (flags & O_CREAT) != 0 ? ERROR_ALREADY_EXISTS : ERROR_SUCCESS);
  return openHandle(std::make_shared<OpenFile>(descriptor));
}

/// `call` takes the descriptor. Its result is negative after a failure.
template <class Count>
BOOL withFile(HANDLE handle, Count* result, auto call) {
  const std::shared_ptr<OpenFile> file = objectOf<OpenFile>(handle);
  const long long outcome = file == nullptr ? -1 : call(file->descriptor);
  if (result != nullptr)
    *result = static_cast<Count>(std::max(outcome, 0LL));
  return file == nullptr ? FALSE : reportErrno(outcome >= 0);
}

DWORD attributesOf(const struct stat& status) {
  return (S_ISDIR(status.st_mode) ? FILE_ATTRIBUTE_DIRECTORY : FILE_ATTRIBUTE_ARCHIVE) |
         ((status.st_mode & S_IWUSR) != 0 ? 0 : FILE_ATTRIBUTE_READONLY);
}

DWORD attributesOf(const std::string& path) {
  struct stat status = {};
  return reportErrno(stat(path.c_str(), &status) == 0) != FALSE ? attributesOf(status)
                                                                : INVALID_FILE_ATTRIBUTES;
}

BOOL copyFile(const std::string& from, const std::string& to, bool keepsOld) {
  std::error_code error;
  fs::copy_file(from, to, keepsOld ? fs::copy_options::none : fs::copy_options::overwrite_existing, error);
  errno = error.value();
  return errno == EEXIST ? failWith(ERROR_FILE_EXISTS) : reportErrno(!error);
}

BOOL moveFile(const std::string& from, const std::string& to) {
  return access(to.c_str(), F_OK) == 0 ? failWith(ERROR_ALREADY_EXISTS)
                                       : reportErrno(std::rename(from.c_str(), to.c_str()) == 0);
}

struct Search : Object {
  fs::path folder;
  std::set<std::string> names;
};

template <class Char>
BOOL findNext(HANDLE handle, auto* found) {
  const std::shared_ptr<Search> search = objectOf<Search>(handle);
  if (search == nullptr || search->names.empty())
    return search == nullptr ? FALSE : failWith(ERROR_NO_MORE_FILES);
  const std::string name = search->names.extract(search->names.begin()).value();
  struct stat status = {};
  stat((search->folder / name).c_str(), &status);
  *found = {attributesOf(status),
            fileTimeOf(status.st_ctim),
            fileTimeOf(status.st_atim),
            fileTimeOf(status.st_mtim),
            DWORD(status.st_size >> 32),
            DWORD(status.st_size),
            {}};
  deliverText<Char>(name, found->cFileName, MAX_PATH);
  return TRUE;
}

template <class Char>
HANDLE findFirst(const fs::path& wanted, auto* found) {
  auto search = std::make_shared<Search>();
  search->folder = wanted.has_parent_path() ? wanted.parent_path() : ".";
  std::string pattern;
  for (char character : wanted.filename() == "*.*" ? "*" : wanted.filename().string())
    pattern += character == '[' ? "\\[" : std::string{character};
  std::error_code error;
  for (fs::directory_iterator entry(search->folder, error); entry != fs::directory_iterator();
       entry.increment(error))
    search->names.insert(entry->path().filename());
  search->names.insert({".", ".."});
  std::erase_if(search->names, [&](const std::string& name) {
    return fnmatch(pattern.c_str(), name.c_str(), FNM_CASEFOLD) != 0;
  });
  if (error || search->names.empty())
    return failWith(error ? ERROR_PATH_NOT_FOUND : ERROR_FILE_NOT_FOUND), INVALID_HANDLE_VALUE;
  HANDLE handle = openHandle(search);
  findNext<Char>(handle, found);
  return handle;
}

template <class Char>
DWORD deliverFullPath(const Char* name, DWORD room, Char* to, Char** fileName) {
  const DWORD length = deliverText(absolutePath(name), to, room);
  if (fileName != nullptr && length < room)
    *fileName = to + std::basic_string_view(to).rfind('/') + 1;
  return length;
}

std::string temporaryFolder() {
  std::error_code ignored;
  return fs::temp_directory_path(ignored) / "";
}

} // namespace

extern "C" {

BOOL ReadFile(HANDLE file, void* to, DWORD count, DWORD* done, OVERLAPPED*) {
  return withFile(file, done, [&](int descriptor) { return read(descriptor, to, count); });
}

BOOL WriteFile(HANDLE file, const void* from, DWORD count, DWORD* done, OVERLAPPED*) {
  return withFile(file, done, [&](int descriptor) {
    if (descriptor <= STDERR_FILENO)
      std::fflush(stdout);
    return write(descriptor, from, count);
  });
}

BOOL FlushFileBuffers(HANDLE file) {
  return withFile<DWORD>(file, nullptr, fsync);
}

BOOL GetFileSizeEx(HANDLE file, LARGE_INTEGER* size) {
  return withFile(file, &size->QuadPart, [](int descriptor) {
    struct stat status = {};
    return fstat(descriptor, &status) == 0 ? status.st_size : -1;
  });
}

DWORD GetFileSize(HANDLE file, DWORD* high) {
  LARGE_INTEGER size{};
  if (GetFileSizeEx(file, &size) == FALSE)
    return INVALID_FILE_SIZE;
  if (high != nullptr)
    *high = size.HighPart;
  return size.LowPart;
}

BOOL SetFilePointerEx(HANDLE file, LARGE_INTEGER distance, LARGE_INTEGER* position, DWORD origin) {
  static_assert(FILE_BEGIN == SEEK_SET && FILE_CURRENT == SEEK_CUR && FILE_END == SEEK_END);
  return withFile(file, position != nullptr ? &position->QuadPart : nullptr, [&](int descriptor) {
    return lseek(descriptor, distance.QuadPart, static_cast<int>(origin));
  });
}

DWORD SetFilePointer(HANDLE file, LONG low, LONG* high, DWORD origin) {
  LARGE_INTEGER place{};
  place.LowPart = low;
  place.HighPart = high != nullptr ? *high : low >> 31;
  if (SetFilePointerEx(file, place, &place, origin) == FALSE)
    return INVALID_SET_FILE_POINTER;
  if (high != nullptr)
    *high = place.HighPart;
  return place.LowPart;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define REAMP_FILE_FUNCTIONS(Char, A)                                                                        \
  HANDLE FindFirstFile##A(const Char* pattern, WIN32_FIND_DATA##A* found) {                                  \
    return findFirst<Char>(nativePath(pattern), found);                                                      \
  }                                                                                                          \
  BOOL FindNextFile##A(HANDLE search, WIN32_FIND_DATA##A* found) {                                           \
    return findNext<Char>(search, found);                                                                    \
  }                                                                                                          \
  HANDLE CreateFile##A(const Char* name, DWORD rights, DWORD, SECURITY_ATTRIBUTES*, DWORD disposition,       \
                       DWORD, HANDLE) {                                                                      \
    return createFile(nativePath(name), rights, disposition);                                                \
  }                                                                                                          \
  BOOL DeleteFile##A(const Char* name) {                                                                     \
    return reportErrno(unlink(nativePath(name).c_str()) == 0);                                               \
  }                                                                                                          \
  BOOL CopyFile##A(const Char* from, const Char* to, BOOL keepsOld) {                                        \
    return copyFile(nativePath(from), nativePath(to), keepsOld != FALSE);                                    \
  }                                                                                                          \
  BOOL MoveFile##A(const Char* from, const Char* to) {                                                       \
    return moveFile(nativePath(from), nativePath(to));                                                       \
  }                                                                                                          \
  DWORD GetFileAttributes##A(const Char* name) {                                                             \
    return attributesOf(nativePath(name));                                                                   \
  }                                                                                                          \
  BOOL CreateDirectory##A(const Char* name, SECURITY_ATTRIBUTES*) {                                          \
    return reportErrno(mkdir(nativePath(name).c_str(), ACCESSPERMS) == 0);                                   \
  }                                                                                                          \
  BOOL RemoveDirectory##A(const Char* name) {                                                                \
    return reportErrno(rmdir(nativePath(name).c_str()) == 0);                                                \
  }                                                                                                          \
  BOOL SetCurrentDirectory##A(const Char* name) {                                                            \
    return reportErrno(chdir(nativePath(name).c_str()) == 0);                                                \
  }                                                                                                          \
  DWORD GetCurrentDirectory##A(DWORD room, Char* to) {                                                       \
    return deliverText(currentFolder(), to, room);                                                           \
  }                                                                                                          \
  DWORD GetTempPath##A(DWORD room, Char* to) {                                                               \
    return deliverText(temporaryFolder(), to, room);                                                         \
  }                                                                                                          \
  DWORD GetFullPathName##A(const Char* name, DWORD room, Char* to, Char** fileName) {                        \
    return deliverFullPath(name, room, to, fileName);                                                        \
  }
// NOLINTEND(bugprone-macro-parentheses)

REAMP_FILE_FUNCTIONS(char, A)
REAMP_FILE_FUNCTIONS(wchar_t, W)
}

} // namespace reamp::msvc
