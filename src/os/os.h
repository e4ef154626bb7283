// All that the runtime and the cache ask of the operating system beyond standard C++. Text is UTF-8.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <system_error>
#include <utility>

namespace reamp::os {

#ifdef _WIN32
constexpr bool kIsWindows = true;
#else
constexpr bool kIsWindows = false;
#endif

/// MinGW's library takes a plain string for Latin-1.
inline std::filesystem::path pathOf(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

inline std::string textOf(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

// The process

uint64_t processNumber();
std::string programName();
/// Empty if it is unset.
std::string environmentValue(const char* name);
/// An empty value removes the variable.
bool setEnvironmentValue(const char* name, const std::string& value);
void stopInDebugger();
/// Where there is no fork, they are never called.
void atFork(void (*before)(), void (*inParent)(), void (*inChild)());
/// Windows ends all other threads before it runs a library's exit handlers.
bool hasEndedOtherThreads();
/// Whether looking for a GPU is worth opening drivers.
bool mayHaveGpu();

// Libraries. None is ever closed.

struct Library {
  void* handle = nullptr;
  std::string problem; ///< Why `handle` is null.

  void* find(const char* symbol) const;
};

enum class Binding { Now, Lazy };

/// Whether the program holds its own C library. Loading another, as a driver would, crashes it.
bool isStaticProgram();

Library openLibrary(const std::string& file, Binding binding = Binding::Now);
Library openLibraryInMemory(std::string_view bytes);
/// The program or library that holds this code.
std::filesystem::path ownFile();

// Memory. A failure gives null.

uint64_t physicalMemory();
/// 0 if it is unknown.
uint64_t lastCacheSize();

void* allocateAligned(uint64_t size, uint64_t alignment);
void freeAligned(void* memory);

enum class Pages { Inaccessible, Stacks };

void* allocatePages(uint64_t size, Pages kind);
void freePages(void* memory, uint64_t size);

// Threads

/// Those of the affinity mask.
unsigned allowedProcessors();
/// In a container, that is often far fewer than the machine has.
std::optional<unsigned> processorQuota();
/// Prepares the calling thread to be the one of that number, from 1 on, in a pool.
void becomeWorker(unsigned number);
/// Threads that `start` creates get none of the program's asynchronous signals.
void startWithoutSignals(const std::function<void()>& start);
/// Whether this thread's own objects are destroyed at exit, before any static one.
bool isFirstToEndAtExit();

/// Returns whether fenceAllThreads may be used.
bool prepareFencingAllThreads();
/// Acts as a memory barrier in every thread of the process.
void fenceAllThreads();

/// A pointer for each thread, whose `destroy` runs when that thread ends, but not at exit.
class ThreadSlot {
public:
  explicit ThreadSlot(void (*destroy)(void*));
  void set(void* value) const;

private:
  uint64_t key_;
};

struct StackBounds {
  void* top = nullptr;
  void* bottom = nullptr;
  void* allocation = nullptr;
};

/// For a thread that changes its stack. Windows lets no exception pass a frame outside these.
#ifdef _WIN32
StackBounds exchangeStackBounds(const StackBounds& bounds);
#else
inline StackBounds exchangeStackBounds(const StackBounds&) {
  return {};
}
#endif

// Files

/// Empty if there is none.
std::filesystem::path userCacheFolder();
/// Whether this process may put a file of that size there.
bool mayWrite(const std::filesystem::path& folder, uint64_t size);
/// Null, with errno, after a failure.
std::FILE* openForReading(const std::string& path);

class File {
public:
  /// A regular file of this user's. Reading it counts as a change of its time.
  static File openOwn(const std::filesystem::path& path);
  /// Empties it. The error is std::errc::operation_would_block while another process has it so.
  static File createAlone(const std::filesystem::path& path);
  static File createNew(const std::filesystem::path& path);

  File() = default;
  File(File&& other) noexcept : handle_(std::exchange(other.handle_, kClosed)), error_(other.error_) {}
  File& operator=(File other) noexcept {
    std::swap(handle_, other.handle_);
    error_ = other.error_;
    return *this;
  }
  ~File();

  bool isOpen() const { return handle_ != kClosed; }
  /// Of the latest operation that failed.
  std::error_code error() const { return error_; }

  uint64_t size() const;
  bool readNext(std::span<char> bytes);
  bool writeAt(std::string_view bytes, uint64_t offset);
  bool truncate(uint64_t size);

private:
  static constexpr intptr_t kClosed = -1;

  explicit File(intptr_t handle);
  bool check(bool succeeded);

  intptr_t handle_ = kClosed;
  std::error_code error_;
};

} // namespace reamp::os
