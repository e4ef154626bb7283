// For compat/bits/exception.h.
#include <map>
#include <mutex>
#include <string>

namespace {

struct Texts {
  std::mutex mutex;
  std::map<const void*, std::string> byOwner;
};

/// Never destroyed, since an exception may be a global.
Texts& texts() {
  static auto* all = new Texts;
  return *all;
}

} // namespace

extern "C" void __reamp_keep_text(const void* owner, const char* text) noexcept {
  const std::scoped_lock lock(texts().mutex);
  if (text == nullptr)
    texts().byOwner.erase(owner);
  else
    texts().byOwner[owner] = text;
}

extern "C" const char* __reamp_kept_text(const void* owner) noexcept {
  const std::scoped_lock lock(texts().mutex);
  auto found = texts().byOwner.find(owner);
  return found == texts().byOwner.end() ? nullptr : found->second.c_str();
}
