// What Visual C++ accepts around AMP, and what Clang's CUDA mode would get wrong.
#include <cstring>

#include "on_device.h"
#include "support/setting.h"

#include <gtest/gtest.h>

#include <array>
#include <climits>
#include <limits>
#include <sstream>
#include <vector>

using namespace concurrency;

// The C library has the same names, and LLVM knows what they mean.
float sinf(float x) restrict(amp) {
  return x + 100;
}
float sqrt(float x) restrict(amp) {
  return x + 200;
}

namespace {

TEST(Kernels, EachThreadHasItsOwnCopyOfAMutableKernel) {
  std::vector<int> firsts(37, -1), seconds(37, -1);
  concurrency::array_view<int> target(firsts);
  const concurrency::array_view<int> other(seconds);
  int total = 100;
  parallel_for_each(
      target.extent, [=](concurrency::index<1> i) mutable restrict(amp) {
        total += i[0];
        if (i[0] % 2 == 1)
          target = other;
        target[i] = total;
      });
  target.synchronize();
  other.synchronize();
  for (int i = 0; i < 37; ++i) {
    EXPECT_EQ(firsts[i], i % 2 == 0 ? 100 + i : -1);
    EXPECT_EQ(seconds[i], i % 2 == 1 ? 100 + i : -1);
  }
}

TEST(Names, AUsersMathFunctionIsTheUsers) {
  EXPECT_EQ(ON_DEVICE(sinf(0.0F) + sqrt(4.0F)), 304);
}

struct Cursor {
  int before;
  int index;
  Cursor() : before(0), index(2) {}
  bool isBelow(int limit) const { return index < limit; }
};

TEST(Names, IndexIsTheTemplateTheFunctionOrAVariable) {
  const index<2> point(3, 4);
  EXPECT_EQ(ON_DEVICE((point + index<2>(1, 1))[1]), 5);

#ifndef _WIN32
  char text[] = "a,b";
  EXPECT_EQ(::index(text, ','), text + 1);
  EXPECT_EQ(index(text, 'b'), text + 2);
  *index(text, ',') = ';';
  EXPECT_STREQ(text, "a;b");
#endif

  int sum = 0;
  for (int index = 0; index < 4; ++index)
    sum += index;
  EXPECT_EQ(sum, 6);
  EXPECT_TRUE(Cursor().isBelow(3));
}

namespace both_namespaces {
using namespace std;

template <class View>
int compareExtents(const View& a, const View& b) {
  return (a.extent == b.extent ? 100 : 0) + (a.extent * 2)[0];
}

TEST(Names, AmpsTemplatesWinOverThoseOfStd) {
  array<int, 1> owned(extent<1>(5));
  std::array<int, 2> standard{};
  EXPECT_EQ(owned.extent.size() + standard.size(), 7U);
}

TEST(Syntax, PropertiesAreOperandsInTemplates) {
  array_view<int> view(4);
  EXPECT_EQ(compareExtents(view, view), 108);
}
} // namespace both_namespaces

template <class T>
struct Box;
template <class T>
std::ostream& operator<<(std::ostream& out, const Box<T>& box) {
  return out << box.value;
}
template <class T>
struct Box {
  T value;
  // clang-format off
  friend std::ostream& operator<<<T>(std::ostream&, const Box&);
  // clang-format on
};

TEST(Syntax, ThreeLessSignsAreNoLaunch) {
  std::ostringstream out;
  out << Box<int>{4};
  EXPECT_EQ(out.str(), "4");
}

struct Gauge {
  int half;
  int get_level() const restrict(cpu, amp) { return half * 2; }
  void set_level(int level) restrict(cpu, amp) { half = level / 2; }
  __declspec(property(get = get_level, put = set_level)) int level;
};

template <class T>
int raised(T gauge) {
  using std::operator+;
  gauge.level += gauge.level + 2;
  return -gauge.level;
}

TEST(Syntax, PropertiesReadAndWrite) {
  EXPECT_EQ(raised(Gauge{1}), -6);
  EXPECT_EQ(onDevice([]() restrict(amp) {
              Gauge gauge{1};
              gauge.level += 4;
              return gauge.level;
            }),
            6);
}

int constructions(int* counter) restrict(amp) {
  return ++*counter;
}
struct NoDefault {
  int value;
  explicit NoDefault(int* counter) restrict(amp) : value(constructions(counter)) {}
};
template <class T>
struct Pair {
  T first, second;
};

template <class T, int Size>
std::vector<T> reversedInTiles(std::vector<T> values) {
  array_view<T> view(static_cast<int>(values.size()), values);
  parallel_for_each(
      view.extent.tile<Size>(), [=](tiled_index<Size> t) restrict(amp) {
        tile_static T cells[Size], unused;
        tile_static NoDefault offset;
        tile_static Pair<T> pair;
        static_cast<void>(unused);
        cells[t.local[0]] = view[t.global];
        if (t.local[0] == 0) {
          offset.value = 100 * t.tile[0];
          pair.second = 1000;
        }
        t.barrier.wait();
        view[t.global] = [](int i) { return cells[i]; }(Size - 1 - t.local[0]) + offset.value + pair.second;
      });
  view.synchronize();
  return values;
}

TEST(TileStatic, IsSharedByATileAndNeedsNoConstructor) {
  EXPECT_EQ((reversedInTiles<int, 3>({1, 2, 3, 4, 5, 6})),
            (std::vector<int>{1003, 1002, 1001, 1106, 1105, 1104}));
}

struct Inputs {
  float scale;
  array_view<const int> rows[2];
};
struct Functor : Inputs {
  array<int>& output;
  Functor(const Inputs& inputs, array<int>& target) : Inputs(inputs), output(target) {}
  void operator()(index<1> i) const restrict(amp) {
    output[i] = static_cast<int>(scale) * rows[0][i] + rows[1][i];
  }
};

TEST(KernelObject, ContainersAreFoundAtAnyDepth) {
  const std::vector<int> tens{1, 2};
  const std::vector<int> ones{3, 4};
  array<int> output(2);
  Functor functor({10, {array_view<const int>(2, tens), array_view<const int>(2, ones)}}, output);
  parallel_for_each(output.extent, functor);
  EXPECT_EQ(std::vector<int>(output), (std::vector<int>{13, 24}));

  array<int> doubled(2);
  auto read = [&output](index<1> i) restrict(amp) {
    return output[i];
  };
  parallel_for_each(output.extent, [ =, &doubled ](index<1> i) restrict(amp) { doubled[i] = 2 * read(i); });
  EXPECT_EQ(std::vector<int>(doubled), (std::vector<int>{26, 48}));
}

const int kTable[] = {5, 6, 7};
template <int N>
struct Constants {
  static const int scalar = N;
  static constexpr float table[2] = {N, N + 1};
};

TEST(Constants, KeepTheirValues) {
  static const int local = 1000;
  static constexpr int localTable[] = {10000, 20000};
  int one = 1;
  EXPECT_EQ(
      ON_DEVICE(kTable[one] + Constants<20>::scalar + Constants<300>::table[one] + local + localTable[one]),
      21327);
}

#pragma clang diagnostic ignored "-Wdivision-by-zero"
#pragma clang diagnostic ignored "-Winteger-overflow"
#pragma clang diagnostic ignored "-Wliteral-conversion"
#pragma clang diagnostic ignored "-Wshift-count-negative"
#pragma clang diagnostic ignored "-Wshift-count-overflow"

TEST(Constants, EdgeCasesHaveTheirRunTimeValues) {
  const DeliberateFaults faults("division");
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  EXPECT_EQ(ON_DEVICE(1 / 0), -1);
  EXPECT_EQ(ON_DEVICE(1U % 0U), -1);
  EXPECT_EQ(ON_DEVICE(INT_MIN / -1), INT_MIN);
  EXPECT_EQ(ON_DEVICE(INT_MIN % -1), 0);
  EXPECT_EQ(ON_DEVICE((1 << 33) + (-64 >> 34) * 10), 2 - 160);
  EXPECT_EQ(ON_DEVICE(1 << -1), INT_MIN);
  EXPECT_EQ(ON_DEVICE((int)1e20F), INT_MAX);
  EXPECT_EQ(ON_DEVICE(int(-1e20)), INT_MIN);
  EXPECT_EQ(ON_DEVICE(static_cast<unsigned>(-5.0F) + static_cast<int>(nan)), 0);
  EXPECT_EQ(onDevice([]() restrict(amp) {
              const int wrapped = 1 << 34;
              const int next = wrapped + 1;
              int effect = 0;
              const int table[] = {next, (effect = 7) / 0};
              return table[0] * 100 + effect * 10 + table[1];
            }),
            569);
}

} // namespace
