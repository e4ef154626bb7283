// What the host does with textures: making, moving and copying them, and the errors in each.
#include "graphics_test.h"

#include <climits>
#include <list>
#include <sstream>

namespace {

using Bytes = std::vector<unsigned char>;
using Line = texture<int, 1>;
using Plane = texture<int, 2>;
using Level = texture_view<int, 2>;
using Levels = texture_view<const int, 2>;

template <class Texture>
Bytes bytesOf(const Texture& texels) {
  Bytes bytes(texels.data_length);
  copy(texels, bytes.data(), bytesIn(bytes));
  return bytes;
}

/// Level k counts from 100 * k.
Plane makeChain(extent<2> size, unsigned levels) {
  Plane chain(size, 32, levels);
  for (unsigned level = 0; level < chain.mipmap_levels; ++level) {
    const Ints values = countFrom(100 * level, chain.get_mipmap_extent(level).size());
    copy(values.begin(), values.end(), Level(chain, level));
  }
  return chain;
}

TEST(Textures, DescribeThemselves) {
  const accelerator_view other = accelerator().create_view();
  const texture<unorm_2, 3> box(3, 4, 5, 16u, other);
  EXPECT_EQ(box.extent, extent<3>(3, 4, 5));
  EXPECT_EQ(box.bits_per_scalar_element, 16u);
  EXPECT_EQ(box.data_length, 240u);
  EXPECT_EQ(box.mipmap_levels, 1u);
  EXPECT_EQ(box.rank, 3);
  EXPECT_TRUE(box.accelerator_view == other && box.associated_accelerator_view == other);
  EXPECT_EQ(box.data(), nullptr);
  static_assert(std::is_same_v<decltype(box)::scalar_type, unorm>);

  EXPECT_TRUE(Line(16384).accelerator_view == accelerator().default_view);
  EXPECT_EQ((texture<double_2, 1>(3).data_length), 48u);
  EXPECT_EQ((texture<float_3, 1>(3, 0u).bits_per_scalar_element), 32u);
}

TEST(Textures, HalveEachLevel) {
  Plane chain(extent<2>(5, 19), 8, 0);
  EXPECT_EQ(chain.mipmap_levels, 5u);
  EXPECT_EQ(chain.data_length, 95u + 18 + 4 + 2 + 1);
  EXPECT_EQ(chain.get_mipmap_extent(3), extent<2>(1, 2));

  const Levels middle(Levels(chain, 1, 4), 1, 2);
  EXPECT_EQ(middle.extent, extent<2>(1, 4));
  EXPECT_EQ(middle.get_mipmap_extent(1), extent<2>(1, 2));
  EXPECT_EQ(middle.data_length, 6u);
  EXPECT_EQ(Levels(chain).mipmap_levels, 5u);
  EXPECT_EQ(Level(chain).mipmap_levels, 1u);
  EXPECT_EQ((writeonly_texture_view<int, 2>(chain).data_length), 95u);

  EXPECT_REFUSED(runtime_exception, "at most 5 mipmap levels, not 6", Plane(extent<2>(5, 19), 8, 6));
  EXPECT_REFUSED(runtime_exception, "no mipmap level 5; the last is 4", chain.get_mipmap_extent(5));
  EXPECT_REFUSED(runtime_exception, "no mipmap level 5", Level(chain, 5));
  EXPECT_REFUSED(runtime_exception, "no mipmap level 2", Levels(middle, 1, 2));
  EXPECT_REFUSED(runtime_exception, "no mipmap level 4294967295", Levels(chain, 1, ~0u));
  EXPECT_REFUSED(runtime_exception, "at least 1", Levels(chain, 0, 0));
}

TEST(Textures, RefuseBadShapesFormatsAndPlaces) {
  EXPECT_REFUSED(runtime_exception, "(0) must be from 1 to 16384", Line(0));
  EXPECT_REFUSED(runtime_exception, "(-2, -2) must be", Plane(-2, -2));
  EXPECT_REFUSED(runtime_exception, "(16385, 1) must be", Plane(16385, 1));
  EXPECT_REFUSED(runtime_exception, "from 1 to 2048", texture<int, 3>(1, 2049, 1));
  EXPECT_REFUSED(out_of_memory, "less than 4 GiB", texture<int_4, 3>(2048, 2048, 2048));

  EXPECT_REFUSED(runtime_exception, "8, 16, 32 or 64, not 24", Line(4, 24u));
  EXPECT_REFUSED(unsupported_feature, "8, 16 or 32 bits per scalar element, not 64", Line(4, 64u));
  EXPECT_REFUSED(unsupported_feature, "has 16 or 32 bits", texture<float, 1>(4, 8u));
  EXPECT_REFUSED(unsupported_feature, "has 32 bits", texture<uint_3, 1>(4, 16u));
  EXPECT_REFUSED(unsupported_feature, "has 8 or 16 bits", texture<norm, 1>(4, 32u));
  EXPECT_REFUSED(unsupported_feature, "has 64 bits", texture<double, 1>(4, 32u));

  EXPECT_REFUSED(unsupported_feature, "only staging textures", Line(4, cpuView()));
  EXPECT_REFUSED(unsupported_feature, "only staging textures", Line(4, cpuView(), cpuView()));
}

TEST(Textures, CopyDeeplyAndMove) {
  const accelerator_view other = accelerator(accelerator::direct3d_ref).create_view();
  Plane chain = makeChain(extent<2>(4, 6), 0);
  const Plane there(chain, other);
  const Plane again(there);
  const Plane fromViews[] = {Level(chain, 1), Levels(chain, 1, 2)};
  const Ints zeros(6);
  copy(zeros.begin(), zeros.end(), Level(chain, 1));

  EXPECT_TRUE(again.accelerator_view == other);
  EXPECT_EQ(contentsOf(Levels(again, 1, 1)), countFrom(100, 6));
  EXPECT_EQ(contentsOf(fromViews[0]), countFrom(100, 6));
  EXPECT_EQ(contentsOf(Levels(fromViews[1], 1, 1)), Ints{200});

  Plane target(1, 1, 8u);
  target = there;
  target = std::as_const(target);
  EXPECT_TRUE(target.accelerator_view == other && target.bits_per_scalar_element == 32);
  EXPECT_EQ(contentsOf(Levels(target, 2, 1)), Ints{200});

  Levels survivor = chain;
  target = std::move(chain);
  EXPECT_EQ(contentsOf(target), countFrom(0, 24));
  EXPECT_EQ(chain.extent, extent<2>(0, 0));
  EXPECT_REFUSED(uninitialized_object, "moved", Level{chain});
  EXPECT_REFUSED(uninitialized_object, "moved", Levels{chain});
  EXPECT_REFUSED(uninitialized_object, "moved", Plane(chain, other));
  EXPECT_REFUSED(uninitialized_object, "moved", target.copy_to(chain));

  // A view outlives its texture.
  target = Plane(1, 1);
  survivor = std::as_const(survivor);
  EXPECT_EQ(contentsOf(survivor), countFrom(0, 24));
  survivor = Level(target);
  EXPECT_EQ(survivor.extent, extent<2>(1, 1));
}

TEST(StagingTextures, GiveTheHostTheirTexels) {
  const accelerator_view device = accelerator().default_view;
  texture<uint_2, 3> in(2, 3, 5, 8u, cpuView(), device);
  EXPECT_TRUE(in.accelerator_view == cpuView() && in.associated_accelerator_view == device);
  Bytes expected;
  for (int z = 0; z < 2; ++z)
    for (int y = 0; y < 3; ++y)
      for (int x = 0; x < 10; ++x)
        static_cast<char*>(in.data())[z * in.depth_pitch + y * in.row_pitch + x] =
            expected.emplace_back(50 * z + 10 * y + x);

  texture<uint_2, 3> onDevice(in, device);
  texture<uint_2, 3> out(in.extent, 8, cpuView(), device);
  // data() waits for the copy.
  copy_async(onDevice, out);
  const auto* first = static_cast<const unsigned char*>(std::as_const(out).data());
  EXPECT_EQ(Bytes(first, first + 60), expected);
  EXPECT_NE((texture<uint_2, 3>(out).data()), nullptr);

  EXPECT_REFUSED(runtime_exception, "staging texture cannot have views", texture_view<uint_2, 3>{in});
  EXPECT_REFUSED(runtime_exception, "staging texture cannot have views", texture_view<const uint_2, 3>{in});
  EXPECT_REFUSED(runtime_exception, "staging texture cannot have views",
                 writeonly_texture_view<uint_2, 3>{in});
  EXPECT_REFUSED(runtime_exception, "only a staging texture has pitches", onDevice.get_row_pitch());
}

/// Runs each test with copy and with copy_async.
class Copies : public testing::TestWithParam<bool> {
protected:
  template <class... Arguments>
  void transfer(Arguments&&... arguments) {
    if (GetParam())
      copy_async(arguments...).get();
    else
      copy(arguments...);
  }
};

INSTANTIATE_TEST_SUITE_P(, Copies, testing::Bool());

/// Byte texels, so that boxes begin and end inside words.
TEST_P(Copies, MoveExactlyTheirBox) {
  const extent<3> size(4, 5, 7);
  std::mt19937 random(1);
  const auto randomBytes = [&](unsigned count) {
    Bytes bytes(count);
    std::generate(bytes.begin(), bytes.end(), std::ref(random));
    return bytes;
  };
  const auto forEachPlace = [&](index<3> start, extent<3> box, const std::function<void(int, int)>& visit) {
    for (int i = 0; i < static_cast<int>(box.size()); ++i)
      visit(i, ((start[0] + i / box[2] / box[1]) * 5 + start[1] + i / box[2] % box[1]) * 7 + start[2] +
                   i % box[2]);
  };

  Bytes first = randomBytes(size.size());
  Bytes second = randomBytes(size.size());
  texture<unorm, 3> a(size, first.data(), bytesIn(first), 8);
  texture<unorm, 3> chain(size * 2 + 1, 8, 2);
  const texture_view<unorm, 3> b(chain, 1);
  transfer(second.data(), bytesIn(second), b);

  for (int round = 0; round < 12; ++round) {
    extent<3> box;
    index<3> from, to;
    for (int d = 0; d < 3; ++d) {
      box[d] = 1 + random() % size[d];
      from[d] = random() % (size[d] - box[d] + 1);
      to[d] = random() % (size[d] - box[d] + 1);
    }
    const Bytes fresh = randomBytes(box.size());
    transfer(fresh.data(), bytesIn(fresh), a, to, box);
    forEachPlace(to, box, [&](int i, int place) { first[place] = fresh[i]; });

    Bytes moved(box.size());
    transfer(a, from, b, to, box);
    forEachPlace(from, box, [&](int i, int place) { moved[i] = first[place]; });
    forEachPlace(to, box, [&](int i, int place) { second[place] = moved[i]; });

    Bytes seen(box.size() + 1, 0xEE);
    transfer(b, to, box, seen.data(), bytesIn(seen));
    moved.push_back(0xEE);
    ASSERT_EQ(seen, moved);
    ASSERT_EQ(bytesOf(a), first);
    ASSERT_EQ(bytesOf(b), second);
  }
}

TEST_P(Copies, TakeAnyIterators) {
  const Ints numbers = countFrom(1, 6);
  Plane plane(2, 3);
  transfer(numbers.begin(), numbers.end(), plane);
  std::istringstream text("70 80");
  transfer(std::istream_iterator<int>(text), std::istream_iterator<int>(), plane, index<2>(0, 1),
           extent<2>(2, 1));
  int all[6] = {};
  transfer(plane, all);
  EXPECT_EQ(Ints(all, all + 6), (Ints{1, 70, 3, 4, 80, 6}));

  const std::list<short> shorts{9, 8, 7, 6, 5, 4};
  transfer(shorts.begin(), shorts.end(), writeonly_texture_view<int, 2>(plane));
  std::list<double> corner;
  transfer(Levels(plane), index<2>(1, 1), extent<2>(1, 2), std::back_inserter(corner));
  EXPECT_EQ(corner, (std::list<double>{5, 4}));

  const std::vector<float_2> pairs{{1, 2}, {3, 4}};
  std::vector<float_2> back(2);
  const array_view<float_2> view(back);
  transfer(texture<float_2, 1>(2, pairs.begin(), pairs.end()), view.data());
  EXPECT_TRUE(back == pairs);
}

TEST_P(Copies, MoveAllLevelsBetweenDevices) {
  const Plane chain = makeChain(extent<2>(9, 4), 3);
  Plane there(chain.extent, 32, 3, accelerator(accelerator::direct3d_ref).default_view);
  Plane back(chain.extent, 32, 3);
  transfer(chain, there);
  transfer(Levels(there), back);
  EXPECT_EQ(contentsOf(back), countFrom(0, 36));
  EXPECT_EQ(contentsOf(Level(back, 1)), countFrom(100, 8));
  EXPECT_EQ(contentsOf(Level(back, 2)), countFrom(200, 2));

  // Two levels of one texture are distinct.
  transfer(Level(back, 2), index<2>(), Level(back, 0), index<2>(), extent<2>(1, 1));
  EXPECT_EQ(contentsOf(back)[0], 200);

  Plane single(4, 2);
  Plane(Levels(chain, 1, 1)).copy_to(writeonly_texture_view<int, 2>(single));
  EXPECT_EQ(contentsOf(single), countFrom(100, 8));
}

TEST_P(Copies, RefuseMismatchesAndChangeNothing) {
  Ints numbers = countFrom(1, 7);
  const std::list<int> list(numbers.begin(), numbers.end());
  Plane plane(2, 3, numbers.begin(), numbers.end() - 1);
  Plane narrow(2, 3, 16u);
  Plane chain(plane.extent, 32, 2);
  const index<2> origin;
  const extent<2> one(1, 1);

  EXPECT_REFUSED(runtime_exception, "take 24 bytes, and the host's buffer has 23",
                 transfer(plane, &numbers[0], 23));
  EXPECT_REFUSED(runtime_exception, "take 24 bytes", transfer(&numbers[1], 23, plane));
  EXPECT_REFUSED(runtime_exception, "take 4 bytes", transfer(&numbers[1], 3, plane, origin, one));
  EXPECT_REFUSED(runtime_exception, "take 12 bytes", Plane(2, 3, numbers.data(), 11, 16));
  EXPECT_REFUSED(runtime_exception, "null pointer", transfer(nullptr, 24, plane));

  EXPECT_REFUSED(runtime_exception, "exactly the 6", transfer(numbers.begin(), numbers.end(), plane));
  EXPECT_REFUSED(runtime_exception, "exactly the 6", transfer(numbers.begin() + 2, numbers.end(), plane));
  EXPECT_REFUSED(runtime_exception, "exactly the 6", transfer(numbers.end(), numbers.begin() + 1, plane));
  EXPECT_REFUSED(runtime_exception, "exactly the 6", transfer(list.begin(), list.end(), plane));
  EXPECT_REFUSED(runtime_exception, "exactly the 6", transfer(std::next(list.begin(), 2), list.end(), plane));
  EXPECT_REFUSED(runtime_exception, "texels of 16 bits",
                 transfer(numbers.begin() + 1, numbers.end(), narrow));
  EXPECT_REFUSED(runtime_exception, "texels of 16 bits", transfer(narrow, numbers.begin()));

  EXPECT_REFUSED(runtime_exception, "(3, 2), and the destination (2, 3)", transfer(Plane(3, 2), plane));
  EXPECT_REFUSED(runtime_exception, "16 bits per scalar element, and the destination 32",
                 transfer(narrow, plane));
  EXPECT_REFUSED(runtime_exception, "2 mipmap levels, and the destination 1", transfer(chain, plane));
  EXPECT_REFUSED(runtime_exception, "16 bits per scalar element",
                 transfer(narrow, origin, plane, origin, one));
  EXPECT_REFUSED(runtime_exception, "one mipmap level", transfer(chain, origin, plane, origin, one));
  EXPECT_REFUSED(runtime_exception, "distinct", transfer(plane, origin, Level(plane), origin + 1, one));
  for (const auto& box : {std::pair(index<2>(-1, 0), one), std::pair(index<2>(0, 3), one),
                          std::pair(origin, extent<2>(1, 0)), std::pair(origin + 1, extent<2>(INT_MAX, 1))}) {
    EXPECT_REFUSED(runtime_exception, "not inside", transfer(plane, box.first, box.second, numbers.begin()));
    EXPECT_REFUSED(runtime_exception, "not inside",
                   transfer(Level(chain), origin, plane, box.first, box.second));
  }
  EXPECT_EQ(contentsOf(plane), countFrom(1, 6));
  EXPECT_EQ(numbers, countFrom(1, 7));
}

} // namespace
