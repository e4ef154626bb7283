#include "msvc/buffers.h"
#include "msvc/paths.h"

#include <reamp_msvc/crt/file_status.h>
#include <reamp_msvc/crt/files.h>
#include <reamp_msvc/crt/folders.h>
#include <reamp_msvc/crt/utilities.h>
#include <reamp_msvc/file_name.h>

#include <sys/mman.h>
#include <sys/stat.h>

#include <cstring>
#include <fstream>

namespace reamp::msvc {
namespace {

constexpr mode_t kWriteBits = S_IWUSR | S_IWGRP | S_IWOTH;

/// A file in memory with the same text, each CRLF made a newline. -1 if the file's first line ends otherwise.
int copyWithoutReturns(const std::string& path) {
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored))
    return -1;
  std::ifstream file(path, std::ios::binary);
  std::string line;
  if (!std::getline(file, line) || !line.ends_with('\r'))
    return -1;
  const int copy = memfd_create("text", MFD_CLOEXEC);
  FILE* stream = copy < 0 ? nullptr : fdopen(dup(copy), "w");
  if (stream == nullptr)
    return close(copy), -1;
  do {
    if (!file.eof() && line.ends_with('\r'))
      line.pop_back();
    line += file.eof() ? "" : "\n";
    std::fwrite(line.data(), 1, line.size(), stream);
  } while (std::getline(file, line));
  const bool failed = std::ferror(stream) != 0;
  return std::fclose(stream) != 0 || failed ? (close(copy), -1) : copy;
}

/// Opens a new stream if `old` is null.
template <class Char>
FILE* openFile(const Char* name, const Char* windowsMode, FILE* old) {
  if (name == nullptr || windowsMode == nullptr)
    return errno = EINVAL, nullptr;
  std::string mode = toNarrow(windowsMode);
  mode = mode.substr(0, mode.find(','));
  std::erase_if(mode, [](char letter) { return std::strchr("rwa+bx", letter) == nullptr; });
  const std::__reamp_file_name path(name, mode == "r" ? std::ios::in : std::ios::binary);
  return old != nullptr ? std::freopen(path.c_str(), mode.c_str(), old)
                        : std::fopen(path.c_str(), mode.c_str());
}

errno_t storeFile(FILE** result, FILE* file) {
  *result = file;
  return file != nullptr ? 0 : errno;
}

template <class Char>
Char* readLine(Char* to, size_t room) {
  std::string line;
  int byte = 0;
  while ((byte = std::getchar()) != EOF && byte != '\n')
    line += static_cast<char>(byte);
  return copySecurely(to, room, spelt<Char>(line)) != 0 || (byte == EOF && line.empty()) ? nullptr : to;
}

template <class Char>
Char* deliverPath(const std::string& path, Char* to, size_t room) {
  if (to == nullptr)
    return allocateCopy(spelt<Char>(path));
  return copySecurely(to, room, spelt<Char>(path)) == 0 ? to : nullptr;
}

/// Windows has no other permission.
int setWritable(const std::string& path, bool writable) {
  struct stat status = {};
  if (stat(path.c_str(), &status) != 0)
    return -1;
  return chmod(path.c_str(), writable ? status.st_mode | S_IWUSR : status.st_mode & ~kWriteBits);
}

int describeFile(const std::string& path, struct _stat& result) {
  struct stat status = {};
  if (stat(path.c_str(), &status) != 0)
    return -1;
  result = {status.st_mode, status.st_size, status.st_atim, status.st_mtim, status.st_ctim};
  return 0;
}

} // namespace

extern "C" {

FILE* __reamp_fopen(const char* name, const char* mode) {
  return openFile(name, mode, nullptr);
}

FILE* __reamp_freopen(const char* name, const char* mode, FILE* old) {
  return name == nullptr ? std::freopen(name, mode, old) : openFile(name, mode, old);
}

FILE* _wfopen(const wchar_t* name, const wchar_t* mode) {
  return openFile(name, mode, nullptr);
}

errno_t fopen_s(FILE** result, const char* name, const char* mode) {
  return storeFile(result, openFile(name, mode, nullptr));
}

errno_t _wfopen_s(FILE** result, const wchar_t* name, const wchar_t* mode) {
  return storeFile(result, openFile(name, mode, nullptr));
}

errno_t freopen_s(FILE** result, const char* name, const char* mode, FILE* old) {
  return storeFile(result, openFile(name, mode, old));
}

size_t fread_s(void* to, size_t room, size_t size, size_t count, FILE* file) {
  if (size != 0 && count > room / size)
    return errno = ERANGE, 0;
  return std::fread(to, size, count, file);
}

char* gets_s(char* to, size_t room) {
  return readLine(to, room);
}

wchar_t* _getws_s(wchar_t* to, size_t room) {
  return readLine(to, room);
}

int _flushall() {
  return std::fflush(nullptr);
}

int _setmode(int, int) {
  return _O_TEXT;
}

int _umask(int mode) {
  const mode_t old = umask(kWriteBits);
  umask((mode & S_IWUSR) != 0 ? old | kWriteBits : old & ~S_IWUSR);
  return static_cast<int>(old & S_IWUSR);
}

long long _filelengthi64(int file) {
  struct stat status = {};
  return fstat(file, &status) == 0 ? status.st_size : -1;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define REAMP_PATH_FUNCTIONS(Char, w, prefix)                                                                \
  int prefix##remove(const Char* name) {                                                                     \
    return std::remove(nativePath(name).c_str());                                                            \
  }                                                                                                          \
  int prefix##rename(const Char* from, const Char* to) {                                                     \
    return std::rename(nativePath(from).c_str(), nativePath(to).c_str());                                    \
  }                                                                                                          \
  int _##w##access(const Char* name, int mode) {                                                             \
    return access(nativePath(name).c_str(), mode);                                                           \
  }                                                                                                          \
  int _##w##chmod(const Char* name, int mode) {                                                              \
    return setWritable(nativePath(name), (mode & S_IWUSR) != 0);                                             \
  }                                                                                                          \
  int _##w##stat(const Char* name, struct _stat* status) {                                                   \
    return describeFile(nativePath(name), *status);                                                          \
  }                                                                                                          \
  int _##w##mkdir(const Char* name) {                                                                        \
    return mkdir(nativePath(name).c_str(), ACCESSPERMS);                                                     \
  }                                                                                                          \
  int _##w##rmdir(const Char* name) {                                                                        \
    return rmdir(nativePath(name).c_str());                                                                  \
  }                                                                                                          \
  int _##w##chdir(const Char* name) {                                                                        \
    return chdir(nativePath(name).c_str());                                                                  \
  }                                                                                                          \
  Char* _##w##getcwd(Char* to, int room) {                                                                   \
    return deliverPath(currentFolder(), to, room);                                                           \
  }
// NOLINTEND(bugprone-macro-parentheses)

REAMP_PATH_FUNCTIONS(char, , __reamp_)
REAMP_PATH_FUNCTIONS(wchar_t, w, _w)

char* _fullpath(char* to, const char* name, size_t room) {
  return deliverPath(absolutePath(name), to, room);
}

void _splitpath(const char* text, char* drive, char* folder, char* stem, char* extension) {
  const std::string path = text;
  const size_t root = path.size() > 1 && path[1] == ':' ? 2 : 0;
  const size_t name = std::max(root, path.find_last_of("/\\") + 1);
  const size_t dot = path.find('.', name) == std::string::npos ? path.size() : path.rfind('.');
  copySecurely(drive, _MAX_DRIVE, path.substr(0, root));
  copySecurely(folder, _MAX_DIR, path.substr(root, name - root));
  copySecurely(stem, _MAX_FNAME, path.substr(name, dot - name));
  copySecurely(extension, _MAX_EXT, path.substr(dot));
}
}

} // namespace reamp::msvc

std::__reamp_file_name::__reamp_file_name(const string& name, ios_base::openmode mode)
    : _M_name(reamp::msvc::nativePath(name.c_str())) {
  if ((mode & (ios::in | ios::out | ios::app | ios::binary)) == ios::in)
    _M_copy = reamp::msvc::copyWithoutReturns(_M_name);
  if (_M_copy >= 0)
    _M_name = "/proc/self/fd/" + to_string(_M_copy);
}

std::__reamp_file_name::__reamp_file_name(const wstring& name, ios_base::openmode mode)
    : __reamp_file_name(reamp::msvc::toNarrow(name), mode) {}

std::__reamp_file_name::~__reamp_file_name() {
  if (_M_copy >= 0)
    close(_M_copy);
}
