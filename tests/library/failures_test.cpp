// Bad domains, shapes and places, which the host reports with exceptions.
#include "library_test.h"

#include <climits>

namespace {

// After each failure the data must be as it was, and the device must still work.
class Failure : public testing::Test {
protected:
  void TearDown() override {
    addOnDevice(grid, 1);
    EXPECT_EQ(contentsOf(grid), countFrom(1, 12));
  }

  template <class Domain>
  void launchOver(const Domain& domain) {
    const array_view<int, 2> view = grid;
    parallel_for_each(domain, [=](index<Domain::rank>) restrict(amp) { view(0, 0) = -1; });
  }

  template <class Action>
  static std::string messageOf(Action action) {
    try {
      action();
    } catch (const runtime_exception& error) {
      return error.what();
    }
    return "nothing was thrown";
  }

  Ints values = countFrom(0, 12);
  array_view<int, 2> grid{3, 4, values};
};

#define EXPECT_REFUSED(part, ...)                                                                            \
  EXPECT_PRED_FORMAT2(testing::IsSubstring, part, messageOf([&] { static_cast<void>(__VA_ARGS__); }))

TEST_F(Failure, BadDomain) {
  for (const extent<2>& domain :
       {extent<2>(0, 4), extent<2>(4, 0), extent<2>(-4, -4), extent<2>(INT_MIN, 2)}) {
    EXPECT_THROW(launchOver(domain), invalid_compute_domain);
    EXPECT_THROW(launchOver(domain.tile<2, 2>()), invalid_compute_domain);
  }
  EXPECT_THROW(launchOver(extent<2>(65536, 65536)), invalid_compute_domain);
  EXPECT_THROW(launchOver(extent<2>(4, 5).tile<2, 2>()), invalid_compute_domain);
}

TEST_F(Failure, LaunchInTheWrongPlace) {
  const char* const onCpu =
      "concurrency::parallel_for_each is not supported on the selected accelerator \"CPU accelerator\".";
  EXPECT_REFUSED(onCpu, addOn(cpuView(), grid, 1));

  const auto fill = [](const accelerator_view& target, array<int>& data) {
    parallel_for_each(target, extent<1>(1), [&](index<1> i) restrict(amp) { data[i] = -1; });
  };
  array<int> staged(1, values.begin(), cpuView(), accelerator().default_view);
  array<int> elsewhere(1, values.begin(), accelerator().create_view());
  EXPECT_REFUSED(onCpu, fill(accelerator::get_auto_selection_view(), staged));
  EXPECT_THROW(fill(accelerator().default_view, elsewhere), runtime_exception);
  EXPECT_EQ(contentsOf(elsewhere), Ints{0});

  const array<int> taken(std::move(elsewhere));
  EXPECT_THROW(fill(taken.accelerator_view, elsewhere), runtime_exception);
}

TEST_F(Failure, BadContainerShape) {
  EXPECT_REFUSED("(0) must be positive", array<int>(0));
  EXPECT_REFUSED("(-2, -2) must be positive", array<int, 2>(-2, -2));
  EXPECT_REFUSED("must be positive", array<int>(extent<1>(INT_MAX).tile<16>().pad()));
  EXPECT_REFUSED("(3, 0) must be positive", array_view<int, 2>(3, 0));
  EXPECT_REFUSED("(-1) must be positive", array_view<int>(-1, values.data()));
  EXPECT_REFUSED("(4, 4) needs more than the 12 elements", array_view<int, 2>(4, 4, values));
  EXPECT_REFUSED("needs more than the 12 elements", array_view<int, 3>(65536, 65536, 65536, values));
  EXPECT_THROW(array_view<int>(1, nullptr), runtime_exception);
  EXPECT_THROW((array<int, 3>(INT_MAX, INT_MAX, INT_MAX)), out_of_memory);
}

TEST_F(Failure, AllocationThatNoMachineHas) {
  struct Megabyte {
    int words[1 << 18];
  };
  EXPECT_THROW(array<Megabyte>(INT_MAX), out_of_memory);
}

TEST_F(Failure, BadSectionOrProjection) {
  array<int, 2> data(3, 4);
  EXPECT_REFUSED("(2, 2) at (2, 0) is empty or not inside its parent, whose extent is (3, 4)",
                 grid.section(2, 0, 2, 2));
  EXPECT_REFUSED("section", grid.section(0, 0, 0, 1));
  EXPECT_REFUSED("section", grid.section(0, -1, 1, 1));
  EXPECT_REFUSED("section", grid.section(1, 1, 1, INT_MAX));
  EXPECT_REFUSED("section", grid.section(index<2>(INT_MIN, 0)));
  EXPECT_REFUSED("section", grid.section(extent<2>(2, 2)).section(1, 1, 2, 1));
  EXPECT_REFUSED("section", data.section(index<2>(3, 0)));
  EXPECT_REFUSED("projection: 3 is outside", grid[3]);
  EXPECT_REFUSED("projection: -1 is outside", data(-1));
}

TEST_F(Failure, BadReshaping) {
  array<int> three(3);
  EXPECT_REFUSED("(1, 5) needs more than the 4 elements", grid[0].view_as(extent<2>(1, 5)));
  EXPECT_REFUSED("must be positive", three.view_as(extent<2>(-1, -1)));
  EXPECT_REFUSED("12 bytes are not a whole number of 8-byte elements", three.reinterpret_as<double>());
  EXPECT_REFUSED("too many for one dimension", array_view<double>(INT_MAX).reinterpret_as<int>());
}

TEST_F(Failure, HostAccessToAnArrayThatForbidsIt) {
  array<int, 2> hidden(2, 2, values.begin(), accelerator().default_view, access_type_none);
  EXPECT_EQ((array_view<int, 2>(hidden)(0, 1)), 1);
  EXPECT_EQ(hidden[1][0], 2);
  EXPECT_THROW(hidden(0, 0), runtime_exception);
  EXPECT_THROW(std::as_const(hidden)[index<2>()], runtime_exception);
  EXPECT_EQ(hidden.data(), nullptr);
}

TEST_F(Failure, UnknownDevicePathListsTheKnownOnes) {
  EXPECT_REFUSED("caf\xC3\xA9", accelerator(L"caf\u00E9"));
  EXPECT_REFUSED("checked", accelerator(L"no such device"));
  EXPECT_THROW(accelerator(std::wstring(L"cpu\0x", 5)), runtime_exception);
}

} // namespace
