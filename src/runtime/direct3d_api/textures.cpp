#include "runtime/core/copy.h"
#include "runtime/direct3d_api/queues.h"

#include <bit>
#include <cstring>

using namespace reamp::runtime;

namespace {

/// Direct3D 11 has no copy between a buffer and a texture, so the texels pass through the host.
class TextureTwin final : public Twin {
public:
  TextureTwin(Source& source, const reamp_texture_shape& shape)
      : source_(source), shape_(shape), words_(static_cast<int32_t>(source.size() / sizeof(uint32_t))) {
    view_.source = &source;
  }

  static TextureTwin& of(reamp_source* source) {
    Twin* twin = required<Source>(source, "source").twin();
    if (!twin)
      fail(REAMP_INVALID_ARGUMENT, "the source has not been described as a texture");
    return static_cast<TextureTwin&>(*twin);
  }

  void adopt(IUnknown* object, DXGI_FORMAT viewFormat) {
    d3d11::Texture texture(connectionOf(source_.homeQueue(), "make_texture"), object, viewFormat, shape_);
    std::lock_guard lock(mutex_);
    if (texture_ || std::memcmp(&texture.shape(), &shape_, sizeof shape_) != 0)
      fail(REAMP_INVALID_ARGUMENT, "make_texture: the source has another shape, or is shared already");
    texels_.resize(source_.size());
    texture_ = std::move(texture);
  }

  IUnknown* share() {
    std::lock_guard lock(mutex_);
    if (!texture_) {
      d3d11::Texture texture(connectionOf(source_.homeQueue(), "get_texture"), shape_);
      texels_.resize(source_.size());
      copyInto(texture);
      texture_ = std::move(texture);
    }
    return texture_->handle().share();
  }

  void pull() override {
    std::lock_guard lock(mutex_);
    if (!texture_)
      return;
    texture_->read(texels_.data());
    copyFromHost(texels_.data(), words_, whole(), Completion::Now);
  }

  void push() override {
    std::lock_guard lock(mutex_);
    if (texture_)
      copyInto(*texture_);
  }

private:
  View whole() const { return View({&view_, 1, sizeof(uint32_t)}); }

  void copyInto(d3d11::Texture& texture) {
    copyToHost(whole(), texels_.data(), Completion::Now);
    texture.write(texels_.data());
  }

  Source& source_;
  reamp_texture_shape shape_;
  reamp_view view_{};
  int32_t words_; ///< The view's extent, which must follow it.
  std::mutex mutex_;
  std::optional<d3d11::Texture> texture_;
  std::vector<char> texels_;
};

void checkShape(const reamp_texture_shape& shape, uint64_t size) {
  constexpr uint32_t longestSide = D3D11_REQ_TEXTURE2D_U_OR_V_DIMENSION;
  const uint32_t longest = std::max({shape.width, shape.height, shape.depth});
  const bool isSane = shape.rank >= 1 && shape.rank <= 3 && longest <= longestSide && shape.levels >= 1 &&
                      shape.levels <= std::bit_width(longest) &&
                      d3d11::findFormat(shape, DXGI_FORMAT_UNKNOWN);
  uint64_t bytes = 0;
  for (uint32_t level = 0; isSane && level < shape.levels; ++level)
    bytes += uint64_t{std::max(shape.width >> level, 1U)} * std::max(shape.height >> level, 1U) *
             std::max(shape.depth >> level, 1U) * shape.components * shape.bits / CHAR_BIT;
  if (bytes == 0 || bytes > size || size % sizeof(uint32_t) != 0)
    fail(REAMP_INVALID_ARGUMENT, "the shape is not that of a texture in ", size, " bytes");
}

} // namespace

reamp_status reamp_direct3d_describe_texture(reamp_source* source, const reamp_texture_shape* shape) {
  return guarded([&] {
    auto& own = required<Source>(source, "source");
    checkShape(required(shape, "shape"), own.size());
    own.setTwin(std::make_unique<TextureTwin>(own, *shape));
  });
}

reamp_status reamp_direct3d_inspect_texture(reamp_queue* queue, IUnknown* texture, uint32_t viewFormat,
                                            reamp_texture_shape* shape) {
  return guarded([&] {
    reamp_texture_shape& result = required(shape, "shape");
    result = d3d11::Texture(connectionOf(queue, "make_texture"), texture,
                            static_cast<DXGI_FORMAT>(viewFormat), result)
                 .shape();
  });
}

reamp_status reamp_direct3d_adopt_texture(reamp_source* source, IUnknown* texture, uint32_t viewFormat) {
  return guarded([&] { TextureTwin::of(source).adopt(texture, static_cast<DXGI_FORMAT>(viewFormat)); });
}

reamp_status reamp_direct3d_get_texture(reamp_source* source, IUnknown** texture) {
  return guarded([&] {
    IUnknown*& result = required(texture, "texture");
    result = TextureTwin::of(source).share();
  });
}
