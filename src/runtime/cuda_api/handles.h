#pragma once

#include "runtime/cuda_api/errors.h"

#include <map>

namespace reamp::runtime::cuda_api {

/// The streams or events that exist. A handle is a number that is never used again, so a stale one is an
/// error.
template <class Handle, class Object>
class Handles {
public:
  static Handles& all() {
    static auto* instance = new Handles;
    return *instance;
  }

  Handle add(std::shared_ptr<Object> object) {
    std::lock_guard lock(mutex_);
    return objects_.emplace(std::bit_cast<Handle>(latest_ += alignof(void*)), std::move(object)).first->first;
  }

  std::shared_ptr<Object> find(Handle handle) {
    std::lock_guard lock(mutex_);
    const auto found = objects_.find(handle);
    if (found == objects_.end())
      refuse(cudaErrorInvalidResourceHandle, "the ", Object::kNoun,
             " has been destroyed, or was never created");
    return found->second;
  }

  void remove(Handle handle) {
    const std::shared_ptr<Object> last = find(handle);
    std::lock_guard lock(mutex_);
    objects_.erase(handle);
  }

  std::vector<std::pair<Handle, std::shared_ptr<Object>>> where(const auto& holds) {
    std::lock_guard lock(mutex_);
    std::vector<std::pair<Handle, std::shared_ptr<Object>>> found;
    for (const auto& entry : objects_)
      if (holds(*entry.second))
        found.emplace_back(entry);
    return found;
  }

private:
  ForkSafeMutex& mutex_ = ForkSafeMutex::create();
  uintptr_t latest_ = 0;
  std::map<Handle, std::shared_ptr<Object>> objects_;
};

} // namespace reamp::runtime::cuda_api
