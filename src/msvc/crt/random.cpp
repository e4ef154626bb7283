// Each thread has Visual C++'s sequence, so that a program's data is the same as on Windows.
#include <reamp_msvc/crt/utilities.h>

#include <sys/random.h>

#include <cerrno>

namespace {
thread_local uint32_t randomState = 1;
}

extern "C" {

int __reamp_rand() {
  randomState = randomState * 214013 + 2531011;
  return static_cast<int>(randomState >> 16 & 0x7fff);
}

void __reamp_srand(unsigned seed) {
  randomState = seed;
}

errno_t rand_s(unsigned* number) {
  return getrandom(number, sizeof *number, 0) == sizeof *number ? 0 : EINVAL;
}
}
