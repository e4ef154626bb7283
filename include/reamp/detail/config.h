// What every AMP header needs first: the namespace and the standard library.
#pragma once

// Windows code defines these two as macros, which the standard headers cannot bear.
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <future>
#include <iterator>
#include <memory>
#include <string>
#include <thread>
#include <type_traits>
#include <utility>
#include <vector>
#pragma pop_macro("max")
#pragma pop_macro("min")

#include <reamp/detail/namespace.h>

#define HLSL_MAX_NUM_BUFFERS (64 + 128)
#define MODULENAME_MAX_LENGTH 1024

// Old programs mark host functions with this. No restriction means restrict(cpu).
#ifndef __CPU_ONLY
#define __CPU_ONLY
#endif

// A template parameter that removes an overload unless the condition holds.
#define REAMP_DETAIL_REQUIRES(...) typename std::enable_if<(__VA_ARGS__), int>::type = 0

// For the path of an element access on the host. Only when all of it is inlined does the temporary view in
// `v[i][j]` stay in registers.
#define REAMP_DETAIL_INLINE __attribute__((always_inline))

// Lets `object.name` stand for `object.get_name()`. The last argument is the type.
#define REAMP_DETAIL_PROPERTY(name, ...) __declspec(property(get = get_##name)) __VA_ARGS__ name
