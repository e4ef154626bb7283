// Uses each part of the graphics headers in C++11, amid the names and macros that old programs bring along.
// It is compiled under the oldest and the newest standard, with every warning an error.
#include <complex>
#include <sys/types.h>

#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))

#include <amp_graphics.h>

using namespace std;
using namespace concurrency;
using namespace concurrency::graphics;
using namespace concurrency::graphics::direct3d;

constexpr float4 kGrey = float4(1, 1, 1, 2) / 2;
static_assert(kGrey.w == 1 && kGrey != 0 && 0.5f == kGrey.get_zyx(), "");

// The type wins over std::norm, and a variable of that name over both.
norm halve(const norm& value, vector<norm>& history) {
  norm half = norm(0.5f) * (norm)1;
  history.push_back(static_cast<norm>(std::norm(complex<float>(0, 1))));
  return value * half;
}

float lengthOf(float_2 v) {
  float squares = v.x * v.x + v.y * v.y, norm = sqrt(squares);
  return 0 < norm ? norm * 1 : (norm);
}

struct Canvas : texture<float_4, 2> {
  Canvas() : texture<float_4, 2>(8, 8) {}
};

template <class View>
typename View::gather_return_type sharpen(const View& view,
                                          typename View::coordinates_type at) restrict(amp) {
  return view.sample<filter_point, address_wrap>(at) * 2 - view.gather_red<address_mirror>(at.yx);
}

uint useEverything(vector<float_4>& colours, vector<texture<uint, 1>>& lines, const void* bytes) {
  Canvas canvas;
  texture<float_4, 2> source(8, 8, colours.begin(), colours.end());
  texture<norm_2, 3> box(2, 2, 2, bytes, 16, 8U);
  texture<double, 1> doubles(extent<1>(8));
  lines.emplace_back(8);
  texture<uint, 1>& line = lines.back();
  const texture_view<const float_4, 2> in(source);
  const texture_view<float_4, 2> out(canvas);
  const sampler border(address_border, kGrey);
  parallel_for_each(
      out.extent, [ =, &box, &doubles, &line ](index<2> i) restrict(amp) {
        const float_2 at = (float_2(int_2(i[1], i[0])) + 0.5f) / 8;
        out.set(i, sharpen(in, at) + in.sample(border, at, box(0, 1, 1).g));
        texture_view<double, 1>(doubles).set(index<1>(i[0]), -box[index<3>()].x);
        line.set(index<1>(i[1]), msad4(line[0], uint2(1, 2) << 3, ~uint4()).z);
      });
  copy(colours.begin(), colours.end(), source);
  copy(colours.data(), colours.data() + 64, out);
  copy(bytes, 16, box);
  concurrency::copy(canvas, source);
  copy_async(canvas, colours.begin()).wait();
  copy(source.accelerator_view == canvas.accelerator_view ? in : out, index<2>(), extent<2>(1, 1),
       &colours[0], 16);
  return box.data_length;
}
