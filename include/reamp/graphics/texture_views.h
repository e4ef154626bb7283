// Shallow, counted windows on the levels of a texture. Kernels capture them by value, and nothing migrates.
#pragma once

#include <reamp/graphics/sampling.h>
#include <reamp/graphics/texture.h>

namespace Concurrency {
namespace reamp_detail {

// The finest level of a texture, for a view that a kernel makes.
template <class T, int N>
texel_store writable_level(const graphics::texture<T, N>& source) restrict(amp) {
  static_assert(texel_traits<T>::count == 1, "amp code can make a writable view only of a texture with one "
                                             "component; make the view on the host, and capture it [C2338]");
  texel_store level;
  level.assign(texture_internals::store_of(source));
  level.levels = 1;
  return level;
}

} // namespace reamp_detail

namespace graphics {

template <class T, int N>
class writeonly_texture_view : public reamp_detail::texture_base<T, N> {
  typedef reamp_detail::texture_base<T, N> base;

public:
  writeonly_texture_view(texture<T, N>& source) restrict(amp) : base(reamp_detail::writable_level(source)) {}
  writeonly_texture_view(texture<T, N>& source) restrict(cpu)
      : base(reamp_detail::select_levels(reamp_detail::texture_internals::store_of(source), 0, 1)) {}

  void set(const index<N>& point, const T& value) const restrict(amp) { this->write(point, value); }
};

// Bound to one level.
template <class T, int N>
class texture_view
    : public reamp_detail::readable_texture<T, N, reamp_detail::texel_traits<T>::is_read_write> {
  typedef reamp_detail::readable_texture<T, N, reamp_detail::texel_traits<T>::is_read_write> base;

public:
  texture_view(texture<T, N>& source) restrict(amp) : base(reamp_detail::writable_level(source)) {}
  texture_view(texture<T, N>& source) restrict(cpu) : texture_view(source, 0) {}

  texture_view(texture<T, N>& source, unsigned level)
      : base(reamp_detail::select_levels(reamp_detail::texture_internals::store_of(source), level, 1)) {}

  void set(const index<N>& point, const T& value) const restrict(amp) { this->write(point, value); }
};

template <class T, int N>
class texture_view<const T, N> : public reamp_detail::readable_texture<T, N, true> {
  typedef reamp_detail::readable_texture<T, N, true> base;
  typedef reamp_detail::texture_internals internals;
  typedef reamp_detail::texture_filter<T, N> filter;

public:
  typedef const T value_type;
  typedef typename short_vector<float, N>::type coordinates_type;
  typedef reamp_detail::vector_of<typename base::scalar_type, 4> gather_return_type;

  texture_view(const texture<T, N>& source) restrict(cpu)
      : texture_view(source, 0, source.get_mipmap_levels()) {}

  texture_view(const texture<T, N>& source) restrict(amp) : base(internals::store_of(source)) {
    static_assert(reamp_detail::texel_traits<T>::count > 1,
                  "amp code can make a read-only view only of a texture with several components; make the "
                  "view on the host, and capture it [C2338]");
  }

  texture_view(const texture<T, N>& source, unsigned most_detailed, unsigned levels)
      : base(reamp_detail::select_levels(internals::store_of(source), most_detailed, levels)) {}

  texture_view(const texture_view<T, N>& writable) restrict(cpu, amp) : base(internals::store_of(writable)) {}

  // The levels count from the finest of `other`.
  texture_view(const texture_view& other, unsigned most_detailed, unsigned levels)
      : base(reamp_detail::select_levels(internals::store_of(other), most_detailed, levels)) {}

  const T get(const index<N>& point, unsigned level = 0) const restrict(amp) {
    return this->read(point, level);
  }

  const T sample(const sampler& with, const coordinates_type& at, float lod = 0) const restrict(amp) {
    return filter_of(with).sample(at, lod);
  }

  template <filter_mode Filter = filter_linear, address_mode Address = address_clamp>
  const T sample(const coordinates_type& at, float lod = 0) const restrict(amp) {
    static_assert(Filter == filter_point || Filter == filter_linear,
                  "the filter_mode must be filter_point or filter_linear [C2338]");
    return filter_of<Address>(Filter).sample(at, lod);
  }

#define REAMP_DETAIL_GATHER(name, channel)                                                                   \
  const gather_return_type name(const sampler& with, const coordinates_type& at) const restrict(amp) {       \
    return filter_of(with).template gather<channel>(at);                                                     \
  }                                                                                                          \
  template <address_mode Address = address_clamp>                                                            \
  const gather_return_type name(const coordinates_type& at) const restrict(amp) {                            \
    return filter_of<Address>(filter_linear).template gather<channel>(at);                                   \
  }

  REAMP_DETAIL_GATHER(gather_red, 0)
  REAMP_DETAIL_GATHER(gather_green, 1)
  REAMP_DETAIL_GATHER(gather_blue, 2)
  REAMP_DETAIL_GATHER(gather_alpha, 3)
#undef REAMP_DETAIL_GATHER

private:
  filter filter_of(const sampler& with) const restrict(amp) {
    return filter(this->store_, reamp_detail::sampler_internals::rules_of(with));
  }

  template <address_mode Address>
  filter filter_of(filter_mode mode) const restrict(amp) {
    static_assert(Address >= address_wrap && Address <= address_clamp,
                  "without a sampler, the address_mode must be address_wrap, address_mirror or address_clamp "
                  "[C2338]");
    return filter(this->store_, reamp_detail::uniform_rules(mode, Address, float_4()));
  }
};

} // namespace graphics
} // namespace Concurrency
