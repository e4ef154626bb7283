#pragma once

#include "runtime/compute/buffer.h"
#include "runtime/core/grid_launch.h"

struct reamp_function {};

namespace reamp::runtime::compute {

/// A kernel, and what is bound to its parameters. A binding that is refused changes nothing.
class Function final : public reamp_function {
public:
  explicit Function(Kernel& kernel);

  Kernel& kernel() const { return kernel_; }
  const reamp_parameter_info* parameter(uint32_t index) const {
    return index < bindings_.size() ? &bindings_[index].info : nullptr;
  }

  void bindValue(std::string_view name, const void* data, size_t size);
  void bindBuffer(std::string_view name, DataBuffer& buffer, uint64_t offset, uint64_t size);
  void bindLocal(std::string_view name, size_t size);
  void bindSampler(std::string_view name, uint32_t sampler);

  /// It fills in GridHeader::tileMemory.
  void dispatch(Queue& queue, const image::GridHeader& grid);

private:
  using Kind = image::Parameter::Kind;

  struct Binding {
    const image::Parameter* parameter;
    reamp_parameter_info info;
    bool isSet = false;
    Ref<DataBuffer> buffer;
    uint64_t offset = 0;
    uint64_t size = 0; ///< Of the buffer's range, or of local memory.
  };

  Binding& find(std::string_view name);
  template <class... Parts>
  [[noreturn]] void refuse(const Binding& binding, const Parts&... reason) const;
  void expect(const Binding& binding, Kind kind) const;
  bool isShader() const { return kernel_.image().language == image::Language::Hlsl; }
  image::ImageArgument texelsFor(const Binding& binding, const DataBuffer& buffer, uint64_t size) const;
  uint32_t layOutLocalMemory();

  Kernel& kernel_;
  GridClosure closure_;
  std::vector<Binding> bindings_;
};

} // namespace reamp::runtime::compute
