// The host's checks on the shapes of containers and views. They take plain numbers, so that all element
// types and ranks share one copy.
#pragma once

#include <reamp/exceptions.h>

namespace Concurrency {
namespace reamp_detail {

// Elements are numbered in 32 bits, as extent::size() counts them.
constexpr std::uint64_t max_elements = 0xFFFFFFFF;
constexpr std::uint64_t max_dimension = 0x7FFFFFFF;

[[noreturn]] __attribute__((cold, noinline)) inline void refuse(const std::string& message) {
  throw runtime_exception(message.c_str(), error_invalid_argument);
}

inline std::string describe(const int* components, int rank) {
  std::string text = "(";
  for (int d = 0; d < rank; ++d)
    text += std::to_string(components[d]) + (d + 1 < rank ? ", " : ")");
  return text;
}

// A result above max_elements means only that there are too many.
inline std::uint64_t count_elements(const char* what, const int* sizes, int rank) {
  std::uint64_t count = 1;
  for (int d = 0; d < rank; ++d) {
    if (sizes[d] <= 0)
      refuse(std::string(what) + ": every dimension of the extent " + describe(sizes, rank) +
             " must be positive");
    if (count <= max_elements)
      count *= static_cast<std::uint64_t>(sizes[d]);
  }
  return count;
}

inline std::uint64_t container_bytes(const char* what, const int* sizes, int rank, std::size_t element_size) {
  const std::uint64_t count = count_elements(what, sizes, rank);
  if (count > max_elements)
    throw out_of_memory((std::string(what) + ": the extent " + describe(sizes, rank) + " has more than the " +
                         std::to_string(max_elements) + " elements that a container can hold")
                            .c_str());
  return count * element_size;
}

inline void check_fits(const char* what, const int* sizes, int rank, std::uint64_t available) {
  if (count_elements(what, sizes, rank) > available)
    refuse(std::string(what) + ": the extent " + describe(sizes, rank) + " needs more than the " +
           std::to_string(available) + " elements that its source has");
}

inline int to_dimension(const char* what, std::uint64_t count) {
  if (count > max_dimension)
    refuse(std::string(what) + ": " + std::to_string(count) + " elements are too many for one dimension, " +
           "which holds " + std::to_string(max_dimension));
  return static_cast<int>(count);
}

inline void check_section(const int* origin, const int* sizes, const int* whole, int rank) {
  for (int d = 0; d < rank; ++d)
    if (origin[d] < 0 || sizes[d] <= 0 || sizes[d] > whole[d] - origin[d])
      refuse("section: the extent " + describe(sizes, rank) + " at " + describe(origin, rank) +
             " is empty or not inside its parent, whose extent is " + describe(whole, rank));
}

[[noreturn]] __attribute__((cold, noinline)) inline void refuse_projection(int row, const int* whole,
                                                                           int rank) {
  refuse("projection: " + std::to_string(row) + " is outside the first dimension of the extent " +
         describe(whole, rank));
}

inline void check_reinterpretation(std::uint64_t bytes, std::size_t element_size) {
  if (bytes % element_size != 0)
    refuse("reinterpret_as: " + std::to_string(bytes) + " bytes are not a whole number of " +
           std::to_string(element_size) + "-byte elements");
  to_dimension("reinterpret_as", bytes / element_size);
}

} // namespace reamp_detail
} // namespace Concurrency
