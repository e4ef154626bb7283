#pragma once

#include "compiler/linking/device_record.h"

namespace reamp::compiler {

struct LinkedRecord {
  DeviceRecord record;
  std::string file;    ///< Such as `libsolver.a(step.o)`.
  size_t argument = 0; ///< The place of the argument that names the file.
  bool isInArchive = false;
};

/// The records in the objects and static libraries that a linker's arguments name. Throws std::runtime_error
/// for a damaged one. Any other fault of a file is left for the linker to report.
std::vector<LinkedRecord> findRecords(std::span<const std::string> arguments);

} // namespace reamp::compiler
