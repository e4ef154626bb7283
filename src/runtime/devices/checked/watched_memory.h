#pragma once

#include "runtime/device/device.h"
#include "runtime/devices/checked/race_shadow.h"

#include <cstring>

namespace reamp::runtime::checked {

/// A buffer or a `tile_static` variable, which knows where the value of each word came from. The core gets no
/// pointer to it, so that every change passes through here.
class WatchedMemory final : public Buffer {
public:
  enum class Value { Sound, Unset, Stale };

  WatchedMemory(uint64_t size, Fences memory);

  char* data() const { return data_; }
  RaceShadow& races() { return races_; }

  /// A struct that is only partly set may be copied, so a read is unset only if all of its words are.
  Value read(uint64_t offset, uint64_t size) const {
    Value value = Value::Unset;
    for (uint64_t word = offset / kWord; word * kWord < offset + size; ++word) {
      if (states_[word] == State::Mirrored && std::memcmp(&snapshot_[word], host_ + word * kWord, kWord) != 0)
        return Value::Stale;
      if (states_[word] != State::Unset)
        value = Value::Sound;
    }
    return value;
  }

  void write(uint64_t offset, uint64_t size) {
    for (uint64_t word = offset / kWord; word * kWord < offset + size; ++word) {
      if (states_[word] == State::Mirrored)
        std::memcpy(&snapshot_[word], host_ + word * kWord, kWord); // What the host did before is moot now.
      else
        states_[word] = State::Set;
    }
  }

  void unsetAll();
  void upload(const char* from, const Transfer& transfer);
  void copy(const WatchedMemory& from, const Transfer& transfer);
  void mirror(const char* programMemory, std::span<const Transfer> transfers) override;

private:
  static constexpr uint64_t kWord = sizeof(uint32_t);

  enum class State : uint8_t {
    Unset,
    Set,
    Mirrored, ///< Set, and the program's memory should still equal the snapshot.
  };

  uint64_t size_;
  ZeroedArray<char> bytes_;
  char* data_;
  ZeroedArray<State> states_;
  const char* host_ = nullptr;
  ZeroedArray<uint32_t> snapshot_;
  RaceShadow races_;
};

} // namespace reamp::runtime::checked
