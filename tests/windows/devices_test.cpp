#include "own_device.h"

#include <future>

using namespace concurrency;
using namespace std::chrono_literals;

namespace {

TEST(AdoptedDevice, ComesBackAndTradesDataWithOthers) {
  const OwnDevice own;
  const accelerator_view view = own.view();
  EXPECT_EQ(owned<ID3D11Device>(direct3d::get_device(view)), own.device);
  EXPECT_EQ(view.accelerator, accelerator(L"d3d11:0"));
  const Words words = randomWords(1000);
  array<unsigned> there(1000, words.begin(), view), here(1000);
  mixOnDevice(there);
  there.copy_to(here);
  mixOnDevice(here);
  expectEqual<unsigned>(here, mixed(mixed(words)));
}

TEST(AdoptedDevice, MustSuit) {
  const OwnDevice own;
  EXPECT_REFUSAL(direct3d::create_accelerator_view(nullptr), "not an ID3D11Device");
  EXPECT_REFUSAL(direct3d::create_accelerator_view(own.context.Get()), "not an ID3D11Device");
  EXPECT_REFUSAL(OwnDevice(D3D_FEATURE_LEVEL_10_1).view(), "below 11_0");
  EXPECT_REFUSAL(direct3d::get_device(accelerator(L"simd").default_view), "one of simd");
}

TEST(AccessLock, HoldsUpOtherThreads) {
  const OwnDevice own;
  const accelerator_view view = own.view();
  const Words words = randomWords(1000);
  const auto buffer = own.bufferOf(Words(1000));
  array<unsigned> data = direct3d::make_array<unsigned>(extent<1>(1000), view, buffer.Get());
  std::future<void> launch;
  {
    const direct3d::scoped_d3d_access_lock lock(view);
    EXPECT_FALSE(std::async(std::launch::async, [&] { return direct3d::d3d_access_try_lock(view); }).get());
    launch = std::async(std::launch::async, [&] { mixOnDevice(data); });
    EXPECT_EQ(launch.wait_for(100ms), std::future_status::timeout);
    own.write(buffer.Get(), words);
  }
  launch.get();
  expectEqual<unsigned>(data, mixed(words));
}

void writeNine(const accelerator_view& queue, const std::vector<array_view<int>>& all) {
  const array_view<int> a = all[0], b = all[1], c = all[2], d = all[3], e = all[4], f = all[5], g = all[6],
                        h = all[7], i = all[8];
  parallel_for_each(
      queue, a.extent, [=](index<1> at) restrict(amp) {
        a[at] = 0, b[at] = 1, c[at] = 2, d[at] = 3, e[at] = 4, f[at] = 5, g[at] = 6, h[at] = 7, i[at] = 8;
      });
  for (int number = 0; number < 9; ++number)
    EXPECT_EQ(all[number][3], number);
}

std::vector<array_view<int>> nineBuffers() {
  std::vector<array_view<int>> all;
  while (all.size() < 9)
    all.emplace_back(4);
  return all;
}

TEST(WritableSlots, AreEightAtLevel110AndEachBufferTakesOne) {
  const accelerator_view queue = OwnDevice().view();
  std::vector<array_view<int>> all = nineBuffers();
  EXPECT_THAT([&] { writeNine(queue, all); }, testing::ThrowsMessage<unsupported_feature>(testing::HasSubstr(
                                                  "writes 9 buffers, but d3d11:0 allows 8")));
  const array_view<int> shared(8);
  all[2] = shared.section(0, 4);
  all[7] = shared.section(4, 4);
  writeNine(queue, all);
}

TEST(WritableSlots, AreMoreAtLevel111) {
  if (accelerator().version < (11 << 16 | 1))
    GTEST_SKIP() << "this adapter has feature level 11_0 only";
  const char* kind = std::getenv("REAMP_WINE_DIRECT3D");
  if (kind && kind == std::string("wine"))
    EXPECT_REFUSAL(writeNine(accelerator().default_view, nineBuffers()), "binds only 8");
  else
    writeNine(accelerator().default_view, nineBuffers());
}

/// Has one device say that it has hung, by changing an entry of its class's table.
class Hang {
public:
  explicit Hang(ComPtr<ID3D11Device> device) : device_(std::move(device)) {
    hung = device_.Get();
    original = exchangeEntry(
        [](ID3D11Device* each) { return each == hung ? DXGI_ERROR_DEVICE_HUNG : original(each); });
  }
  ~Hang() { exchangeEntry(original); }

private:
  using Entry = HRESULT (*)(ID3D11Device*);
  static constexpr int kGetDeviceRemovedReason = 39;

  Entry exchangeEntry(Entry fresh) {
    Entry* entry = *reinterpret_cast<Entry**>(device_.Get()) + kGetDeviceRemovedReason;
    DWORD protection;
    VirtualProtect(entry, sizeof *entry, PAGE_EXECUTE_READWRITE, &protection);
    return std::exchange(*entry, fresh);
  }

  static inline ID3D11Device* hung;
  static inline Entry original;
  ComPtr<ID3D11Device> device_;
};

void loseTheDeviceAndGoOn() {
  const Words words = randomWords(1000);
  const accelerator_view first = accelerator().create_view();
  array<unsigned> lost(1000, words.begin(), first);
  const Hang hang(owned<ID3D11Device>(direct3d::get_device(first)));
  try {
    mixOnDevice(lost);
    first.wait();
    ADD_FAILURE() << "nothing was thrown";
  } catch (const accelerator_view_removed& error) {
    EXPECT_EQ(error.get_error_code(), DXGI_ERROR_DEVICE_REMOVED);
    EXPECT_EQ(error.get_view_removed_reason(), DXGI_ERROR_DEVICE_HUNG);
  }
  EXPECT_THROW(contents(lost), accelerator_view_removed);

  array<unsigned> fresh(1000, words.begin(), accelerator().create_view());
  mixOnDevice(fresh);
  expectEqual<unsigned>(fresh, mixed(words));
  std::exit(testing::Test::HasFailure());
}

// The default view stays lost, so this has a process of its own.
TEST(RemovalDeathTest, ThrowsAndANewViewWorks) {
  EXPECT_EXIT(loseTheDeviceAndGoOn(), testing::ExitedWithCode(0), "");
}

} // namespace
