#pragma once

#include "runtime/devices/d3d11/connection.h"
#include "runtime/devices/d3d11/texture_formats.h"

namespace reamp::runtime::d3d11 {

/// A texture of Direct3D's, of any rank. Its texels come and go as an AMP texture packs them: level after
/// level.
class Texture {
public:
  Texture(std::shared_ptr<Connection> connection, const reamp_texture_shape& shape);
  /// Of `texel`, only the rank, the scalar and the components count. Throws if the object does not suit them.
  Texture(std::shared_ptr<Connection> connection, IUnknown* object, DXGI_FORMAT viewFormat,
          const reamp_texture_shape& texel);

  const Com<ID3D11Resource>& handle() const { return resource_; }
  const reamp_texture_shape& shape() const { return shape_; }

  void read(char* texels);
  /// It may change `texels`.
  void write(char* texels);

private:
  void inspect(IUnknown* object);
  Com<ID3D11Resource> create(D3D11_USAGE usage, UINT bindFlags) const;
  /// Calls `visit(level, transfer)` with both sides dense.
  void forEachLevel(const std::function<void(UINT, const Transfer&)>& visit) const;
  void swapRedAndBlue(char* texels) const;

  std::shared_ptr<Connection> connection_;
  reamp_texture_shape shape_;
  DXGI_FORMAT format_ = DXGI_FORMAT_UNKNOWN;
  D3D11_USAGE usage_ = D3D11_USAGE_DEFAULT;
  bool isBgra_ = false;
  Com<ID3D11Resource> resource_;
  Com<ID3D11Resource> staging_;
};

} // namespace reamp::runtime::d3d11
