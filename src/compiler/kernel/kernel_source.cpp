#include "compiler/kernel/kernel_source.h"

#include <algorithm>

namespace reamp::compiler {

KernelSource KernelSource::ofGrid(image::Language language, std::string name, SourcePosition position) {
  KernelSource source;
  source.name = std::move(name);
  source.position = std::move(position);
  source.rank = 3;
  source.closure = {sizeof(image::GridHeader), alignof(image::GridHeader), {}};
  source.language = language;
  return source;
}

image::Parameter& KernelSource::addParameter(image::Parameter parameter, unsigned alignment) {
  parameter.offset = (closure.size + alignment - 1) / alignment * alignment;
  closure.size = parameter.offset + parameter.size;
  return parameters.emplace_back(std::move(parameter));
}

Capture& KernelSource::addPointer(std::string name, unsigned offset, unsigned elementSize) {
  return closure.captures.emplace_back(
      Capture{std::move(name), image::CaptureKind::Pointer, offset, 1, std::max(elementSize, 1U)});
}

image::Parameter& KernelSource::addBuffer(const std::string& name, unsigned elementSize) {
  const uint32_t size = sizeof(uint64_t) + (language == image::Language::Hlsl ? sizeof(uint32_t) : 0);
  image::Parameter& buffer =
      addParameter({image::Parameter::Kind::Buffer, name, "", 0, size}, alignof(uint64_t));
  addPointer(name, buffer.offset, elementSize);
  return buffer;
}

image::Parameter& KernelSource::addImage(const std::string& name, unsigned dimensions) {
  image::Parameter& texels =
      addParameter({image::Parameter::Kind::Image, name, "", 0, sizeof(image::ImageArgument), dimensions},
                   alignof(image::ImageArgument));
  addPointer(name, texels.offset, 1);
  return texels;
}

image::Parameter& KernelSource::addWord(const std::string& name, image::Parameter::Kind kind) {
  return addParameter({kind, name, "", 0, sizeof(uint32_t)}, alignof(uint32_t));
}

} // namespace reamp::compiler
