// clang-format off
// Visual C++ code, for --reamp-msvc. It prints the line of each check that fails, and then "done".
#include <AMP.h>
#include <cassert>
#include <fstream>
#include <hash_map>
#include <hash_set>
#include <iomanip>
#include <typeinfo.h>
#include "Project\..\project\Kernels.H"

#if _MSC_VER < 1700 || !defined(_MT)
#error not Visual C++
#endif
#pragma comment(lib, "winmm.lib")
#pragma warning(disable: 4996)

using namespace concurrency;
using namespace std;

#define CHECK(...) ((__VA_ARGS__) ? 0 : printf("line %d\n", __LINE__))

enum class Flags : int { kFirst = 4 };
enum class Copied : int { kFirst = Flags::kFirst };

struct Hash {
  size_t operator()(index<1> point) { return point[0]; }
};

struct Failure : exception {
  const char* what() const { return "failure"; }
};

int length(extent<1>& e) restrict(cpu, amp) { return e[0]; }
int length(int, int);
int rows(extent<2>& e) { return e[0]; }

struct Plain { int member; };
struct Handle { int number; ~Handle() {} };

struct Maker {
  typedef index<1> point;
  template <int N> int get() const { return N; }
};

template <class T>
int loose(T maker, array_view<int> view) {
  typedef typename index<1> point;
  vector<T>::size_type count = maker.get<3>();
  parallel_for_each(view.extent, [=](index<1> i) restrict(amp) { view[i] = length(view.extent) + later(); });
  return view[T::point()] + static_cast<int>(count);
}
int later() restrict(amp) { return 10; }

template <class T>
void neverUsed() {
  [](int) restrict(amp) { undeclared(); };
}

string format(const char* text, ...) {
  va_list arguments;
  va_start(arguments, text);
  string result(vsnprintf(nullptr, 0, text, arguments), ' ');
  vsnprintf(&result[0], result.size() + 1, text, arguments);
  va_end(arguments);
  return result;
}

void setWidth(ios_base& stream, int width) { stream.width(width); }
bool isInt(const type_info& type) { return type == typeid(int); }

void checkLibrary() {
  vector<const int> numbers(3);
  numbers[2] = 7;
  vector<int>::iterator last = numbers.end() - 1;
  vector<int>::const_iterator& base = last;
  vector<int>::const_iterator converted = last;
  CHECK(*base == 7 && converted == last);
  int copied[3] = {};
  concurrency::copy(array_view<const int>(3, numbers), stdext::make_unchecked_array_iterator(copied));
  CHECK(copied[2] == 7 && *(stdext::make_checked_array_iterator(copied, 3) + 2) == 7);
  try {
    CHECK(stdext::make_checked_array_iterator(copied, 2)[2] < 0);
  } catch (const out_of_range&) {
  }
  CHECK(memcpy_s(copied, 4, &numbers[2], 4) == 0 && copied[0] == 7 && memcpy_s(copied, 4, &numbers[1], 8) == ERANGE);

  unordered_map<index<1>, int, Hash> byPoint;
  byPoint[index<1>(5)] = 6;
  stdext::hash_map<int, int> old;
  CHECK(byPoint.at(index<1>(5)) == 6 && old[1] == 0 && hash_multiset<int>(copied, copied + 3).count(0) == 2);
  stdext::hash_map<string, int> named{{"a", 1}, {"b", 2}};
  CHECK(named.rbegin()->second + named.begin()->second == 3 && named.lower_bound("b")->second == 2);
  float whole = 0;
  CHECK(::modf(2.5f, &whole) == 0.5f && whole == 2 && sizeof(::sin(1.0f)) == sizeof(float));

  ofstream(wstring(L"caf\u00e9.txt")) << _Smanip<int>(setWidth, 3) << 1;
  ifstream file;
  file.open(L"caf\u00e9.txt");
  CHECK(file.get() == ' ' && ifstream("caf\xc3\xa9.txt").is_open());
  CHECK(format("%s %d", "text", 12) == "text 12" && _isnan(NAN) && !_finite(INFINITY));
  CHECK(format("%s %ls %d", string("narrow"), wstring(L"wide"), Handle{7}) == "narrow wide 7");
  try {
    throw std::exception("with a text");
  } catch (const exception& error) {
    CHECK(string(error.what()) == "with a text");
  }
}

void checkWindows() {
  LARGE_INTEGER before, after, frequency;
  QueryPerformanceFrequency(&frequency);
  QueryPerformanceCounter(&before);
  Sleep(2);
  QueryPerformanceCounter(&after);
  CHECK((after.QuadPart - before.QuadPart) * 500 >= frequency.QuadPart);
  CHECK(sizeof(DWORD) == 4 && FAILED(E_FAIL) && max(1, 2.5) == 2.5);
  volatile long count = 1;
  CHECK(InterlockedExchange(&count, 5) == 1 && InterlockedIncrement(&count) == 6 && InterlockedExchangeAdd(&count, 2) == 6);
  CHECK(InterlockedCompareExchange(&count, 3, 8) == 8 && InterlockedDecrement(&count) == 2);

  event done;
  CHECK(done.wait(1) == COOPERATIVE_WAIT_TIMEOUT);
  accelerator().default_view.create_marker().then([&] { done.set(); });
  CHECK(done.wait() == 0);
  critical_section section;
  critical_section::scoped_lock lock(section);
  CHECK(!async(launch::async, [&] { return section.try_lock(); }).get());
}

void __cdecl main() {
  CHECK(loose(Maker(), array_view<int>(5)) == 18);
  extent<2>& kept = extent<2>(8, 9);
  CHECK(rows(extent<2>(6, 7)) == 6 && kept[1] == 9);
  CHECK(static_cast<int>(Copied::kFirst) == 4 && isInt(typeid(__int32)));
  const Failure constant;
  const Plain plain;
  checkLibrary();
  checkWindows();
  printf("done");
  return;
}
