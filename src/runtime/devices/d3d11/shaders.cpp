#include "runtime/devices/d3d11/shaders.h"

#include "image/dxbc/container.h"

namespace reamp::runtime::d3d11 {

ID3D11ComputeShader* Shaders::find(const image::KernelImage& image, const image::Code& code,
                                   const image::dxbc::Specialization& launch) {
  std::lock_guard lock(mutex_);
  Com<ID3D11ComputeShader>& shader = entries_[&code].shaders[launch];
  try {
    if (!shader)
      shader = create(specialize(image::dxbc::readContainer(code.program), launch), describeKernel(image));
  } catch (const image::dxbc::InvalidShader& error) {
    fail(REAMP_UNSUPPORTED, describeKernel(image), " cannot run on ", context_.path(), ": ", error.what());
  }
  return shader.get();
}

const RawBuffer* Shaders::tablesOf(const image::Code& code) {
  if (code.tables.empty())
    return nullptr;
  std::lock_guard lock(mutex_);
  std::optional<RawBuffer>& tables = entries_[&code].tables;
  if (!tables)
    tables.emplace(context_, code.tables.size(), code.tables.data());
  return &*tables;
}

Com<ID3D11ComputeShader> Shaders::create(const image::dxbc::Program& program, const std::string& name) const {
  const std::string bytes = writeContainer(program);
  Com<ID3D11ComputeShader> shader;
  context_.check(context_.device()->CreateComputeShader(bytes.data(), bytes.size(), nullptr, shader.put()),
                 "compile ", name);
  return shader;
}

} // namespace reamp::runtime::d3d11
