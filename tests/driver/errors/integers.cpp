// clang-format off
// options: --reamp-all-integers -fopenmp
struct Bits { int low : 3; };
#pragma pack(push, 1)
struct Packed { char tag; int value; };
#pragma pack(pop)
enum class Small : char {};
struct Pixel { unsigned char r, g, b; bool visible; short depth; };

void lifted(bool* flag) restrict(amp) {
  Pixel pixels[3];
  Small small;
  bool truths[3];
  long long wide = 0x2ffffffffLL;
  ++flag;
  Bits bits;            // error: is a bit-field
  Packed packed;        // error: does not start at a multiple of 4 bytes
  __int128 huge;        // error: [C3581]
  long double precise;  // error: [C3581]
  [[omp::directive(barrier)]]; // error: amp code cannot use OpenMP attributes
}
