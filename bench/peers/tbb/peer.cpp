// The standard library's parallel algorithms, which libstdc++ runs on oneTBB.
#include "harness/host_run.h"

#include <algorithm>
#include <execution>
#include <numeric>
#include <tbb/version.h>

namespace {

using std::execution::par_unseq;

void reduce(const unsigned* words, const float*, unsigned* sum, int size) {
  *sum = std::reduce(par_unseq, words, words + size);
}

void scan(const unsigned* words, const float*, unsigned* sums, int size) {
  std::inclusive_scan(par_unseq, words, words + size, sums);
}

void sort(const unsigned* words, const float*, unsigned* sorted, int size) {
  std::copy_n(par_unseq, words, size, sorted);
  std::sort(par_unseq, sorted, sorted + size);
}

const bench::Registration kAll[] = {{"reamp::reduce", bench::onHost(reduce)},
                                    {"reamp::inclusive_scan", bench::onHost(scan)},
                                    {"reamp::sort", bench::onHost(sort)}};

} // namespace

void benchDescribe(const std::string&, std::string& description) {
  description = "`par_unseq` of `g++ -O3 -fopenmp-simd` " __VERSION__ ", oneTBB " TBB_VERSION_STRING;
}
