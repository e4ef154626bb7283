#include <amp.h>

int second(int value) restrict(cpu, amp);

static const int kTable[] = {10, 20, 30};

static int own() restrict(amp) {
  return 100;
}

int first(concurrency::array_view<const int> numbers, int place) restrict(amp) {
  return second(numbers[place]) + kTable[place] + own();
}
