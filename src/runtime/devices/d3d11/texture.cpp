#include "runtime/devices/d3d11/texture.h"

namespace reamp::runtime::d3d11 {
namespace {

[[noreturn]] void refuseTexture(const auto&... reason) {
  fail(REAMP_INVALID_ARGUMENT, "make_texture: ", reason...);
}

} // namespace

Texture::Texture(std::shared_ptr<Connection> connection, const reamp_texture_shape& shape)
    : connection_(std::move(connection)), shape_(shape) {
  const TextureFormat* format = findFormat(shape, DXGI_FORMAT_UNKNOWN);
  if (!format)
    fail(REAMP_UNSUPPORTED, "get_texture: Direct3D has no format for these texels");
  format_ = format->format;
  UINT support = 0;
  connection_->context.device()->CheckFormatSupport(format_, &support);
  resource_ = create(
      usage_,
      D3D11_BIND_SHADER_RESOURCE |
          (support & D3D11_FORMAT_SUPPORT_TYPED_UNORDERED_ACCESS_VIEW ? D3D11_BIND_UNORDERED_ACCESS : 0) |
          (support & D3D11_FORMAT_SUPPORT_RENDER_TARGET ? D3D11_BIND_RENDER_TARGET : 0));
}

Texture::Texture(std::shared_ptr<Connection> connection, IUnknown* object, DXGI_FORMAT viewFormat,
                 const reamp_texture_shape& texel)
    : connection_(std::move(connection)),
      shape_{.rank = texel.rank, .scalar = texel.scalar, .components = texel.components},
      resource_(Com<ID3D11Resource>::from(object)) {
  inspect(object);
  connection_->context.checkOwnership(*resource_.get(), "make_texture");
  if (usage_ == D3D11_USAGE_STAGING)
    refuseTexture("the texture has D3D11_USAGE_STAGING");
  const DXGI_FORMAT wanted = viewFormat == DXGI_FORMAT_UNKNOWN ? format_ : viewFormat;
  const TextureFormat* format = findFormat(shape_, wanted);
  if (!format)
    refuseTexture("the DXGI_FORMAT ", static_cast<int>(wanted),
                  " does not hold the texel type; a typeless texture needs a view_format");
  if (format->format != format_ && format->typeless != format_)
    refuseTexture("a texture of the DXGI_FORMAT ", static_cast<int>(format_), " has no view of the format ",
                  static_cast<int>(wanted));
  shape_.bits = format->bits;
  isBgra_ = format->isBgra;
}

void Texture::inspect(IUnknown* object) {
  auto take = [&]<class Facts, class Interface>(Facts facts, const Com<Interface>& texture) {
    if (!texture)
      refuseTexture("the object is not an ID3D11Texture", shape_.rank, "D");
    texture->GetDesc(&facts);
    format_ = facts.Format;
    usage_ = facts.Usage;
    shape_.levels = facts.MipLevels;
    shape_.width = facts.Width;
    shape_.height = shape_.depth = 1;
    if constexpr (requires { facts.Height; })
      shape_.height = facts.Height;
    if constexpr (requires { facts.Depth; })
      shape_.depth = facts.Depth;
    else if (facts.ArraySize != 1)
      refuseTexture("the object is an array of ", facts.ArraySize, " textures");
    if constexpr (requires { facts.SampleDesc; })
      if (facts.SampleDesc.Count != 1)
        refuseTexture("the texture is multisampled");
  };
  if (shape_.rank == 1)
    take(D3D11_TEXTURE1D_DESC{}, Com<ID3D11Texture1D>::from(object));
  else if (shape_.rank == 2)
    take(D3D11_TEXTURE2D_DESC{}, Com<ID3D11Texture2D>::from(object));
  else
    take(D3D11_TEXTURE3D_DESC{}, Com<ID3D11Texture3D>::from(object));
}

Com<ID3D11Resource> Texture::create(D3D11_USAGE usage, UINT bindFlags) const {
  const Context& context = connection_->context;
  const UINT access = usage == D3D11_USAGE_STAGING ? D3D11_CPU_ACCESS_READ : 0;
  auto make = [&]<class Facts, class Interface>(
                  HRESULT (ID3D11Device::*function)(const Facts*, const D3D11_SUBRESOURCE_DATA*, Interface**),
                  const Facts& facts) {
    Com<Interface> texture;
    context.check((context.device().get()->*function)(&facts, nullptr, texture.put()),
                  "make a texture of the DXGI_FORMAT ", static_cast<int>(format_));
    return Com<ID3D11Resource>::from(texture.get());
  };
  if (shape_.rank == 1)
    return make(&ID3D11Device::CreateTexture1D,
                {shape_.width, shape_.levels, 1, format_, usage, bindFlags, access, 0});
  if (shape_.rank == 2)
    return make(
        &ID3D11Device::CreateTexture2D,
        {shape_.width, shape_.height, shape_.levels, 1, format_, {1, 0}, usage, bindFlags, access, 0});
  return make(&ID3D11Device::CreateTexture3D, {shape_.width, shape_.height, shape_.depth, shape_.levels,
                                               format_, usage, bindFlags, access, 0});
}

void Texture::forEachLevel(const std::function<void(UINT, const Transfer&)>& visit) const {
  uint64_t offset = 0;
  for (UINT level = 0; level < shape_.levels; ++level) {
    auto side = [&](uint32_t finest) { return std::max<uint64_t>(finest >> level, 1); };
    const uint64_t width = side(shape_.width) * shape_.components * shape_.bits / CHAR_BIT;
    const Placement dense{offset, width, width * side(shape_.height)};
    const Transfer transfer{width, side(shape_.height), side(shape_.depth), dense, dense};
    visit(level, transfer);
    offset += transfer.bytes();
  }
}

void Texture::swapRedAndBlue(char* texels) const {
  if (isBgra_)
    forEachLevel([&](UINT, const Transfer& level) {
      for (uint64_t red = level.to.offset; red < level.to.offset + level.bytes(); red += shape_.components)
        std::swap(texels[red], texels[red + 2]);
    });
}

void Texture::read(char* texels) {
  Context& context = connection_->context;
  std::lock_guard lock(context);
  if (!staging_)
    staging_ = create(D3D11_USAGE_STAGING, 0);
  context.commands().CopyResource(staging_.get(), resource_.get());
  forEachLevel([&](UINT level, Transfer transfer) {
    D3D11_MAPPED_SUBRESOURCE mapped{};
    context.check(context.commands().Map(staging_.get(), level, D3D11_MAP_READ, 0, &mapped),
                  "read a texture");
    transfer.from = {0, mapped.RowPitch, mapped.DepthPitch};
    copyOnHost(static_cast<const char*>(mapped.pData), texels, transfer);
    context.commands().Unmap(staging_.get(), level);
  });
  swapRedAndBlue(texels);
}

void Texture::write(char* texels) {
  if (usage_ != D3D11_USAGE_DEFAULT)
    fail(REAMP_UNSUPPORTED,
         "cannot write to a texture whose Direct3D texture has another usage than D3D11_USAGE_DEFAULT");
  swapRedAndBlue(texels);
  Context& context = connection_->context;
  std::lock_guard lock(context);
  forEachLevel([&](UINT level, const Transfer& transfer) {
    context.commands().UpdateSubresource(resource_.get(), level, nullptr, texels + transfer.from.offset,
                                         transfer.from.rowPitch, transfer.from.slicePitch);
  });
}

} // namespace reamp::runtime::d3d11
