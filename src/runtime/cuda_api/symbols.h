// The kernels and device variables that the .cu files of a program have registered.
#pragma once

#include "runtime/cuda_api/allocations.h"

#include <unordered_map>

namespace reamp::runtime::cuda_api {

struct KernelEntry {
  const void* unit;
  const reamp_kernel* kernel;
  std::atomic<int> mostDynamicBytes{-1}; ///< By cudaFuncSetAttribute, if at all.
};

class Symbols {
public:
  static Symbols& all();

  struct Variable {
    void* shadow;
    const void* initial; ///< Null for zeros.
    size_t size;
    bool isManaged;
    std::map<const Gpu*, SharedAllocation> values; ///< Made at first use. A managed one has one for all.
  };

  void addKernel(const void* unit, const void* stub, const reamp_kernel* kernel);
  void addVariable(const void* unit, const std::string& name, Variable variable);

  KernelEntry& kernel(const void* stub);
  SharedAllocation variable(const void* shadow, Gpu& gpu);
  /// A variable that the unit does not define may be another's.
  SharedAllocation variable(const void* unit, const std::string& name, Gpu& gpu);
  void forgetValues(const Gpu& gpu);

private:
  static SharedAllocation valueOf(Variable& variable, Gpu& gpu);

  ForkSafeMutex& mutex_ = ForkSafeMutex::create();
  std::unordered_map<const void*, KernelEntry> kernels_;
  std::map<const void*, std::shared_ptr<Variable>> byShadow_;
  std::map<std::string, std::map<const void*, std::shared_ptr<Variable>>> byName_;
};

} // namespace reamp::runtime::cuda_api
