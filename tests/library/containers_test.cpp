// Making arrays and views, and reaching their elements, on the host and in kernels.
#include "library_test.h"

#include <array>
#include <list>

namespace {

// All nine constructors for one way of giving the dimensions.
template <int N, class... Dims>
void expectArrayConstructors(const extent<N>& expected, Dims... dims) {
  using Array = array<int, N>;
  const Ints values = countFrom(1, expected.size());
  const std::list<int> list(values.begin(), values.end());
  const accelerator_view usual = accelerator().default_view, other = accelerator().create_view();

  const auto expectPlace = [&](const Array& made, const accelerator_view& view,
                               const accelerator_view& associated) {
    EXPECT_TRUE(made.extent == expected);
    EXPECT_TRUE(made.accelerator_view == view);
    EXPECT_TRUE(made.associated_accelerator_view == associated);
    return contentsOf(made);
  };
  expectPlace(Array(dims...), usual, usual);
  expectPlace(Array(dims..., other), other, other);
  expectPlace(Array(dims..., cpuView(), other), cpuView(), other);
  EXPECT_EQ(expectPlace(Array(dims..., values.data()), usual, usual), values);
  EXPECT_EQ(expectPlace(Array(dims..., list.begin(), other, access_type_none), other, other), values);
  EXPECT_EQ(expectPlace(Array(dims..., values.begin(), cpuView(), other), cpuView(), other), values);
  EXPECT_EQ(expectPlace(Array(dims..., list.begin(), list.end()), usual, usual), values);
  EXPECT_EQ(expectPlace(Array(dims..., values.begin(), values.end(), other), other, other), values);
  EXPECT_EQ(expectPlace(Array(dims..., values.begin(), values.end(), cpuView(), other), cpuView(), other),
            values);
}

TEST(Array, HasEveryConstructor) {
  expectArrayConstructors(extent<1>(5), 5);
  expectArrayConstructors(extent<2>(2, 3), size_t{2}, size_t{3});
  expectArrayConstructors(extent<3>(2, 3, 4), 2, 3, 4);
  expectArrayConstructors(extent<3>(4, 3, 2), extent<3>(4, 3, 2));
}

TEST(Array, CopiesAViewDeeply) {
  Ints values = countFrom(0, 6);
  const array_view<int, 2> view(2, 3, values);
  array<int, 2> made(view.section(0, 1, 2, 2));
  const array<int, 2> staged(view, cpuView(), accelerator().default_view);
  view(0, 1) = 99;
  EXPECT_EQ(contentsOf(made), (Ints{1, 2, 4, 5}));
  EXPECT_EQ(staged(0, 1), 1);
  made = view.section(0, 0, 2, 2);
  values = made;
  EXPECT_EQ(values, (Ints{0, 99, 3, 4}));
}

TEST(Array, CopyIsDeepAndKeepsThePlace) {
  const accelerator_view other = accelerator().create_view();
  array<int> staged(3, countFrom(1, 3).begin(), cpuView(), other);
  const array<int> copied(staged);
  array<int> assigned(7);
  assigned = staged;
  staged[0] = 50;
  for (const array<int>* result : {&copied, &std::as_const(assigned)}) {
    EXPECT_EQ(contentsOf(*result), countFrom(1, 3));
    EXPECT_TRUE(result->accelerator_view == cpuView() && result->associated_accelerator_view == other);
  }

  const array_view<const int> attached(assigned);
  assigned = staged;
  assigned = std::as_const(assigned);
  EXPECT_EQ(attached[0], 50);
}

TEST(Array, MoveTransfersTheStorage) {
  array<int> first(3, countFrom(1, 3).begin(), cpuView());
  const int* storage = first.data();
  array<int> second(std::move(first));
  array<int> third(1);
  third = std::move(second);
  EXPECT_EQ(third.data(), storage);
  EXPECT_THROW(first[0], uninitialized_object);
  EXPECT_THROW(array_view<int>{second}, uninitialized_object);
  first = third;
  EXPECT_EQ(contentsOf(first), countFrom(1, 3));
}

TEST(Array, HostAccessWaitsForKernels) {
  const accelerator_view shared = accelerator(accelerator::direct3d_warp).default_view;
  array<int, 2> data(2, 3, countFrom(0, 6).begin(), shared, access_type_read_write);
  addOn<2>(shared, data, 10);
  EXPECT_EQ(data(1, 2), 15);
  data[0][1] = -1;
  addOn<2>(shared, data, 10);
  EXPECT_EQ(std::as_const(data).data()[1], 9);
}

// Every way to name an element of a 3 x 4 x 5 container that counts from 0.
constexpr int kWays = 13;
const Ints kNamedElements = {33, 33, 33, 33, 33, 58, 59, 21, 33, 37, 23, 41, 16};

template <class Container, class Flat>
void nameElements(Container& c, Flat& flat, int* out) restrict(cpu, amp) {
  out[0] = c[index<3>(1, 2, 3)];
  out[1] = c(index<3>(1, 2, 3));
  out[2] = c(1, 2, 3);
  out[3] = c[1][2][3];
  out[4] = c(1)(2, 3);
  out[5] = c.section(index<3>(1, 2, 3), extent<3>(2, 2, 2))(1, 1, 0);
  out[6] = c.section(index<3>(1, 1, 1))(1, 2, 3);
  out[7] = c.section(extent<3>(2, 2, 2))(1, 0, 1);
  out[8] = c.section(1, 1, 1, 2, 2, 3)[0].section(1, 1, 1, 2)[0].section(1, 1)[0];
  out[9] = flat.section(30, 12).view_as(extent<2>(3, 4))(1, 3);
  out[10] = flat.template reinterpret_as<unsigned>()[23];
  out[11] = flat.data()[41];
  out[12] = c.section(index<3>(2, 0, 1)).extent.size();
}

TEST(Elements, OfAViewOnTheHost) {
  const Ints values = countFrom(0, 60);
  const array_view<const int, 3> view(3, 4, 5, values);
  const array_view<const int> flat(60, values.data());
  Ints got(kWays);
  nameElements(view, flat, got.data());
  EXPECT_EQ(got, kNamedElements);
}

TEST(Elements, OfAnArrayOnTheHost) {
  array<int, 3> data(3, 4, 5, countFrom(0, 60).begin(), cpuView());
  array<int> flat(60, countFrom(0, 60).begin(), cpuView());
  Ints got(kWays), gotFromConst(kWays);
  nameElements(data, flat, got.data());
  nameElements(std::as_const(data), std::as_const(flat), gotFromConst.data());
  EXPECT_EQ(got, kNamedElements);
  EXPECT_EQ(gotFromConst, kNamedElements);
}

TEST(Elements, OfAViewInAKernel) {
  Ints values = countFrom(0, 60);
  const array_view<int> flat(values), got(kWays);
  const array_view<const int, 3> view = flat.view_as(extent<3>(3, 4, 5));
  parallel_for_each(extent<1>(1), [=](index<1>) restrict(amp) { nameElements(view, flat, got.data()); });
  EXPECT_EQ(contentsOf(got), kNamedElements);
}

TEST(Elements, OfAnArrayInAKernel) {
  const array<int, 3> data(3, 4, 5, countFrom(0, 60).begin());
  array<int> flat(60, countFrom(0, 60).begin()), got(kWays);
  parallel_for_each(extent<1>(1), [&](index<1>) restrict(amp) { nameElements(data, flat, got.data()); });
  EXPECT_EQ(contentsOf(got), kNamedElements);
}

TEST(Elements, OfAViewOverAKernelsOwnMemory) {
  const array_view<int> got(kWays);
  parallel_for_each(
      extent<1>(1), [=](index<1>) restrict(amp) {
        int local[60];
        for (int i = 0; i < 60; ++i)
          local[i] = i;
        array_view<int, 3> view(1, 1, 1, local);
        view = array_view<int, 3>(3, 4, 5, local);
        const array_view<const int> flat(local);
        nameElements(view, flat, &got.get_ref(index<1>(0)));
      });
  EXPECT_EQ(contentsOf(got), kNamedElements);
}

struct Triple {
  int a, b, c;
};

TEST(Reinterpret, StartsAtAnyElementAndKeepsConstness) {
  Ints values = countFrom(0, 12);
  const array_view<int> view(values);
  const array_view<Triple> triples = view.section(4, 6).reinterpret_as<Triple>();
  EXPECT_EQ(triples.extent[0], 2);
  EXPECT_EQ(triples[1].a, 7);
  EXPECT_EQ(triples.section(1, 1).reinterpret_as<int>()[2], 9);
  parallel_for_each(
      triples.extent, [=](index<1> i) restrict(amp) {
        triples[i].b = -triples.section(i).reinterpret_as<int>()[2];
        if (i[0] == 0)
          view.section(1, 3).reinterpret_as<Triple>()[0].c = 100;
      });
  EXPECT_EQ(contentsOf(view), (Ints{0, 1, 2, 100, 4, -6, 6, 7, -9, 9, 10, 11}));

  const array<int, 2> grid(2, 3);
  static_assert(std::is_same_v<decltype(grid.reinterpret_as<float>()), array_view<const float>>);
  EXPECT_EQ(grid.reinterpret_as<double>().extent[0], 3);
  EXPECT_EQ(grid.view_as(extent<1>(4)).extent[0], 4);
}

TEST(View, WrapsAnythingWithDataAndSize) {
  std::array<int, 6> fixed = {0, 1, 2, 3, 4, 5};
  int plain[] = {7, 8, 9};
  EXPECT_EQ(array_view<int>(fixed).data(), fixed.data());
  EXPECT_EQ((array_view<const int, 2>(extent<2>(2, 2), std::as_const(fixed))(1, 0)), 2);
  EXPECT_EQ((array_view<int, 3>(1, 2, 3, fixed)(0, 1, 1)), 4);
  EXPECT_EQ(contentsOf(array_view<int>(plain)), countFrom(7, 3));
  EXPECT_EQ(contentsOf(array_view<const int>(2, plain)), countFrom(7, 2));

  static_assert(std::is_convertible_v<array_view<int>, array_view<const int>>);
  static_assert(!std::is_constructible_v<array_view<int>, array_view<const int>>);
  static_assert(!std::is_constructible_v<array_view<int>, const array<int>&>);
  static_assert(!std::is_constructible_v<array_view<int>, int, const Ints&>);
  static_assert(!std::is_constructible_v<array_view<int>, int, std::vector<float>&>);
  static_assert(!std::is_convertible_v<Ints&, array_view<int>>);
  static_assert(!std::is_default_constructible_v<array_view<int>> &&
                !std::is_default_constructible_v<array<int>>);
}

TEST(View, KnowsWhereItsSourceLives) {
  const accelerator_view other = accelerator().create_view();
  array<int> data(4, other);
  Ints values(4);
  EXPECT_TRUE(data.section(1, 2).source_accelerator_view == other);
  EXPECT_TRUE(array_view<int>(values).source_accelerator_view == cpuView());
  EXPECT_THROW(array_view<int>(4).get_source_accelerator_view(), runtime_exception);
}

TEST(View, MayBeAssignedItselfOrItsOwnSection) {
  array_view<int> view(5);
  fillOnDevice(view, 0);
  view = std::as_const(view);
  view = view.section(2, 3);
  array_view<const int> readOnly = view.section(0, 1);
  readOnly = view;
  EXPECT_EQ(contentsOf(readOnly), countFrom(2, 3));
}

} // namespace
