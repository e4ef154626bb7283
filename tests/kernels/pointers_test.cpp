// Private arrays, and pointers whose target is known only at run time.
#include "kernel_checks.h"
#include "support/doubles.h"

using namespace concurrency;

namespace {

template <int Size>
void fill(unsigned (&words)[Size], unsigned seed) restrict(cpu, amp) {
  for (int k = 0; k < Size; ++k)
    words[k] = mix(seed, k);
}

unsigned digest(const unsigned* first, const unsigned* last) restrict(cpu, amp) {
  unsigned h = 0;
  while (first != last)
    h = mix(h, *first++);
  return h;
}

TEST(PrivateArrays, TakeVaryingLinearAndUniformIndices) {
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    unsigned words[13];
    fill(words, p.x);
    words[p.x % 13] += 1;
    words[p.n] ^= words[p.i % 13];
    if (p.i < 13)
      words[p.i] *= 3;
    return digest(words, words + 13);
  });
}

TEST(PrivateArrays, KeepUniformValuesApartOnceSomeLanesWrite) {
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    unsigned words[13];
    fill(words, p.n);
    if (p.x & 1)
      words[p.n] = 7;
    unsigned h = 0;
    for (unsigned k = 0; k < words[p.n] % 16; ++k)
      h = mix(h, words[k % 13]);
    return h;
  });
}

TEST(PrivateArrays, AreSorted) {
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    unsigned words[17];
    fill(words, p.x);
    const int count = 5 + p.i % 13;
    for (int k = 1; k < count; ++k) {
      const unsigned moved = words[k];
      int at = k;
      for (; at > 0 && words[at - 1] > moved; --at)
        words[at] = words[at - 1];
      words[at] = moved;
    }
    return digest(words, words + 17);
  });
}

TEST(PrivateArrays, ServeAsAStack) {
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    unsigned stack[24];
    unsigned* top = stack;
    *top++ = p.x % 200;
    unsigned h = 0;
    while (top > stack) {
      const unsigned node = *--top;
      h = mix(h, node);
      if (node > 3) {
        *top++ = node / 2;
        *top++ = node / 3;
      }
    }
    return h;
  });
}

TEST(PrivateArrays, HaveSeveralDimensions) {
  SKIP_WITHOUT_DOUBLES();
  expectSameAsHost<double>([](Point p) restrict(cpu, amp) {
    double cells[3][4][5] = {};
    for (int k = 0; k <= p.n; ++k) {
      const unsigned h = mix(p.x, k);
      cells[h % 3][h / 3 % 4][h / 12 % 5] += k + 0.5;
    }
    const double (*plane)[5] = cells[p.i % 3];
    double sum = 0;
    for (int k = 0; k < 20; ++k)
      sum += plane[k / 5][k % 5] * (k + 1);
    return sum;
  });
}

TEST(PrivateArrays, AreClearedInEachRoundOfALoop) {
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    unsigned h = p.x;
    for (int round = 0; round < p.i % 4; ++round) {
      unsigned counts[40] = {1, 2};
      ++counts[h % 40];
      h = digest(counts, counts + 40) + p.n;
    }
    return h;
  });
}

TEST(PrivateArrays, HoldFourKilobytes) {
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    unsigned words[1024];
    fill(words, p.x);
    unsigned at = p.i;
    for (int k = 0; k < 20; ++k)
      at = words[at % 1024]++;
    return at;
  });
}

TEST(PrivateArrays, AreCopiedInsideStructs) {
  struct Block {
    unsigned words[9];
  };
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    Block blocks[3];
    for (int k = 0; k < 3; ++k)
      fill(blocks[k].words, p.x + k);
    blocks[p.x % 3] = blocks[p.i % 3];
    const Block copy = blocks[p.n % 3];
    blocks[p.i % 3].words[p.x % 9] = 0;
    return mix(digest(copy.words, copy.words + 9), blocks[1].words[p.n % 9]);
  });
}

TEST(Pointers, ChooseAmongLocals) {
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    unsigned a = 1, b = 2, words[4] = {3, 4, 5, 6};
    unsigned* target = p.x % 3 == 0 ? &a : p.x % 3 == 1 ? &b : &words[p.i % 4];
    *target += p.x;
    unsigned& other = p.n & 1 ? a : words[1];
    other = mix(other, *target);
    return mix(mix(a, b), digest(words, words + 4));
  });
}

void swapPointers(unsigned*& first, unsigned*& second) restrict(cpu, amp) {
  unsigned* const old = first;
  first = second;
  second = old;
}

TEST(Pointers, AreSwappedThroughReferencesInALoop) {
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    unsigned front[5], back[5];
    fill(front, p.x);
    unsigned *from = front, *to = back;
    for (int round = p.i % 6; round > 0; --round) {
      for (int k = 0; k < 5; ++k)
        to[k] = mix(from[k], from[(k + 1) % 5]);
      swapPointers(from, to);
    }
    return digest(from, from + 5) + (from == front);
  });
}

TEST(Pointers, AreKeptInMemory) {
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    unsigned a = 1, b = 2, c = 3;
    unsigned *first = &a, *second = &b;
    unsigned*& chosen = p.x & 1 ? first : second;
    if (p.x & 2)
      chosen = &c;
    *first += 10;
    *second *= 7;
    return mix(mix(a, b), c);
  });
}

const unsigned* findMultiple(const unsigned* first, const unsigned* last, unsigned factor) restrict(cpu,
                                                                                                    amp) {
  for (; first < last; ++first)
    if (*first % factor == 0)
      return first;
  return nullptr;
}

TEST(Pointers, MayBeNull) {
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    unsigned words[6];
    fill(words, p.x);
    const unsigned* found = findMultiple(words, words + 6, p.n + 2);
    return found ? mix(*found, static_cast<unsigned>(found - words)) : 12345u;
  });
}

TEST(Pointers, CompareAndSubtractWithinAnArray) {
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    double cells[9] = {};
    const double* a = cells + p.x % 10;
    const double* b = &cells[9] - p.i % 10;
    const unsigned order =
        (a < b) | (a <= b) << 1 | (a == b) << 2 | (a != b) << 3 | (a >= b) << 4 | (a > b) << 5;
    return mix(order, static_cast<unsigned>(a - b));
  });
}

TEST(Pointers, PointToMembers) {
  struct Triple {
    unsigned a, b, c;
  };
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    Triple triple = {1, 2, 3};
    unsigned Triple::* member = p.x & 1 ? &Triple::a : p.x & 2 ? &Triple::b : &Triple::c;
    triple.*member += p.i;
    return mix(mix(triple.a, triple.b), triple.c);
  });
}

TEST(Pointers, ChooseAmongBuffersToRead) {
  const Words first = randomWords(kThreads, 1), second = randomWords(kThreads, 2), third = randomWords(7, 3);
  const array_view<const unsigned> a(first), b(second);
  const array<unsigned> c(7, third.begin());
  const auto actual = compute(
      kThreads, [ =, &c ](int i) restrict(amp) {
        const unsigned* source = a[i] % 3 == 0   ? &a[i]
                                 : a[i] % 3 == 1 ? &b[kThreads - 1 - i]
                                                 : c.data() + i % 7;
        return *source;
      });
  expectEach(actual, [&](int i) {
    const unsigned choices[] = {first[i], second[kThreads - 1 - i], third[i % 7]};
    return choices[first[i] % 3];
  });
}

TEST(Pointers, ChooseABufferUniformlyToWrite) {
  for (const int choice : {0, 1}) {
    Words first(kThreads, 1), second(kThreads, 2);
    const array_view<unsigned> a(first), b(second);
    parallel_for_each(
        a.extent, [=](index<1> i) restrict(amp) { (choice ? b.data() : a.data())[i[0]] += i[0]; });
    expectEach(contents(a), [&](int i) { return choice ? 1 : 1 + i; });
    expectEach(contents(b), [&](int i) { return choice ? 2 + i : 2; });
  }
}

TEST(Pointers, ChooseAmongPrivateTileAndBufferMemoryAcrossABarrier) {
  const int tile = 21, count = 4 * tile;
  const Words choices = randomWords(count);
  Words first(count, 300), second(count, 400), seen(count);
  const array_view<const unsigned> choice(choices);
  const array_view<unsigned> a(first), b(second), output(seen);

  parallel_for_each(
      a.extent.tile<tile>(), [=](tiled_index<tile> t) restrict(amp) {
        tile_static unsigned shared[tile];
        unsigned own = 100;
        shared[t.local[0]] = 200;
        unsigned* target = &own;
        switch (choice[t.global] % 4) {
        case 1:
          target = &shared[t.local[0]];
          break;
        case 2:
          target = &a[t.global];
          break;
        case 3:
          target = &b[t.global];
        }
        t.barrier.wait();
        *target += t.global[0];
        t.barrier.wait();
        output[t.global] = mix(mix(own, *target), shared[tile - 1 - t.local[0]]);
      });

  const auto value = [&](int i, unsigned place) {
    return 100 * (place + 1) + (choices[i] % 4 == place ? i : 0);
  };
  expectEach(contents(a), [&](int i) { return value(i, 2); });
  expectEach(contents(b), [&](int i) { return value(i, 3); });
  expectEach(contents(output), [&](int i) {
    const int mirrored = i / tile * tile + tile - 1 - i % tile;
    return mix(mix(value(i, 0), value(i, choices[i] % 4)), value(mirrored, 1));
  });
}

TEST(Pointers, ChooseBetweenTheKernelObjectAndATable) {
  const unsigned captured[4] = {11, 12, 13, 14};
  expectSameAsHost([=](Point p) restrict(cpu, amp) {
    const unsigned table[4] = {21, 22, 23, 24};
    return (p.x & 4 ? captured : table)[p.x % 4];
  });
}

TEST(Pointers, WalkABufferInBothDirections) {
  const Words words = randomWords(kThreads + 9);
  const array_view<const unsigned> view(words);
  const auto actual = compute(
      kThreads, [=](int i) restrict(amp) {
        const unsigned* end = &view[i] + i % 9;
        unsigned h = digest(&view[i], end);
        for (const unsigned* at = end; at > &view[i]; --at)
          h = mix(h, at[-1]);
        return h;
      });
  expectEach(actual, [&](int i) {
    unsigned h = digest(&words[i], &words[i + i % 9]);
    for (int k = i % 9; k-- > 0;)
      h = mix(h, words[i + k]);
    return h;
  });
}

TEST(Pointers, CompareAndSubtractAcrossAliasedViews) {
  Words words(64);
  const array_view<unsigned> whole(words);
  const array_view<const unsigned> part = whole.section(20, 30);
  const auto actual = compute<int>(
      64, [=](int i) restrict(amp) {
        const unsigned *a = &whole[i], *b = &part[i % 30];
        return static_cast<int>(a - b) * 8 + (a == b) * 4 + (a < b) * 2 + (a == &part[7]);
      });
  expectEach(actual, [](int i) {
    const int distance = i - (20 + i % 30);
    return distance * 8 + (distance == 0) * 4 + (distance < 0) * 2 + (i == 27);
  });
}

TEST(Pointers, CompareAcrossAnArrayAndAViewOfAnotherType) {
  array<unsigned> words(41);
  const array_view<double> doubles = words.section(1, 40).reinterpret_as<double>();
  const auto actual = compute<int>(
      20, [ =, &words ](int i) restrict(amp) {
        const unsigned* inside = reinterpret_cast<const unsigned*>(&doubles[i]);
        return static_cast<int>(inside - words.data()) * 2 + (inside == &words[7]);
      });
  expectEach(actual, [](int i) { return (1 + 2 * i) * 2 + (i == 3); });
}

TEST(Pointers, AreEqualOnlyWhenTheViewsShareASource) {
  Words first(8), second(8);
  const array_view<unsigned> a(first), other(second);
  for (const bool same : {false, true}) {
    const array_view<unsigned> b = same ? a : other;
    const auto actual = compute(
        8, [=](int i) restrict(amp) {
          unsigned own = 0;
          const unsigned* either = i % 2 ? &own : &b[i];
          return (&a[i] == &b[i]) + 2u * (either == &a[i]) + 4u * (either != nullptr);
        });
    expectEach(actual, [&](int i) { return same + 2 * (same && i % 2 == 0) + 4; });
  }
}

TEST(Pointers, AliasWhateverTheirTypes) {
  Words words(kThreads);
  const array_view<unsigned> view(words);
  const int distance = 0;
  const auto actual = compute(
      kThreads, [=](int i) restrict(amp) {
        view[i] = 1;
        *static_cast<float*>(static_cast<void*>(&view[i + distance])) = 2.0f;
        return view[i];
      });
  expectEqual(actual, Words(kThreads, 0x40000000));
}

TEST(PrivateArrays, KeepTheirOnlyStore) {
  const std::vector<int> zeros(kThreads);
  const array_view<const int> zero(zeros);
  int captured = 7, place = 2;
  const auto actual = compute<int>(
      kThreads, [=](int i) restrict(amp) {
        int one[1] = {captured};
        int fixed[4], chosen[4];
        fixed[0] = captured;
        chosen[place] = captured;
        return 100 * one[zero[i]] + 10 * fixed[zero[i]] + chosen[zero[i] + place];
      });
  expectEach(actual, [](int) { return 777; });
}

} // namespace
