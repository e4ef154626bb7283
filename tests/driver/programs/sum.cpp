// Strict C++11. It includes <cstring> after <amp.h>, and names the template by a using-declaration.
#include <amp.h>

#include <cstdio>
#include <cstring>
#include <vector>

using concurrency::index;

template <class T>
T sumOfSquares(int count) {
  std::vector<T> values(count);
  concurrency::array_view<T> view(count, values);
  concurrency::parallel_for_each(
      view.extent, [=](index<1> i) restrict(amp) { view[i] = std::is_integral<T>::value ? i[0] * i[0] : 0; });
  T sum = 0;
  for (int i = 0; i < count; ++i)
    sum += view[i];
  return sum;
}

int main() {
  std::printf("%d %s\n", sumOfSquares<int>(100), index("a=b", '='));
}
