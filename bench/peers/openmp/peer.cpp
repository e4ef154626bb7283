#include "harness/peer.h"

#include <omp.h>

void benchDescribe(const std::string&, std::string& description) {
  description = "`g++ -O3 -march=native -fopenmp` " __VERSION__ ", " + std::to_string(omp_get_max_threads()) +
                " threads";
}
