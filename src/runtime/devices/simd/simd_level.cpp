#include "runtime/devices/simd/simd_level.h"

#include "runtime/support/error.h"

#include <algorithm>

#if defined(__x86_64__)
#include <cpuid.h>
#endif

namespace reamp::runtime {
namespace {

using image::Target;

#if defined(__x86_64__)

constexpr Target kLevels[] = {Target::Avx512, Target::Avx2, Target::Sse2};

/// Bits of CPUID, and of the register states that the operating system saves.
struct Features {
  uint32_t leaf1 = 0;
  uint32_t leaf7 = 0;
  uint32_t extendedLeaf1 = 0;
  uint32_t savedState = 0;

  bool includes(const Features& other) const {
    return ((other.leaf1 & ~leaf1) | (other.leaf7 & ~leaf7) | (other.extendedLeaf1 & ~extendedLeaf1) |
            (other.savedState & ~savedState)) == 0;
  }
};

constexpr Features kX86V3 = {
    .leaf1 = bit_SSE3 | bit_SSSE3 | bit_SSE4_1 | bit_SSE4_2 | bit_POPCNT | bit_CMPXCHG16B | bit_AVX |
             bit_FMA | bit_F16C | bit_MOVBE | bit_OSXSAVE,
    .leaf7 = bit_AVX2 | bit_BMI | bit_BMI2,
    .extendedLeaf1 = bit_LAHF_LM | bit_LZCNT,
    .savedState = 0x06,
};

constexpr Features kAddedInX86V4 = {
    .leaf7 = bit_AVX512F | bit_AVX512BW | bit_AVX512CD | bit_AVX512DQ | bit_AVX512VL,
    .savedState = 0xe0,
};

Features readFeatures() {
  Features features;
  unsigned eax = 0;
  unsigned ebx = 0;
  unsigned ecx = 0;
  unsigned edx = 0;
  __get_cpuid(1, &eax, &ebx, &features.leaf1, &edx);
  __get_cpuid_count(7, 0, &eax, &features.leaf7, &ecx, &edx);
  __get_cpuid(0x80000001, &eax, &ebx, &features.extendedLeaf1, &edx);
  if (features.leaf1 & bit_OSXSAVE)
    asm volatile("xgetbv" : "=a"(features.savedState), "=d"(edx) : "c"(0));
  return features;
}

/// How many of kLevels are beyond this machine.
size_t missingLevels() {
  Features features = readFeatures();
  if (!features.includes(kX86V3))
    return 2;
  return features.includes(kAddedInX86V4) ? 0 : 1;
}

#elif defined(__aarch64__)

constexpr Target kLevels[] = {Target::Neon};

size_t missingLevels() {
  return 0;
}

#else
#error "The simd device needs x86-64 or AArch64"
#endif

std::string namesOf(std::span<const Target> levels) {
  std::vector<std::string_view> names;
  std::ranges::transform(levels, std::back_inserter(names), image::targetName);
  return listed(names);
}

} // namespace

std::vector<Target> supportedSimdLevels() {
  return {std::begin(kLevels) + missingLevels(), std::end(kLevels)};
}

std::vector<Target> chooseSimdLevels(std::vector<Target> supported,
                                     const std::optional<std::string>& forced) {
  if (!forced)
    return supported;
  const Target* level = std::ranges::find(kLevels, *forced, image::targetName);
  if (level == std::end(kLevels))
    fail(REAMP_INVALID_ARGUMENT, "REAMP_SIMD_LEVEL is '", *forced, "', but must be one of ",
         namesOf(kLevels));
  if (std::ranges::count(supported, *level) == 0)
    fail(REAMP_UNSUPPORTED, "REAMP_SIMD_LEVEL is '", *forced, "', but this processor has only ",
         namesOf(supported));
  return {*level};
}

} // namespace reamp::runtime
