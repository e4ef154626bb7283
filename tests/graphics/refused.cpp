// Each marked line must be refused with the given words. check_refusals.py compiles this file once.
#include <amp_graphics.h>

using namespace concurrency;
using namespace concurrency::graphics;

void vectors(float_2 f2, float_3 f3, int_2 i2, uint_2 u2, unorm_2 un2, norm n, const float_4 fixed) {
  n = 0.5f;                      // refused: no viable overloaded '='
  unorm narrow = n;              // refused: no viable conversion
  f2 = i2;                       // refused: no viable overloaded '='
  f2 = f2 + f3;                  // refused: invalid operands
  f2 = f2 * i2;                  // refused: invalid operands
  f2 = f2 % f2;                  // refused: invalid operands
  f2 <<= 1;                      // refused: no viable overloaded '<<='
  f2 = ~f2;                      // refused: invalid argument type
  u2 = -u2;                      // refused: invalid argument type
  un2 = -un2;                    // refused: invalid argument type
  un2 = un2 * 0.5f;              // refused: invalid operands
  bool less = f2 < f2;           // refused: invalid operands
  f2[0] = 1;                     // refused: does not provide a subscript operator
  float_3 few(1, 2);             // refused: no matching constructor
  f2.z = 1;                      // refused: no member named 'z'
  f2 = f3.xx;                    // refused: no member named 'xx'
  f2 = f3.xg;                    // refused: no member named 'xg'
  f2 = f3.get_rg();              // refused: no member named 'get_rg'
  fixed.xy = f2;                 // refused: is not marked const
  short_vector<char, 2>::type a; // refused: a short vector has 1 to 4 components
  short_vector<int, 5> b;        // refused: a short vector has 1 to 4 components
  short_vector_traits<long> c;   // refused: the type must be
}

void types() {
  texture<norm_3, 1> a(4, 8u);    // refused: are not texel types
  texture<unorm_3, 1> b(4, 8u);   // refused: are not texel types
  texture<double_3, 1> c(4);      // refused: are not texel types
  texture<double_4, 1> d(4);      // refused: are not texel types
  texture<int, 4> e(extent<4>{}); // refused: must be 1, 2 or 3
  texture<int, 2> f(4);           // refused: the rank is not 1
  texture<unorm, 1> g(4);         // refused: no natural width
  norm values[4];
  texture<norm, 1> h(4, values, values + 4); // refused: no natural width
}

void host(texture<int, 1>& line, const texture<int, 1>& fixed, texture<int, 2>& plane,
          texture<float, 1>& floats, texture_view<const int, 1> readOnly, int* data) {
  int texel = line[0];                 // refused: cannot be called from
  line.get_row_pitch();                // refused: rank 2 or 3
  plane.get_depth_pitch();             // refused: rank 3
  line.extent = extent<1>(2);          // refused: no setter
  texture_view<int, 1> view(fixed);    // refused: no matching constructor
  texture_view<int, 1> back(readOnly); // refused: no matching constructor
  copy(data, 4, fixed);                // refused: cannot be a const texture
  copy(data, data + 4, readOnly);      // refused: cannot be a const texture
  copy(line, plane);                   // refused: same texel type and rank
  copy_async(line, floats);            // refused: same texel type and rank
}

void textures(texture<int, 1>& line, const texture<float, 1>& fixed, texture<int_2, 1>& pairs,
              texture<unorm, 1>& unorms, texture<double, 1>& doubles, index<1> i) restrict(amp) {
  line[i] = 1;                        // refused: not assignable
  pairs[i] = int_2();                 // refused: no viable overloaded '='
  fixed.set(i, 1);                    // refused: is not marked const
  pairs.set(i, int_2());              // refused: texture::set needs
  unorms.set(i, unorm());             // refused: texture::set needs
  doubles.set(i, 1);                  // refused: texture::set needs
  texture_view<int_2, 1> a(pairs);    // refused: with one component
  texture_view<const int, 1> b(line); // refused: with several components
  texture_view<int, 1> c(line, 1);    // refused: C3930
  sampler d;                          // refused: C3930
}

void views(texture_view<float_2, 2> pairs, texture_view<unorm, 2> unorms,
           writeonly_texture_view<int, 2> writeOnly, texture_view<const int, 2> ints,
           texture_view<const float, 2> plane, texture_view<const float, 1> line, index<2> i,
           float_2 at) restrict(amp) {
  pairs[i];                                       // refused: can read only
  unorms.get(i);                                  // refused: can read only
  writeOnly.get(i);                               // refused: no member named 'get'
  pairs.sample(at);                               // refused: no member named 'sample'
  plane.set(i, 1);                                // refused: no member named 'set'
  ints.sample(at);                                // refused: can be sampled
  line.gather_red(0.5f);                          // refused: rank 2
  plane.sample<filter_unknown>(at);               // refused: the filter_mode must be
  plane.sample<filter_point, address_border>(at); // refused: without a sampler
  plane.gather_red<address_unknown>(at);          // refused: without a sampler
}
