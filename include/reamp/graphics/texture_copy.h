// Deep copies among textures, their views, packed bytes and iterators.
#pragma once

#include <reamp/copy.h>
#include <reamp/graphics/texture_base.h>
#include <reamp/graphics/texture_transfers.h>

namespace Concurrency {
namespace reamp_detail {

// Only declared. They see through references, const and a program's own derived classes.
template <class T, int N>
T texel_type_of(const texture_base<T, N>&);
template <class T, int N>
Concurrency::index<N> index_type_of(const texture_base<T, N>&);
template <class T, int N>
Concurrency::extent<N> extent_type_of(const texture_base<T, N>&);

// Each is invalid unless Texture is a texture or a view.
template <class Texture>
using texel_of = decltype(reamp_detail::texel_type_of(std::declval<Texture&>()));
template <class Texture>
using index_in = decltype(reamp_detail::index_type_of(std::declval<Texture&>()));
template <class Texture>
using extent_in = decltype(reamp_detail::extent_type_of(std::declval<Texture&>()));

template <class T, int N>
std::true_type accepts_texels(graphics::texture<T, N>*);
template <class T, int N>
std::true_type accepts_texels(const graphics::writeonly_texture_view<T, N>*);
template <class T, int N>
std::integral_constant<bool, !std::is_const<T>::value> accepts_texels(const graphics::texture_view<T, N>*);
std::false_type accepts_texels(...);

template <class Texture>
const texel_store& readable_store(const Texture& texture) {
  return texture_internals::store_of(texture);
}

template <class Texture>
const texel_store& writable_store(Texture& texture) {
  static_assert(
      decltype(reamp_detail::accepts_texels(static_cast<Texture*>(nullptr)))::value,
      "the destination of a copy cannot be a const texture or a texture_view of const texels [C2338]");
  return texture_internals::store_of(texture);
}

template <class Source, class Destination>
const texel_store& matching_store(Destination& texture) {
  static_assert(std::is_same<texel_of<Source>, texel_of<Destination>>::value &&
                    std::is_same<index_in<Source>, index_in<Destination>>::value,
                "a copy needs textures of the same texel type and rank [C2338]");
  return reamp_detail::writable_store(texture);
}

template <int N>
texel_box box_in(const texel_store& store, const index<N>& offset, const extent<N>& sizes) {
  return texel_box(store, reamp_detail::to_texel_point(offset, 0), reamp_detail::to_texel_point(sizes, 1));
}

} // namespace reamp_detail

namespace graphics {

// One form of copy and its asynchronous twin. `header` and `parameters` are in parentheses, and the rest is a
// call that takes `event`.
#define REAMP_DETAIL_UNWRAP(...) __VA_ARGS__
#define REAMP_DETAIL_COPY(header, parameters, ...)                                                           \
  template <REAMP_DETAIL_UNWRAP header>                                                                      \
  void copy parameters {                                                                                     \
    using namespace reamp_detail;                                                                            \
    reamp_event** const event = nullptr;                                                                     \
    __VA_ARGS__;                                                                                             \
  }                                                                                                          \
  template <REAMP_DETAIL_UNWRAP header>                                                                      \
  completion_future copy_async parameters {                                                                  \
    using namespace reamp_detail;                                                                            \
    reamp_event* started = nullptr;                                                                          \
    reamp_event** const event = &started;                                                                    \
    __VA_ARGS__;                                                                                             \
    return adopt_event(started);                                                                             \
  }

#define REAMP_DETAIL_FROM class Source, class T = reamp_detail::texel_of<Source>
#define REAMP_DETAIL_TO class Destination, class U = reamp_detail::texel_of<Destination>
#define REAMP_DETAIL_ITERATOR                                                                                \
  class Iterator, REAMP_DETAIL_REQUIRES(reamp_detail::is_iterator<Iterator>::value)
#define REAMP_DETAIL_REGION(Texture)                                                                         \
  const reamp_detail::index_in<Texture>&offset, const reamp_detail::extent_in<Texture>&sizes

// clang-format off
REAMP_DETAIL_COPY((REAMP_DETAIL_FROM),
                  (const Source& from, void* packed, unsigned bytes),
                  copy_bytes_out(texel_box(readable_store(from)), packed, bytes, event))
REAMP_DETAIL_COPY((REAMP_DETAIL_FROM),
                  (const Source& from, REAMP_DETAIL_REGION(Source), void* packed, unsigned bytes),
                  copy_bytes_out(box_in(readable_store(from), offset, sizes), packed, bytes, event))

REAMP_DETAIL_COPY((REAMP_DETAIL_TO),
                  (const void* packed, unsigned bytes, Destination&& to),
                  copy_bytes_in(packed, bytes, texel_box(writable_store(to)), event))
REAMP_DETAIL_COPY((REAMP_DETAIL_TO),
                  (const void* packed, unsigned bytes, Destination&& to, REAMP_DETAIL_REGION(Destination)),
                  copy_bytes_in(packed, bytes, box_in(writable_store(to), offset, sizes), event))

REAMP_DETAIL_COPY((REAMP_DETAIL_FROM, REAMP_DETAIL_ITERATOR),
                  (const Source& from, Iterator out),
                  copy_texels_out<T>(texel_box(readable_store(from)), out, event))
REAMP_DETAIL_COPY((REAMP_DETAIL_FROM, REAMP_DETAIL_ITERATOR),
                  (const Source& from, REAMP_DETAIL_REGION(Source), Iterator out),
                  copy_texels_out<T>(box_in(readable_store(from), offset, sizes), out, event))

// These two must be more specialised than std::copy, which argument-dependent lookup finds as well.
#define REAMP_DETAIL_COPY_RANGE_TO(cv)                                                                       \
  REAMP_DETAIL_COPY((REAMP_DETAIL_ITERATOR, template <class, int> class Kind, class T, int N,                \
                     class U = reamp_detail::texel_of<Kind<T, N>>),                                          \
                    (Iterator first, Iterator last, cv Kind<T, N>& to),                                      \
                    copy_texels_in<U>(first, last, texel_box(writable_store(to)), event))
REAMP_DETAIL_COPY_RANGE_TO()
REAMP_DETAIL_COPY_RANGE_TO(const)
REAMP_DETAIL_COPY((REAMP_DETAIL_ITERATOR, REAMP_DETAIL_TO),
                  (Iterator first, Iterator last, Destination&& to, REAMP_DETAIL_REGION(Destination)),
                  copy_texels_in<U>(first, last, box_in(writable_store(to), offset, sizes), event))

REAMP_DETAIL_COPY((REAMP_DETAIL_FROM, REAMP_DETAIL_TO),
                  (const Source& from, Destination&& to),
                  copy_all_levels(readable_store(from), matching_store<Source>(to), event))
REAMP_DETAIL_COPY((REAMP_DETAIL_FROM, REAMP_DETAIL_TO),
                  (const Source& from, const reamp_detail::index_in<Source>& start, Destination&& to,
                   REAMP_DETAIL_REGION(Destination)),
                  copy_texel_box(box_in(readable_store(from), start, sizes),
                                 box_in(matching_store<Source>(to), offset, sizes), event))
// clang-format on

#undef REAMP_DETAIL_COPY_RANGE_TO
#undef REAMP_DETAIL_REGION
#undef REAMP_DETAIL_ITERATOR
#undef REAMP_DETAIL_TO
#undef REAMP_DETAIL_FROM
#undef REAMP_DETAIL_COPY
#undef REAMP_DETAIL_UNWRAP

} // namespace graphics

// Programs also write concurrency::copy for textures.
using graphics::copy;
using graphics::copy_async;

} // namespace Concurrency
