// For scale.py: keeps so many views alive, or fills a buffer of so many MiB, on the default device.
//
//   scale views|buffer COUNT
#include <amp.h>

#include <cstdio>

using namespace concurrency;

namespace {

// Half of them have a source of their own, and half are sections of one.
bool keepViews(int count) {
  std::vector<int> numbers(4 * static_cast<size_t>(count), 1);
  const array_view<int> shared(2 * count, numbers);
  std::vector<array_view<int>> views;
  for (int n = 0; n < count / 2; ++n) {
    views.push_back(shared.section(4 * n, 3));
    views.emplace_back(3, &numbers[2 * count + 4 * n]);
  }
  for (const array_view<int>& view : views)
    parallel_for_each(view.extent, [=](index<1> i) restrict(amp) { view[i] += i[0]; });
  for (const array_view<int>& view : views)
    view.synchronize();
  for (size_t at = 0; at < numbers.size(); ++at)
    if (numbers[at] != static_cast<int>(1 + at % 4 % 3))
      return false;
  return true;
}

bool fillBuffer(int mebibytes) {
  constexpr int kRow = 1 << 18;
  std::vector<int> numbers(static_cast<size_t>(mebibytes) * kRow, 1);
  const array_view<int, 2> view(mebibytes, kRow, numbers.data());
  parallel_for_each(view.extent, [=](index<2> i) restrict(amp) { view[i] += i[0] * kRow + i[1]; });
  view.synchronize();
  for (size_t at = 0; at < numbers.size(); ++at)
    if (numbers[at] != static_cast<int>(at + 1))
      return false;
  return true;
}

} // namespace

int main(int argc, char** argv) try {
  const std::string work = argc == 3 ? argv[1] : "";
  if (work != "views" && work != "buffer")
    throw std::invalid_argument("the arguments are views|buffer COUNT");
  if (!(work == "views" ? keepViews : fillBuffer)(std::stoi(argv[2])))
    throw std::runtime_error("the result is wrong");
} catch (const std::exception& error) {
  std::fprintf(stderr, "scale: %s\n", error.what());
  return 1;
}
