#include "own_device.h"

using namespace concurrency;
using direct3d::get_buffer;
using direct3d::make_array;

namespace {

const extent<1> kLine(1000);

TEST(SharedBuffer, CarriesDataBothWays) {
  const OwnDevice own;
  Words words = randomWords(1000);
  const auto buffer = own.bufferOf(words);
  array<unsigned> data = make_array<unsigned>(kLine, own.view(), buffer.Get());
  for (UINT round = 0; round < 3; ++round) {
    mixOnDevice(data);
    words = mixed(words);
    expectEqual(own.read(buffer.Get(), 1000), words);

    const UINT filling[4] = {round, round, round, round};
    own.context->ClearUnorderedAccessViewUint(own.writableViewOf(buffer.Get(), 64, 100).Get(), filling);
    std::fill_n(&words[64], 100, round);
    expectEqual<unsigned>(data, words);
  }
}

TEST(SharedBuffer, IsTheArraysOwn) {
  const OwnDevice own(direct3d::get_device(accelerator().default_view));
  const Words words = randomWords(1000), others = randomWords(1000, 2);
  array<unsigned> data(kLine, words.begin());
  const auto buffer = owned<ID3D11Buffer>(get_buffer(data));
  expectEqual(own.read(buffer.Get(), 1000), words);
  expectEqual<unsigned>(data, words);
  own.write(buffer.Get(), others);
  mixOnDevice(data);
  expectEqual(own.read(buffer.Get(), 1000), mixed(others));
  copy(words.begin(), words.end(), data);
  expectEqual(own.read(buffer.Get(), 1000), words);
  EXPECT_EQ(owned<ID3D11Buffer>(get_buffer(data)), buffer);
}

TEST(SharedBuffer, OutlivesItsArrayAndIsNotUsedAgain) {
  const OwnDevice own(direct3d::get_device(accelerator().default_view));
  const Words words = randomWords(1000);
  const auto buffer = owned<ID3D11Buffer>(get_buffer(array<unsigned>(kLine, words.begin())));
  array<unsigned> next(kLine, words.begin());
  mixOnDevice(next);
  expectEqual(own.read(buffer.Get(), 1000), words);
}

TEST(SharedBuffer, MayServeTwoArraysInOneKernel) {
  const OwnDevice own;
  const Words words = randomWords(2000);
  const auto buffer = own.bufferOf(words);
  const accelerator_view view = own.view();
  const array<unsigned> source = make_array<unsigned>(kLine, view, buffer.Get());
  array<unsigned> target = make_array<unsigned>(kLine * 2, view, buffer.Get());
  parallel_for_each(kLine, [&](index<1> i) restrict(amp) { target[i + 1000] = source[i] + 1; });
  expectEach(own.read(buffer.Get(), 2000), [&](int i) { return words[i % 1000] + i / 1000; });
}

TEST(SharedBuffer, IsReadAlthoughTheProgramLeftItBound) {
  const OwnDevice own;
  const Words words = randomWords(1000);
  const auto buffer = own.bufferOf(words);
  own.context->CSSetUnorderedAccessViews(5, 1, own.writableViewOf(buffer.Get(), 0, 1000).GetAddressOf(),
                                         nullptr);
  const array<unsigned> source = make_array<unsigned>(kLine, own.view(), buffer.Get());
  const array_view<unsigned> target(kLine);
  parallel_for_each(kLine, [ =, &source ](index<1> i) restrict(amp) { target[i] = source[i]; });
  expectEqual(contents(target), words);
}

TEST(SharedBuffer, HoldsReferencesForAsLongAsItNeedsThem) {
  const OwnDevice own;
  const auto buffer = own.bufferOf(Words(1000));
  const ULONG toDevice = referencesTo(own.device.Get());
  {
    array<unsigned> data = make_array<unsigned>(kLine, own.view(), buffer.Get());
    mixOnDevice(data);
    const ULONG held = referencesTo(buffer.Get());
    EXPECT_GT(held, 1U);
    IUnknown* again = get_buffer(data);
    EXPECT_EQ(again->Release(), held);
    const ULONG before = referencesTo(own.device.Get());
    EXPECT_EQ(direct3d::get_device(data.accelerator_view)->Release(), before);
    expectEqual<unsigned>(data, mixed(Words(1000)));
  }
  EXPECT_EQ(referencesTo(buffer.Get()), 1U);
  EXPECT_EQ(referencesTo(own.device.Get()), toDevice);
}

TEST(SharedBuffer, MustSuit) {
  const OwnDevice own, other;
  const accelerator_view view = own.view();
  const auto adopt = [&](IUnknown* object) { make_array<unsigned>(kLine, view, object); };
  const Words words(1000);
  EXPECT_REFUSAL(adopt(nullptr), "not an ID3D11Buffer");
  EXPECT_REFUSAL(adopt(own.device.Get()), "not an ID3D11Buffer");
  EXPECT_REFUSAL(adopt(other.bufferOf(words).Get()), "another ID3D11Device");
  EXPECT_REFUSAL(adopt(own.bufferOf(Words(999)).Get()), "needs 4000 bytes");
  EXPECT_REFUSAL(adopt(own.bufferOf(words, D3D11_BIND_SHADER_RESOURCE, 0).Get()), "ALLOW_RAW_VIEWS");
  EXPECT_REFUSAL(get_buffer(array<int>(4, accelerator(L"simd").default_view)), "one of simd");

  const auto readOnly = own.bufferOf(words, D3D11_BIND_SHADER_RESOURCE);
  array<unsigned> data = make_array<unsigned>(kLine, view, readOnly.Get());
  EXPECT_REFUSAL(mixOnDevice(data), "lacks D3D11_BIND_UNORDERED_ACCESS");
  expectEqual<unsigned>(data, words);
}

} // namespace
