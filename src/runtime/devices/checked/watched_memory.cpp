#include "runtime/devices/checked/watched_memory.h"

namespace reamp::runtime::checked {
namespace {

/// Calls `take(from, to)` with the offsets of each row.
void forEachRow(const Transfer& transfer, const auto& take) {
  for (uint64_t slice = 0; slice < transfer.slices; ++slice)
    for (uint64_t row = 0; row < transfer.rows; ++row)
      take(transfer.from.advanced(0, row, slice).offset, transfer.to.advanced(0, row, slice).offset);
}

} // namespace

WatchedMemory::WatchedMemory(uint64_t size, Fences memory)
    : size_(size), bytes_(size + kBufferAlignment),
      data_(bytes_.data() + -reinterpret_cast<uintptr_t>(bytes_.data()) % kBufferAlignment),
      states_(size / kWord + 1), races_(size, memory) {
  address = reinterpret_cast<uintptr_t>(data_);
}

void WatchedMemory::unsetAll() {
  std::fill_n(states_.data(), size_ / kWord + 1, State::Unset);
}

void WatchedMemory::upload(const char* from, const Transfer& transfer) {
  copyOnHost(from, data_, transfer);
  forEachRow(transfer, [&](uint64_t, uint64_t to) {
    std::fill(&states_[to / kWord], &states_[(to + transfer.width + kWord - 1) / kWord], State::Set);
  });
}

void WatchedMemory::copy(const WatchedMemory& from, const Transfer& transfer) {
  copyOnHost(from.data_, data_, transfer);
  forEachRow(transfer, [&](uint64_t source, uint64_t to) {
    const bool isInWords = (source | to | transfer.width) % kWord == 0;
    for (uint64_t word = to / kWord, other = source / kWord; word * kWord < to + transfer.width;
         ++word, ++other)
      states_[word] = isInWords && from.states_[other] == State::Unset ? State::Unset : State::Set;
  });
}

void WatchedMemory::mirror(const char* programMemory, std::span<const Transfer> transfers) {
  if (programMemory && !host_) {
    snapshot_ = ZeroedArray<uint32_t>(size_ / kWord);
    host_ = programMemory;
  }
  for (const Transfer& transfer : transfers) {
    forEachRow(transfer, [&](uint64_t, uint64_t to) {
      const uint64_t end = to + transfer.width;
      std::replace(&states_[to / kWord], &states_[(end + kWord - 1) / kWord], State::Mirrored, State::Set);
      const uint64_t first = (to + kWord - 1) / kWord;
      if (!programMemory || first >= end / kWord)
        return;
      std::replace(&states_[first], &states_[end / kWord], State::Set, State::Mirrored);
      std::memcpy(&snapshot_[first], host_ + first * kWord, (end / kWord - first) * kWord);
    });
  }
}

} // namespace reamp::runtime::checked
