// How a texture is filtered, and what lies beyond its edges.
#pragma once

#include <reamp/detail/shape_checks.h>
#include <reamp/direct3d.h>
#include <reamp/graphics/short_vector.h>

#include <cstring>

namespace Concurrency {
namespace reamp_detail {

struct sampler_internals;

inline reamp_sampler_rules uniform_rules(unsigned filter, unsigned address,
                                         const graphics::float_4& border) restrict(cpu, amp) {
  return reamp_sampler_rules{
      filter,     {address, address, address}, {border.x, border.y, border.z, border.w}, 0, -__FLT_MAX__,
      __FLT_MAX__};
}

#ifdef __MINGW32__
// A reference to an ID3D11SamplerState, in words that a kernel may hold.
class sampler_state {
public:
  explicit sampler_state(IUnknown* object = nullptr) {
    std::memcpy(words_, &object, sizeof words_);
    reamp_direct3d_retain(object);
  }
  sampler_state(const sampler_state& other) restrict(cpu) : sampler_state(other.get()) {}
  sampler_state(const sampler_state&) restrict(amp) {}
  ~sampler_state() restrict(cpu, amp) { release(); }

  sampler_state& operator=(const sampler_state& other) restrict(cpu) {
    sampler_state shared(other);
    std::swap(words_, shared.words_);
    return *this;
  }
  sampler_state& operator=(const sampler_state&) restrict(amp) { return *this; }

  IUnknown* get() const { return __builtin_bit_cast(IUnknown*, words_); }

private:
  void release() restrict(cpu) { reamp_direct3d_release(get()); }
  void release() restrict(amp) {}

  unsigned words_[2];
};
#endif

} // namespace reamp_detail

namespace graphics {

// The numbers are Direct3D's.
enum filter_mode { filter_point = 0, filter_linear = 0x15, filter_unknown = 0x7FFFFFFF };

enum address_mode {
  address_wrap = 1,
  address_mirror = 2,
  address_clamp = 3,
  address_border = 4,
  address_unknown = 0x7FFFFFFF
};

class __attribute__((annotate("reamp.sampler"))) sampler {
public:
  sampler() : sampler(filter_linear, address_clamp) {}
  sampler(graphics::filter_mode filter) : sampler(filter, address_clamp) {}
  sampler(graphics::address_mode address, float_4 border = float_4())
      : sampler(filter_linear, address, border) {}

  sampler(graphics::filter_mode filter, graphics::address_mode address, float_4 border = float_4())
      : rules_(reamp_detail::uniform_rules(filter, address, border)) {
    if (filter != filter_point && filter != filter_linear)
      reamp_detail::refuse("sampler: the filter_mode must be filter_point or filter_linear");
    if (address < address_wrap || address > address_border)
      reamp_detail::refuse("sampler: the address_mode must be address_wrap, address_mirror, address_clamp or "
                           "address_border");
  }

  // A sampler of Direct3D's may have rules that these cannot name.
  graphics::filter_mode get_filter_mode() const restrict(cpu, amp) {
    return rules_.filter == filter_point || rules_.filter == filter_linear
               ? static_cast<graphics::filter_mode>(rules_.filter)
               : filter_unknown;
  }
  graphics::address_mode get_address_mode() const restrict(cpu, amp) {
    const unsigned first = rules_.address[0];
    return first <= address_border && first == rules_.address[1] && first == rules_.address[2]
               ? static_cast<graphics::address_mode>(first)
               : address_unknown;
  }
  float_4 get_border_color() const restrict(cpu, amp) {
    return float_4(rules_.border[0], rules_.border[1], rules_.border[2], rules_.border[3]);
  }

  REAMP_DETAIL_PROPERTY(filter_mode, graphics::filter_mode);
  REAMP_DETAIL_PROPERTY(address_mode, graphics::address_mode);
  REAMP_DETAIL_PROPERTY(border_color, float_4);

private:
  friend struct reamp_detail::sampler_internals;

  reamp_sampler_rules rules_;
#ifdef __MINGW32__
  reamp_detail::sampler_state state_;
#endif
};

} // namespace graphics

namespace reamp_detail {

struct sampler_internals {
  static const reamp_sampler_rules& rules_of(const graphics::sampler& sampler) restrict(cpu, amp) {
    return sampler.rules_;
  }

#ifdef __MINGW32__
  static IUnknown* state_of(const graphics::sampler& sampler) { return sampler.state_.get(); }

  static graphics::sampler make(const reamp_sampler_rules& rules, IUnknown* state) {
    graphics::sampler result;
    result.rules_ = rules;
    result.state_ = sampler_state(state);
    return result;
  }
#endif
};

} // namespace reamp_detail
} // namespace Concurrency
