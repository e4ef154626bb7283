// How a texture is filtered, and what lies beyond its edges.
#pragma once

#include <reamp/detail/shape_checks.h>
#include <reamp/graphics/short_vector.h>

namespace Concurrency {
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
      : filter_(filter), address_(address), border_(border) {
    if (filter != filter_point && filter != filter_linear)
      reamp_detail::refuse("sampler: the filter_mode must be filter_point or filter_linear");
    if (address < address_wrap || address > address_border)
      reamp_detail::refuse("sampler: the address_mode must be address_wrap, address_mirror, address_clamp or "
                           "address_border");
  }

  graphics::filter_mode get_filter_mode() const restrict(cpu, amp) { return filter_; }
  graphics::address_mode get_address_mode() const restrict(cpu, amp) { return address_; }
  float_4 get_border_color() const restrict(cpu, amp) { return border_; }

  REAMP_DETAIL_PROPERTY(filter_mode, graphics::filter_mode);
  REAMP_DETAIL_PROPERTY(address_mode, graphics::address_mode);
  REAMP_DETAIL_PROPERTY(border_color, float_4);

private:
  graphics::filter_mode filter_;
  graphics::address_mode address_;
  float_4 border_;
};

} // namespace graphics
} // namespace Concurrency
