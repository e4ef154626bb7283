#include "harness/host_run.h"

namespace {

void doubleEach(const float*, const float*, unsigned* numbers, int size) {
  for (int i = 0; i < size; ++i)
    numbers[i] *= 2;
}

const bench::Registration kRoundTrip("round trip", bench::onHost(doubleEach));

} // namespace

void benchDescribe(const std::string&, std::string& description) {
  description = "`g++ -O2` " __VERSION__;
}
