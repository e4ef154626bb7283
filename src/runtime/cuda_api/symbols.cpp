#include "runtime/cuda_api/symbols.h"

#include "runtime/core/byte_copy.h"

#include <cstring>

namespace reamp::runtime::cuda_api {

Symbols& Symbols::all() {
  static auto* instance = new Symbols;
  return *instance;
}

void Symbols::addKernel(const void* unit, const void* stub, const reamp_kernel* kernel) {
  std::lock_guard lock(mutex_);
  KernelEntry& entry = kernels_[stub];
  entry.unit = unit;
  entry.kernel = kernel;
}

// The files that share a template's or an inline variable share its shadow.
void Symbols::addVariable(const void* unit, const std::string& name, Variable variable) {
  std::lock_guard lock(mutex_);
  std::shared_ptr<Variable>& named = byName_[name][unit];
  if (const auto known = byShadow_.find(variable.shadow);
      known != byShadow_.end() && known->second->size == variable.size) {
    named = known->second;
    return;
  }
  if (variable.isManaged && variable.initial)
    std::memcpy(variable.shadow, variable.initial, variable.size);
  named = std::make_shared<Variable>(std::move(variable));
  if (named->shadow)
    byShadow_[named->shadow] = named;
}

KernelEntry& Symbols::kernel(const void* stub) {
  std::lock_guard lock(mutex_);
  const auto found = kernels_.find(stub);
  if (found == kernels_.end())
    refuse(cudaErrorInvalidDeviceFunction, "the function is not a __global__ one that reamp++ has compiled");
  return found->second;
}

SharedAllocation Symbols::valueOf(Variable& variable, Gpu& gpu) {
  SharedAllocation& value = variable.values[variable.isManaged ? nullptr : &gpu];
  if (value)
    return value;
  if (variable.isManaged)
    return value =
               Allocations::all().add(gpu, Allocation::Kind::ManagedVariable, variable.size, variable.shadow);
  SharedAllocation fresh = Allocations::all().add(gpu, Allocation::Kind::Variable, variable.size);
  const Transfer whole{variable.size, 1, 1, {}, {}};
  if (variable.initial)
    copyBytes({nullptr, variable.initial}, {&fresh->source()}, whole, gpu.accelerator().defaultQueue(),
              Completion::Later);
  else
    fillBytes(fresh->source(), whole, 0, gpu.accelerator().defaultQueue());
  return value = std::move(fresh);
}

SharedAllocation Symbols::variable(const void* shadow, Gpu& gpu) {
  std::lock_guard lock(mutex_);
  const auto found = byShadow_.find(shadow);
  if (found == byShadow_.end())
    refuse(cudaErrorInvalidSymbol, "the symbol is not a __device__ or __constant__ variable");
  return valueOf(*found->second, gpu);
}

SharedAllocation Symbols::variable(const void* unit, const std::string& name, Gpu& gpu) {
  std::lock_guard lock(mutex_);
  const auto named = byName_.find(name);
  if (named == byName_.end())
    refuse(cudaErrorInvalidSymbol, "no file of the program defines the device variable ", name);
  const auto own = named->second.find(unit);
  return valueOf(*(own == named->second.end() ? named->second.begin() : own)->second, gpu);
}

void Symbols::forgetValues(const Gpu& gpu) {
  std::lock_guard lock(mutex_);
  for (const auto& [name, byUnit] : byName_)
    for (const auto& [unit, variable] : byUnit)
      std::erase_if(variable->values,
                    [&](const auto& value) { return !value.second || &value.second->gpu() == &gpu; });
}

} // namespace reamp::runtime::cuda_api

using namespace reamp::runtime;
using namespace reamp::runtime::cuda_api;

void __cudaAddKernel(const void* unit, const void* stub, const reamp_kernel* kernel) {
  respond([&] { Symbols::all().addKernel(unit, stub, kernel); });
}

void __cudaAddVariable(const void* unit, void* shadow, const char* name, const void* initial, size_t size,
                       int isManaged) {
  respond([&] { Symbols::all().addVariable(unit, name, {shadow, initial, size, isManaged != 0, {}}); });
}

cudaError_t cudaGetSymbolAddress(void** pointer, const void* symbol) {
  return respond(
      [&] { required(pointer, "pointer") = Symbols::all().variable(symbol, Gpu::current())->pointer(); });
}

cudaError_t cudaGetSymbolSize(size_t* size, const void* symbol) {
  return respond([&] { required(size, "size") = Symbols::all().variable(symbol, Gpu::current())->size(); });
}
