#include "amp_run.h"

#include <stdexcept>

void benchDescribe(const std::string& device, std::string& description) try {
  const std::wstring name = bench::queueOf(device).accelerator.description;
  description = "`reamp++ -O3`, " + std::string(name.begin(), name.end());
} catch (const concurrency::runtime_exception&) {
  throw std::runtime_error("there is no device " + device);
}
