// Every form of copy and copy_async.
#include "library_test.h"

#include <deque>
#include <list>
#include <sstream>

// Argument-dependent lookup and partial ordering must still pick AMP's copy.
using std::copy;

namespace {

struct Blocking {
  template <class... Arguments>
  void operator()(Arguments&&... arguments) const {
    copy(arguments...);
  }
};

struct Asynchronous {
  template <class... Arguments>
  void operator()(Arguments&&... arguments) const {
    copy_async(arguments...).get();
  }
};

template <class Form>
class Copy : public testing::Test {
protected:
  Form transfer;
  Ints values = countFrom(0, 12);
  array_view<int, 2> whole{3, 4, values};
  array_view<int, 2> middle = whole.section(1, 1, 2, 2);
};
using Forms = testing::Types<Blocking, Asynchronous>;
TYPED_TEST_SUITE(Copy, Forms);

TYPED_TEST(Copy, BetweenContainersOnAnyDevices) {
  array<int, 2> onDevice(2, 2), onCpu(2, 2, cpuView());
  array<int, 2> onReference(2, 2, accelerator(accelerator::direct3d_ref).default_view);
  const array_view<int, 2> sourceless(2, 2);
  addOnDevice(this->whole, 100);
  this->transfer(this->middle, onDevice);
  this->transfer(onDevice, onReference);
  this->transfer(onReference, sourceless);
  this->transfer(array_view<const int, 2>(sourceless), onCpu);
  this->transfer(std::as_const(onCpu).section(extent<2>(2, 2)), this->whole.section(0, 0, 2, 2));
  this->transfer(this->whole.section(0, 0, 1, 2), this->whole.section(2, 2, 1, 2));
  EXPECT_EQ(contentsOf(this->whole), (Ints{105, 106, 102, 103, 109, 110, 106, 107, 108, 109, 105, 106}));
}

TYPED_TEST(Copy, FromEveryKindOfIterator) {
  const auto expectMiddle = [&](int first) {
    EXPECT_EQ(contentsOf(this->whole),
              (Ints{0, 1, 2, 3, 4, first, first + 1, 7, 8, first + 2, first + 3, 11}));
  };
  const Ints contiguous = countFrom(20, 4);
  this->transfer(contiguous.begin(), contiguous.end(), this->middle);
  expectMiddle(20);
  const std::list<short> converting = {30, 31, 32, 33};
  this->transfer(converting.begin(), converting.end(), this->middle);
  expectMiddle(30);
  const std::deque<double> segmented = {40.5, 41.5, 42.5, 43.5};
  this->transfer(segmented.begin(), segmented.end(), this->middle);
  expectMiddle(40);

  std::istringstream stream("50 51 52 53 60 61 62 63");
  this->transfer(std::istream_iterator<int>(stream), this->middle);
  expectMiddle(50);
  this->transfer(std::istream_iterator<int>(stream), std::istream_iterator<int>(), this->middle);
  expectMiddle(60);
}

TYPED_TEST(Copy, ToEveryKindOfIterator) {
  addOnDevice(this->middle, 10);
  int plain[5] = {};
  this->transfer(this->middle, plain);
  EXPECT_EQ(Ints(plain, plain + 5), (Ints{15, 16, 19, 20, 0}));
  std::list<double> converted;
  this->transfer(array<int, 2>(this->middle).section(extent<2>(1, 2)), std::back_inserter(converted));
  EXPECT_EQ(converted, (std::list<double>{15, 16}));
  std::ostringstream stream;
  this->transfer(array_view<const int, 2>(this->middle), std::ostream_iterator<int>(stream, " "));
  EXPECT_EQ(stream.str(), "15 16 19 20 ");
}

TYPED_TEST(Copy, ShortRangeFillsTheBeginning) {
  const std::list<int> three = {-1, -2, -3};
  const Ints none;
  addOnDevice(this->whole, 100);
  this->transfer(three.begin(), three.end(), this->middle);
  this->transfer(three.end(), three.end(), this->middle);
  this->transfer(none.begin(), none.end(), this->middle);
  EXPECT_EQ(contentsOf(this->middle), (Ints{-1, -2, -3, 110}));
}

TYPED_TEST(Copy, RefusesMismatchesAndChangesNothing) {
  array<int, 2> sameTotal(1, 4, countFrom(50, 4).begin());
  const Ints five(5, -1);
  const std::list<int> fiveInAList(5, -1);
  EXPECT_THROW(this->transfer(sameTotal, this->middle), runtime_exception);
  EXPECT_THROW(this->transfer(this->middle, sameTotal), runtime_exception);
  EXPECT_THROW(this->transfer(five.begin(), five.end(), this->middle), runtime_exception);
  EXPECT_THROW(this->transfer(fiveInAList.begin(), fiveInAList.end(), sameTotal), runtime_exception);
  EXPECT_THROW(this->transfer(five.begin() + 2, five.begin(), sameTotal), runtime_exception);
  EXPECT_THROW(this->transfer(static_cast<const int*>(nullptr), sameTotal), runtime_exception);
  EXPECT_THROW(this->transfer(sameTotal, static_cast<int*>(nullptr)), runtime_exception);
  EXPECT_EQ(contentsOf(this->whole), countFrom(0, 12));
  EXPECT_EQ(contentsOf(sameTotal), countFrom(50, 4));
}

TEST(CopyForms, TakeExplicitTemplateArgumentsAndHaveMemberTwins) {
  const Ints values = countFrom(1, 3);
  array<int> first(3), second(3);
  const array_view<int> third(3), fourth(3);
  Ints result(3);
  copy<const int*, int, 1>(values.data(), first);
  copy<int, 1>(first, third);
  third.copy_to(second);
  second.copy_to(fourth);
  copy<int*, int, 1>(array_view<const int>(fourth), result.data());
  EXPECT_EQ(result, values);
}

} // namespace
