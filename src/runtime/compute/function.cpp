#include "runtime/compute/function.h"

#include "runtime/support/error.h"

#include <algorithm>

namespace reamp::runtime::compute {
namespace {

constexpr uint32_t kConstantRegister = 16;
constexpr uint32_t kMostLocalBytes = 48 * 1024;

constexpr const char* kKindNouns[] = {"a value", "a buffer", "an image", "a sampler", "local memory"};
constexpr const char* kUseNouns[] = {"", "reals", "unsigned integers", "signed integers"};

uint64_t roundedUp(uint64_t size, uint32_t unit) {
  return (size + unit - 1) / unit * unit;
}

uint32_t useOf(image::ChannelKind kind) {
  return kind == image::ChannelKind::Unsigned ? image::AsUnsigned
         : kind == image::ChannelKind::Signed ? image::AsSigned
                                              : image::AsReal;
}

} // namespace

Function::Function(Kernel& kernel) : kernel_(kernel), closure_(kernel.image()) {
  const image::KernelImage& image = kernel.image();
  for (const image::Parameter& parameter : image.parameters) {
    uint32_t size = parameter.kind == Kind::Value ? parameter.size : 0;
    if (parameter.kind == Kind::Buffer)
      size = std::ranges::find(image.slots, parameter.offset, &image::Slot::captureOffset)->elementSize;
    bindings_.push_back({&parameter,
                         {parameter.name.c_str(), parameter.registerName.c_str(),
                          static_cast<uint32_t>(parameter.kind), size},
                         false,
                         {}});
  }
}

template <class... Parts>
void Function::refuse(const Binding& binding, const Parts&... reason) const {
  const std::string& place = binding.parameter->registerName;
  fail(REAMP_INVALID_ARGUMENT, "'", binding.info.name, "'",
       isShader() && !place.empty() ? concat(" (", place, ")") : "", " of ", kernel_.describe(), " ",
       reason...);
}

// The entries of one file may use one register for different resources.
Function::Binding& Function::find(std::string_view name) {
  Binding* unused = nullptr;
  for (Binding& binding : bindings_) {
    if (name.empty() || (binding.parameter->name != name && binding.parameter->registerName != name))
      continue;
    if (!binding.parameter->isOptional)
      return binding;
    unused = unused ? unused : &binding;
  }
  if (unused)
    return *unused;
  std::vector<std::string> known;
  known.reserve(bindings_.size());
  for (const Binding& binding : bindings_)
    known.push_back(concat(binding.info.name,
                           *binding.info.register_name ? concat(" (", binding.info.register_name, ")") : ""));
  fail(REAMP_INVALID_ARGUMENT, kernel_.describe(), " has no parameter or register '", name, "'; it has ",
       known.empty() ? "none" : listed(known));
}

void Function::expect(const Binding& binding, Kind kind) const {
  if (binding.parameter->kind != kind)
    refuse(binding, "takes ", kKindNouns[binding.info.kind], ", but was given ",
           kKindNouns[static_cast<size_t>(kind)]);
}

void Function::bindValue(std::string_view name, const void* data, size_t size) {
  Binding& binding = find(name);
  expect(binding, Kind::Value);
  const uint32_t needed = binding.parameter->size;
  if (size < needed || size > (isShader() ? roundedUp(needed, kConstantRegister) : needed))
    refuse(binding, "has ", needed, " bytes, but was given ", size);
  closure_.store(binding.parameter->offset, data, needed);
  binding.buffer = {};
  binding.isSet = true;
}

image::ImageArgument Function::texelsFor(const Binding& binding, const DataBuffer& buffer,
                                         uint64_t size) const {
  const image::Parameter& parameter = *binding.parameter;
  if (buffer.dimensions() == 0 && parameter.plainChannels != 0) {
    const uint64_t texelBytes = parameter.plainChannels * sizeof(uint32_t);
    if (size % texelBytes != 0 || size > UINT32_MAX)
      refuse(binding, "takes whole elements of ", texelBytes, " bytes and less than 4 GiB, but was given ",
             size, " bytes");
    return describeTexels({parameter.plainChannels == 1   ? REAMP_R
                           : parameter.plainChannels == 2 ? REAMP_RG
                                                          : REAMP_RGBA,
                           parameter.channelUse == image::AsReal ? REAMP_FLOAT : REAMP_UINT32,
                           static_cast<uint32_t>(size / texelBytes), 0, 0});
  }
  if (buffer.dimensions() != parameter.dimensions || size != buffer.size())
    refuse(binding, "takes a whole ", parameter.dimensions, "-D image, but was given ",
           buffer.dimensions() == 0 ? "a buffer"
           : size != buffer.size()  ? "a part of one"
                                    : concat("a ", buffer.dimensions(), "-D one"));
  if (const uint32_t use = useOf(buffer.texels().kind);
      parameter.channelUse != 0 && parameter.channelUse != use)
    refuse(binding, "takes texels of ", kUseNouns[parameter.channelUse], ", but was given ", kUseNouns[use]);
  return buffer.texels();
}

void Function::bindBuffer(std::string_view name, DataBuffer& buffer, uint64_t offset, uint64_t size) {
  Binding& binding = find(name);
  const image::Parameter& parameter = *binding.parameter;
  buffer.checkRange(offset, size);
  if (size == 0)
    refuse(binding, "was given no bytes");
  if (parameter.isOptional) {
    binding.isSet = true; // Nothing will look at it.
    return;
  }
  if (parameter.kind == Kind::Image) {
    const image::ImageArgument texels = texelsFor(binding, buffer, size);
    closure_.store(parameter.offset, &texels, sizeof texels);
  } else if (parameter.kind == Kind::Value && isShader()) {
    if (size < parameter.size)
      refuse(binding, "has ", parameter.size, " bytes, but was given ", size);
  } else {
    expect(binding, Kind::Buffer);
    if (isShader() && size % binding.info.size != 0)
      refuse(binding, "takes whole elements of ", binding.info.size, " bytes, but was given ", size,
             " bytes");
    if (const uint32_t count = std::min<uint64_t>(size / binding.info.size, UINT32_MAX); isShader())
      closure_.store(parameter.offset + sizeof(uint64_t), &count, sizeof count);
  }
  binding = {&parameter, binding.info, true, Ref(buffer), offset, size};
}

void Function::bindLocal(std::string_view name, size_t size) {
  Binding& binding = find(name);
  expect(binding, Kind::TileMemory);
  if (size == 0 || size > kMostLocalBytes)
    refuse(binding, "takes 1 to ", kMostLocalBytes, " bytes, but was given ", size);
  binding.size = size;
  binding.isSet = true;
}

void Function::bindSampler(std::string_view name, uint32_t sampler) {
  Binding& binding = find(name);
  expect(binding, Kind::Sampler);
  sampler |= isShader() ? image::kNormalizedCoordinates : 0;
  const uint32_t addressing = sampler & image::kAddressingMask;
  const uint32_t filter = sampler & ~(image::kAddressingMask | image::kNormalizedCoordinates);
  if ((filter != image::kNearestFilter && filter != image::kLinearFilter) ||
      addressing > image::kMirroredRepeat)
    refuse(binding, "takes one filter and at most one addressing mode, but was given ", sampler);
  if (addressing >= image::kRepeat && !(sampler & image::kNormalizedCoordinates))
    refuse(binding, "can repeat only with normalised coordinates");
  closure_.store(binding.parameter->offset, &sampler, sizeof sampler);
  binding.isSet = true;
}

uint32_t Function::layOutLocalMemory() {
  uint32_t bytes = 0;
  for (const Binding& binding : bindings_) {
    if (binding.parameter->kind != Kind::TileMemory)
      continue;
    const uint32_t unit = roundedUp(bytes, image::kTileMemoryUnit) / image::kTileMemoryUnit;
    closure_.store(binding.parameter->offset, &unit, sizeof unit);
    bytes = unit * image::kTileMemoryUnit + roundedUp(binding.size, sizeof(uint32_t));
  }
  if (const uint32_t all = bytes + kernel_.image().tileMemorySize; all > kMostLocalBytes)
    fail(REAMP_INVALID_ARGUMENT, kernel_.describe(), " would have ", all,
         " bytes of local memory, but may have ", kMostLocalBytes);
  return bytes;
}

void Function::dispatch(Queue& queue, const image::GridHeader& grid) {
  InlineArray<Pointee, kUsualCaptures> pointees(bindings_.size());
  size_t count = 0;
  for (const Binding& binding : bindings_) {
    const image::Parameter& parameter = *binding.parameter;
    DataBuffer* buffer = binding.buffer.get();
    if (!binding.isSet && !parameter.isOptional)
      refuse(binding, "is not bound");
    if (parameter.kind == Kind::Buffer || parameter.kind == Kind::Image)
      pointees[count++] = {buffer ? &buffer->source() : nullptr, binding.offset,
                           binding.offset + binding.size, 0, false};
    else if (buffer)
      buffer->read(binding.offset, closure_.bytes().data() + parameter.offset, parameter.size);
  }
  closure_.grid() = grid;
  closure_.grid().tileMemory = layOutLocalMemory();
  launchGrid(kernel_, queue, closure_, pointees.items().first(count));
}

} // namespace reamp::runtime::compute
