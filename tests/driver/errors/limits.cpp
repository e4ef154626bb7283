// clang-format off
#include <amp_graphics.h>

using namespace concurrency;
using namespace concurrency::graphics;

template <class T, int N>
struct Many {
  T items[N];
};
struct Ranked {
  static const int rank = 1;
};

void domains(array_view<int> view, accelerator_view queue) {
  auto kernel = [](index<1>) restrict(amp) {};
  parallel_for_each(100, kernel);                 // error: 'int' cannot be a compute domain, because it is not a class [C3571]
  parallel_for_each(queue, queue, kernel);        // error: because it has no rank [C3572]
  parallel_for_each(view, kernel);                // error: because it is not an extent [C3575]
}

void captures(Many<int, 4096> most, int more, Many<array_view<int>, 64> writable, Many<array_view<const int>, 128> readOnly,
              array<int>& owned, const array<int>& constant) {
  extent<1> e(1);
  parallel_for_each(e, [most, writable, readOnly](index<1>) restrict(amp) {});
  parallel_for_each(e, [most, more](index<1>) restrict(amp) {});          // error: captures 16388 bytes, and the limit is 16384 [C3578]
  parallel_for_each(e, [readOnly, &constant](index<1>) restrict(amp) {}); // error: captures 129 read-only containers, and the limit is 128 [C3579]
  parallel_for_each(e, [writable, &owned](index<1>) restrict(amp) {});    // error: captures 65 writable containers, and the limit is 64 [C3580]
}

void samplers(Many<sampler, 16> most, sampler more, texture<float, 1>& image, texture_view<const float, 1> view) {
  extent<1> e(1);
  parallel_for_each(e, [most](index<1>) restrict(amp) {});
  parallel_for_each(e, [most, more](index<1>) restrict(amp) {});                      // error: captures 17 samplers, and the limit is 16 [C3573]
  parallel_for_each(e, [most, view](index<1>) restrict(amp) { view.sample(0.5f); });  // error: uses 16 captured and 1 predefined samplers, and the limit is 16 in all [C3605]
  parallel_for_each(e, [image](index<1>) restrict(amp) {});                           // error: the texture 'image' must be captured by reference
}

struct Letter { int code; char text; };
struct Outer { Letter inner[2]; };
struct Shared : virtual Ranked {};
struct Holder { array_view<int> view; };
#pragma pack(push, 2)
struct Packed { int a; float b; };
#pragma pack(pop)

template <class T>
void allocate() {
  array<T> elements(1);                           // error: 'Shared' has a virtual function or a virtual base [C3581]
}
void elements() {
  array<Outer> deep(1);                           // error: 'Outer' cannot be the element of an array: in the member 'inner' of 'Outer', in the member 'text' // note: --reamp-all-integers
  array_view<unsigned char> bytes(1);             // error: [C3581] // note: --reamp-all-integers
  array_view<Ranked> empty(1);                    // error: its size is not a multiple of 4 bytes [C2338]
  array<Holder> nested(1);                        // error: 'array_view' is a container
  array<Packed> packed(1);                        // error: 'Packed' is packed
  allocate<Shared>();                             // note: in instantiation of
}

void print(int n, const int* pointer) restrict(amp) {
  direct3d_printf("%d %d %d %d %f %s", n, n, n, n, 1.5, "text");
  direct3d_printf("", n, n, n, n, n, n, n);       // error: 'direct3d_printf' takes at most 6 arguments after its format [C3562]
  direct3d_errorf("%p", pointer);                 // error: 'direct3d_errorf' cannot take an argument of type 'const int *' [C3601]
  direct3d_printf(nullptr);                       // error: a format that is not a string literal
}
