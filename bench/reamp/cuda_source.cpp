// With this in place of peer.cu, reamp++ builds the CUDA peer's own files.
#include "harness/peer.h"

#include <reamp/runtime.h>

#include <stdexcept>

void benchDescribe(const std::string& path, std::string& description) {
  reamp_device* device = nullptr;
  int isAccepted = 0;
  if (reamp_device_find(path.c_str(), &device) != REAMP_OK ||
      reamp_device_set_default(path.c_str(), &isAccepted) != REAMP_OK)
    throw std::runtime_error(reamp_last_error());
  if (!isAccepted)
    throw std::runtime_error("another device is the default already");
  description = std::string("the CUDA peer through `reamp++`, ") + reamp_device_get_info(device)->description;
}
