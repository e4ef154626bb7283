// Textures and samplers that a Windows program shares with its own Direct3D 11 code.
#pragma once

#include <dxgiformat.h>
#include <reamp/direct3d_interop.h>
#include <reamp/graphics/texture_views.h>

namespace Concurrency {
namespace graphics {
namespace direct3d {

template <class T, int N>
texture<T, N> make_texture(const Concurrency::accelerator_view& view, IUnknown* object,
                           DXGI_FORMAT view_format = DXGI_FORMAT_UNKNOWN) {
  typedef reamp_detail::texel_traits<T> traits;
  reamp_texture_shape shape = {N, traits::format::kind, traits::count, 0, 0, 0, 0, 0};
  reamp_detail::check(
      reamp_direct3d_inspect_texture(reamp_detail::internals::queue_of(view), object, view_format, &shape));
  const int sides[] = {static_cast<int>(shape.depth), static_cast<int>(shape.height),
                       static_cast<int>(shape.width)};
  texture<T, N> result(Concurrency::extent<N>(sides + (3 - N)), shape.bits, shape.levels, view);
  reamp_detail::check(reamp_direct3d_adopt_texture(
      reamp_detail::texture_internals::store_of(result).head.source, object, view_format));
  return result;
}

// A view gives the whole texture.
template <class T, int N>
IUnknown* get_texture(const reamp_detail::texture_base<T, N>& source) {
  return reamp_detail::get_direct3d_object<T>(
      reamp_direct3d_get_texture, reamp_detail::source_of(reamp_detail::texture_internals::store_of(source)));
}

inline sampler make_sampler(IUnknown* object) {
  reamp_sampler_rules rules;
  reamp_detail::check(reamp_direct3d_inspect_sampler(object, &rules));
  return reamp_detail::sampler_internals::make(rules, object);
}

template <class Unused = void>
IUnknown* get_sampler(const Concurrency::accelerator_view& view, const sampler& source) {
  return reamp_detail::get_direct3d_object<Unused>(
      reamp_direct3d_get_sampler, reamp_detail::internals::queue_of(view),
      reamp_detail::sampler_internals::state_of(source), &reamp_detail::sampler_internals::rules_of(source));
}

} // namespace direct3d
} // namespace graphics
} // namespace Concurrency
