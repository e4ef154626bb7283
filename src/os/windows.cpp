#include "os/os.h"

#include <algorithm>
#include <bit>
#include <malloc.h>
#include <pthread.h>
#include <vector>
#include <windows.h>

namespace reamp::os {

namespace fs = std::filesystem;

namespace {

constexpr DWORD kLongestPath = 32768;
constexpr DWORD kLargestWrite = 1 << 30;

std::wstring widened(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), text.size(), wide.data(), wide.size()));
  return wide;
}

std::string narrowed(std::wstring_view wide) {
  std::string text(3 * wide.size(), '\0');
  text.resize(
      WideCharToMultiByte(CP_UTF8, 0, wide.data(), wide.size(), text.data(), text.size(), nullptr, nullptr));
  return text;
}

/// `fill(buffer, capacity)` returns the length that it wrote.
std::wstring filledBy(const auto& fill) {
  std::wstring text(kLongestPath, L'\0');
  text.resize(std::min<DWORD>(fill(text.data(), kLongestPath), kLongestPath));
  return text;
}

std::error_code lastError() {
  return {static_cast<int>(GetLastError()), std::system_category()};
}

HANDLE asHandle(intptr_t handle) {
  return reinterpret_cast<HANDLE>(handle);
}

intptr_t openFile(const fs::path& path, DWORD access, DWORD sharing, DWORD creation) {
  return reinterpret_cast<intptr_t>(
      CreateFileW(path.c_str(), access, sharing, nullptr, creation, FILE_ATTRIBUTE_NORMAL, nullptr));
}

fs::path fileOf(HMODULE module) {
  return filledBy(std::bind_front(GetModuleFileNameW, module));
}

bool hasContents(File file, std::string_view bytes) {
  std::string contents(bytes.size(), '\0');
  return file.size() == bytes.size() && file.readNext(contents) && contents == bytes;
}

} // namespace

uint64_t processNumber() {
  return GetCurrentProcessId();
}

std::string programName() {
  return narrowed(fileOf(nullptr).stem().native());
}

std::string environmentValue(const char* name) {
  const std::wstring wideName = widened(name);
  std::wstring value(GetEnvironmentVariableW(wideName.c_str(), nullptr, 0), L'\0');
  value.resize(GetEnvironmentVariableW(wideName.c_str(), value.data(), value.size()));
  return narrowed(value);
}

bool setEnvironmentValue(const char* name, const std::string& value) {
  return SetEnvironmentVariableW(widened(name).c_str(), value.empty() ? nullptr : widened(value).c_str());
}

void stopInDebugger() {
  DebugBreak();
}

void atFork(void (*)(), void (*)(), void (*)()) {}

bool hasEndedOtherThreads() {
  static const auto isShuttingDown = reinterpret_cast<BOOLEAN(NTAPI*)()>(
      Library{GetModuleHandleW(L"ntdll.dll"), ""}.find("RtlDllShutdownInProgress"));
  return isShuttingDown && isShuttingDown();
}

bool mayHaveGpu() {
  return true;
}

void* Library::find(const char* symbol) const {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle), symbol));
}

bool isStaticProgram() {
  return false;
}

// The search leaves out the current folder, where anybody's files may lie.
Library openLibrary(const std::string& file, Binding) {
  DWORD dialogs = 0;
  SetThreadErrorMode(SEM_FAILCRITICALERRORS, &dialogs);
  HMODULE handle = LoadLibraryExW(widened(file).c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
  const std::error_code error = lastError();
  SetThreadErrorMode(dialogs, nullptr);
  return {handle, handle ? "" : file + ": " + error.message()};
}

// Windows loads only files, and deletes none that is loaded. So equal libraries share one.
Library openLibraryInMemory(std::string_view bytes) {
  const fs::path folder =
      filledBy([](wchar_t* text, DWORD capacity) { return GetTempPathW(capacity, text); });
  const fs::path path =
      folder / ("reamp-module-" + std::to_string(std::hash<std::string_view>()(bytes)) + ".dll");
  auto openShared = [&] { return openFile(path, GENERIC_READ, FILE_SHARE_READ, OPEN_EXISTING); };
  if (!hasContents(File::openOwn(path), bytes)) {
    const fs::path draft = fs::path(path).concat("." + std::to_string(GetCurrentThreadId()));
    if (File file = File::createAlone(draft); !file.isOpen() || !file.writeAt(bytes, 0))
      return {nullptr, "cannot write " + textOf(draft) + ": " + file.error().message()};
    if (!MoveFileExW(draft.c_str(), path.c_str(), MOVEFILE_REPLACE_EXISTING))
      DeleteFileW(draft.c_str());
  }
  // Nothing can change the file between the comparison and the loading.
  const std::unique_ptr<void, decltype(&CloseHandle)> hold(asHandle(openShared()), CloseHandle);
  return hasContents(File::openOwn(path), bytes) ? openLibrary(textOf(path))
                                                 : Library{nullptr, "cannot replace " + textOf(path)};
}

fs::path ownFile() {
  HMODULE module = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                     reinterpret_cast<const wchar_t*>(ownFile), &module);
  return fileOf(module);
}

// The runtime's threads and exit handlers outlive any FreeLibrary.
[[gnu::constructor]] static void stayLoaded() {
  ownFile();
}

uint64_t physicalMemory() {
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof status;
  GlobalMemoryStatusEx(&status);
  return status.ullTotalPhys;
}

uint64_t lastCacheSize() {
  DWORD bytes = 0;
  GetLogicalProcessorInformation(nullptr, &bytes);
  std::vector<SYSTEM_LOGICAL_PROCESSOR_INFORMATION> parts(bytes /
                                                          sizeof(SYSTEM_LOGICAL_PROCESSOR_INFORMATION));
  GetLogicalProcessorInformation(parts.data(), &bytes);
  uint64_t largest = 0;
  for (const auto& part : parts)
    if (part.Relationship == RelationCache)
      largest = std::max<uint64_t>(largest, part.Cache.Size);
  return largest;
}

void* allocateAligned(uint64_t size, uint64_t alignment) {
  return _aligned_malloc(size, alignment);
}

void freeAligned(void* memory) {
  _aligned_free(memory);
}

void* allocatePages(uint64_t size, Pages kind) {
  return kind == Pages::Stacks ? VirtualAlloc(nullptr, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE)
                               : VirtualAlloc(nullptr, size, MEM_RESERVE, PAGE_NOACCESS);
}

void freePages(void* memory, uint64_t) {
  VirtualFree(memory, 0, MEM_RELEASE);
}

unsigned allowedProcessors() {
  DWORD_PTR own = 0;
  DWORD_PTR all = 0;
  const bool isRestricted = GetProcessAffinityMask(GetCurrentProcess(), &own, &all) && own != all;
  return std::max<unsigned>(isRestricted ? std::popcount(own) : GetActiveProcessorCount(ALL_PROCESSOR_GROUPS),
                            1);
}

std::optional<unsigned> processorQuota() {
  return std::nullopt;
}

// Before Windows 11, a thread stays in one group of at most 64 processors.
void becomeWorker(unsigned number) {
  const WORD groups = GetActiveProcessorGroupCount();
  if (groups < 2 || allowedProcessors() < GetActiveProcessorCount(ALL_PROCESSOR_GROUPS))
    return;
  for (WORD group = 0; group < groups; number -= GetActiveProcessorCount(group++)) {
    if (const DWORD count = GetActiveProcessorCount(group); number < count) {
      const GROUP_AFFINITY affinity{~KAFFINITY{0} >> (64 - count), group, {}};
      SetThreadGroupAffinity(GetCurrentThread(), &affinity, nullptr);
      return;
    }
  }
}

void startWithoutSignals(const std::function<void()>& start) {
  start();
}

bool isFirstToEndAtExit() {
  return false;
}

bool prepareFencingAllThreads() {
  return true;
}

void fenceAllThreads() {
  FlushProcessWriteBuffers();
}

ThreadSlot::ThreadSlot(void (*destroy)(void*)) {
  pthread_key_t key{};
  if (pthread_key_create(&key, destroy) != 0)
    throw std::bad_alloc();
  key_ = key;
}

void ThreadSlot::set(void* value) const {
  pthread_setspecific(key_, value);
}

StackBounds exchangeStackBounds(const StackBounds& bounds) {
  constexpr size_t allocationOffset = 0x1478; // The thread block's DeallocationStack.
  auto* block = reinterpret_cast<NT_TIB*>(NtCurrentTeb());
  void*& allocation = *reinterpret_cast<void**>(reinterpret_cast<char*>(block) + allocationOffset);
  return {std::exchange(block->StackBase, bounds.top), std::exchange(block->StackLimit, bounds.bottom),
          std::exchange(allocation, bounds.allocation)};
}

fs::path userCacheFolder() {
  return widened(environmentValue("LOCALAPPDATA"));
}

bool mayWrite(const fs::path&, uint64_t) {
  return true;
}

std::FILE* openForReading(const std::string& path) {
  if (std::error_code error; std::filesystem::is_directory(widened(path), error)) {
    errno = EISDIR;
    return nullptr;
  }
  return _wfopen(widened(path).c_str(), L"rbN");
}

File::File(intptr_t handle) : handle_(handle) {
  check(isOpen());
}

File::~File() {
  if (isOpen())
    CloseHandle(asHandle(handle_));
}

bool File::check(bool succeeded) {
  if (!succeeded)
    error_ = GetLastError() == ERROR_SHARING_VIOLATION
                 ? std::make_error_code(std::errc::operation_would_block)
                 : lastError();
  return succeeded;
}

// The user's own folders keep out the files of others.
File File::openOwn(const fs::path& path) {
  File file(openFile(path, GENERIC_READ | FILE_WRITE_ATTRIBUTES, FILE_SHARE_READ | FILE_SHARE_DELETE,
                     OPEN_EXISTING));
  FILETIME now{};
  GetSystemTimeAsFileTime(&now);
  SetFileTime(asHandle(file.handle_), nullptr, nullptr, &now);
  return file;
}

File File::createAlone(const fs::path& path) {
  return File(openFile(path, GENERIC_WRITE, FILE_SHARE_READ, CREATE_ALWAYS));
}

File File::createNew(const fs::path& path) {
  return File(openFile(path, GENERIC_WRITE, 0, CREATE_NEW));
}

uint64_t File::size() const {
  LARGE_INTEGER size{};
  return isOpen() && GetFileSizeEx(asHandle(handle_), &size) ? size.QuadPart : 0;
}

bool File::readNext(std::span<char> bytes) {
  DWORD count = 0;
  return check(ReadFile(asHandle(handle_), bytes.data(), bytes.size(), &count, nullptr) &&
               count == bytes.size());
}

bool File::writeAt(std::string_view bytes, uint64_t offset) {
  for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count), offset += count) {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset);
    place.OffsetHigh = offset >> 32;
    if (!check(WriteFile(asHandle(handle_), bytes.data(), std::min<size_t>(bytes.size(), kLargestWrite),
                         &count, &place)))
      return false;
  }
  return true;
}

bool File::truncate(uint64_t size) {
  FILE_END_OF_FILE_INFO end{};
  end.EndOfFile.QuadPart = size;
  return check(SetFileInformationByHandle(asHandle(handle_), FileEndOfFileInfo, &end, sizeof end));
}

} // namespace reamp::os
