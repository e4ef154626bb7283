// Devices and buffers that a Windows program shares with its own Direct3D 11 code.
#pragma once

#include <reamp/array.h>
#include <reamp/direct3d.h>

namespace Concurrency {
namespace reamp_detail {

// A program that asks for Direct3D's objects expects its default accelerator to have them. The object exists
// only in such a program, and is older than any global array.
template <class>
__attribute__((constructor(101))) void prefer_direct3d() {
  reamp_direct3d_prefer();
}

template <class Dependent, class Function, class... Arguments>
IUnknown* get_direct3d_object(Function get, Arguments... arguments) {
  static_cast<void>(&prefer_direct3d<Dependent>);
  IUnknown* object = nullptr;
  check(get(arguments..., &object));
  return object;
}

} // namespace reamp_detail

namespace direct3d {

inline accelerator_view create_accelerator_view(IUnknown* device,
                                                queuing_mode mode = queuing_mode_automatic) {
  reamp_queue* queue = nullptr;
  reamp_detail::check(reamp_direct3d_adopt_device(device, static_cast<reamp_queuing_mode>(mode), &queue));
  return reamp_detail::adopt_queue(queue);
}

template <class Unused = void>
IUnknown* get_device(const accelerator_view& view) {
  return reamp_detail::get_direct3d_object<Unused>(reamp_direct3d_get_device,
                                                   reamp_detail::internals::queue_of(view));
}

template <class T, int N>
array<T, N> make_array(const extent<N>& sizes, const accelerator_view& view, IUnknown* buffer) {
  reamp_detail::window<N> whole = reamp_detail::window<N>::dense(sizes);
  reamp_detail::check(reamp_direct3d_adopt_buffer(
      reamp_detail::internals::queue_of(view), buffer,
      reamp_detail::container_bytes("array", whole.shape, N, sizeof(T)), &whole.head.source));
  return reamp_detail::internals::make<array<T, N>>(reamp_detail::adopt_reference(), whole);
}

template <class T, int N>
IUnknown* get_buffer(const array<T, N>& source) {
  return reamp_detail::get_direct3d_object<T>(reamp_direct3d_get_buffer,
                                              reamp_detail::internals::window_of(source).head.source);
}

} // namespace direct3d
} // namespace Concurrency
