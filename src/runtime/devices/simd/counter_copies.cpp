#include "runtime/devices/simd/counter_copies.h"

#include <algorithm>
#include <cstring>

namespace reamp::runtime {

CounterCopies::Copy CounterCopies::makeCopy() const {
  Copy copy{std::this_thread::get_id(), zeroed(launch_.image.argumentSize), {}};
  auto* arguments = reinterpret_cast<char*>(copy.arguments.data());
  std::memcpy(arguments, launch_.arguments, launch_.image.argumentSize);
  for (uint32_t slot : slots()) {
    copy.counters.push_back(zeroed(image::boundBytes(launch_.image, arguments, slot)));
    const auto own = reinterpret_cast<uint64_t>(copy.counters.back().data());
    std::memcpy(arguments + image::bindingOffset(slot) + offsetof(image::SlotBinding, address), &own,
                sizeof own);
  }
  return copy;
}

const char* CounterCopies::ownArguments() {
  if (slots().empty())
    return launch_.arguments;
  std::unique_lock lock(mutex_);
  auto own = std::ranges::find(copies_, std::this_thread::get_id(), &Copy::owner);
  if (own == copies_.end()) {
    lock.unlock();
    Copy fresh = makeCopy();
    lock.lock();
    own = copies_.insert(copies_.end(), std::move(fresh));
  }
  return reinterpret_cast<const char*>(own->arguments.data());
}

void CounterCopies::merge() const {
  for (size_t i = 0; !copies_.empty() && i < slots().size(); ++i) {
    auto* real = reinterpret_cast<uint32_t*>(image::bindingOf(launch_.arguments, slots()[i]).address);
    const size_t words = image::boundBytes(launch_.image, launch_.arguments, slots()[i]) / sizeof(uint32_t);
    for (size_t word = 0; word < words; ++word) {
      uint32_t sum = 0;
      for (const Copy& copy : copies_)
        sum += reinterpret_cast<const uint32_t*>(copy.counters[i].data())[word];
      // Words outside the view get nothing, and another queue may be using them.
      if (sum != 0)
        std::atomic_ref(real[word]).fetch_add(sum, std::memory_order_relaxed);
    }
  }
}

} // namespace reamp::runtime
