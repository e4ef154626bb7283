// A scan reads its input twice: for the sum of each chunk, and then with the sum of the chunks before. Doing
// with one reading would need tiles that wait for each other, which only some GPUs allow.
#pragma once

#include <reamp/algorithms/reduce.h>

namespace reamp::detail {

enum class scan_kind { inclusive, exclusive };

template <class T, class Source, class Op>
struct chunk_scanner {
  bool has_carry(int number) const restrict(amp) { return number > 0 || before.exists; }

  // Any value, if there is none.
  T carry_into(int number) const restrict(amp) {
    return number > 0 ? carries[number - 1] : before.exists ? *before.value : source(0);
  }

  Source source;
  Op op;
  start<T> before;
  scan_kind kind;
  array_view<const T> carries;
  array_view<T> out;
};

template <class T, class Source, class Op>
struct serial_scanner : chunk_scanner<T, Source, Op> {
  void operator()(const chunk& part) const restrict(amp) {
    const int first = static_cast<int>(part.first);
    const int length = static_cast<int>(part.length);
    const T carry = this->carry_into(part.number);
    T sum = this->has_carry(part.number) ? static_cast<T>(this->op(carry, this->source(first))) : carry;
    if (this->kind == scan_kind::inclusive) {
      this->out[first] = sum;
      for (int i = 1; i < length; ++i)
        this->out[first + i] = sum = this->op(sum, this->source(first + i));
    } else {
      this->out[first] = carry;
      for (int i = 1; i < length; ++i) {
        const T next = this->op(sum, this->source(first + i));
        this->out[first + i] = sum;
        sum = next;
      }
    }
  }
};

// Sums of numbers in a core's lanes, for a chunk of whole blocks. Each is the one a row before it plus the
// sixteen elements between them, which are four sums of four.
template <class T, class Source, class Op>
struct lane_scanner : chunk_scanner<T, Source, Op> {
  static constexpr int block = 256;

  void operator()(const chunk& part, unsigned thread, const tile_barrier& barrier) const restrict(amp) {
    tile_static T fours[core_lanes + block];
    tile_static T carry;
    constexpr T zero = -T(0);
    const int lane = static_cast<int>(thread);
    const int lag = this->kind == scan_kind::exclusive ? 1 : 0;
    fours[lane] = zero;
    T sum = this->has_carry(part.number) ? this->carry_into(part.number) : zero;
    for (int done = 0; done < static_cast<int>(part.length); done += block) {
      const int first = static_cast<int>(part.first) + done;
      T head = zero;
      for (int back = 0; back < 4; ++back)
        head += lane >= lag + back ? this->source(first + lane - lag - back) : zero;
      fours[core_lanes + lane] = head;
      for (int row = core_lanes; row < block; row += core_lanes) {
        const int at = first + row + lane - lag;
        fours[core_lanes + row + lane] =
            (this->source(at - 3) + this->source(at - 2)) + (this->source(at - 1) + this->source(at));
      }
      const T lagging = lag != 0 ? this->source(first + block - 1) : zero;
      barrier.wait();

      for (int row = 0; row < block; row += core_lanes) {
        const int at = core_lanes + row + lane;
        sum += (fours[at - 12] + fours[at - 8]) + (fours[at - 4] + fours[at]);
        this->out[first + row + lane] = sum;
      }
      if (lane == core_lanes - 1)
        carry = sum + lagging;
      meet(barrier);
      sum = carry;
    }
  }
};

template <class T, class Source, class Op>
struct tile_scanner : chunk_scanner<T, Source, Op> {
  void operator()(const chunk& part, unsigned thread, const tile_barrier& barrier) const restrict(amp) {
    constexpr int items = thread_items<T>;
    tile_static slot<T> tile[tile_items<T>];
    tile_static tile_prefixes<T> prefixes;
    const Op& op = this->op;
    const auto [number, first, length] = part;

    T carry = this->carry_into(number);
    bool has_carry = this->has_carry(number);
    for (unsigned done = 0; done < length; done += tile_items<T>) {
      const unsigned present = lesser(length - done, tile_items<T>);
      load_tile<items>(tile, this->source, first + done, present, thread, barrier);
      slot<T> own[items];
      *own[0] = *tile[thread * items];
      for (int i = 1; i < items; ++i)
        *own[i] = op(*own[i - 1], *tile[thread * items + i]);
      prefixes.compute(thread, *own[items - 1], op, barrier);

      T prefix = carry;
      if (thread > 0) {
        const T earlier = prefixes.through(thread - 1, op);
        prefix = has_carry ? static_cast<T>(op(carry, earlier)) : earlier;
      }
      T previous = prefix;
      for (int i = 0; i < items; ++i) {
        const T sum = has_carry || thread > 0 ? static_cast<T>(op(prefix, *own[i])) : *own[i];
        *tile[thread * items + i] = this->kind == scan_kind::inclusive ? sum : previous;
        previous = sum;
      }
      carry = has_carry ? static_cast<T>(op(carry, prefixes.total())) : prefixes.total();
      has_carry = true;
      barrier.wait(); // A scan in place overwrites what other threads have read.

      store_tile<items>(tile, this->out, first + done, present, thread);
    }
  }
};

template <class T, class Op>
constexpr bool adds_numbers = std::is_arithmetic_v<T> && sizeof(T) >= sizeof(int) &&
                              (std::is_same_v<Op, plus<void>> || std::is_same_v<Op, plus<T>>);

// An exclusive one needs something `before`.
template <class T, class Source, class Op>
void scan(const place& where, const Source& source, const array_view<T>& out, const Op& op,
          const start<T>& before, scan_kind kind) {
  const chunks parts = chunks_for<T>(where, out.extent[0]);
  const array_view<T> carries(parts.count());
  if (parts.count() > 1)
    scan(where, elements<T>{reduce_chunks<T>(where, parts, source, op)}, carries, op, before,
         scan_kind::inclusive);

  const chunk_scanner<T, Source, Op> job{source, op, before, kind, carries, out};
  if constexpr (fits_tiles<T>)
    if (!where.is_cpu)
      return for_each_chunk_in_tile(where, parts, tile_scanner<T, Source, Op>{job});
  if constexpr (adds_numbers<T, Op>) {
    launch_on_cores<core_lanes>(where, parts[0], parts.whole(), lane_scanner<T, Source, Op>{job});
    launch_on_cores<1>(where, parts[parts.whole()], parts.count() - parts.whole(),
                       alone(serial_scanner<T, Source, Op>{job}));
  } else {
    for_each_chunk<!fits_tiles<T>>(where, parts, serial_scanner<T, Source, Op>{job});
  }
}

} // namespace reamp::detail
