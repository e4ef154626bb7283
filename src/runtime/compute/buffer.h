#pragma once

#include "runtime/core/source.h"

#include <reamp/compute.h>

struct reamp_buffer {};

namespace reamp::runtime::compute {

class DataBuffer final : public reamp_buffer, public Counted<DataBuffer> {
public:
  DataBuffer(Queue& queue, uint64_t size, const void* data);
  DataBuffer(Queue& queue, const reamp_image_shape& shape, const void* data);

  Source& source() const { return *source_; }
  uint64_t size() const { return source_->size(); }
  /// 0 unless it is an image.
  uint32_t dimensions() const { return dimensions_; }
  const image::ImageArgument& texels() const { return texels_; }

  /// Throws unless the bytes lie in the buffer.
  void checkRange(uint64_t offset, uint64_t size) const;
  void write(uint64_t offset, const void* data, uint64_t size);
  void read(uint64_t offset, void* data, uint64_t size);
  void fill(uint64_t offset, char byte, uint64_t size);
  void copyFrom(const DataBuffer& from, uint64_t fromOffset, uint64_t offset, uint64_t size);

private:
  SourceReference source_;
  uint32_t dimensions_ = 0;
  image::ImageArgument texels_{};
};

/// Throws if the shape is not one that Reamp covers.
image::ImageArgument describeTexels(const reamp_image_shape& shape);

} // namespace reamp::runtime::compute
