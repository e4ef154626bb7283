// Each form that the token rewrite handles, without a header, so that damaged copies compile quickly.
template <int N>
struct shape {
  template <int K>
  int tile() const restrict(cpu, amp) {
    return N * K;
  }
  shape& operator++() restrict(amp) { return *this; }
  int operator[](int i) const& restrict(cpu) restrict(amp) { return i; }
  int get_size() const restrict(cpu, amp) { return N; }
  __declspec(property(get = get_size)) int size;
  ~shape() restrict(cpu, amp) {}
};

template <class T>
auto twice(T value) restrict(amp) -> decltype(value.size) {
  return value.tile<2>();
}
template int twice(shape<1>) restrict(amp);

int pick(int restrict) restrict(cpu) throw() {
  return restrict;
}
int pick(int x) restrict(amp) {
  tile_static int shared[4];
  auto add = [=](int y) mutable restrict(amp)->int {
    return x += y;
  };
  return add(shared[x]) + [] restrict(amp) {
    return 1;
  }
  () + twice(shape<3>());
}
