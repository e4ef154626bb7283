#pragma once

#include <reamp/detail/config.h>
#include <reamp_msvc/ppl/scheduler.h>

#include <numeric>
#include <stdexcept>

namespace Concurrency {
namespace reamp_detail {

struct partitioner {
  std::size_t grain = 0;
};

template <class Iterator>
using is_random_access = std::is_convertible<typename std::iterator_traits<Iterator>::iterator_category,
                                             std::random_access_iterator_tag>;

// Gives any element's iterator in constant time, which for a list takes a table.
template <class Iterator, bool = is_random_access<Iterator>::value>
struct positions {
  positions(Iterator first, std::size_t) : first(first) {}
  Iterator operator[](std::size_t place) const { return first + place; }

  Iterator first;
};

template <class Iterator>
struct positions<Iterator, false> : std::vector<Iterator> {
  positions(Iterator first, std::size_t count) {
    for (this->push_back(first); count > 0; --count)
      this->push_back(++first);
  }
};

template <class Body>
void for_each_place(std::size_t count, partitioner parts, const Body& body) {
  share_out(count, parts.grain, [&](std::size_t place, std::size_t end) {
    for (; place < end; ++place)
      body(place);
  });
}

} // namespace reamp_detail

class auto_partitioner : public reamp_detail::partitioner {};
class static_partitioner : public reamp_detail::partitioner {};
class affinity_partitioner : public reamp_detail::partitioner {};

class simple_partitioner : public reamp_detail::partitioner {
public:
  explicit simple_partitioner(std::size_t chunk_size) {
    if ((grain = chunk_size) == 0)
      throw std::invalid_argument("simple_partitioner: the chunk size is 0");
  }
};

template <class Index, class Function>
void parallel_for(Index first, Index last, Index step, const Function& function,
                  reamp_detail::partitioner parts = {}) {
  if (step < 1)
    throw std::invalid_argument("parallel_for: the step is less than 1");
  if (first < last)
    reamp_detail::for_each_place((std::size_t(last) - std::size_t(first) - 1) / step + 1, parts,
                                 [&](std::size_t place) {
                                   Index value = static_cast<Index>(first + place * step);
                                   function(value);
                                 });
}

template <class Index, class Function>
void parallel_for(Index first, Index last, const Function& function, reamp_detail::partitioner parts = {}) {
  Concurrency::parallel_for(first, last, Index(1), function, parts);
}

template <class Iterator, class Function, class = typename std::iterator_traits<Iterator>::iterator_category>
void parallel_for_each(Iterator first, Iterator last, const Function& function,
                       reamp_detail::partitioner parts = {}) {
  const std::size_t count = std::distance(first, last);
  const reamp_detail::positions<Iterator> at(first, count);
  reamp_detail::for_each_place(count, parts, [&](std::size_t place) { function(*at[place]); });
}

template <class... Functions>
void parallel_invoke(const Functions&... functions) {
  const std::function<void()> jobs[] = {std::cref(functions)...};
  Concurrency::parallel_for_each(
      std::begin(jobs), std::end(jobs), [](const std::function<void()>& job) { job(); },
      simple_partitioner(1));
}

template <class Input, class Output, class Function>
Output parallel_transform(Input first, Input last, Output result, const Function& function,
                          reamp_detail::partitioner parts = {}) {
  const std::size_t count = std::distance(first, last);
  const reamp_detail::positions<Input> from(first, count);
  const reamp_detail::positions<Output> to(result, count);
  reamp_detail::for_each_place(count, parts, [&](std::size_t place) { *to[place] = function(*from[place]); });
  return to[count];
}

template <class Input, class Other, class Output, class Function,
          REAMP_DETAIL_REQUIRES(!std::is_base_of<reamp_detail::partitioner, Function>::value)>
Output parallel_transform(Input first, Input last, Other other, Output result, const Function& function,
                          reamp_detail::partitioner parts = {}) {
  const std::size_t count = std::distance(first, last);
  const reamp_detail::positions<Input> left(first, count);
  const reamp_detail::positions<Other> right(other, count);
  const reamp_detail::positions<Output> to(result, count);
  reamp_detail::for_each_place(
      count, parts, [&](std::size_t place) { *to[place] = function(*left[place], *right[place]); });
  return to[count];
}

// The parts are the same on each run and are joined in order, so `join` need not be commutative.
template <class Value, class Iterator, class Reduce, class Join>
Value parallel_reduce(Iterator first, Iterator last, const Value& identity, const Reduce& reduce,
                      const Join& join) {
  struct part {
    Value value;
  };
  const std::size_t count = std::distance(first, last);
  const reamp_detail::positions<Iterator> at(first, count);
  std::vector<part> parts(count == 0 ? 1 : count < 256 ? count : 256, part{identity});
  reamp_detail::for_each_place(count == 0 ? 0 : parts.size(), simple_partitioner(1), [&](std::size_t place) {
    parts[place].value =
        reduce(at[count * place / parts.size()], at[count * (place + 1) / parts.size()], identity);
  });
  for (std::size_t place = 1; place < parts.size(); ++place)
    parts[0].value = join(parts[0].value, parts[place].value);
  return parts[0].value;
}

template <class Iterator, class Value = typename std::iterator_traits<Iterator>::value_type,
          class Join = std::plus<Value>>
Value parallel_reduce(Iterator first, Iterator last, const typename std::decay<Value>::type& identity,
                      Join join = Join()) {
  return Concurrency::parallel_reduce(
      first, last, identity,
      [&](Iterator begin, Iterator end, const Value& start) {
        return std::accumulate(begin, end, start, join);
      },
      join);
}

} // namespace Concurrency
