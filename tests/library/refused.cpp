// Each marked line must be refused with the given words. check_refusals.py compiles this file once.
#include <amp.h>

using namespace concurrency;

struct SixBytes {
  short parts[3];
};

struct Virtual {
  virtual void method();
};

void shapes(extent<1> line, extent<2> plane, extent<3> box, index<2> point) {
  index<0> none;            // refused: rank must be at least 1
  extent<129> huge;         // refused: rank must be at most 128
  index<2> few(1);          // refused: the rank is not 1
  extent<4> many(1, 2, 3);  // refused: the rank is not 3
  point = index<3>();       // refused: no viable overloaded '='
  point = point * point;    // refused: invalid operands
  point = point + plane;    // refused: invalid operands
  plane.tile<4>();          // refused: needs an extent of rank 1
  line.tile<0>();           // refused: must be positive
  plane.tile<4, 0>();       // refused: must be positive
  box.tile<4, -1, 4>();     // refused: must be positive
  line.tile<4>().tile_dim1; // refused: no member named 'tile_dim1'
}

void launches(extent<2> plane, extent<3> box) {
  parallel_for_each(plane.tile<32, 33>(), [](tiled_index<32, 33>) restrict(amp){});   // refused: 1024 threads
  parallel_for_each(box.tile<65, 1, 1>(), [](tiled_index<65, 1, 1>) restrict(amp){}); // refused: at most 64
}

void elements() {
  array<short> narrow(1);           // refused: cannot be the element
  array<long long> wide(1);         // refused: cannot be the element
  array_view<int*> pointers(1);     // refused: cannot be the element
  array<Virtual> polymorphic(1);    // refused: cannot be the element
  array<SixBytes> uneven(1);        // refused: cannot be the element
  array<array_view<int>> nested(1); // refused: is a container
  array<const int> constant(1);     // refused: cannot be const
}

void views(array_view<int, 2> grid, array_view<const int> readOnly, array_view<const float> other) {
  grid.data();                         // refused: rank 1
  grid.view_as(extent<1>(1));          // refused: rank 1
  grid.reinterpret_as<float>();        // refused: rank 1
  grid(1, 2, 3);                       // refused: the rank is not 3
  grid.extent = extent<2>();           // refused: no setter
  readOnly[0] = 1;                     // refused: cannot assign
  readOnly.discard_data();             // refused: has no discard_data
  other.synchronize(access_type_read); // refused: take no access_type
  array_view<const int> sourceless(1); // refused: needs a data source
}

void copies(array<int>& ints, array<float>& floats, array<int, 2>& grid, const array<int>& constant,
            array_view<const int> readOnly, const int* pointer) {
  copy(ints, floats);       // refused: no matching function
  copy(ints, grid);         // refused: no matching function
  copy(ints, constant);     // refused: no matching function
  copy(readOnly, readOnly); // refused: destination of a copy cannot be
  copy(ints, pointer);      // refused: not assignable
}
