// clang-format off
#include <amp.h>

using namespace concurrency;

int narrow(int) restrict(cpu);
double narrow(int) restrict(amp);
template <class T>
struct Result {
  using type = decltype(narrow(T()));
};
using Number = Result<int>::type;

void launch(Number number) {
  parallel_for_each(extent<1>(1), [number](index<1>) restrict(amp) {}); // error: this kernel has different types for restrict(cpu) and restrict(amp)
}
void launch() {
  Number number = 0;
  parallel_for_each(extent<1>(1), [number](index<1>) restrict(amp) {}); // error: has its captures laid out differently
}
