// Its kernel calls into first.cpp, which calls into second.cpp.
#include <amp.h>
#include <cstdio>

using namespace concurrency;

int first(array_view<const int> numbers, int place) restrict(amp);
int second(int value) restrict(cpu, amp);

static int own() restrict(amp) {
  return 1000;
}

int main() {
  const int numbers[] = {1, 2, 3};
  const array_view<const int> input(numbers);
  const array_view<int> output(3);
  parallel_for_each(output.extent, [=](index<1> i) restrict(amp) { output[i] = first(input, i[0]) + own(); });
  std::printf("%d %d %d %d\n", output[0], output[1], output[2], second(4));
}
