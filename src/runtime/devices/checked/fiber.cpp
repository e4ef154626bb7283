#include "runtime/devices/checked/fiber.h"

#include "runtime/support/error.h"

#include <new>
#include <utility>

// On Windows the caller then saves the further registers that its own convention keeps.
#ifdef _WIN32
#define REAMP_FIBER_CALL gnu::sysv_abi
#else
#define REAMP_FIBER_CALL gnu::visibility("hidden")
#endif

extern "C" {
/// Pushes a SavedRegisters, leaves the stack pointer in `from`, and pops one from `to`.
[[REAMP_FIBER_CALL]] void reampSwitchStacks(void** from, void* to);
/// A fiber's outermost frame. Its unwind table leads to the caller's stack, so a backtrace reaches main.
void reampStartFiber();
}

#if defined(_WIN32)
asm(R"(
  .text
  .globl reampSwitchStacks, reampStartFiber
reampSwitchStacks:
  .irp register, rbp, rbx, r12, r13, r14, r15
  push %\register
  .endr
  mov %rsp, (%rdi)
  mov %rsi, %rsp
  .irp register, r15, r14, r13, r12, rbx, rbp
  pop %\register
  .endr
  ret
reampStartFiber:
  mov %r13, %rcx
  sub $32, %rsp
  call *%r14
  ud2
)");
#elif defined(__x86_64__)
asm(R"(
  .pushsection .text
  .globl reampSwitchStacks, reampStartFiber
  .hidden reampSwitchStacks, reampStartFiber
  .type reampSwitchStacks, @function
  .type reampStartFiber, @function
reampSwitchStacks:
  .cfi_startproc
  .irp register, rbp, rbx, r12, r13, r14, r15
  push %\register
  .cfi_adjust_cfa_offset 8
  .cfi_rel_offset %\register, 0
  .endr
  mov %rsp, (%rdi)
  mov %rsi, %rsp
  .irp register, r15, r14, r13, r12, rbx, rbp
  pop %\register
  .cfi_adjust_cfa_offset -8
  .cfi_restore %\register
  .endr
  ret
  .cfi_endproc
  .size reampSwitchStacks, . - reampSwitchStacks
reampStartFiber:
  .cfi_startproc
  .cfi_escape 0x0f, 5, 0x7f, 0, 0x06, 0x23, 56 # The frame's address is *r15 + 56.
  .cfi_offset %rbp, -16
  .cfi_offset %rbx, -24
  .cfi_offset %r12, -32
  .cfi_offset %r13, -40
  .cfi_offset %r14, -48
  .cfi_offset %r15, -56
  mov %r13, %rdi
  call *%r14
  ud2
  .cfi_endproc
  .size reampStartFiber, . - reampStartFiber
  .popsection
)");
#elif defined(__aarch64__)
asm(R"(
  .pushsection .text
  .globl reampSwitchStacks, reampStartFiber
  .hidden reampSwitchStacks, reampStartFiber
  .type reampSwitchStacks, %function
  .type reampStartFiber, %function
  .macro reamp_move_registers operation
  \operation x19, x20, [sp, 0]
  \operation x21, x22, [sp, 16]
  \operation x23, x24, [sp, 32]
  \operation x25, x26, [sp, 48]
  \operation x27, x28, [sp, 64]
  \operation d8, d9, [sp, 80]
  \operation d10, d11, [sp, 96]
  \operation d12, d13, [sp, 112]
  \operation d14, d15, [sp, 128]
  \operation x29, x30, [sp, 144]
  .endm
  .p2align 2
reampSwitchStacks:
  sub sp, sp, 160
  reamp_move_registers stp
  mov x2, sp
  str x2, [x0]
  mov sp, x1
  reamp_move_registers ldp
  add sp, sp, 160
  ret
  .size reampSwitchStacks, . - reampSwitchStacks
reampStartFiber:
  .cfi_startproc
  .cfi_escape 0x0f, 6, 0x83, 0, 0x06, 0x23, 0xa0, 1 // The frame's address is *x19 + 160.
  .cfi_offset x29, -16
  .cfi_offset x30, -8
  mov x0, x21
  blr x20
  brk 0
  .cfi_endproc
  .size reampStartFiber, . - reampStartFiber
  .popsection
)");
#else
#error "The checked device cannot switch stacks on this processor."
#endif

namespace reamp::runtime::checked {
namespace {

#if defined(__x86_64__)
constexpr int kOtherRegisters = 3;
#else
constexpr int kOtherRegisters = 16;
#endif

struct SavedRegisters {
  void** caller;
  void (*function)(Fiber*);
  Fiber* argument;
  uint64_t others[kOtherRegisters];
  void (*returnAddress)();
};

// For the hooks, signal handlers, and functions that a debugger calls.
constexpr uint64_t kSpareStack = uint64_t{64} << 10;
constexpr uint64_t kCacheLine = 64;

} // namespace

void Stacks::reserve(uint32_t count, uint64_t bytesEach) {
  // An odd number of lines keeps the stacks from meeting in one set of the cache.
  stride_ = ((bytesEach + kSpareStack) / kCacheLine | 1) * kCacheLine;
  if (count * stride_ <= size_)
    return;
  release();
  void* memory = os::allocatePages(count * stride_, os::Pages::Stacks);
  if (!memory)
    fail(REAMP_OUT_OF_MEMORY, "the checked device cannot allocate ", count, " stacks of ", stride_, " bytes");
  memory_ = static_cast<char*>(memory);
  size_ = count * stride_;
}

void Stacks::release() {
  if (memory_)
    os::freePages(std::exchange(memory_, nullptr), std::exchange(size_, 0));
}

void Fiber::start(const os::StackBounds& stack, const std::function<void()>& body) {
  stack_ = stack;
  body_ = &body;
  own_ = new (static_cast<char*>(stack.top) - sizeof(SavedRegisters))
      SavedRegisters{&caller_, run, this, {}, reampStartFiber};
}

void Fiber::resume() {
  const os::StackBounds callers = os::exchangeStackBounds(stack_);
  reampSwitchStacks(&caller_, own_);
  os::exchangeStackBounds(callers);
  if (failure_)
    std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Fiber::suspend() {
  reampSwitchStacks(&own_, caller_);
}

void Fiber::run(Fiber* fiber) noexcept {
  try {
    (*fiber->body_)();
  } catch (...) {
    fiber->failure_ = std::current_exception();
  }
  fiber->body_ = nullptr;
  fiber->suspend();
}

} // namespace reamp::runtime::checked
