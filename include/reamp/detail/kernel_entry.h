// Where a kernel begins. reamp++ compiles each instantiation of kernel_entry for every target, and makes
// the function's address that of a reamp_kernel.
#pragma once

#include <reamp/abi.h>

// Marks the templates whose objects a launch must find inside a kernel object. Their first two
// parameters are the element type and the rank, and their objects begin with a reamp_view.
#define REAMP_DETAIL_CAPTURED_BY_VALUE __attribute__((annotate("reamp.view")))
#define REAMP_DETAIL_CAPTURED_BY_REFERENCE __attribute__((annotate("reamp.array")))

namespace Concurrency {
namespace reamp_detail {

// Has `static void run(const Kernel&, const int* domain) restrict(amp)`, which calls the kernel for the
// current thread. X, Y and Z are the tile's size along axes 0, 1 and 2, or all 0 without tiles.
template <int Rank, int X, int Y, int Z>
struct kernel_thread;

// `domain` holds the Rank sizes of the launch, in AMP's order.
template <int Rank, int X, int Y, int Z, class Kernel>
__attribute__((global, annotate("reamp.kernel"))) void kernel_entry(const Kernel* kernel, const int* domain) {
  kernel_thread<Rank, X, Y, Z>::run(*kernel, domain);
}

template <int Rank, int X, int Y, int Z, class Kernel>
const reamp_kernel* compiled_kernel() {
  return reinterpret_cast<const reamp_kernel*>(&kernel_entry<Rank, X, Y, Z, Kernel>);
}

} // namespace reamp_detail
} // namespace Concurrency
