// Opens the contenders' libraries.
#pragma once

#include "peer.h"

#include <filesystem>
#include <stdexcept>

namespace bench {

/// The contender's compiler or hardware is not on this machine. Any other exception is a failure.
class Unavailable : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

struct Contender {
  std::string name;
  std::string device;
  std::string description;
  const Kernels* kernels = nullptr;
};

/// `name` is LIBRARY or LIBRARY@DEVICE. Looks for LIBRARY.so in `folder`.
Contender loadContender(const std::filesystem::path& folder, const std::string& name);

/// Asks the contender for its description, which also finds out whether it can run.
inline Contender described(Contender contender, decltype(benchDescribe)* describe) {
  try {
    describe(contender.device, contender.description);
  } catch (const std::exception& reason) {
    throw Unavailable(reason.what());
  }
  return contender;
}

} // namespace bench
