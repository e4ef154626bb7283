// clang-format off
// options: -Werror=amp-long
#include <amp.h>

using namespace concurrency;

struct Record { unsigned long key; };

void launch(array_view<Record> records, array_view<int> numbers) {
  parallel_for_each(records.extent, [=](index<1> i) restrict(amp) { // error: 'records' holds a long, which has 64 bits here and 32 on Windows
    records[i].key = 1;
  });
  parallel_for_each(numbers.extent, [=](index<1> i) restrict(amp) {
    long local = i[0];
    numbers[i] = local;
  });
}
