#include "os/cgroups.h"
#include "os/os.h"

#include <algorithm>
#include <csignal>
#include <cstring>
#include <dlfcn.h>
#include <fcntl.h>
#include <glob.h>
#include <link.h>
#include <linux/membarrier.h>
#include <pthread.h>
#include <sched.h>
#include <span>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <vector>

namespace reamp::os {

namespace fs = std::filesystem;

uint64_t processNumber() {
  return getpid();
}

std::string programName() {
  return program_invocation_short_name;
}

std::string environmentValue(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

bool setEnvironmentValue(const char* name, const std::string& value) {
  return (value.empty() ? unsetenv(name) : setenv(name, value.c_str(), 1)) == 0;
}

void stopInDebugger() {
  std::raise(SIGTRAP);
}

void atFork(void (*before)(), void (*inParent)(), void (*inChild)()) {
  pthread_atfork(before, inParent, inChild);
}

bool hasEndedOtherThreads() {
  return false;
}

bool mayHaveGpu() {
  static constexpr const char* kPatterns[] = {"/dev/nvidia*", "/dev/dri/renderD*", "/dev/kfd", "/dev/dxg"};
  static const bool found = std::ranges::any_of(kPatterns, [](const char* pattern) {
    glob_t matches{};
    bool exists = glob(pattern, GLOB_NOSORT, nullptr, &matches) == 0;
    globfree(&matches);
    return exists;
  });
  return found;
}

void* Library::find(const char* symbol) const {
  return dlsym(handle, symbol);
}

bool isStaticProgram() {
  // The first object is the program, and any answer but 0 ends the search.
  const auto kindOfFirst = [](dl_phdr_info* program, size_t, void*) {
    const std::span headers(program->dlpi_phdr, program->dlpi_phnum);
    return std::ranges::count(headers, PT_INTERP, &Elf64_Phdr::p_type) == 0 ? 1 : -1;
  };
  return dl_iterate_phdr(kindOfFirst, nullptr) == 1;
}

Library openLibrary(const std::string& file, Binding binding) {
  void* handle = dlopen(file.c_str(), (binding == Binding::Now ? RTLD_NOW : RTLD_LAZY) | RTLD_LOCAL);
  return {handle, handle ? "" : dlerror()};
}

// The file stays open, since the loader knows a library by its path.
Library openLibraryInMemory(std::string_view bytes) {
  const int file = memfd_create("reamp-module", MFD_CLOEXEC);
  for (ssize_t written = 0;
       file >= 0 && !bytes.empty() && (written = write(file, bytes.data(), bytes.size())) > 0;)
    bytes.remove_prefix(written);
  Library library = bytes.empty()
                        ? openLibrary("/proc/" + std::to_string(getpid()) + "/fd/" + std::to_string(file))
                        : Library{nullptr, std::strerror(errno)};
  if (!library.handle)
    close(file);
  return library;
}

fs::path ownFile() {
  Dl_info self{};
  std::error_code ignored;
  return dladdr(reinterpret_cast<void*>(ownFile), &self) == 0 ? "" : fs::absolute(self.dli_fname, ignored);
}

uint64_t physicalMemory() {
  return static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
}

uint64_t lastCacheSize() {
  return std::max(sysconf(_SC_LEVEL3_CACHE_SIZE), 0L);
}

void* allocateAligned(uint64_t size, uint64_t alignment) {
  constexpr uint64_t hugePage = uint64_t{2} << 20;
  void* memory = nullptr;
  if (posix_memalign(&memory, alignment, size) != 0)
    return nullptr;
  // Huge pages make the first touch several times cheaper.
  if (const uint64_t skipped = -reinterpret_cast<uintptr_t>(memory) % hugePage;
      size >= skipped + 2 * hugePage)
    madvise(static_cast<char*>(memory) + skipped, (size - skipped) / hugePage * hugePage, MADV_HUGEPAGE);
  return memory;
}

void freeAligned(void* memory) {
  std::free(memory);
}

void* allocatePages(uint64_t size, Pages kind) {
  const bool areStacks = kind == Pages::Stacks;
  void* memory = mmap(nullptr, size, areStacks ? PROT_READ | PROT_WRITE : PROT_NONE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (areStacks ? MAP_STACK : 0), -1, 0);
  if (memory == MAP_FAILED)
    return nullptr;
  if (areStacks)
    madvise(memory, size, MADV_NOHUGEPAGE);
  return memory;
}

void freePages(void* memory, uint64_t size) {
  munmap(memory, size);
}

unsigned allowedProcessors() {
  std::vector<cpu_set_t> sets(16);
  const size_t bytes = sets.size() * sizeof(cpu_set_t);
  return sched_getaffinity(0, bytes, sets.data()) == 0 ? CPU_COUNT_S(bytes, sets.data())
                                                       : std::max(sysconf(_SC_NPROCESSORS_ONLN), 1L);
}

std::optional<unsigned> processorQuota() {
  return cgroupCpuLimit();
}

void becomeWorker(unsigned) {
  pthread_setname_np(pthread_self(), "reamp worker");
}

// Threads inherit the mask.
void startWithoutSignals(const std::function<void()>& start) {
  sigset_t blocked;
  sigset_t previous;
  sigfillset(&blocked);
  for (int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGPROF})
    sigdelset(&blocked, fault);
  pthread_sigmask(SIG_BLOCK, &blocked, &previous);
  auto restore = [](sigset_t* mask) { pthread_sigmask(SIG_SETMASK, mask, nullptr); };
  const std::unique_ptr<sigset_t, decltype(restore)> restorer(&previous);
  start();
}

bool isFirstToEndAtExit() {
  return gettid() == getpid();
}

bool prepareFencingAllThreads() {
  return syscall(SYS_membarrier, MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED, 0, 0) == 0;
}

void fenceAllThreads() {
  syscall(SYS_membarrier, MEMBARRIER_CMD_PRIVATE_EXPEDITED, 0, 0);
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

fs::path userCacheFolder() {
  if (fs::path caches = environmentValue("XDG_CACHE_HOME"); !caches.empty())
    return caches;
  const fs::path home = environmentValue("HOME");
  return home.empty() ? home : home / ".cache";
}

// A write beyond the limit would end the program with a signal.
bool mayWrite(const fs::path& folder, uint64_t size) {
  rlimit limit{};
  return (getrlimit(RLIMIT_FSIZE, &limit) != 0 || size <= limit.rlim_cur) &&
         access(folder.c_str(), W_OK | X_OK) == 0;
}

std::FILE* openForReading(const std::string& path) {
  return std::fopen(path.c_str(), "rbe");
}

File::File(intptr_t handle) : handle_(handle) {
  check(isOpen());
}

File::~File() {
  if (isOpen())
    close(handle_);
}

bool File::check(bool succeeded) {
  if (!succeeded)
    error_.assign(errno, std::generic_category());
  return succeeded;
}

File File::openOwn(const fs::path& path) {
  File file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status{};
  if (fstat(file.handle_, &status) != 0 || !S_ISREG(status.st_mode) || status.st_uid != geteuid())
    return {};
  futimens(file.handle_, nullptr);
  return file;
}

File File::createAlone(const fs::path& path) {
  File file(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NONBLOCK, 0666));
  if (file.isOpen() &&
      !(file.check(flock(file.handle_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) && file.truncate(0)))
    close(std::exchange(file.handle_, kClosed));
  return file;
}

File File::createNew(const fs::path& path) {
  return File(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
}

uint64_t File::size() const {
  struct stat status{};
  return fstat(handle_, &status) == 0 ? status.st_size : 0;
}

bool File::readNext(std::span<char> bytes) {
  return check(std::cmp_equal(read(handle_, bytes.data(), bytes.size()), bytes.size()));
}

bool File::writeAt(std::string_view bytes, uint64_t offset) {
  while (!bytes.empty()) {
    const ssize_t count = pwrite(handle_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (!check(count >= 0 || errno == EINTR))
      return false;
    bytes.remove_prefix(std::max<ssize_t>(count, 0));
    offset += std::max<ssize_t>(count, 0);
  }
  return true;
}

bool File::truncate(uint64_t size) {
  return check(ftruncate(handle_, static_cast<off_t>(size)) == 0);
}

} // namespace reamp::os
