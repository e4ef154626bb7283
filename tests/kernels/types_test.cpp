// Structs, unions, wide types, constant tables, object lifetimes and kernel objects.
#include "kernel_checks.h"
#include "support/doubles.h"

#include <tuple>

using namespace concurrency;

namespace {

enum class Colour : unsigned { Red, Green, Blue };

struct Particle {
  bool alive;
  double mass;
  float position[3];
  int64_t serial;
  Colour colour;
  bool marked;

  bool operator==(const Particle& other) const {
    const auto fields = [](const Particle& p) {
      return std::tie(p.alive, p.mass, p.position[0], p.position[1], p.position[2], p.serial, p.colour,
                      p.marked);
    };
    return fields(*this) == fields(other);
  }
};

Particle makeParticle(unsigned x) restrict(cpu, amp) {
  const float low = x % 256;
  return {x % 3 == 0, x * 0.5, {low, -low, low / 4}, static_cast<int64_t>(x) << 20, Colour(x % 3), x % 5 < 2};
}

void advance(Particle& particle, int axis) restrict(cpu, amp) {
  if (particle.alive)
    particle.position[axis] += 1;
  else
    particle.serial -= axis;
  particle.marked = particle.marked != (particle.colour == Colour::Green);
  particle.mass *= 2;
}

TEST(Structs, AreWrittenWithTheHostsLayout) {
  SKIP_WITHOUT_DOUBLES();
  expectSameAsHost<Particle>([](Point p) restrict(cpu, amp) { return makeParticle(p.x); });
}

TEST(Structs, AreChangedFieldByFieldInABuffer) {
  SKIP_WITHOUT_DOUBLES();
  auto particles = tabulate<Particle>(kThreads, [](int i) { return makeParticle(mix(i, 0)); });
  auto expected = particles;
  const array_view<Particle> view(particles);
  parallel_for_each(view.extent, [=](index<1> i) restrict(amp) { advance(view[i], i[0] % 3); });
  for (int i = 0; i < kThreads; ++i)
    advance(expected[i], i % 3);
  expectEqual(contents(view), expected);
}

TEST(Structs, AreCopiedWholeFromAChosenPlace) {
  SKIP_WITHOUT_DOUBLES();
  const auto particles = tabulate<Particle>(11, makeParticle);
  const array_view<const Particle> view(particles);
  const Particle captured = makeParticle(999);
  const auto actual =
      compute<Particle>(kThreads, [=](int i) restrict(amp) { return i % 4 ? view[i * i % 11] : captured; });
  expectEach(actual, [&](int i) { return i % 4 ? particles[i * i % 11] : captured; });
}

TEST(Structs, FillAPrivateArray) {
  SKIP_WITHOUT_DOUBLES();
  expectSameAsHost<Particle>([](Point p) restrict(cpu, amp) {
    Particle particles[4];
    for (int k = 0; k < 4; ++k)
      particles[k] = makeParticle(p.x + k);
    advance(particles[p.x % 4], p.i % 3);
    particles[p.n % 4].alive = p.i % 2;
    return particles[p.i % 4];
  });
}

TEST(Structs, PassThroughTileMemory) {
  SKIP_WITHOUT_DOUBLES();
  const int tile = 19;
  const array_view<Particle> output(3 * tile);
  parallel_for_each(
      output.extent.tile<tile>(), [=](tiled_index<tile> t) restrict(amp) {
        tile_static Particle shared[tile];
        shared[t.local[0]] = makeParticle(t.global[0]);
        t.barrier.wait();
        output[t.global] = shared[(t.local[0] + 1) % tile];
      });
  expectEach(contents(output), [](int i) { return makeParticle(i / tile * tile + (i + 1) % tile); });
}

TEST(Structs, KeepTheBytesBesideABool) {
  struct Flagged {
    bool flag;
    int value;
  };
  Words words(2 * kThreads, 0xABCDEF00);
  const array_view<unsigned> raw(words);
  const array_view<Flagged> view = raw.reinterpret_as<Flagged>();
  parallel_for_each(
      view.extent, [=](index<1> i) restrict(amp) { view[i].flag = !view[i].flag && i[0] % 3 == 0; });
  expectEach(contents(raw), [](int i) { return 0xABCDEF00 + (i % 6 == 0); });
}

struct Left {
  unsigned left;
};
struct Right {
  double right;
  unsigned doubled() const restrict(cpu, amp) { return static_cast<unsigned>(right * 2); }
};
struct Both : Left, Right {
  unsigned own;
};

TEST(Structs, ConvertBetweenBasesAndKeepNull) {
  SKIP_WITHOUT_DOUBLES();
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    Both both;
    both.left = p.x;
    both.right = p.i + 0.5;
    both.own = p.n;
    Both* whole = p.x & 1 ? &both : nullptr;
    Right* base = whole;
    return base ? mix(base->doubled(), static_cast<Both*>(base)->left + static_cast<Both*>(base)->own) : 0u;
  });
}

TEST(Unions, PunFloatsAndWords) {
  union Bits {
    float real;
    unsigned word;
  };
  const auto actual = compute(
      kThreads, [](int i) restrict(amp) {
        Bits bits;
        bits.real = i + 1.0f;
        bits.word ^= 0x80000000u;
        bits.real *= 2;
        return bits.word;
      });
  expectEach(actual, [](int i) { return __builtin_bit_cast(unsigned, -2.0f * (i + 1)); });
}

union Wide {
  double real;
  uint64_t whole;
  unsigned halves[2];
};

TEST(Unions, PunDoublesAndHalvesChosenAtRunTime) {
  SKIP_WITHOUT_DOUBLES();
  expectSameAsHost<uint64_t>([](Point p) restrict(cpu, amp) {
    Wide cells[3];
    for (int k = 0; k < 3; ++k)
      cells[k].real = p.x / 8.0 + k;
    cells[p.x % 3].halves[p.i % 2] ^= 0x1010;
    cells[p.n % 3].real *= 4;
    return cells[p.i % 3].whole + cells[0].halves[p.n % 2];
  });
}

TEST(Floats, KeepTheirBitsWhenOnlyMoved) {
  const Words bits = {0x00000001, 0x807FFFFF, 0x80000000, 0x7F800000, 0x7FC12345, 0xFFC00001, 0x3F800000};
  const array_view<const float> input = array_view<const unsigned>(bits).reinterpret_as<float>();
  const auto actual = compute<float>(8, [=](int i) restrict(amp) { return i < 7 ? input[i] : 1e-45f; });
  for (int i = 0; i < 8; ++i)
    EXPECT_EQ(__builtin_bit_cast(unsigned, actual[i]), i < 7 ? bits[i] : 1) << "element " << i;
}

TEST(Longs, HaveTheHostsWidth) {
  expectSameAsHost<uint64_t>([](Point p) restrict(cpu, amp) {
    const uint64_t a = p.x * UINT64_C(0x9E3779B97F4A7C15);
    const int64_t b = static_cast<int64_t>(a) >> (p.i % 64);
    const int64_t divisor = static_cast<int64_t>(p.x) * (p.n - 5) * 2 + 1;
    return (a << p.n) + a / (p.i + UINT64_C(1)) + a % (p.x + UINT64_C(1)) + b / divisor + b % divisor +
           (b < divisor) + static_cast<int>(b) + sizeof(int64_t);
  });
}

TEST(Doubles, RoundLikeTheHost) {
  SKIP_WITHOUT_DOUBLES();
  // No product feeds a sum, so nothing may fuse.
  expectSameAsHost<double>([](Point p) restrict(cpu, amp) {
    const double a = (p.x + 0.1) / (p.i + 3);
    const double b = static_cast<float>(a) - static_cast<double>(static_cast<int>(p.x));
    return (a < b ? a - b : a + b) * (1e-300 + p.n);
  });
}

template <class T>
void expectWideElementsAtAnOddWord() {
  const auto start = [](int i) { return static_cast<T>((i + INT64_C(1)) << 33 | i); };
  Words words(2 * kThreads + 2, 77);
  for (int i = 0; i < kThreads; ++i) {
    const T value = start(i);
    std::memcpy(&words[1 + 2 * i], &value, sizeof value);
  }
  const array_view<unsigned> raw(words);
  const array_view<T> view = raw.section(1, 2 * kThreads).template reinterpret_as<T>();

  expectEach(compute<T>(
                 kThreads, [=](int i) restrict(amp) { return view[i] + view[i * 7 % kThreads] + view[2]; }),
             [&](int i) { return start(i) + start(i * 7 % kThreads) + start(2); });

  parallel_for_each(view.extent, [=](index<1> i) restrict(amp) { view[i] = -view[i]; });
  raw.synchronize();
  std::vector<T> actual(kThreads);
  std::memcpy(actual.data(), &words[1], kThreads * sizeof(T));
  expectEach(actual, [&](int i) { return -start(i); });
  EXPECT_EQ(words.front(), 77u);
  EXPECT_EQ(words.back(), 77u);
}

TEST(Doubles, LieAtAFourByteBoundary) {
  SKIP_WITHOUT_DOUBLES();
  expectWideElementsAtAnOddWord<double>();
}

TEST(Longs, LieAtAFourByteBoundary) {
  expectWideElementsAtAnOddWord<int64_t>();
}

TEST(Doubles, LieAtAFourByteBoundaryOfAViewMadeInTheKernel) {
  SKIP_WITHOUT_DOUBLES();
  const array_view<unsigned> raw(3 * kThreads);
  parallel_for_each(
      extent<1>(kThreads), [=](index<1> i) restrict(amp) {
        raw[3 * i[0]] = 5;
        raw.section(3 * i[0] + 1, 2).reinterpret_as<double>()[0] = i[0] + 0.1;
      });
  expectEach(contents(raw), [](int i) { return i % 3 ? Wide{i / 3 + 0.1}.halves[i % 3 - 1] : 5; });
}

TEST(Doubles, GiveTheirLowWordToAStore) {
  SKIP_WITHOUT_DOUBLES();
  expectSameAsHost([](Point p) restrict(cpu, amp) { return Wide{p.x + 0.1}.halves[0]; });
}

TEST(Tables, AreIndexedAtRunTime) {
  SKIP_WITHOUT_DOUBLES();
  expectSameAsHost<double>([](Point p) restrict(cpu, amp) {
    const int primes[13] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41};
    const float weights[2][3] = {{0.5f, 1.5f, 2.5f}, {-1, -2, -4}};
    const struct {
      bool negate;
      double scale;
    } steps[3] = {{true, 0.25}, {false, 8}, {true, 1024}};
    const double value = primes[p.x % 13] + primes[p.n] + weights[p.i % 2][p.x % 3] * steps[p.i % 3].scale;
    return steps[p.x % 3].negate ? -value : value;
  });
}

TEST(Tables, StartAPrivateArrayThatThenChanges) {
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    unsigned digits[10] = {3, 1, 4, 1, 5, 9, 2, 6, 5, 3};
    digits[p.x % 10] += p.i;
    return mix(digits[p.i % 10], digits[p.n % 10]);
  });
}

/// Logs each event of its life.
struct Scope {
  array_view<unsigned> log;
  unsigned name;

  Scope(const array_view<unsigned>& log, unsigned name) restrict(cpu, amp) : log(log), name(name) { note(1); }
  Scope(const Scope& other) restrict(cpu, amp) : log(other.log), name(other.name + 10) { note(2); }
  ~Scope() restrict(cpu, amp) { note(3); }
  void note(unsigned event) const restrict(cpu, amp) { log[0] = mix(log[0], name * 4 + event); }
};

void leaveScopesEveryWay(const array_view<unsigned>& log, unsigned x) restrict(cpu, amp) {
  const Scope outer(log, 1);
  for (int k = 0; k < 5; ++k, x >>= 3) {
    const Scope pair[2] = {Scope(log, 2), outer};
    if (x % 8 == 0)
      return;
    if (x % 8 == 1)
      break;
    const Scope inner(pair[x % 2]);
    if (x % 8 < 4)
      continue;
    x % 8 == 5 ? Scope(log, 3).note(0) : inner.note(0);
  }
  outer.note(0);
}

TEST(Destructors, RunOnEveryWayOutOfAScope) {
  Words logs(kThreads), expected(kThreads);
  const array_view<unsigned> view(logs), onHost(expected);
  parallel_for_each(
      view.extent, [=](index<1> i) restrict(amp) {
        leaveScopesEveryWay(view.section(i[0], 1), mix(i[0], 3));
      });
  for (int i = 0; i < kThreads; ++i)
    leaveScopesEveryWay(onHost.section(i, 1), mix(i, 3));
  expectEqual(contents(view), contents(onHost));
}

TEST(KernelObjects, HoldScalarsOfEveryType) {
  SKIP_WITHOUT_DOUBLES();
  for (const bool flag : {false, true}) {
    const int whole = -3 - flag;
    const double real = 0.25 + flag;
    const float single = 1.5f + flag;
    const int64_t wide = (INT64_C(1) << 40) + flag;
    const auto nested = [=](int i) restrict(cpu, amp) {
      return flag ? real * i : single * i;
    };
    expectSameAsHost<double>([=](Point p) restrict(cpu, amp) { return nested(p.i) + whole + wide + flag; });
  }
}

template <int Count>
void expectCapturedTable() {
  struct Table {
    unsigned words[Count];
  } table;
  // Each launch must take its own copy.
  const array_view<unsigned, 2> output(3, Count);
  for (int launch = 0; launch < 3; ++launch) {
    for (int k = 0; k < Count; ++k)
      table.words[k] = mix(k, launch);
    parallel_for_each(
        extent<1>(Count), [=](index<1> i) restrict(amp) {
          output(launch, i[0]) =
              table.words[i[0]] ^ (table.words[i[0] * 31 % Count] + table.words[Count - 1]);
        });
  }
  expectEach(contents(output), [](int i) {
    return mix(i % Count, i / Count) ^ (mix(i % Count * 31 % Count, i / Count) + mix(Count - 1, i / Count));
  });
}

TEST(KernelObjects, HoldNearlyFourKilobytes) {
  expectCapturedTable<980>();
}

TEST(KernelObjects, HoldSixteenKilobytes) {
  expectCapturedTable<(16384 - 64) / 4>();
}

struct Scaler {
  array_view<unsigned> data;
  unsigned factor;
  unsigned scaled(int i) const restrict(amp) { return data[i] * factor; }
};

struct ScaleAndShift : Left, Scaler {
  void operator()(index<1> i) const restrict(amp) { data[i] = scaled(i[0]) + left; }
};

TEST(KernelObjects, AreFunctorsWithBases) {
  const Words input = randomWords(kThreads);
  Words words = input;
  const array_view<unsigned> view(words);
  parallel_for_each(view.extent, ScaleAndShift{{9}, {view, 3}});
  expectEach(contents(view), [&](int i) { return input[i] * 3 + 9; });
}

} // namespace
