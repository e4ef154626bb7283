// Samples and gathers, against Direct3D's definitions evaluated in double.
#include "graphics_test.h"

#include <array>

namespace {

using Colour = std::array<double, 4>;

struct Request {
  float_3 at;
  float lod;
};

/// The plain twin of a texture: for each level its sides from x to z, and its texels.
struct Image {
  struct Level {
    std::array<int, 3> sides;
    std::vector<Colour> texels;
  };
  int rank;
  int components;
  double lowest; ///< The range of the border.
  double highest;
  std::vector<Level> levels;

  Colour texel(const Level& level, std::array<long, 3> point, const sampler& with) const {
    for (int axis = 0; axis < rank; ++axis) {
      long& i = point[axis];
      const long side = level.sides[axis];
      const long turned = (i % (2 * side) + 2 * side) % (2 * side);
      if (with.address_mode == address_wrap)
        i = turned % side;
      else if (with.address_mode == address_mirror)
        i = std::min(turned, 2 * side - 1 - turned);
      else if (with.address_mode == address_clamp)
        i = std::clamp(i, 0L, side - 1);
      else if (i < 0 || i >= side)
        return border(with.border_color);
    }
    return level.texels[(point[2] * level.sides[1] + point[1]) * level.sides[0] + point[0]];
  }

  Colour border(float_4 given) const {
    Colour colour{given.x, given.y, given.z, given.w};
    for (double& part : colour)
      part = std::clamp(part, lowest, highest);
    return colour;
  }

  /// Interpolates along `axis` and all below it.
  Colour filter(const Level& level, const sampler& with, float_3 at, int axis,
                std::array<long, 3> point) const {
    if (axis < 0)
      return texel(level, point, with);
    const bool isLinear = with.filter_mode == filter_linear;
    const double scaled = 1.0 * std::array{at.x, at.y, at.z}[axis] * level.sides[axis] - (isLinear ? 0.5 : 0);
    point[axis] = std::floor(scaled);
    const Colour low = filter(level, with, at, axis - 1, point);
    ++point[axis];
    return isLinear ? mix(low, filter(level, with, at, axis - 1, point), scaled - std::floor(scaled)) : low;
  }

  static Colour mix(Colour a, const Colour& b, double share) {
    for (int c = 0; c < 4; ++c)
      a[c] += (b[c] - a[c]) * share;
    return a;
  }

  Colour sample(const sampler& with, const Request& request) const {
    const double lod = std::clamp<double>(request.lod, 0, levels.size() - 1);
    const auto at = [&](double level) { return filter(levels[level], with, request.at, rank - 1, {}); };
    return with.filter_mode == filter_point
               ? at(std::floor(lod + 0.5))
               : mix(at(std::floor(lod)), at(std::ceil(lod)), lod - std::floor(lod));
  }

  Colour gather(const sampler& with, float_3 at, int channel) const {
    if (channel >= components)
      return channel == 3 ? Colour{1, 1, 1, 1} : Colour{};
    const long x = std::floor(1.0 * at.x * levels[0].sides[0] - 0.5);
    const long y = std::floor(1.0 * at.y * levels[0].sides[1] - 0.5);
    const auto part = [&](long i, long j) { return texel(levels[0], {i, j, 0}, with)[channel]; };
    return {part(x, y + 1), part(x + 1, y + 1), part(x + 1, y), part(x, y)};
  }
};

/// Random texels, which are stored as `Code`s and mean `code / scale`. The view leaves out the finest level.
template <class T, int N, class Code>
struct Picture {
  texture<T, N> texels;
  texture_view<const T, N> view{texels, 1, texels.mipmap_levels - 1};
  Image image;

  Picture(extent<N> size, double scale, double lowest, double highest)
      : texels(size, 8 * sizeof(Code), 0), image{N, short_vector_traits<T>::size, lowest, highest, {}} {
    std::mt19937 random(N);
    for (unsigned number = 1; number < texels.mipmap_levels; ++number) {
      Image::Level level{{1, 1, 1}, {}};
      for (int axis = 0; axis < N; ++axis)
        level.sides[axis] = std::max(size[N - 1 - axis] >> number, 1);
      level.texels.resize(level.sides[0] * level.sides[1] * level.sides[2]);
      std::vector<Code> codes;
      for (Colour& colour : level.texels)
        for (int c = 0; c < image.components; ++c)
          colour[c] =
              codes.emplace_back(std::uniform_real_distribution(lowest < 0 ? -scale : 0, scale)(random)) /
              (std::is_integral_v<Code> ? scale : 1);
      copy(codes.data(), bytesIn(codes), texture_view<T, N>(texels, number));
      image.levels.push_back(level);
    }
  }
};

class Sampling : public testing::Test {
protected:
  Picture<float, 1, float> line{extent<1>(26), 1, -1e9, 1e9};
  Picture<unorm_4, 2, uint8_t> plane{extent<2>(11, 24), 255, 0, 1};
  Picture<float_2, 2, float> pairs{extent<2>(8, 2), 1, -1e9, 1e9};
  Picture<norm_2, 3, int16_t> box{extent<3>(6, 17, 10), 32767, -1, 1};
  array_view<Request> requests{2000};

  /// Multiples of 1/64 hit the edges and centres of texels exactly. The rest are far enough from them that
  /// rounding cannot choose another texel.
  Sampling() {
    std::mt19937 random(1);
    for (int i = 0; i < requests.extent[0]; ++i) {
      const int steps = i % 2 == 0 ? 64 : 4096;
      const auto coordinate = [&] {
        const int reach = i % 3 == 0 ? 0 : i % 3 == 1 ? 1 : 40;
        return static_cast<float>(random() % ((2 * reach + 1) * steps + 1)) / steps - reach;
      };
      requests[i] = {{coordinate(), coordinate(), coordinate()}, i % 4 == 0 ? 0 : random() % 48 / 8.0f - 1};
    }
  }

  void expectNear(const char* what, int request, float_4 seen, const Colour& wanted, int components) {
    const Colour parts{seen.x, seen.y, seen.z, seen.w};
    for (int c = 0; c < components && !HasFailure(); ++c)
      EXPECT_NEAR(parts[c], wanted[c], 2e-6) << what << ", request " << request << ", component " << c;
  }
};

TEST_F(Sampling, FollowsItsSampler) {
  const array_view<float_4, 2> seen(requests.extent[0], 9);
  for (filter_mode filter : {filter_point, filter_linear}) {
    for (address_mode address : {address_wrap, address_mirror, address_clamp, address_border}) {
      SCOPED_TRACE(testing::Message() << "filter " << filter << ", address mode " << address);
      const sampler with(filter, address, float_4(-1.5f, 0.25f, 2, 0.75f));
      parallel_for_each(
          requests.extent, [
            =, requests = requests, line = line.view, plane = plane.view, pairs = pairs.view, box = box.view
          ](index<1> i) restrict(amp) {
            const Request request = requests[i];
            const array_view<float_4> out = seen[i[0]];
            out[0] = line.sample(with, request.at.x, request.lod);
            out[1] = float_4(plane.sample(with, request.at.xy, request.lod));
            out[2].xy = float_2(box.sample(with, request.at, request.lod));
            out[3] = float_4(plane.gather_red(with, request.at.xy));
            out[4] = float_4(plane.gather_alpha(with, request.at.xy));
            out[5] = pairs.gather_green(with, request.at.xy);
            out[6] = pairs.gather_blue(with, request.at.xy);
            out[7] = pairs.gather_alpha(with, request.at.xy);
            out[8] =
                float_4(with.filter_mode, with.address_mode, with.border_color.x, with.get_border_color().w);
          });
      for (int i = 0; i < requests.extent[0]; ++i) {
        const Request request = requests[i];
        expectNear("line", i, seen(i, 0), line.image.sample(with, request), 1);
        expectNear("plane", i, seen(i, 1), plane.image.sample(with, request), 4);
        expectNear("box", i, seen(i, 2), box.image.sample(with, request), 2);
        expectNear("red", i, seen(i, 3), plane.image.gather(with, request.at, 0), 4);
        expectNear("alpha", i, seen(i, 4), plane.image.gather(with, request.at, 3), 4);
        for (int channel = 1; channel < 4; ++channel)
          expectNear("pairs", i, seen(i, 4 + channel), pairs.image.gather(with, request.at, channel), 4);
        expectNear("sampler", i, seen(i, 8), {1.0 * filter, 1.0 * address, -1.5, 0.75}, 4);
      }
    }
  }
}

TEST_F(Sampling, FollowsItsTemplateArguments) {
  const array_view<float_4, 2> seen(requests.extent[0], 5);
  parallel_for_each(
      requests.extent,
      [ =, requests = requests, line = line.view, plane = plane.view ](index<1> i) restrict(amp) {
        const Request request = requests[i];
        const array_view<float_4> out = seen[i[0]];
        out[0] = float_4(plane.sample(request.at.xy));
        out[1] = line.sample<filter_point>(request.at.x, request.lod);
        out[2] = line.sample<filter_linear, address_mirror>(request.at.x, request.lod);
        out[3] = float_4(plane.gather_green(request.at.xy));
        out[4] = float_4(plane.gather_blue<address_wrap>(request.at.xy));
      });
  for (int i = 0; i < requests.extent[0]; ++i) {
    const Request request = requests[i];
    expectNear("default", i, seen(i, 0), plane.image.sample(sampler(), {request.at, 0}), 4);
    expectNear("point", i, seen(i, 1), line.image.sample(filter_point, request), 1);
    expectNear("mirror", i, seen(i, 2), line.image.sample(address_mirror, request), 1);
    expectNear("green", i, seen(i, 3), plane.image.gather(sampler(), request.at, 1), 4);
    expectNear("blue", i, seen(i, 4), plane.image.gather(address_wrap, request.at, 2), 4);
  }
}

using Floats = std::vector<float>;

/// One row of texels, sampled at each `x`.
Floats sampleRow(const Floats& row, const sampler& with, const Floats& xs, float lod = 0) {
  const texture<float, 2> texels(1, static_cast<int>(row.size()), row.begin(), row.end());
  const texture_view<const float, 2> view(texels);
  Floats results = xs;
  const array_view<float> values(results);
  parallel_for_each(
      values.extent, [=](index<1> i) restrict(amp) {
        values[i] = view.sample(with, float_2(values[i], 0.5f), lod);
      });
  values.synchronize();
  return results;
}

TEST(Samples, AtTheCentreOfATexelAreThatTexel) {
  for (int side : {1, 7, 1000, 16383}) {
    Floats row, centres, edges;
    for (int i = 0; i < side; ++i) {
      row.push_back(i % 5 == 3 ? INFINITY : i * 0.1f);
      centres.push_back((i + 0.5f) / side);
      edges.push_back(static_cast<float>(i) / side);
    }
    EXPECT_TRUE(sampleRow(row, address_wrap, centres) == row) << side;
    EXPECT_TRUE(sampleRow(row, filter_point, edges) == row) << side;
  }
}

TEST(Samples, BetweenEqualTexelsAreExact) {
  Floats xs;
  for (int i = 0; i < 1000; ++i)
    xs.push_back(i * 0.000987f);
  EXPECT_EQ(sampleRow(Floats(3, 0.7f), sampler(), xs), Floats(xs.size(), 0.7f));
}

TEST(Samples, KeepSpecialValuesToWhereTheyHaveWeight) {
  const Floats seen = sampleRow({1, NAN, 3, INFINITY}, sampler(), {0.125f, 0.25f, 0.625f, 0.75f});
  EXPECT_EQ(seen[0], 1);
  EXPECT_TRUE(std::isnan(seen[1]));
  EXPECT_EQ(seen[2], 3);
  EXPECT_EQ(seen[3], INFINITY);
}

TEST(Samples, TakeAnyCoordinate) {
  const Floats row{1, 2, 3, 5};
  const Floats xs{-INFINITY, -1e30f, NAN, 1e30f, INFINITY};
  for (float lod : {NAN, INFINITY, -INFINITY}) {
    EXPECT_EQ(sampleRow(row, address_clamp, xs, lod), (Floats{1, 1, 1, 5, 5}));
    EXPECT_EQ(sampleRow(row, address_wrap, xs, lod), Floats(5, 3));
    EXPECT_EQ(sampleRow(row, address_mirror, xs, lod), Floats(5, 1));
    EXPECT_EQ(sampleRow(row, {address_border, 9}, xs, lod), (Floats{9, 9, 5, 9, 9}));
  }
}

TEST(Samplers, AreLinearAndClampUnlessTold) {
  EXPECT_TRUE(sampler().filter_mode == filter_linear && sampler().address_mode == address_clamp);
  EXPECT_TRUE(sampler(filter_point).address_mode == address_clamp);
  EXPECT_TRUE(sampler(address_border).filter_mode == filter_linear &&
              sampler(address_border).border_color == 0);
  EXPECT_REFUSED(runtime_exception, "filter_mode must be", sampler{filter_unknown});
  EXPECT_REFUSED(runtime_exception, "address_mode must be", sampler{address_unknown});
}

} // namespace
