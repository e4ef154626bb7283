// While a source has open loans, its shared count is at least 1 and no loan is negative, so giving up a
// loaned reference can never be the end. Whoever would take the shared count to zero first closes the loans.
//
// A thread changes its loan and then checks that it is still open; the closer closes it and then reads the
// count. With a barrier between each pair, at least one of them sees the other. The closer supplies both
// barriers through the operating system.
#include "runtime/core/references.h"

#include "os/os.h"
#include "runtime/support/fork.h"
#include "runtime/support/per_thread.h"
#include "runtime/support/sanitizers.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#ifdef _WIN32
extern __thread reamp_loan* reamp_thread_loans;
#endif

namespace reamp::runtime {
namespace {

constexpr uint64_t kOne = 2;
constexpr uint64_t kLent = 1;

// Slot 0 is never open. Sources that find no free slot use their shared count.
constexpr uint32_t kSlots = 256;
reamp_loan noLoans[kSlots];

struct ThreadLoans;

struct Lender {
  ForkSafeMutex& mutex = ForkSafeMutex::create();
  std::vector<ThreadLoans*> threads;
  std::array<bool, kSlots> isTaken{true};
  std::atomic<uint32_t> freeSlots{os::prepareFencingAllThreads() ? kSlots - 1 : 0};
};

Lender& lender() {
  static auto* instance = new Lender;
  return *instance;
}

struct ThreadLoans {
  std::array<reamp_loan, kSlots> loans{};
  std::array<reamp_loan, kSlots> counted{}; ///< What each loan was when it was closed.
  bool isClosing = false;

  ThreadLoans() {
    std::lock_guard lock(lender().mutex);
    lender().threads.push_back(this);
    reamp_thread_loans = loans.data();
  }

  ~ThreadLoans() {
    std::lock_guard lock(lender().mutex);
    for (const reamp_loan& loan : loans)
      if (loan.source) {
        noteRelease(&loan.source->references);
        loan.source->references += loan.count * kOne;
      }
    std::erase(lender().threads, this);
    reamp_thread_loans = noLoans;
  }
};

uint32_t slotOf(const reamp_source& source) {
  return __atomic_load_n(&source.head.loan_slot, __ATOMIC_RELAXED);
}

void closeLoans(reamp_source& source) {
  std::lock_guard lock(lender().mutex);
  uint32_t slot = slotOf(source);
  if (slot == 0)
    return;

  bool involvesOthers = false;
  for (ThreadLoans* thread : lender().threads) {
    if (thread->loans[slot].source != &source)
      continue;
    __atomic_store_n(&thread->loans[slot].source, nullptr, __ATOMIC_RELAXED);
    thread->counted[slot].source = &source;
    thread->isClosing = true;
    involvesOthers |= thread->loans.data() != reamp_thread_loans;
  }
  if (involvesOthers)
    os::fenceAllThreads();

  uint64_t total = 0;
  for (ThreadLoans* thread : lender().threads)
    if (std::exchange(thread->isClosing, false)) {
      total += thread->counted[slot].count = __atomic_load_n(&thread->loans[slot].count, __ATOMIC_ACQUIRE);
      noteAcquire(&thread->loans[slot].count);
    }

  __atomic_store_n(&source.head.loan_slot, 0, __ATOMIC_RELAXED);
  lender().isTaken[slot] = false;
  ++lender().freeSlots;
  source.references += total * kOne - kLent;
}

bool tryOpenLoan(reamp_source& source) {
  if (slotOf(source) == 0 && lender().freeSlots == 0)
    return false;
  auto& own = perThread<ThreadLoans>();
  std::lock_guard lock(lender().mutex);
  if (slotOf(source) == 0) {
    if (lender().freeSlots == 0)
      return false;
    auto* free = std::ranges::find(lender().isTaken, false);
    *free = true;
    --lender().freeSlots;
    __atomic_store_n(&source.head.loan_slot, free - lender().isTaken.begin(), __ATOMIC_RELAXED);
    source.references |= kLent;
  }
  reamp_loan& loan = own.loans[slotOf(source)];
  loan = {&source, loan.source ? loan.count + 1 : 1};
  return true;
}

} // namespace

void addReference(reamp_source& source) noexcept {
  source.references.fetch_add(kOne, std::memory_order_relaxed);
}

bool removeReference(reamp_source& source) noexcept {
  uint64_t seen = source.references.load(std::memory_order_relaxed);
  for (;;) {
    if (seen == (kOne | kLent)) {
      closeLoans(source);
      seen = source.references.load(std::memory_order_relaxed);
    } else if (source.references.compare_exchange_weak(seen, seen - kOne, std::memory_order_acq_rel)) {
      return seen == kOne;
    }
  }
}

void openLoan(reamp_source& source) noexcept {
  try {
    if (tryOpenLoan(source))
      return;
  } catch (const std::bad_alloc&) { // NOLINT(bugprone-empty-catch): the shared count needs no memory.
  }
  addReference(source);
}

reamp_source* settleLoan(reamp_loan& loan) noexcept {
  auto& own = perThread<ThreadLoans>();
  std::lock_guard lock(lender().mutex);
  // If the closer saw the change, the source may be gone already. If not, it is certainly alive.
  const reamp_loan& counted = own.counted[&loan - own.loans.data()];
  if (loan.count > counted.count)
    addReference(*counted.source);
  return loan.count < counted.count ? counted.source : nullptr;
}

} // namespace reamp::runtime

#ifdef _WIN32
reamp_loan* reamp_get_thread_loans() {
  return reamp_thread_loans;
}
#endif

__thread reamp_loan* reamp_thread_loans = reamp::runtime::noLoans; // NOLINT(readability-identifier-naming)
