// Opens the contenders' libraries.
#pragma once

#include "workloads.h"

#include <filesystem>
#include <stdexcept>

namespace bench {

/// The contender's compiler or hardware is not on this machine. Any other exception is a failure.
class Unavailable : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

struct LoadedKernel {
  std::string description;
  Prepare prepare = nullptr;
};

/// Looks for PEER.so in `folder`.
LoadedKernel loadKernel(const std::filesystem::path& folder, const Contender& contender);

} // namespace bench
