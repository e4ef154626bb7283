// Parallel algorithms over array and array_view, in the manner of the standard library. docs/algorithms.md
// has their rules.
#pragma once

#if __cplusplus < 201703L
#error "<reamp/algorithms.h> needs -std=c++17 or later"
#endif

#include <reamp/detail/begin_shield.h>

#include <reamp/algorithms/operands.h>
#include <reamp/algorithms/radix_sort.h>
#include <reamp/algorithms/select.h>

namespace reamp {

template <class Out>
void fill(const Concurrency::accelerator_view& view, Out&& out, const detail::element_of<Out>& value) {
  const auto to = detail::output_of(out);
  const detail::place where = detail::place_for(view, to);
  const detail::start<detail::element_of<Out>> filling(value);
  to.discard_data();
  parallel_for_each(
      where.view,
      to.extent, [=](Concurrency::index<decltype(to)::rank> i) restrict(amp) { to[i] = *filling.value; });
}

template <class In, class Out, class Function>
void transform(const Concurrency::accelerator_view& view, In&& in, Out&& out, const Function& function) {
  const auto to = detail::output_of(out);
  const detail::place where = detail::place_for(view, detail::view_of(in), to);
  detail::require_same_extent("transform", detail::view_of(in), to);
  const auto from = detail::safe_from(to, detail::input_of(in));
  if (!detail::may_overlap(from, to))
    to.discard_data();
  parallel_for_each(
      where.view,
      to.extent, [=](Concurrency::index<decltype(to)::rank> i) restrict(amp) { to[i] = function(from[i]); });
}

template <class First, class Second, class Out, class Function>
void transform(const Concurrency::accelerator_view& view, First&& first, Second&& second, Out&& out,
               const Function& function) {
  const auto to = detail::output_of(out);
  const detail::place where = detail::place_for(view, detail::view_of(first), detail::view_of(second), to);
  detail::require_same_extent("transform", detail::view_of(first), detail::view_of(second));
  detail::require_same_extent("transform", detail::view_of(first), to);
  const auto a = detail::safe_from(to, detail::input_of(first));
  const auto b = detail::safe_from(to, detail::input_of(second));
  const auto combine = detail::for_kernels(function);
  if (!detail::may_overlap(a, to) && !detail::may_overlap(b, to))
    to.discard_data();
  parallel_for_each(
      where.view, to.extent, [=](Concurrency::index<decltype(to)::rank> i) restrict(amp) {
        to[i] = combine(a[i], b[i]);
      });
}

template <class In, class T = detail::element_of<In>, class Op = std::plus<>>
T reduce(const Concurrency::accelerator_view& view, In&& in, const T& init = T(), const Op& op = {}) {
  const auto line = detail::line_of(detail::input_of(in));
  return detail::reduce_all(detail::place_for(view, detail::view_of(in)), line.extent[0],
                            detail::elements<T, detail::element_of<In>>{line}, detail::for_kernels(op),
                            detail::start<T>(init));
}

template <class In, class T, class Op, class Function>
T transform_reduce(const Concurrency::accelerator_view& view, In&& in, const T& init, const Op& op,
                   const Function& function) {
  const auto line = detail::line_of(detail::input_of(in));
  const auto source = [=](unsigned at) restrict(amp) {
    return static_cast<T>(function(line[static_cast<int>(at)]));
  };
  return detail::reduce_all(detail::place_for(view, detail::view_of(in)), line.extent[0], source,
                            detail::for_kernels(op), detail::start<T>(init));
}

template <class First, class Second, class T, class Op = std::plus<>, class Function = std::multiplies<>,
          class = detail::view_type<Second>>
T transform_reduce(const Concurrency::accelerator_view& view, First&& first, Second&& second, const T& init,
                   const Op& op = {}, const Function& function = {}) {
  detail::require_same_extent("transform_reduce", detail::view_of(first), detail::view_of(second));
  const auto a = detail::line_of(detail::input_of(first));
  const auto b = detail::line_of(detail::input_of(second));
  const auto combine = detail::for_kernels(function);
  const auto source = [=](unsigned at) restrict(amp) {
    return static_cast<T>(combine(a[static_cast<int>(at)], b[static_cast<int>(at)]));
  };
  return detail::reduce_all(detail::place_for(view, detail::view_of(first), detail::view_of(second)),
                            a.extent[0], source, detail::for_kernels(op), detail::start<T>(init));
}

template <class In, class Less = std::less<>>
auto min_element(const Concurrency::accelerator_view& view, In&& in, const Less& less = {}) {
  const auto from = detail::input_of(in);
  unsigned rest =
      detail::find_least(detail::place_for(view, from), detail::line_of(from), detail::for_kernels(less));
  Concurrency::index<decltype(from)::rank> found;
  for (int d = from.rank; d-- > 0; rest /= from.extent[d])
    found[d] = static_cast<int>(rest % from.extent[d]);
  return found;
}

template <class In, class Less = std::less<>>
auto max_element(const Concurrency::accelerator_view& view, In&& in, const Less& less = {}) {
  using element = detail::element_of<In>;
  const auto is_less = detail::for_kernels(less);
  return reamp::min_element(
      view, in, [=](const element& a, const element& b) restrict(amp) { return is_less(b, a); });
}

namespace detail {

template <class T, class U, int N, int K, class Op>
void scan_view(const char* algorithm, const accelerator_view& view, const array_view<const T, N>& in,
               const array_view<U, K>& out, const Op& op, const start<U>& before, scan_kind kind) {
  require_same_extent(algorithm, in, out);
  const array_view<const T> from = line_of(safe_from(out, in));
  const written_line<U, K> to(out, may_overlap(from, out) ? old_values::needed : old_values::overwritten);
  scan(place_for(view, in, out), elements<U, T>{from}, to.line(), for_kernels(op), before, kind);
  to.deliver();
}

} // namespace detail

template <class In, class Out, class Op = std::plus<>>
void inclusive_scan(const Concurrency::accelerator_view& view, In&& in, Out&& out, const Op& op = {}) {
  detail::scan_view("inclusive_scan", view, detail::input_of(in), detail::output_of(out), op, {},
                    detail::scan_kind::inclusive);
}

template <class In, class Out, class Op = std::plus<>>
void exclusive_scan(const Concurrency::accelerator_view& view, In&& in, Out&& out,
                    const detail::element_of<Out>& init = {}, const Op& op = {}) {
  detail::scan_view("exclusive_scan", view, detail::input_of(in), detail::output_of(out), op,
                    detail::start<detail::element_of<Out>>(init), detail::scan_kind::exclusive);
}

template <class Keys, class Less = std::less<>>
void sort(const Concurrency::accelerator_view& view, Keys&& keys, const Less& less = {}) {
  const detail::written_line sorted(detail::output_of(keys), detail::old_values::needed);
  detail::sort_line(detail::place_for(view, detail::view_of(keys)), sorted.line(), detail::no_values(),
                    detail::for_kernels(less));
  sorted.deliver();
}

template <class Keys, class Values, class Less = std::less<>>
void sort_by_key(const Concurrency::accelerator_view& view, Keys&& keys, Values&& values,
                 const Less& less = {}) {
  detail::require_same_extent("sort_by_key", detail::view_of(keys), detail::view_of(values));
  const detail::written_line sorted(detail::output_of(keys), detail::old_values::needed);
  const detail::written_line carried(detail::output_of(values), detail::old_values::needed);
  if (detail::may_overlap(sorted.line(), carried.line()))
    detail::amp_detail::refuse("reamp::sort_by_key: the keys and the values overlap");
  detail::sort_line(detail::place_for(view, detail::view_of(keys), detail::view_of(values)), sorted.line(),
                    detail::moving<detail::element_of<Values>>::of(carried.line()),
                    detail::for_kernels(less));
  sorted.deliver();
  carried.deliver();
}

template <class In, class Out, class Predicate>
int copy_if(const Concurrency::accelerator_view& view, In&& in, Out&& out, const Predicate& keeps) {
  const auto from = detail::input_of(in);
  const auto to = detail::output_of(out);
  const detail::place where = detail::place_for(view, from, to);
  const auto chosen = detail::count_selected(
      where, detail::line_of(detail::may_overlap(from, to) ? detail::snapshot_of(from) : from), keeps);
  const int count = chosen.count();
  if (static_cast<unsigned>(count) > to.extent.size())
    detail::amp_detail::refuse("reamp::copy_if: " + std::to_string(count) +
                               " elements are kept, but the output has room for " +
                               std::to_string(to.extent.size()));
  if (count > 0) {
    const detail::written_line whole(to, detail::old_values::needed);
    const auto written = whole.line().section(0, count);
    written.discard_data();
    detail::copy_selected(where, chosen, written);
    whole.deliver();
  }
  return count;
}

template <class In, class Counts, class BinOf = detail::identity>
void histogram(const Concurrency::accelerator_view& view, In&& in, Counts&& counts,
               const BinOf& bin_of = {}) {
  using count = detail::element_of<Counts>;
  static_assert(std::is_same_v<count, int> || std::is_same_v<count, unsigned>,
                "the counts of reamp::histogram must be int or unsigned");
  const auto from = detail::input_of(in);
  const auto to = detail::output_of(counts);
  const detail::place where = detail::place_for(view, from, to);
  const auto line = detail::line_of(detail::may_overlap(from, to) ? detail::snapshot_of(from) : from);
  const detail::written_line bins(to, detail::old_values::overwritten);
  reamp::fill(where.view, bins.line(), 0);
  detail::add_counts(where, line, bin_of, bins.line());
  bins.deliver();
}

// Each of them also without the accelerator_view.
#define REAMP_DETAIL_WITHOUT_VIEW(name)                                                                      \
  template <class Container, class... Rest, class = detail::view_type<Container>>                            \
  auto name(Container&& first, Rest&&... rest) {                                                             \
    return reamp::name(Concurrency::accelerator::get_auto_selection_view(), first, rest...);                 \
  }

REAMP_DETAIL_WITHOUT_VIEW(fill)
REAMP_DETAIL_WITHOUT_VIEW(transform)
REAMP_DETAIL_WITHOUT_VIEW(reduce)
REAMP_DETAIL_WITHOUT_VIEW(transform_reduce)
REAMP_DETAIL_WITHOUT_VIEW(min_element)
REAMP_DETAIL_WITHOUT_VIEW(max_element)
REAMP_DETAIL_WITHOUT_VIEW(inclusive_scan)
REAMP_DETAIL_WITHOUT_VIEW(exclusive_scan)
REAMP_DETAIL_WITHOUT_VIEW(sort)
REAMP_DETAIL_WITHOUT_VIEW(sort_by_key)
REAMP_DETAIL_WITHOUT_VIEW(copy_if)
REAMP_DETAIL_WITHOUT_VIEW(histogram)
#undef REAMP_DETAIL_WITHOUT_VIEW

} // namespace reamp

#include <reamp/detail/end_shield.h>
