#include <amp.h>

using namespace concurrency;

static array_view<int> calls(1);

// Its kernel may still be queued when the library goes.
extern "C" void addTo(const array_view<int>& numbers, int amount) {
  const array_view<int> own = calls;
  parallel_for_each(
      numbers.extent, [=](index<1> i) restrict(amp) {
        numbers[i] += amount;
        if (i[0] == 0)
          own[0] = amount;
      });
}
