// Where a clause may stand, and what it means.
#include "on_device.h"

#include <gtest/gtest.h>

#include <functional>
#include <memory>
#include <thread>
#include <typeinfo>
#include <vector>

namespace {

constexpr int kCpu = 1;
constexpr int kAmp = 2;

int side() restrict(cpu) {
  return kCpu;
}
int side() restrict(amp) {
  return kAmp;
}

int sideOfCaller() restrict(amp, cpu);
int sideOfCaller() restrict(cpu) restrict(amp, amp) {
  return side();
}

TEST(Overloading, EachSideCallsItsOwn) {
  EXPECT_EQ(side(), kCpu);
  EXPECT_EQ(ON_DEVICE(side()), kAmp);
  EXPECT_EQ(sideOfCaller(), kCpu);
  EXPECT_EQ(ON_DEVICE(sideOfCaller()), kAmp);
}

int closest(int) restrict(cpu) {
  return kCpu;
}
int closest(double) restrict(cpu, amp) {
  return kCpu | kAmp;
}
int callClosest() restrict(cpu, amp) {
  return closest(0);
}

TEST(Overloading, ABetterMatchOnTheWrongSideDoesNotCount) {
  EXPECT_EQ(callClosest(), kCpu);
  EXPECT_EQ(ON_DEVICE(callClosest()), kCpu | kAmp);
}

TEST(Overloading, AnAddressIsTheHostVersions) {
  int (*split)() restrict(cpu) = side;
  std::function<int() restrict(cpu)> both = sideOfCaller;
  EXPECT_EQ(split(), kCpu);
  EXPECT_EQ(both(), kCpu);
  EXPECT_EQ(typeid(int(int) restrict(cpu)), typeid(int(int)));
}

template <class Function>
int call(Function function) restrict(cpu, amp) {
  return function();
}
inline int throughLambda() restrict(cpu) {
  return call([]() restrict(cpu, amp) { return 10; });
}
inline int throughLambda() restrict(amp) {
  return call([]() restrict(cpu, amp) { return 20; });
}

TEST(Overloading, LambdasInTwoOverloadsStayApart) {
  EXPECT_EQ(throughLambda(), 10);
  EXPECT_EQ(ON_DEVICE(throughLambda()), 20);
}

template <class T>
int specialized(T) restrict(cpu) {
  return 1;
}
template <class T>
int specialized(T) restrict(amp) {
  return 2;
}
template <>
int specialized(float) restrict(amp) {
  return 3;
}
template int specialized(unsigned) restrict(amp);

TEST(Overloading, TemplatesAreSpecializedAndInstantiatedBySet) {
  EXPECT_EQ(specialized(1.0F), 1);
  EXPECT_EQ(ON_DEVICE(specialized(1U) * 10 + specialized(1.0F)), 23);
}

struct Members {
  int value;
  explicit Members(int start) restrict(cpu, amp) noexcept : value(start) {}
  ~Members() restrict(cpu, amp) {}
  int qualified() const& restrict(amp) { return 1; }
  int qualified() && restrict(amp) { return 2; }
  auto trailing() const restrict(amp) noexcept(true) -> int { return value; }
  int operator()(int x) const restrict(amp) { return value + x; }
  int operator[](int x) const restrict(amp) { return value * x; }
  operator int() const restrict(amp) { return -value; }
  static int shared() restrict(amp);
  friend int operator-(const Members& a, const Members& b) restrict(amp) { return a.value - b.value; }
};
int Members::shared() restrict(amp) {
  return 7;
}

typedef int AmpFunction(int) restrict(amp);
AmpFunction viaTypedef;
int viaTypedef(int x) restrict(amp) {
  return x + 1;
}

int first() restrict(amp), second();
int first() restrict(amp) {
  return 1;
}
int second() {
  return 2;
}

#define BOTH restrict(cpu, amp)
int viaMacro() BOTH {
  return side();
}

extern "C" int withCLinkage() restrict(amp) {
  return 5;
}

TEST(Clause, FitsEveryDeclarator) {
  Members six(6);
  EXPECT_EQ(ON_DEVICE(six.qualified() * 10 + Members(0).qualified()), 12);
  EXPECT_EQ(ON_DEVICE(six.trailing() + six(1) + six[2] + int(six) + Members::shared() + (six - Members(4))),
            28);
  EXPECT_EQ(ON_DEVICE(viaTypedef(1) + first() + viaMacro() + withCLinkage()), 10);
  EXPECT_EQ(second() + viaMacro(), 3);
}

const auto kGlobalLambda = [](int x) restrict(amp) {
  return x * x;
};

TEST(Clause, FitsEveryLambda) {
  EXPECT_EQ(onDevice([]() restrict(amp) {
              int count = 1;
              auto next = [count]() mutable restrict(amp) noexcept -> int {
                return ++count;
              };
              next();
              return next();
            }),
            3);
  auto generic = [](auto x) restrict(amp)->decltype(viaTypedef(x)) {
    return viaTypedef(x);
  };
  EXPECT_EQ(ON_DEVICE(generic(4)), 5);
  EXPECT_EQ(onDevice([]() restrict(amp)->decltype(first()) {
              return [](int x) -> decltype(viaTypedef(x)) { return viaTypedef(x); }(first());
            }),
            2);
  EXPECT_EQ(ON_DEVICE(kGlobalLambda(3)), 9);
  EXPECT_EQ(onDevice([] restrict(amp) { return side(); }), kAmp);
}

namespace names {
int restrict(int amp) restrict(cpu, amp) {
  return amp + 1;
}
int calls(int amp, int cpu) restrict(cpu, amp) {
  if (cpu == 0)
    restrict(amp);
  return (int)restrict(amp) + (restrict(cpu) & restrict(3));
}
namespace inner {
struct restrict {
  int cpu;
  restrict(int amp) restrict(amp) : cpu(amp) {}
};
int returned() restrict(amp) {
  return []() restrict(amp)->restrict {
    return restrict(9);
  }
  ().cpu;
}
} // namespace inner
template <class restrict>
restrict twice(restrict tile_static) restrict(amp) {
  return tile_static * 2;
}
} // namespace names

TEST(Clause, RestrictIsAnOrdinaryNameElsewhere) {
  int restrict = 3;
  EXPECT_EQ(names::calls(1, restrict), 6);
  EXPECT_EQ(ON_DEVICE(names::calls(1, restrict) + names::inner::returned() + names::twice(restrict)), 21);
}

int inherited() restrict(cpu, amp) {
  struct Local {
    int get() const {
      return [] { return [] { return side(); }(); }();
    }
  };
  return Local().get();
}

int withHostIsland() restrict(amp) {
  struct Local {
    static int count() restrict(cpu) { return static_cast<int>(std::vector<char>(3).size()); }
  };
  return [] { return side(); }();
}

TEST(Inheritance, LambdasAndLocalClassesTakeTheSetAroundThem) {
  EXPECT_EQ(inherited(), kCpu);
  EXPECT_EQ(ON_DEVICE(inherited()), kAmp);
  EXPECT_EQ(ON_DEVICE(withHostIsland()), kAmp);
}

template <class T>
int launchOrNot(T value) restrict(cpu) {
  return ON_DEVICE(value + 1);
}
template <class T>
int launchOrNot(T) restrict(amp) {
  return 0;
}

TEST(Inheritance, AnUnmarkedLambdaOnTheHostIsCpu) {
  EXPECT_EQ([] { return launchOrNot(41); }(), 42);
}

struct Split {
  int made;
  Split() restrict(cpu) : made(kCpu) {}
  Split() restrict(amp) : made(kAmp) {}
  Split(const Split& other) restrict(cpu) : made(other.made * 10 + kCpu) {}
  Split(const Split& other) restrict(amp) : made(other.made * 10 + kAmp) {}
};
struct Holder {
  Split part;
};
template <class Base>
struct Defaulted : Base {
  Defaulted() = default;
  Defaulted(const Defaulted&) = default;
};
struct HostOnly {
  Split part;
  std::vector<int> list;
};

int madeAndCopied() restrict(cpu, amp) {
  Defaulted<Holder> original;
  Defaulted<Holder> copy(original);
  return copy.part.made;
}
int madeOnDevice() restrict(amp) {
  Holder holders[2];
  return holders[1].part.made;
}

TEST(SpecialMembers, TakeWhatAllPartsSupport) {
  EXPECT_EQ(madeAndCopied(), 11);
  EXPECT_EQ(ON_DEVICE(madeAndCopied()), 22);
  EXPECT_EQ(ON_DEVICE(madeOnDevice()), kAmp);
  HostOnly original;
  HostOnly copy(original);
  EXPECT_EQ(copy.part.made, 11);
}

struct MovesOnly {
  MovesOnly() = default;
  MovesOnly(MovesOnly&& other) : moves(other.moves + 1) {}
  int moves = 0;
};
struct Worker {
  std::thread thread;
  std::pair<MovesOnly, std::unique_ptr<int>> state;
  Worker() = default;
  Worker(Worker&&) = default;
};
struct Team {
  Worker worker;
  MovesOnly token;
};

struct Letter {
  char value = static_cast<char>(65);
  Letter() = default;
  Letter(Letter&&) = default;
};

TEST(SpecialMembers, DefaultedOnesAreNotAmpCode) {
  Letter original;
  EXPECT_EQ(Letter(std::move(original)).value, 'A');
}

TEST(SpecialMembers, HostClassesStayMovable) {
  Team original;
  Team moved(std::move(original));
  EXPECT_EQ(moved.worker.state.first.moves + moved.token.moves, 2);
}

} // namespace

namespace surroundings {

struct OfCpu {};
struct OfAmp {};
OfCpu pick() restrict(cpu);
OfAmp pick() restrict(amp);

static_assert(std::is_same<decltype(pick()), OfCpu>::value, "outside a function, decltype is restrict(cpu)");
struct Holder {
  decltype(pick()) member;
  auto onAmp() const restrict(amp) -> decltype(pick());
};
static_assert(std::is_same<decltype(Holder::member), OfCpu>::value, "so it is in a class");
auto trailing(int = 0) restrict(amp) noexcept -> decltype(pick());

inline void check(Holder holder) restrict(amp) {
  struct Local {
    decltype(pick()) member;
  };
  static_assert(std::is_same<decltype(Local::member), OfAmp>::value, "a local class takes its function's");
  static_assert(std::is_same<decltype(trailing()), OfAmp>::value, "a trailing return type sees its clause");
  static_assert(std::is_same<decltype(holder.onAmp()), OfAmp>::value, "also in a class");
}

} // namespace surroundings
