#include <reamp_msvc/crt/utilities.h>

#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

extern "C" {

void* _aligned_malloc(size_t size, size_t alignment) {
  void* memory = nullptr;
  return posix_memalign(&memory, std::max(alignment, sizeof memory), size) == 0 ? memory : nullptr;
}

void* _aligned_realloc(void* old, size_t size, size_t alignment) {
  void* memory = size == 0 ? nullptr : _aligned_malloc(size, alignment);
  if (memory != nullptr && old != nullptr)
    std::memcpy(memory, old, std::min(size, malloc_usable_size(old)));
  if (memory != nullptr || size == 0)
    std::free(old);
  return memory;
}
}
