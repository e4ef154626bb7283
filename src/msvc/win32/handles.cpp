#include "msvc/win32/handles.h"

#include <reamp_msvc/win32/threads.h>

#include <unistd.h>

#include <map>
#include <mutex>

namespace reamp::msvc {
namespace {

struct HandleTable {
  std::mutex mutex;
  std::map<HANDLE, std::shared_ptr<Object>> objects;
  std::map<std::string, std::weak_ptr<Object>> names;
  uintptr_t count = 0;
};

/// Threads may outlive the program's static objects.
HandleTable& handleTable() {
  static auto& table = *new HandleTable;
  return table;
}

thread_local DWORD lastError = 0;

constexpr std::pair<int, DWORD> kErrors[] = {
    {ENOENT, ERROR_FILE_NOT_FOUND},    {ENOTDIR, ERROR_PATH_NOT_FOUND}, {EACCES, ERROR_ACCESS_DENIED},
    {EPERM, ERROR_ACCESS_DENIED},      {EISDIR, ERROR_ACCESS_DENIED},   {EBADF, ERROR_ACCESS_DENIED},
    {ENOMEM, ERROR_NOT_ENOUGH_MEMORY}, {EEXIST, ERROR_ALREADY_EXISTS},  {EINVAL, ERROR_INVALID_PARAMETER},
    {ENOSPC, ERROR_DISK_FULL},         {ENOTEMPTY, ERROR_DIR_NOT_EMPTY}};

} // namespace

OpenFile::~OpenFile() {
  if (descriptor > STDERR_FILENO)
    close(descriptor);
}

HANDLE openHandle(std::shared_ptr<Object> object, const std::string& name) {
  HandleTable& table = handleTable();
  const std::scoped_lock lock(table.mutex);
  if (!name.empty()) {
    const std::shared_ptr<Object> older = table.names[name].lock();
    lastError = older ? ERROR_ALREADY_EXISTS : ERROR_SUCCESS;
    table.names[name] = object = older ? older : object;
  }
  return table.objects.emplace(reinterpret_cast<HANDLE>(4 * ++table.count), std::move(object)).first->first;
}

std::shared_ptr<Object> findObject(HANDLE handle) {
  HandleTable& table = handleTable();
  const std::scoped_lock lock(table.mutex);
  auto found = table.objects.find(handle);
  return found == table.objects.end() ? nullptr : found->second;
}

BOOL reportErrno(bool succeeded) {
  if (succeeded)
    return TRUE;
  const auto* known = std::ranges::find(kErrors, errno, &std::pair<int, DWORD>::first);
  return failWith(known == std::end(kErrors) ? ERROR_GEN_FAILURE : known->second);
}

extern "C" {

BOOL CloseHandle(HANDLE handle) {
  const std::scoped_lock lock(handleTable().mutex);
  return handleTable().objects.erase(handle) != 0 ? TRUE : failWith(ERROR_INVALID_HANDLE);
}

DWORD GetLastError() {
  return lastError;
}

void SetLastError(DWORD error) {
  lastError = error;
}
}

} // namespace reamp::msvc
