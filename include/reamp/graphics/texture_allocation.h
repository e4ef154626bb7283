// The host's checks on a new texture or view. They take plain numbers, so that all texel types and ranks
// share one copy.
#pragma once

#include <reamp/accelerator_view.h>
#include <reamp/detail/shape_checks.h>
#include <reamp/direct3d.h>
#include <reamp/graphics/texel_store.h>

namespace Concurrency {
namespace reamp_detail {

// Where a texture lives. A null queue is the default device's.
struct texture_place {
  reamp_queue* queue;
  reamp_queue* associated; // Null unless one was given.
};

// What the type of a texture says.
struct texture_kind {
  int rank;
  reamp_texel_scalar scalar;
  unsigned components;
  unsigned narrowest;
  unsigned widest;
  bool is_read_write;
};

inline bool runs_kernels(const reamp_queue* queue) {
  return reamp_device_get_info(reamp_queue_device(queue))->runs_kernels != 0;
}

inline std::string describe(texel_point point, int rank) {
  const int components[] = {point.z, point.y, point.x};
  return describe(components + 3 - rank, rank);
}

inline reamp_source* source_of(const texel_store& store) {
  if (!store.head.source)
    throw uninitialized_object("texture: its texels have been moved to another texture");
  return store.head.source;
}

inline bool is_staging(const texel_store& store) {
  return !runs_kernels(reamp_source_queue(source_of(store)));
}

inline texture_place place_of(const texel_store& store) {
  return texture_place{reamp_source_queue(source_of(store)),
                       is_staging(store) ? reamp_source_associated_queue(store.head.source) : nullptr};
}

// 0 asks for the width of the scalar type itself.
inline unsigned checked_bits(const texture_kind& kind, unsigned bits) {
  if (bits == 0)
    bits = kind.widest == 64 ? 64 : 32;
  if (bits != 8 && bits != 16 && bits != 32 && bits != 64)
    refuse("texture: the bits per scalar element must be 8, 16, 32 or 64, not " + std::to_string(bits));
  if (bits < kind.narrowest || bits > kind.widest) {
    std::string allowed = std::to_string(kind.narrowest);
    for (unsigned wider = 2 * kind.narrowest; wider <= kind.widest; wider *= 2)
      allowed += (wider == kind.widest ? " or " : ", ") + std::to_string(wider);
    throw unsupported_feature(
        ("texture: this texel type has " + allowed + " bits per scalar element, not " + std::to_string(bits))
            .c_str());
  }
  return bits;
}

// 0 asks for the full chain.
inline unsigned checked_levels(texel_point sides, int rank, unsigned levels) {
  const int limit = rank == 3 ? 2048 : 16384;
  for (const int side : {sides.x, sides.y, sides.z})
    if (side < 1 || side > limit)
      refuse("texture: every dimension of the extent " + describe(sides, rank) + " must be from 1 to " +
             std::to_string(limit));
  unsigned most = 0;
  while ((sides.x | sides.y | sides.z) >> most != 0)
    ++most;
  if (levels > most)
    refuse("texture: the extent " + describe(sides, rank) + " has at most " + std::to_string(most) +
           " mipmap levels, not " + std::to_string(levels));
  return levels == 0 ? most : levels;
}

// Of all the levels.
inline std::uint64_t packed_bytes(const texel_store& store) {
  std::uint64_t texels = 0;
  for (unsigned level = 0; level < store.levels; ++level) {
    const texel_point sides = store.finest.sides_after(level);
    texels += static_cast<std::uint64_t>(sides.x * sides.y) * static_cast<unsigned>(sides.z);
  }
  return texels * store.texel_bytes();
}

inline reamp_source* create_texture_source(texture_place place, std::uint64_t bytes) {
  reamp_source* source = nullptr;
  if (place.associated && !runs_kernels(place.queue) && runs_kernels(place.associated)) {
    check(reamp_source_create_staging(place.queue, place.associated, bytes, &source));
    return source;
  }
  check(reamp_source_create_array(place.queue, bytes, REAMP_ACCESS_NONE, &source));
  if (runs_kernels(reamp_source_queue(source)))
    return source;
  reamp_source_release(source);
  throw unsupported_feature("texture: the CPU accelerator holds only staging textures, whose associated "
                            "accelerator_view is of another accelerator");
}

// The caller gets the reference to the source.
inline texel_store allocate_texture(const texture_kind& kind, texel_point sides, unsigned bits,
                                    unsigned levels, texture_place place) {
  texel_store store = texel_store();
  store.finest.sides = sides;
  store.bits = checked_bits(kind, bits);
  store.levels = checked_levels(sides, kind.rank, levels);
  store.rank = kind.rank;
  store.components = kind.components;

  // data_length, and the position of a texel in a kernel, have 32 bits.
  const std::uint64_t bytes = packed_bytes(store);
  if (bytes >> 32 != 0)
    throw out_of_memory(("texture: the extent " + describe(sides, kind.rank) + " needs " +
                         std::to_string(bytes) + " bytes, and a texture must have less than 4 GiB")
                            .c_str());
  const std::uint64_t words = (bytes + 3) / 4;
  for (int& size : store.extents)
    size = 1;
  store.extents[6] = static_cast<int>(words);
  store.head.source = create_texture_source(place, words * 4);
  reamp_source_make_texture(store.head.source, !kind.is_read_write || store.bits == 32);
#ifdef __MINGW32__
  const reamp_texture_shape shape = {static_cast<unsigned>(kind.rank),
                                     kind.scalar,
                                     kind.components,
                                     store.bits,
                                     static_cast<unsigned>(sides.x),
                                     static_cast<unsigned>(sides.y),
                                     static_cast<unsigned>(sides.z),
                                     store.levels};
  if (const reamp_status status = reamp_direct3d_describe_texture(store.head.source, &shape)) {
    store.release();
    throw_failure(status);
  }
#endif
  return store;
}

inline void check_levels(const char* what, const texel_store& store, unsigned first, unsigned count) {
  source_of(store);
  if (count == 0)
    refuse(std::string(what) + ": the number of mipmap levels must be at least 1");
  if (first >= store.levels || count > store.levels - first)
    refuse(std::string(what) + ": there is no mipmap level " +
           std::to_string(std::uint64_t(first) + count - 1) + "; the last is " +
           std::to_string(store.levels - 1));
}

// For a view. It adds no reference.
inline texel_store select_levels(const texel_store& whole, unsigned first, unsigned count) {
  if (is_staging(whole))
    refuse("texture_view: a staging texture cannot have views");
  check_levels("texture_view", whole, first, count);
  texel_store part = whole;
  part.finest = whole.finest.after(first);
  part.levels = count;
  return part;
}

// Waits for the copies that use a staging texture. Any other has no address.
inline void* staging_address(const texel_store& store, bool writes) {
  if (!is_staging(store))
    return nullptr;
  // The runtime stamps the view, and another thread may be reading this one.
  texel_store own = store;
  const reamp_view_ref words = {&own.head, 7, 4};
  check(reamp_view_access_host(words, writes));
  return reamp_view_host_origin(&own.head);
}

inline unsigned staging_row_pitch(const char* what, const texel_store& store) {
  if (!is_staging(store))
    refuse(std::string(what) + ": only a staging texture has pitches");
  return static_cast<unsigned>(store.finest.sides.x) * store.texel_bytes();
}

} // namespace reamp_detail
} // namespace Concurrency
