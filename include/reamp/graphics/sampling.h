// Filtering and gathering. A sample is one loop over its texels, so a kernel gets one copy of the code that
// loads a texel, whatever the rank and the filter.
#pragma once

#include <reamp/graphics/sampler.h>
#include <reamp/graphics/texel_codec.h>
#include <reamp/graphics/texel_store.h>

namespace Concurrency {
namespace reamp_detail {

// Normalised. Those that the rank does not reach are unused.
struct texture_coordinates {
  float x, y, z;

  texture_coordinates(float u) restrict(amp) : x(u), y(0), z(0) {}

  // A template, so that the vectors are compiled only when used.
  template <class S>
  texture_coordinates(const vector_of<S, 2>& u) restrict(amp) : x(u.x), y(u.y), z(0) {}
  template <class S>
  texture_coordinates(const vector_of<S, 3>& u) restrict(amp) : x(u.x), y(u.y), z(u.z) {}
};

// What Direct3D's numbers can say beyond AMP's enumerations.
constexpr unsigned linear_between_levels = 0x01;
constexpr unsigned linear_when_magnifying = 0x04;
constexpr unsigned linear_when_minifying = 0x10;
constexpr unsigned address_mirror_once = 5;

// The two texels around a coordinate on one axis. With address_border they may lie outside.
class axis_taps {
public:
  // For an axis that the rank does not reach.
  axis_taps() restrict(amp) : low_(0), high_(0), high_weight_(0) {}

  axis_taps(float u, int side, bool is_linear, unsigned address) restrict(amp) {
    if (address == address_mirror_once)
      u = __builtin_fabsf(u);
    else if (address == graphics::address_wrap)
      u -= __builtin_floorf(u);
    else if (address == graphics::address_mirror)
      u -= 2 * __builtin_floorf(0.5f * u);
    // Nothing changes further out, and NaN gives 0.
    u = u > -1 ? (u < 2 ? u : 2) : u <= -1 ? -1 : 0;

    // A coordinate that misses a texel only by its own rounding means that texel, as on a GPU.
    const float slack = static_cast<float>(side) * (1.0f / (1 << 22));
    const float scaled = u * static_cast<float>(side) - (is_linear ? 0.5f : 0);
    const float whole = __builtin_floorf(scaled + slack);
    high_weight_ = is_linear && scaled - whole > slack ? scaled - whole : 0;
    low_ = addressed(static_cast<int>(whole), side, address);
    high_ = addressed(static_cast<int>(whole) + 1, side, address);
  }

  int texel(bool is_high) const restrict(amp) { return is_high ? high_ : low_; }
  // A texel without weight is replaced by the other, so that it has no influence.
  int blended(bool is_high) const restrict(amp) { return texel(is_high & (high_weight_ > 0)); }
  float weight(bool is_high) const restrict(amp) { return is_high ? high_weight_ : 1 - high_weight_; }

private:
  // A repeating `i` is less than one period outside.
  static int addressed(int i, int side, unsigned address) restrict(amp) {
    const bool mirrors = address == graphics::address_mirror;
    const int period = side * (mirrors ? 2 : address == graphics::address_wrap);
    i += i < 0 ? period : 0;
    i -= i < period ? 0 : period;
    const int mirrored = period - 1 - i;
    const int nearest = __builtin_elementwise_min(__builtin_elementwise_max(i, 0), side - 1);
    return mirrors && i >= side ? mirrored : address == graphics::address_border ? i : nearest;
  }

  int low_;
  int high_;
  float high_weight_;
};

template <class T, int N>
class texture_filter {
  typedef texel_traits<T> traits;
  typedef typename traits::scalar scalar;

  static_assert(std::is_same<typename traits::format::number, float>::value,
                "only float, norm and unorm texels can be sampled or gathered [C2338]");

public:
  texture_filter(const texel_store& store, const reamp_sampler_rules& rules) restrict(amp)
      : store_(store), rules_(rules) {
    for (int c = 0; c < traits::count; ++c)
      border_.parts[c] = static_cast<scalar>(rules.border[c]);
  }

  T sample(texture_coordinates at, float lod) const restrict(amp) {
    lod += rules_.lod_bias;
    lod = lod > rules_.least_lod ? (lod < rules_.most_lod ? lod : rules_.most_lod) : rules_.least_lod;
    const bool is_linear =
        lod > 0 ? rules_.filter & linear_when_minifying : rules_.filter & linear_when_magnifying;
    const bool blends_levels = rules_.filter & linear_between_levels;
    const float coarsest = static_cast<float>(static_cast<int>(store_.levels) - 1);
    lod = lod > 0 ? (lod < coarsest ? lod : coarsest) : 0;
    const int finer = static_cast<int>(blends_levels ? lod : lod + 0.5f);
    float next_share = blends_levels ? lod - static_cast<float>(finer) : 0;
    float share = 1 - next_share;

    blend result;
    for (mip_level<N> level = store_.top<N>().after(static_cast<unsigned>(finer));; level = level.next()) {
      const axis_taps x(at.x, level.sides.x, is_linear, rules_.address[0]);
      const axis_taps y = N > 1 ? axis_taps(at.y, level.sides.y, is_linear, rules_.address[1]) : axis_taps();
      const axis_taps z = N > 2 ? axis_taps(at.z, level.sides.z, is_linear, rules_.address[2]) : axis_taps();
      for (int corner = 0; corner < (is_linear ? 1 << N : 1); ++corner) {
        const bool right = corner & 1;
        const bool down = N > 1 && (corner & 2);
        const bool back = N > 2 && (corner & 4);
        const float weight = share * x.weight(right) * y.weight(down) * z.weight(back);
        result.add(weight, fetch(level, texel_point{x.blended(right), y.blended(down), z.blended(back)}));
      }
      if (next_share == 0)
        return __builtin_bit_cast(T, result.value());
      share = next_share;
      next_share = 0;
    }
  }

  // Counter-clockwise from the lower left, where y points down. A missing channel is 0, or 1 for alpha.
  template <int Channel>
  vector_of<scalar, 4> gather(texture_coordinates at) const restrict(amp) {
    static_assert(N == 2, "gathering needs a texture_view of rank 2 [C2338]");
    if (Channel >= traits::count)
      return static_cast<scalar>(Channel == 3);
    const mip_level<N> level = store_.top<N>();
    const axis_taps x(at.x, level.sides.x, true, rules_.address[0]);
    const axis_taps y(at.y, level.sides.y, true, rules_.address[1]);
    float channels[4];
    for (int corner = 0; corner < 4; ++corner) {
      const texel_point point = {x.texel(corner == 1 || corner == 2), y.texel(corner < 2), 0};
      channels[corner] = fetch(level, point).parts[Channel < traits::count ? Channel : 0];
    }
    return __builtin_bit_cast(vector_of<scalar, 4>, channels);
  }

private:
  // A weighted sum that stays between its terms despite rounding. So equal texels give exactly their value.
  class blend {
  public:
    blend() restrict(amp) {
      for (int c = 0; c < traits::count; ++c) {
        sum_.parts[c] = -0.0f;
        least_.parts[c] = __builtin_inff();
        greatest_.parts[c] = -__builtin_inff();
      }
    }

    void add(float weight, const texel<T>& term) restrict(amp) {
      for (int c = 0; c < traits::count; ++c) {
        // Zero times an infinity would be NaN.
        sum_.parts[c] += weight * (is_clamped<scalar>::value || weight > 0 ? term.parts[c] : 0);
        least_.parts[c] = lesser(least_.parts[c], term.parts[c]);
        greatest_.parts[c] = greater(greatest_.parts[c], term.parts[c]);
      }
    }

    texel<T> value() const restrict(amp) {
      texel<T> result;
      for (int c = 0; c < traits::count; ++c)
        result.parts[c] = lesser(greater(sum_.parts[c], least_.parts[c]), greatest_.parts[c]);
      return result;
    }

  private:
    // Both give `a` if either is NaN.
    static float lesser(float a, float b) restrict(amp) { return b < a ? b : a; }
    static float greater(float a, float b) restrict(amp) { return b > a ? b : a; }

    texel<T> sum_;
    texel<T> least_;
    texel<T> greatest_;
  };

  texel<T> fetch(const mip_level<N>& level, texel_point point) const restrict(amp) {
    texel<T> value = border_;
    const bool has_border = rules_.address[0] == graphics::address_border ||
                            rules_.address[1] == graphics::address_border ||
                            rules_.address[2] == graphics::address_border;
    if (!has_border || level.contains(point))
      value = texel_codec<T>::load(store_.origin(), store_.bits, level.position(point));
    return value;
  }

  const texel_store& store_;
  reamp_sampler_rules rules_;
  texel<T> border_;
};

} // namespace reamp_detail
} // namespace Concurrency
