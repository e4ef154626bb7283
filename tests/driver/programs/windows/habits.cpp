// clang-format off
// What Visual C++ 2010 to 2015 accepted in its lookup, its deduction and its library.
#include "check.h"

#include <amp.h>
#include <array>
#include <atlconv.h>
#include <d3d11.h>
#include <sstream>

using namespace concurrency;

template <class T, unsigned Rank> T readOr(const array_view<T, Rank>& view, const index<Rank>& at, T other) restrict(cpu, amp);
template <class T, unsigned Rank> T readOr(const array_view<T, Rank>& view, const index<Rank>& at, T other) restrict(cpu, amp) {
  return view.extent.contains(at) ? view[at] : other;
}
template <size_t Width> bool staysUnsigned(tiled_extent<Width>) { return Width - 5 > 0 && sizeof Width == sizeof(size_t); }
template <int Size> int sizeOf(const std::array<float, Size>&) { return -Size; }
template <unsigned Rank> struct Grid { int first(index<Rank> at); };
template <unsigned Rank> int Grid<Rank>::first(index<Rank> at) { return at[0]; }

namespace bits {
template <unsigned N> struct IsPowerOfTwo { enum { value = Count<N>::value == 1 }; };
template <unsigned N> struct Count { enum { value = N % 2 + Count<N / 2>::value }; };
template <> struct Count<0> { enum { value = 0 }; };
}

enum class Mode { slow, fast };
template <class T> Mode modeOf(T, Mode mode = fast) { return mode; }

class istringstream;
using std::istringstream;

namespace std {
int* begin(array_view<int>& view) { return view.data(); }
int* end(array_view<int>& view) { return view.data() + view.extent[0]; }
}

int valueAt(std::vector<int>::const_iterator& place) { return *place; }
struct Reader {
  int value;
  Reader(std::vector<int>::const_iterator& place) : value(*place) {}
};

typedef int Reading(std::vector<int>::const_iterator&) throw(int), (*Unused)() throw();
static_assert(std::is_same<Reading, decltype(valueAt)>::value, "the specification is dropped");

void checkLanguage() {
  int numbers[] = {3, 4};
  array_view<int> view(2, numbers);
  parallel_for_each(extent<1>(1), [=](index<1> i) restrict(amp) { view[0] = readOr(view, i + 1, 0) + readOr(view, i + 2, 10); });
  CHECK(view[0] == 14 && staysUnsigned(extent<1>(4).tile<4>()) && sizeOf(std::array<float, 3>()) == -3);
  CHECK(Grid<1>().first(index<1>(7)) == 7 && bits::IsPowerOfTwo<64>::value && !bits::IsPowerOfTwo<6>::value);
  CHECK(modeOf(1) == Mode::fast);
  int sum = 0;
  for (int number : view) sum += number;
  for each (int number in numbers) sum += number;
  std::vector<int> one(1, 5);
  CHECK(sum == 36 && valueAt(one.begin()) == 5 && *reinterpret_cast<int UNALIGNED*>(numbers) == 14);
  const Reader reader(one.cbegin());
  CHECK(reader.value == 5);
  _ASSERT(sum == 36);
  assert(sum == 36, "with a text");
  CHECK((std::max)(0U, one.size()) == 1 && (std::min)(LONG(-2), 1L) == -2 && sizeof std::max<int>(1, 2L) == 4);
  double y1 = 0.5, j0 = 2;
  CHECK(y1 * j0 == 1);

  istringstream text("1");
  bool wasRead = text >> sum;
  CHECK(wasRead && text != NULL && (text >> sum) == false);
}

struct Initialized : std::exception {
  Initialized(const char* text) : std::exception(text) {}
  Initialized() : std::exception() {}
};
class Assigned : public std::exception {
public:
  Assigned() { exception::operator=(std::exception("assigned")); }
  const char* what() const { return std::exception::what(); }
};
struct Shared : virtual std::exception {
  Shared() : std::exception() {}
};

template <class Error> std::string textOf(Error error) {
  try {
    throw error;
  } catch (std::exception copy) {
    return copy.what();
  }
}

void checkExceptions() {
  CHECK(textOf(Initialized("given")) == "given" && textOf(Assigned()) == "assigned");
  CHECK(textOf(Initialized()) == textOf(Shared()) && sizeof(Assigned) == sizeof(std::exception));
}

void checkViewWithoutTimeout() {
#ifdef __MINGW32__
  ID3D11Device* device = nullptr;
  CHECK(SUCCEEDED(D3D11CreateDevice(nullptr, D3D_DRIVER_TYPE_HARDWARE, nullptr, D3D11_CREATE_DEVICE_DISABLE_GPU_TIMEOUT,
                                    nullptr, 0, D3D11_SDK_VERSION, &device, nullptr, nullptr)));
  CHECK(direct3d::is_timeout_disabled(direct3d::create_accelerator_view(device)));
#else
  ID3D11Device* device = nullptr;
  D3D_FEATURE_LEVEL level;
  CHECK(SUCCEEDED(D3D11CreateDevice(nullptr, D3D_DRIVER_TYPE_REFERENCE, nullptr, D3D11_CREATE_DEVICE_DISABLE_GPU_TIMEOUT,
                                    nullptr, 0, D3D11_SDK_VERSION, &device, &level, nullptr)));
  const accelerator_view view = direct3d::create_accelerator_view(device);
  CHECK(direct3d::is_timeout_disabled(view) && view.accelerator == accelerator(accelerator::direct3d_ref));
  IDXGIAdapter* adapter = nullptr;
  device->GetAdapter(&adapter);
  CHECK(level == D3D_FEATURE_LEVEL_11_0 && device->Release() == 1);
  CHECK(D3D11CreateDevice(adapter, D3D_DRIVER_TYPE_WARP, nullptr, 0, nullptr, 0, 7, &device, nullptr, nullptr) == E_INVALIDARG);
  CHECK(D3D11CreateDevice(adapter, D3D_DRIVER_TYPE_UNKNOWN, nullptr, 0, nullptr, 0, 7, &device, nullptr, nullptr) == S_OK);
  CHECK(device->GetCreationFlags() == 0 && direct3d::create_accelerator_view(device).accelerator == view.accelerator);
#endif
}

int main() {
  checkLanguage();
  checkExceptions();
  checkViewWithoutTimeout();
  CHECK(std::string(CW2A(L"caf\u00e9", CP_UTF8)) == "caf\xc3\xa9" && std::wstring(CA2W("\xe9", 1252)) == L"\u00e9");
  printf("done");
}
