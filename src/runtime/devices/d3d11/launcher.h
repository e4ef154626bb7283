#pragma once

#include "runtime/devices/d3d11/shaders.h"

namespace reamp::runtime::d3d11 {

/// It belongs to no context, so that it serves each one that its device gets.
class KernelProgram final : public Program {
public:
  explicit KernelProgram(const image::Code& code) : code(code) {}

  const image::Code& code;
};

/// Binds a launch's buffers, dispatches it, and leaves nothing bound.
class Launcher {
public:
  explicit Launcher(Context& context) : context_(context), shaders_(context) {}

  /// `buffers` stand for Launch::buffers. It takes the context's lock.
  void launch(const Launch& launch, std::span<const RawBuffer* const> buffers);

private:
  struct Bindings;

  Bindings bindSlots(const Launch& launch, std::span<const RawBuffer* const> buffers,
                     image::dxbc::Specialization& specialization) const;
  void unbindProgramsViews();
  void checkLastSlot(const Launch& launch, const Bindings& bindings);
  const RawBuffer& grown(std::optional<RawBuffer>& buffer, uint64_t size) const;
  const RawBuffer& filledBlock(const Launch& launch);
  void setConstants(const Size3& groups, std::span<const uint32_t> words);
  void bind(ID3D11ComputeShader* shader, const Bindings& bindings);

  Context& context_;
  Shaders shaders_;
  Com<ID3D11Buffer> constants_;
  std::optional<RawBuffer> block_;
  std::string blockContents_;
  std::optional<RawBuffer> scratch_;
};

} // namespace reamp::runtime::d3d11
