// What the AMP program and its reference have in common: the types, the input data and `main`.
#pragma once

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <process.h>

extern "C" __declspec(dllimport) void
Sleep(unsigned long milliseconds); // NOLINT(readability-identifier-naming)

/// Ends the process after that time, unless it is called again.
inline void alarm(int seconds) {
  static int secondsLeft;
  __atomic_store_n(&secondsLeft, seconds, __ATOMIC_RELAXED);
  const auto watch = [](void*) {
    while (__atomic_fetch_sub(&secondsLeft, 1, __ATOMIC_RELAXED) > 0) {
      Sleep(1000);
    }
    fputs("error: no end in time\n", stderr);
    _exit(1);
  };
  [[maybe_unused]] static const auto watcher = _beginthread(watch, 0, nullptr);
}
#else
#include <unistd.h>
#endif

/// An element of a buffer. It has no padding, so that all its bytes can be compared.
struct Item {
  int key;
  unsigned bits;
  float weight;
};

struct Record {
  int key;
  bool flag;
  unsigned bits[2];
  int64_t wide;
};

union Pun {
  int64_t wide;
  int word;
  unsigned half[2];
};

/// The host memory of one kernel, filled with reproducible values.
class Buffers {
public:
  /// So many elements lie before and behind each buffer, where a stray access changes a result.
  static constexpr int kMargin = 2;

  /// With its margins.
  struct Buffer {
    const char* name;
    unsigned* words;
    int size;
    int first;
  };

  Buffers() = default;
  Buffers(const Buffers&) = delete;
  Buffers& operator=(const Buffers&) = delete;
  ~Buffers() {
    for (const Buffer& buffer : *this) {
      free(buffer.words);
    }
  }

  template <class T>
  T* add(const char* name, int count, unsigned seed) {
    const int total = count + 2 * kMargin, words = sizeof(T) / 4;
    T* memory = static_cast<T*>(malloc(total * sizeof(T)));
    memset(memory, 0x41, total * sizeof(T));
    state_ = seed;
    for (int i = 0; i < count; ++i) {
      fill(memory[kMargin + i]);
    }
    buffers_[count_++] = {name, reinterpret_cast<unsigned*>(memory), total * words, kMargin * words};
    return memory + kMargin;
  }

  const Buffer* begin() const { return buffers_; }
  const Buffer* end() const { return buffers_ + count_; }

private:
  unsigned next() {
    state_ = state_ * 6364136223846793005U + 1442695040888963407U;
    return static_cast<unsigned>(state_ >> 32);
  }

  void fill(unsigned& value) {
    const unsigned edges[] = {0, 1, 31, 32, 0x7fffffff, 0x80000000, 0xfffffffe, 0xffffffff};
    const unsigned choices[] = {next(), next(), next() % 24, edges[next() % 8]};
    value = choices[next() % 4];
  }
  void fill(int& value) { fill(reinterpret_cast<unsigned&>(value)); }
  void fill(int64_t& value) {
    unsigned halves[2];
    fill(halves[0]);
    fill(halves[1]);
    memcpy(&value, halves, sizeof value);
  }
  void fill(float& value) { value = static_cast<float>(static_cast<int>(next() % 4097) - 2048) / 4; }
  void fill(double& value) { value = (static_cast<int>(next() % 4097) - 2048) / 4.0; }
  void fill(Item& item) {
    fill(item.key);
    fill(item.bits);
    fill(item.weight);
  }

  Buffer buffers_[24] = {};
  int count_ = 0;
  uint64_t state_ = 0;
};

using Case = void (*)(Buffers&);

/// `PROGRAM [FIRST [words]]` prints a line for each case from FIRST on: a hash of its buffers, or all
/// their words. A case that fails ends the process, and the caller starts another after it.
inline int runCases(const Case* cases, int count, int argc, char** argv) {
  const char* limit = getenv("REAMP_FUZZ_SECONDS");
  for (int number = argc > 1 ? atoi(argv[1]) : 0; number < count; ++number) {
    alarm(limit != nullptr ? atoi(limit) : 60);
    Buffers buffers;
    cases[number](buffers);
    uint64_t hash = 0;
    for (const Buffers::Buffer& buffer : buffers) {
      for (int i = 0; i < buffer.size; ++i) {
        hash = (hash ^ (hash >> 29) ^ buffer.words[i]) * 0x9e3779b97f4a7c15U + 1;
        if (argc > 2) {
          printf("%x ", buffer.words[i]);
        }
      }
    }
    printf("%016" PRIx64 "\n", hash);
    fflush(stdout);
  }
  return 0;
}

/// The `main` of a reproducer.
inline int compareCase(Case run, const unsigned* expected) {
  Buffers buffers;
  run(buffers);
  int wrong = 0;
  for (const Buffers::Buffer& buffer : buffers) {
    for (int i = 0; i < buffer.size; ++i, ++expected) {
      if (buffer.words[i] != *expected && ++wrong <= 8) {
        printf("word %d of %s is 0x%x, expected 0x%x\n", i - buffer.first, buffer.name, buffer.words[i],
               *expected);
      }
    }
  }
  printf("%d wrong words\n", wrong);
  return wrong != 0 ? 1 : 0;
}
