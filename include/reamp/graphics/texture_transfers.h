// Copies among textures, raw memory and iterators. Each function takes a place for the copy's event, or null
// to wait.
#pragma once

#include <reamp/detail/transfers.h>
#include <reamp/graphics/texture_allocation.h>

namespace Concurrency {
namespace reamp_detail {

// A box of texels in one level, as a view whose elements are texels in their stored format.
class texel_box {
public:
  // All of the finest level.
  explicit texel_box(const texel_store& store) : texel_box(store, texel_point{0, 0, 0}, store.finest.sides) {}

  texel_box(const texel_store& store, texel_point offset, texel_point sides)
      : head_(),
        shape_{sides.z, sides.y, sides.x, store.finest.sides.y * store.finest.sides.x, store.finest.sides.x},
        store_(store) {
    head_.source = source_of(store);
    const texel_point whole = store.finest.sides;
    if (!fits(offset.x, sides.x, whole.x) || !fits(offset.y, sides.y, whole.y) ||
        !fits(offset.z, sides.z, whole.z))
      refuse("copy: the extent " + describe(sides, store.rank) + " at " + describe(offset, store.rank) +
             " is empty or not inside the texture, whose extent is " + describe(whole, store.rank));
    head_.first = store.finest.position(offset);
  }

  const texel_store& store() const { return store_; }
  std::size_t count() const { return static_cast<std::size_t>(shape_[2] * shape_[1]) * shape_[0]; }

  reamp_view_ref reference() const {
    const reamp_view_ref result = {&head_, 3, store_.texel_bytes()};
    return result;
  }

  void require_bytes(std::size_t available) const {
    const std::size_t needed = count() * store_.texel_bytes();
    if (available < needed)
      refuse("copy: the texels take " + std::to_string(needed) + " bytes, and the host's buffer has " +
             std::to_string(available));
  }

  // An iterator gives or takes whole values, so the texels must be stored as such.
  void require_value_size(std::size_t size) const {
    if (store_.texel_bytes() != size)
      refuse("copy: iterators cannot reach texels of " + std::to_string(store_.bits) +
             " bits per scalar element; copy the raw bytes instead");
  }

  [[noreturn]] void refuse_range() const {
    refuse("copy: the range must have exactly the " + std::to_string(count()) + " texels of its destination");
  }

private:
  static bool fits(int offset, int size, int whole) {
    return offset >= 0 && size > 0 && size <= whole - offset;
  }

  mutable reamp_view head_;
  int shape_[5];
  const texel_store& store_;
};

inline void copy_bytes_in(const void* from, std::size_t bytes, const texel_box& to, reamp_event** event) {
  to.require_bytes(bytes);
  check(reamp_copy_from_host(from, to.count(), to.reference(), event));
}

inline void copy_bytes_out(const texel_box& from, void* to, std::size_t bytes, reamp_event** event) {
  from.require_bytes(bytes);
  check(reamp_copy_to_host(from.reference(), to, event));
}

template <class T, class Iterator>
void copy_range_of_texels(Iterator first, Iterator last, const texel_box& to, reamp_event** event,
                          std::true_type) {
  if (static_cast<std::size_t>(last - first) != to.count())
    to.refuse_range();
  check(reamp_copy_from_host(reamp_detail::address_behind(first), to.count(), to.reference(), event));
}

template <class T, class Iterator>
void copy_range_of_texels(Iterator first, Iterator last, const texel_box& to, reamp_event** event,
                          std::false_type) {
  element_buffer<T> buffer(to.count());
  std::size_t count = 0;
  for (; first != last && count < to.count(); ++first)
    buffer.set(count++, *first);
  if (first != last || count < to.count())
    to.refuse_range();
  check(reamp_copy_from_host(buffer.data(), count, to.reference(), event));
}

template <class T, class Iterator>
void copy_texels_in(Iterator first, Iterator last, const texel_box& to, reamp_event** event) {
  to.require_value_size(sizeof(T));
  reamp_detail::copy_range_of_texels<T>(first, last, to, event, reads_in_place<Iterator, T>());
}

template <class T, class Iterator>
void copy_texels_out(const texel_box& from, Iterator out, reamp_event** event) {
  from.require_value_size(sizeof(T));
  reamp_detail::copy_out<T>(from.reference(), from.count(), out, event, writes_in_place<Iterator, T>());
}

inline void require_same_bits(const texel_store& from, const texel_store& to) {
  if (from.bits != to.bits)
    refuse("copy: the source has " + std::to_string(from.bits) +
           " bits per scalar element, and the destination " + std::to_string(to.bits));
}

inline void copy_texel_box(const texel_box& from, const texel_box& to, reamp_event** event) {
  require_same_bits(from.store(), to.store());
  if (from.store().levels != 1 || to.store().levels != 1)
    refuse("copy: both sides of a copy between regions must have one mipmap level; use views of one level");
  if (from.store().head.source == to.store().head.source &&
      from.store().finest.first == to.store().finest.first)
    refuse("copy: the source and the destination of a copy between regions must be distinct");
  check(reamp_copy(from.reference(), to.reference(), event));
}

inline void copy_all_levels(texel_store from, texel_store to, reamp_event** event) {
  source_of(from);
  source_of(to);
  require_same_bits(from, to);
  const texel_point a = from.finest.sides;
  const texel_point b = to.finest.sides;
  if (a.x != b.x || a.y != b.y || a.z != b.z)
    refuse("copy: the source has the extent " + describe(a, from.rank) + ", and the destination " +
           describe(b, to.rank));
  if (from.levels != to.levels)
    refuse("copy: the source has " + std::to_string(from.levels) + " mipmap levels, and the destination " +
           std::to_string(to.levels));
  // The levels go through one queue, so the last one's event stands for all.
  for (unsigned left = from.levels; left > 0; --left) {
    check(reamp_copy(texel_box(from).reference(), texel_box(to).reference(), left == 1 ? event : nullptr));
    from.finest = from.finest.next();
    to.finest = to.finest.next();
  }
}

} // namespace reamp_detail
} // namespace Concurrency
