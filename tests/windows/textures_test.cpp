#include "own_device.h"

#include <amp_graphics.h>

using namespace concurrency;
using namespace concurrency::graphics;
using graphics::direct3d::get_sampler;
using graphics::direct3d::get_texture;
using graphics::direct3d::make_sampler;
using graphics::direct3d::make_texture;

namespace {

void increment(texture<unsigned, 2>& texels) {
  parallel_for_each(texels.extent, [&](index<2> at) restrict(amp) { texels.set(at, texels[at] + 1); });
}

TEST(SharedTexture, CarriesTexelsBothWays) {
  const OwnDevice own;
  const auto object = own.textureOf(5, Words(35), DXGI_FORMAT_R32_TYPELESS);
  {
    auto texels = make_texture<unsigned, 2>(own.view(), object.Get(), DXGI_FORMAT_R32_UINT);
    EXPECT_EQ(texels.extent, extent<2>(7, 5));
    EXPECT_EQ(owned<ID3D11Texture2D>(get_texture(texels)), object);
    for (const unsigned seed : {1, 2}) {
      const Words words = randomWords(35, seed);
      own.context->UpdateSubresource(object.Get(), 0, nullptr, words.data(), 20, 0);
      increment(texels);
      expectEach(own.read(object.Get()), [&](int i) { return words[i] + 1; });
    }
  }
  EXPECT_EQ(referencesTo(object.Get()), 1U);
}

TEST(SharedTexture, IsMadeForATextureOfOursWithAllItsLevels) {
  const OwnDevice own(concurrency::direct3d::get_device(accelerator().default_view));
  const Words fine = randomWords(32), coarse = randomWords(8, 2);
  texture<unsigned, 2> texels(extent<2>(4, 8), 32U, 2U);
  const texture_view<unsigned, 2> first(texels, 0), second(texels, 1);
  graphics::copy(fine.begin(), fine.end(), first);
  const auto object = owned<ID3D11Texture2D>(get_texture(second));
  graphics::copy(coarse.begin(), coarse.end(), second);
  expectEqual(own.read(object.Get(), 0), fine);
  expectEqual(own.read(object.Get(), 1), coarse);

  own.context->UpdateSubresource(object.Get(), 0, nullptr, Words(32, 7).data(), 32, 0);
  Words seen(32);
  graphics::copy(first, seen.begin());
  expectEqual(seen, Words(32, 7));
}

TEST(SharedTexture, MustSuit) {
  const OwnDevice own, other;
  const auto adopt = [&](IUnknown* object) { make_texture<unsigned, 2>(own.view(), object); };
  EXPECT_REFUSAL(adopt(nullptr), "not an ID3D11Texture2D");
  EXPECT_REFUSAL(adopt(own.bufferOf(Words(4)).Get()), "not an ID3D11Texture2D");
  EXPECT_REFUSAL(adopt(other.textureOf(2, Words(4), DXGI_FORMAT_R32_UINT).Get()), "another ID3D11Device");
  EXPECT_REFUSAL(adopt(own.textureOf(2, Words(4), DXGI_FORMAT_R32_FLOAT).Get()),
                 "does not hold the texel type");
  EXPECT_REFUSAL(adopt(own.textureOf(2, Words(4), DXGI_FORMAT_R32_TYPELESS).Get()), "needs a view_format");
}

TEST(SharedSampler, KeepsItsRuleForEachAxisOnBlueFirstTexels) {
  const OwnDevice own;
  const accelerator_view queue = own.view();
  const D3D11_SAMPLER_DESC request{D3D11_FILTER_MIN_MAG_MIP_POINT,
                                   D3D11_TEXTURE_ADDRESS_WRAP,
                                   D3D11_TEXTURE_ADDRESS_BORDER,
                                   D3D11_TEXTURE_ADDRESS_CLAMP,
                                   0,
                                   1,
                                   D3D11_COMPARISON_NEVER,
                                   {0.5f, 0, 0, 0},
                                   0,
                                   9};
  ComPtr<ID3D11SamplerState> state;
  succeed(own.device->CreateSamplerState(&request, &state));
  const ULONG before = referencesTo(state.Get());
  {
    const sampler rules = make_sampler(state.Get());
    EXPECT_EQ(owned<ID3D11SamplerState>(get_sampler(queue, rules)), state);
    const auto object = own.textureOf(2, {0x00ff0000, 0x000000ff}, DXGI_FORMAT_B8G8R8A8_UNORM);
    const auto texels = make_texture<unorm_4, 2>(queue, object.Get());
    const texture_view<const unorm_4, 2> view(texels);
    const array_view<float> reds(3);
    parallel_for_each(
        queue, reds.extent, [=](index<1> i) restrict(amp) {
          reds[i] = view.sample(rules, float_2(1.25f + 0.5f * i[0], i[0] == 2 ? 1.5f : 0.5f)).r;
        });
    EXPECT_THAT(contents(reds), testing::ElementsAre(1, 0, 0.5f));
  }
  EXPECT_EQ(referencesTo(state.Get()), before);
  EXPECT_REFUSAL(make_sampler(own.device.Get()), "not an ID3D11SamplerState");
}

TEST(SharedSampler, IsMadeForASamplerOfOurs) {
  D3D11_SAMPLER_DESC facts;
  owned<ID3D11SamplerState>(get_sampler(accelerator().default_view, sampler(filter_point, address_mirror)))
      ->GetDesc(&facts);
  EXPECT_EQ(facts.Filter, D3D11_FILTER_MIN_MAG_MIP_POINT);
  EXPECT_EQ(facts.AddressV, D3D11_TEXTURE_ADDRESS_MIRROR);
}

} // namespace
