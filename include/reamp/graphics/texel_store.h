// What a texture and its views share: which texels of a source they see. The source holds the levels one
// after another, finest first, each dense and row-major.
#pragma once

#include <reamp/extent.h>
#include <reamp/runtime.h>

// As those of kernel_entry.h, but the objects begin with a view of rank 7 and 4-byte elements.
#define REAMP_DETAIL_TEXTURE __attribute__((annotate("reamp.array", 7, 4)))
#define REAMP_DETAIL_TEXTURE_VIEW __attribute__((annotate("reamp.view", 7, 4)))

namespace Concurrency {
namespace reamp_detail {

// `x` runs along AMP's last dimension.
struct texel_point {
  int x, y, z;
};

// `rest` stands for the dimensions that the rank does not reach.
template <class Coordinates>
texel_point to_texel_point(const Coordinates& point, int rest) restrict(cpu, amp) {
  const int rank = Coordinates::rank;
  return texel_point{point[rank - 1], rank > 1 ? point[rank > 1 ? rank - 2 : 0] : rest,
                     rank > 2 ? point[0] : rest};
}

inline int mip_side(int side, unsigned level) restrict(cpu, amp) {
  return side >> level > 1 ? side >> level : 1;
}

// The sides that rank N does not reach are 1. So the host may take any level as one of rank 3.
template <int N>
struct mip_level {
  texel_point sides;
  unsigned first; // The position of texel 0.

  unsigned texel_count() const restrict(cpu, amp) {
    return static_cast<unsigned>(sides.x) * static_cast<unsigned>(N > 1 ? sides.y : 1) *
           static_cast<unsigned>(N > 2 ? sides.z : 1);
  }

  texel_point sides_after(unsigned levels) const restrict(cpu, amp) {
    return texel_point{mip_side(sides.x, levels), mip_side(sides.y, levels), mip_side(sides.z, levels)};
  }

  mip_level next() const restrict(cpu, amp) { return mip_level{sides_after(1), first + texel_count()}; }

  mip_level after(unsigned levels) const restrict(cpu, amp) {
    mip_level level = *this;
    for (unsigned i = 0; i < levels; ++i)
      level = level.next();
    return level;
  }

  bool contains(texel_point point) const restrict(cpu, amp) {
    bool inside = static_cast<unsigned>(point.x) < static_cast<unsigned>(sides.x);
    inside &= N < 2 || static_cast<unsigned>(point.y) < static_cast<unsigned>(sides.y);
    inside &= N < 3 || static_cast<unsigned>(point.z) < static_cast<unsigned>(sides.z);
    return inside;
  }

  unsigned position(texel_point point) const restrict(cpu, amp) {
    const unsigned row = N > 1 ? static_cast<unsigned>(point.z * sides.y + point.y) : 0;
    return first + row * static_cast<unsigned>(sides.x) + static_cast<unsigned>(point.x);
  }
};

// Plain data, whose owner counts the reference to the source.
//
// To the runtime this is a view of all the source's words, as reamp/abi.h describes. Of a texture that is
// captured by reference, a kernel gets only that view. So the view has six more dimensions of extent 1, whose
// pitches mean nothing to an address, and carry the description of the texels.
struct texel_store {
  mutable reamp_view head;
  int extents[7];

  mip_level<3> finest;
  unsigned levels;
  unsigned bits;

  // Only for the host.
  int rank;
  unsigned components;

  template <int N>
  mip_level<N> top() const restrict(cpu, amp) {
    return mip_level<N>{finest.sides, finest.first};
  }

  char* origin() const restrict(amp) { return head.origin.pointer; }
  unsigned texel_bytes() const { return components * bits / 8; }

  // Adds no reference.
  void assign(const texel_store& from) restrict(cpu) { *this = from; }
  void assign(const texel_store& from) restrict(amp) {
    head.origin.pointer = from.head.origin.pointer;
    finest = from.finest;
    levels = from.levels;
    bits = from.bits;
  }

  void retain() const restrict(cpu) { reamp_source_retain(head.source); }
  void retain() const restrict(amp) {}
  void release() const restrict(cpu) { reamp_source_release(head.source); }
  void release() const restrict(amp) {}
};

static_assert(offsetof(texel_store, rank) == sizeof(reamp_view) + (7 + 6) * 4, "");

} // namespace reamp_detail
} // namespace Concurrency
