// clang-format off
#warning read before parsing // warning: read before parsing
struct Counted {
  Counted() restrict(amp);
};

int edges() restrict(amp) {
  tile_static Counted counted;  // warning: no constructor or destructor runs for the tile_static variable 'counted' [C4881]
  const int fixed = 1;
  (int&)fixed = 2;              // warning: this cast removes const; in amp code, a write through the result is undefined [C4880]
  int sum = 1 / 0;              // warning: division by zero
  sum += 1 << 33;               // warning: shift count
  return sum + (int)1e20f;      // warning: does not fit in 'int'; in a kernel the result is 2147483647
}
