// A device that holds data and, unless it is the one called "cpu", runs kernels.
#pragma once

#include <reamp/accelerator_view.h>
#include <reamp/detail/wide_text.h>

namespace Concurrency {
namespace reamp_detail {

// A template, because that is how a header defines a variable before C++17.
template <class Unused>
struct accelerator_paths {
  static const wchar_t default_accelerator[8];
  static const wchar_t cpu_accelerator[4];
  static const wchar_t direct3d_warp[14];
  static const wchar_t direct3d_ref[13];
};

template <class Unused>
const wchar_t accelerator_paths<Unused>::default_accelerator[8] = L"default";
template <class Unused>
const wchar_t accelerator_paths<Unused>::cpu_accelerator[4] = L"cpu";
template <class Unused>
const wchar_t accelerator_paths<Unused>::direct3d_warp[14] = L"direct3d\\warp";
template <class Unused>
const wchar_t accelerator_paths<Unused>::direct3d_ref[13] = L"direct3d\\ref";

} // namespace reamp_detail

class accelerator : public reamp_detail::accelerator_paths<void> {
public:
  accelerator() : device_(reamp_detail::find_device("default")) {}
  explicit accelerator(const std::wstring& path)
      : device_(reamp_detail::find_device(reamp_detail::to_utf8(path).c_str())) {}

  static std::vector<accelerator> get_all() {
    std::size_t count = 0;
    reamp_detail::check(reamp_device_list(REAMP_LIST_AMP, nullptr, 0, &count));
    const std::size_t capacity = count;
    const std::unique_ptr<reamp_device*[]> devices(new reamp_device*[capacity]);
    reamp_detail::check(reamp_device_list(REAMP_LIST_AMP, devices.get(), capacity, &count));
    std::vector<accelerator> all;
    for (std::size_t i = 0; i < count && i < capacity; ++i)
      all.push_back(accelerator(reamp_detail::adopt_reference(), devices[i]));
    return all;
  }

  static bool set_default(const std::wstring& path) {
    int accepted = 0;
    reamp_detail::check(reamp_device_set_default(reamp_detail::to_utf8(path).c_str(), &accepted));
    return accepted != 0;
  }

  static accelerator_view get_auto_selection_view() { return reamp_detail::adopt_queue(nullptr); }

  accelerator_view create_view(queuing_mode mode = queuing_mode_automatic) const {
    reamp_queue* queue = nullptr;
    reamp_detail::check(reamp_queue_create(device_, static_cast<reamp_queuing_mode>(mode), &queue));
    return reamp_detail::adopt_queue(queue);
  }

  bool set_default_cpu_access_type(access_type type) const {
    int accepted = 0;
    reamp_detail::check(reamp_device_set_default_cpu_access(device_, type, &accepted));
    return accepted != 0;
  }

#define REAMP_DETAIL_DEVICE_PROPERTY(type, name, value)                                                      \
  type get_##name() const { return value; }                                                                  \
  REAMP_DETAIL_PROPERTY(name, type)
#define REAMP_DETAIL_DEVICE_FLAG(name) REAMP_DETAIL_DEVICE_PROPERTY(bool, name, info().name != 0)

  REAMP_DETAIL_DEVICE_PROPERTY(std::wstring, device_path, reamp_detail::to_wide(info().amp_path));
  REAMP_DETAIL_DEVICE_PROPERTY(std::wstring, description, reamp_detail::to_wide(info().description));
  REAMP_DETAIL_DEVICE_PROPERTY(unsigned, version, info().version);
  REAMP_DETAIL_DEVICE_PROPERTY(std::size_t, dedicated_memory, info().dedicated_memory_kb);
  REAMP_DETAIL_DEVICE_PROPERTY(accelerator_view, default_view,
                               reamp_detail::share_queue(reamp_device_default_queue(device_)));
  REAMP_DETAIL_DEVICE_PROPERTY(access_type, default_cpu_access_type,
                               static_cast<access_type>(reamp_device_default_cpu_access(device_)));
  REAMP_DETAIL_DEVICE_FLAG(is_debug);
  REAMP_DETAIL_DEVICE_FLAG(is_emulated);
  REAMP_DETAIL_DEVICE_FLAG(has_display);
  REAMP_DETAIL_DEVICE_FLAG(supports_double_precision);
  REAMP_DETAIL_DEVICE_FLAG(supports_limited_double_precision);
  REAMP_DETAIL_DEVICE_FLAG(supports_cpu_shared_memory);
#undef REAMP_DETAIL_DEVICE_FLAG
#undef REAMP_DETAIL_DEVICE_PROPERTY

  bool operator==(const accelerator& other) const { return device_ == other.device_; }
  bool operator!=(const accelerator& other) const { return device_ != other.device_; }

private:
  friend struct reamp_detail::internals;

  accelerator(reamp_detail::adopt_reference, reamp_device* device) : device_(device) {}

  const reamp_device_info& info() const { return *reamp_device_get_info(device_); }

  reamp_device* device_;
};

inline accelerator accelerator_view::get_accelerator() const {
  return reamp_detail::internals::make<Concurrency::accelerator>(reamp_detail::adopt_reference(), device());
}

inline void amp_uninitialize() {
  reamp_detail::check(reamp_uninitialize());
}

} // namespace Concurrency
