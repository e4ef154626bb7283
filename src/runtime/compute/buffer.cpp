#include "runtime/compute/buffer.h"

#include "runtime/core/byte_copy.h"
#include "runtime/support/error.h"

#include <algorithm>

namespace reamp::runtime::compute {
namespace {

using image::ChannelKind;

struct ChannelOrder {
  uint32_t order;
  uint32_t channels;
  std::array<uint8_t, 4> components;
};

constexpr uint8_t kZero = image::kZeroComponent;
constexpr uint8_t kOne = image::kOneComponent;

constexpr ChannelOrder kChannelOrders[] = {
    {REAMP_R, 1, {0, kZero, kZero, kOne}}, {REAMP_A, 1, {kZero, kZero, kZero, 0}},
    {REAMP_RG, 2, {0, 1, kZero, kOne}},    {REAMP_RA, 2, {0, kZero, kZero, 1}},
    {REAMP_RGBA, 4, {0, 1, 2, 3}},         {REAMP_BGRA, 4, {2, 1, 0, 3}},
    {REAMP_ARGB, 4, {1, 2, 3, 0}},         {REAMP_INTENSITY, 1, {0, 0, 0, 0}},
    {REAMP_LUMINANCE, 1, {0, 0, 0, kOne}},
};

struct ChannelType {
  uint32_t type;
  ChannelKind kind;
  uint32_t bytes;
};

constexpr ChannelType kChannelTypes[] = {
    {REAMP_SNORM8, ChannelKind::SignedNorm, 1},   {REAMP_SNORM16, ChannelKind::SignedNorm, 2},
    {REAMP_UNORM8, ChannelKind::UnsignedNorm, 1}, {REAMP_UNORM16, ChannelKind::UnsignedNorm, 2},
    {REAMP_INT8, ChannelKind::Signed, 1},         {REAMP_INT16, ChannelKind::Signed, 2},
    {REAMP_INT32, ChannelKind::Signed, 4},        {REAMP_UINT8, ChannelKind::Unsigned, 1},
    {REAMP_UINT16, ChannelKind::Unsigned, 2},     {REAMP_UINT32, ChannelKind::Unsigned, 4},
    {REAMP_HALF, ChannelKind::Float, 2},          {REAMP_FLOAT, ChannelKind::Float, 4},
};

uint64_t bytesOf(const reamp_image_shape& shape) {
  const image::ImageArgument texels = describeTexels(shape);
  uint64_t bytes = uint64_t{texels.channels} * texels.channelBytes;
  for (const int32_t side : texels.size) {
    bytes *= side;
    if (bytes > UINT32_MAX)
      fail(REAMP_UNSUPPORTED, "an image must have less than 4 GiB");
  }
  return bytes;
}

std::unique_ptr<Source> sourceFor(Queue& queue, uint64_t size) {
  if (size == 0)
    fail(REAMP_INVALID_ARGUMENT, "a buffer must have at least one byte");
  return Source::array(queue, size, REAMP_ACCESS_NONE);
}

} // namespace

image::ImageArgument describeTexels(const reamp_image_shape& shape) {
  const auto* order = std::ranges::find(kChannelOrders, shape.order, &ChannelOrder::order);
  const auto* type = std::ranges::find(kChannelTypes, shape.type, &ChannelType::type);
  if (order == std::end(kChannelOrders))
    fail(REAMP_INVALID_ARGUMENT, shape.order, " is not a reamp_channel_order");
  if (type == std::end(kChannelTypes))
    fail(REAMP_INVALID_ARGUMENT, shape.type, " is not a reamp_channel_type");
  if (shape.width == 0 || (shape.height == 0 && shape.depth != 0) ||
      std::max({shape.width, shape.height, shape.depth}) > INT32_MAX)
    fail(REAMP_INVALID_ARGUMENT, "an image cannot have the size (", shape.width, ", ", shape.height, ", ",
         shape.depth, ")");
  auto side = [](uint32_t size) { return static_cast<int32_t>(std::max(size, 1U)); };
  return {nullptr,     {side(shape.width), side(shape.height), side(shape.depth)},
          type->kind,  order->channels,
          type->bytes, std::bit_cast<uint32_t>(order->components),
          shape.order, shape.type};
}

DataBuffer::DataBuffer(Queue& queue, uint64_t size, const void* data)
    : source_(sourceFor(queue, size).release()) {
  if (data)
    write(0, data, size);
}

DataBuffer::DataBuffer(Queue& queue, const reamp_image_shape& shape, const void* data)
    : DataBuffer(queue, bytesOf(shape), data) {
  dimensions_ = shape.depth != 0 ? 3 : shape.height != 0 ? 2 : 1;
  texels_ = describeTexels(shape);
}

void DataBuffer::checkRange(uint64_t offset, uint64_t size) const {
  if (offset > this->size() || size > this->size() - offset)
    fail(REAMP_INVALID_ARGUMENT, size, " bytes from offset ", offset, " do not fit a buffer of ",
         this->size(), " bytes");
}

void DataBuffer::write(uint64_t offset, const void* data, uint64_t size) {
  checkRange(offset, size);
  copyBytes({nullptr, data}, {&source()}, {size, 1, 1, {}, {offset}}, *source_->homeQueue(),
            Completion::Later);
}

void DataBuffer::read(uint64_t offset, void* data, uint64_t size) {
  checkRange(offset, size);
  copyBytes({&source()}, {nullptr, data}, {size, 1, 1, {offset}, {}}, *source_->homeQueue(), Completion::Now);
}

void DataBuffer::fill(uint64_t offset, char byte, uint64_t size) {
  checkRange(offset, size);
  fillBytes(source(), {size, 1, 1, {}, {offset}}, byte, *source_->homeQueue());
}

void DataBuffer::copyFrom(const DataBuffer& from, uint64_t fromOffset, uint64_t offset, uint64_t size) {
  from.checkRange(fromOffset, size);
  checkRange(offset, size);
  copyBytes({&from.source()}, {&source()}, {size, 1, 1, {fromOffset}, {offset}}, *source_->homeQueue(),
            Completion::Later);
}

} // namespace reamp::runtime::compute
