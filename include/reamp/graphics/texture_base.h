// The members that a texture and its views have in common.
#pragma once

#include <reamp/graphics/texel_codec.h>
#include <reamp/graphics/texture_allocation.h>

namespace Concurrency {
namespace graphics {

template <class T, int N>
class REAMP_DETAIL_TEXTURE texture;
template <class T, int N>
class REAMP_DETAIL_TEXTURE_VIEW texture_view;
template <class T, int N>
class REAMP_DETAIL_TEXTURE_VIEW writeonly_texture_view;

} // namespace graphics

namespace reamp_detail {

// The one friend through which these classes reach each other's texels.
struct texture_internals {
  template <class Texture>
  static const texel_store& store_of(const Texture& texture) restrict(cpu, amp) {
    return texture.store_;
  }
};

// Copies of it share the texels.
template <class T, int N>
class texture_base {
  static_assert(N >= 1 && N <= 3, "the rank of a texture must be 1, 2 or 3 [C2338]");

  typedef Concurrency::extent<N> shape;
  typedef Concurrency::accelerator_view queue;

public:
  static const int rank = N;
  typedef T value_type;
  typedef typename texel_traits<T>::scalar scalar_type;

  shape get_extent() const restrict(cpu, amp) { return to_extent(store_.finest.sides); }
  unsigned get_bits_per_scalar_element() const { return store_.bits; }
  unsigned get_data_length() const { return static_cast<unsigned>(packed_bytes(store_)); }
  queue get_accelerator_view() const { return share_queue(reamp_source_queue(source_of(store_))); }

  REAMP_DETAIL_PROPERTY(extent, shape);
  REAMP_DETAIL_PROPERTY(bits_per_scalar_element, unsigned);
  REAMP_DETAIL_PROPERTY(data_length, unsigned);
  REAMP_DETAIL_PROPERTY(accelerator_view, queue);

protected:
  friend struct texture_internals;

  texture_base(adopt_reference, const texel_store& counted) noexcept : store_(counted) {}
  explicit texture_base(const texel_store& shared) restrict(cpu, amp) noexcept { share(shared); }
  texture_base(const texture_base& other) restrict(cpu, amp) noexcept { share(other.store_); }
  ~texture_base() restrict(cpu, amp) { store_.release(); }

  texture_base& operator=(const texture_base& other) restrict(cpu, amp) noexcept {
    other.store_.retain();
    store_.release();
    store_.assign(other.store_);
    return *this;
  }

  static shape to_extent(texel_point sides) restrict(cpu, amp) {
    const int sizes[] = {sides.z, sides.y, sides.x};
    return shape(sizes + (3 - N));
  }

  // As on Direct3D, a read outside a level gives zeros, and such a write is dropped.
  T read(const index<N>& where, unsigned level) const restrict(amp) {
    const texel_point point = reamp_detail::to_texel_point(where, 0);
    texel<T> value = {};
    if (level == 0 || level < store_.levels) {
      const mip_level<N> texels = store_.top<N>().after(level);
      if (texels.contains(point))
        value = texel_codec<T>::load(store_.origin(), store_.bits, texels.position(point));
    }
    return __builtin_bit_cast(T, value);
  }

  void write(const index<N>& where, const T& value) const restrict(amp) {
    const texel_point point = reamp_detail::to_texel_point(where, 0);
    const mip_level<N> texels = store_.top<N>();
    if (texels.contains(point))
      texel_codec<T>::store(store_.origin(), store_.bits, texels.position(point),
                            __builtin_bit_cast(texel<T>, value));
  }

  texel_store store_;

private:
  void share(const texel_store& other) restrict(cpu, amp) {
    other.retain();
    store_.assign(other);
  }
};

template <class T, int N>
const int texture_base<T, N>::rank;

// Adds the reads and the mipmap levels, which only writeonly_texture_view lacks.
template <class T, int N, bool IsReadable>
class readable_texture : public texture_base<T, N> {
  typedef texture_base<T, N> base;

public:
  unsigned get_mipmap_levels() const restrict(cpu, amp) { return this->store_.levels; }
  REAMP_DETAIL_PROPERTY(mipmap_levels, unsigned);

  Concurrency::extent<N> get_mipmap_extent(unsigned level) const restrict(cpu, amp) {
    require_level(level);
    return base::to_extent(this->store_.finest.sides_after(level));
  }

  const T get(const index<N>& point) const restrict(amp) {
    static_assert(IsReadable, "a writable texture_view can read only int, uint and float texels; use a "
                              "texture_view of const texels [C2338]");
    return this->read(point, 0);
  }

  const T operator[](const index<N>& point) const restrict(amp) { return get(point); }
  const T operator[](int i0) const restrict(amp) { return get(index<N>(i0)); }
  const T operator()(const index<N>& point) const restrict(amp) { return get(point); }
  const T operator()(int i0) const restrict(amp) { return get(index<N>(i0)); }
  const T operator()(int i0, int i1) const restrict(amp) { return get(index<N>(i0, i1)); }
  const T operator()(int i0, int i1, int i2) const restrict(amp) { return get(index<N>(i0, i1, i2)); }

protected:
  readable_texture(adopt_reference tag, const texel_store& counted) noexcept : base(tag, counted) {}
  explicit readable_texture(const texel_store& shared) restrict(cpu, amp) noexcept : base(shared) {}

private:
  void require_level(unsigned) const restrict(amp) {}
  void require_level(unsigned level) const restrict(cpu) {
    check_levels("get_mipmap_extent", this->store_, level, 1);
  }
};

} // namespace reamp_detail
} // namespace Concurrency
