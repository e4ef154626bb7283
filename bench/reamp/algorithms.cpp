#include "amp_run.h"

#include <reamp/algorithms.h>

namespace bench {
namespace {

using Words = array_view<const unsigned>;

void reduce(const accelerator_view& queue, array_view<unsigned> sum, Words words) {
  sum[0] = reamp::reduce(queue, words);
}

void scan(const accelerator_view& queue, array_view<unsigned> sums, Words words) {
  reamp::inclusive_scan(queue, words, sums);
}

void sort(const accelerator_view& queue, array_view<unsigned> sorted, Words words) {
  reamp::transform(queue, words, sorted, [](unsigned word) restrict(amp) { return word; });
  reamp::sort(queue, sorted);
}

const Registration kAll[] = {{"reamp::reduce", onDevice(reduce)},
                             {"reamp::inclusive_scan", onDevice(scan)},
                             {"reamp::sort", onDevice(sort)}};

} // namespace
} // namespace bench
