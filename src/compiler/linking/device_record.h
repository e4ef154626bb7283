// What an object file holds so that a kernel can call a restrict(amp) function of another file. The linker
// drops the section, and `ld -r` puts several records into one.
#pragma once

#include "compiler/pipeline/build_kernels.h"

#include <llvm/ADT/StringRef.h>

namespace reamp::compiler {

constexpr llvm::StringRef kDeviceSection = ".reamp.device";

struct DeviceRecord {
  BackendOptions options;            ///< Without `wantsRemarks`, `verify` and `dumpFolder`.
  std::vector<KernelSource> kernels; ///< Those that wait for the link.
  std::string bitcode;               ///< The device module.
};

/// The name of the last of the record's kernels. A linker that knows nothing of records shows it to the user.
std::string lateKernelSymbol(const DeviceRecord& record);

void embedRecord(llvm::Module& host, const DeviceRecord& record);

/// Throws std::runtime_error with the cause.
std::vector<DeviceRecord> readRecords(llvm::StringRef section);

} // namespace reamp::compiler
