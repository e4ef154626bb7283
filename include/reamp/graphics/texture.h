// Texels in one of Direct3D's formats, which live on one accelerator_view and are copied deeply.
#pragma once

#include <reamp/graphics/texture_base.h>
#include <reamp/graphics/texture_transfers.h>

namespace Concurrency {
namespace graphics {

template <class T, int N>
class texture : public reamp_detail::readable_texture<T, N, true> {
  typedef reamp_detail::readable_texture<T, N, true> base;
  typedef reamp_detail::texel_traits<T> traits;
  typedef reamp_detail::texel_store store;
  typedef reamp_detail::texel_box box;
  typedef reamp_detail::texture_place place;
  typedef reamp_detail::texture_internals internals;
  typedef Concurrency::extent<N> shape;
  typedef Concurrency::accelerator_view queue;

public:
// Three constructors, one for each way to say where the texture lives. All arguments but the last are in
// parentheses: a template header, the parameters, the place when none is given, and the private constructor's
// arguments. The rest is the body.
#define REAMP_DETAIL_UNWRAP(...) __VA_ARGS__
#define REAMP_DETAIL_AT_EACH_PLACE(prefix, parameters, usual, arguments, ...)                                \
  REAMP_DETAIL_UNWRAP prefix texture(REAMP_DETAIL_UNWRAP parameters)                                         \
      : texture(usual, REAMP_DETAIL_UNWRAP arguments) {                                                      \
    __VA_ARGS__;                                                                                             \
  }                                                                                                          \
  REAMP_DETAIL_UNWRAP prefix texture(REAMP_DETAIL_UNWRAP parameters, const queue& view)                      \
      : texture(place_at(view), REAMP_DETAIL_UNWRAP arguments) {                                             \
    __VA_ARGS__;                                                                                             \
  }                                                                                                          \
  REAMP_DETAIL_UNWRAP prefix texture(REAMP_DETAIL_UNWRAP parameters, const queue& view,                      \
                                     const queue& associated)                                                \
      : texture(place_at(view, associated), REAMP_DETAIL_UNWRAP arguments) {                                 \
    __VA_ARGS__;                                                                                             \
  }

// Twelve constructors: without data, with a width, from a range, and from packed texels.
#define REAMP_DETAIL_WITH_EACH_CONTENT(prefix, sizes, ...)                                                   \
  REAMP_DETAIL_AT_EACH_PLACE(prefix, (__VA_ARGS__), (place()), (sizes, natural_bits(), 1), )                 \
  REAMP_DETAIL_AT_EACH_PLACE((), (__VA_ARGS__, unsigned bits), (place()), (sizes, bits, 1), )                \
  REAMP_DETAIL_AT_EACH_PLACE(                                                                                \
      (template <class Iterator, REAMP_DETAIL_REQUIRES(reamp_detail::is_iterator<Iterator>::value)>),        \
      (__VA_ARGS__, Iterator first, Iterator last), (place()), (sizes, natural_bits(), 1),                   \
      reamp_detail::copy_texels_in<T>(first, last, box(this->store_), nullptr))                              \
  REAMP_DETAIL_AT_EACH_PLACE((), (__VA_ARGS__, const void* packed, unsigned bytes, unsigned bits),           \
                             (place()), (sizes, bits, 1),                                                    \
                             reamp_detail::copy_bytes_in(packed, bytes, box(this->store_), nullptr))

#define REAMP_DETAIL_AS_COPY_OF(...)                                                                         \
  REAMP_DETAIL_AT_EACH_PLACE((), (const __VA_ARGS__& from),                                                  \
                             (reamp_detail::place_of(internals::store_of(from))),                            \
                             (internals::store_of(from)), )

  REAMP_DETAIL_WITH_EACH_CONTENT((), sizes, const shape& sizes)
  REAMP_DETAIL_WITH_EACH_CONTENT((explicit), shape(e0), int e0)
  REAMP_DETAIL_WITH_EACH_CONTENT((), shape(e0, e1), int e0, int e1)
  REAMP_DETAIL_WITH_EACH_CONTENT((), shape(e0, e1, e2), int e0, int e1, int e2)
  REAMP_DETAIL_AS_COPY_OF(texture)
  REAMP_DETAIL_AS_COPY_OF(texture_view<T, N>)
  REAMP_DETAIL_AS_COPY_OF(texture_view<const T, N>)
#undef REAMP_DETAIL_AS_COPY_OF
#undef REAMP_DETAIL_WITH_EACH_CONTENT
#undef REAMP_DETAIL_AT_EACH_PLACE
#undef REAMP_DETAIL_UNWRAP

  // 0 levels ask for the full chain.
  texture(const shape& sizes, unsigned bits, unsigned levels) : texture(place(), sizes, bits, levels) {}
  texture(const shape& sizes, unsigned bits, unsigned levels, const queue& view)
      : texture(place_at(view), sizes, bits, levels) {}

  texture(texture&& other) noexcept : base(reamp_detail::adopt_reference(), other.release()) {}

  // Existing views keep the old texels.
  texture& operator=(const texture& other) { return this == &other ? *this : *this = texture(other); }

  texture& operator=(texture&& other) noexcept {
    const store taken = other.release();
    this->store_.release();
    this->store_ = taken;
    return *this;
  }

  queue get_associated_accelerator_view() const {
    return reamp_detail::share_queue(reamp_source_associated_queue(reamp_detail::source_of(this->store_)));
  }

  unsigned get_row_pitch() const {
    static_assert(N >= 2, "row_pitch needs a texture of rank 2 or 3 [C2338]");
    return reamp_detail::staging_row_pitch("row_pitch", this->store_);
  }

  unsigned get_depth_pitch() const {
    static_assert(N == 3, "depth_pitch needs a texture of rank 3 [C2338]");
    return reamp_detail::staging_row_pitch("depth_pitch", this->store_) *
           static_cast<unsigned>(this->store_.finest.sides.y);
  }

  REAMP_DETAIL_PROPERTY(associated_accelerator_view, queue);
  REAMP_DETAIL_PROPERTY(row_pitch, unsigned);
  REAMP_DETAIL_PROPERTY(depth_pitch, unsigned);

  void* data() { return reamp_detail::staging_address(this->store_, true); }
  const void* data() const { return reamp_detail::staging_address(this->store_, false); }

  void copy_to(texture& to) const { reamp_detail::copy_all_levels(this->store_, to.store_, nullptr); }
  void copy_to(const writeonly_texture_view<T, N>& to) const {
    reamp_detail::copy_all_levels(this->store_, internals::store_of(to), nullptr);
  }

  void set(const index<N>& where, const T& value) restrict(amp) {
    static_assert(
        traits::is_read_write,
        "texture::set needs int, uint or float texels; write others through a texture_view [C2338]");
    const reamp_detail::texel_point point = reamp_detail::to_texel_point(where, 0);
    const reamp_detail::mip_level<N> texels = this->store_.template top<N>();
    if (!texels.contains(point))
      return;
    // The read never happens. It makes the launch refuse narrower texels, as for any kernel that does both.
    T& stored = reinterpret_cast<T*>(this->store_.origin())[texels.position(point)];
    stored = this->store_.bits == 32 ? T(value) : T(stored);
  }

private:
  texture(place where, const shape& sizes, unsigned bits, unsigned levels)
      : base(reamp_detail::adopt_reference(),
             reamp_detail::allocate_texture(reamp_detail::texture_kind{N, traits::format::kind, traits::count,
                                                                       traits::narrowest, traits::widest,
                                                                       traits::is_read_write},
                                            reamp_detail::to_texel_point(sizes, 1), bits, levels, where)) {}

  texture(place where, const store& from) : texture(where, extent_of(from), from.bits, from.levels) {
    reamp_detail::copy_all_levels(from, this->store_, nullptr);
  }

  static shape extent_of(const store& from) {
    reamp_detail::source_of(from);
    return base::to_extent(from.finest.sides);
  }

  static place place_at(const queue& view) { return place{reamp_detail::chosen_queue(view), nullptr}; }
  static place place_at(const queue& view, const queue& associated) {
    return place{reamp_detail::internals::queue_of(view), reamp_detail::internals::queue_of(associated)};
  }

  static unsigned natural_bits() {
    static_assert(traits::widest >= 32,
                  "norm and unorm texels have no natural width: give the bits per scalar "
                  "element, and any data as packed bytes [C2338]");
    return traits::widest;
  }

  // Leaves a texture with no texels and an extent of zeros.
  store release() noexcept {
    const store owned = this->store_;
    this->store_ = store();
    return owned;
  }
};

} // namespace graphics
} // namespace Concurrency
