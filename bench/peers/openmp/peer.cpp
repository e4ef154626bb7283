#include "harness/peer.h"

#include <omp.h>

void benchDescribe(const std::string&, std::string& description) {
  description = "`" OPENMP_FLAGS "`, " __VERSION__ ", " + std::to_string(omp_get_max_threads()) + " threads";
}
