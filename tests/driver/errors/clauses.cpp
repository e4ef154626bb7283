// clang-format off
int restrict(cpu) beforeName();        // error: belongs after a function's parameters
auto last() -> void restrict(amp);     // error: belongs after a function's parameters
void unknown() restrict(gpu);          // error: unknown restriction 'gpu'; the restrictions are cpu and amp [C3936]
void automatic() restrict(auto);       // error: [C3936]
void empty() restrict();               // error: [C3937]
void spaced() restrict(cpu amp);       // error: separated by a comma
void dangling() restrict(amp,);        // error: separated by a comma
void late() noexcept restrict(amp);    // error: before its exception specification
void later() throw() restrict(amp);    // error: before its exception specification
struct Early {
  void member() restrict(amp) const;   // error: after a function's parameters and qualifiers
};

void overlap() restrict(cpu, amp);     // note: previous declaration
void overlap() restrict(amp);          // error: 'overlap' is restrict(amp) here and restrict(cpu, amp) before
void again();
void again() restrict(amp, cpu);       // error: [C3935]

tile_static int global;                // error: 'global' must be local to a restrict(amp) function [C3584]
void onHost() { tile_static int x; }   // error: [C3584]
void onBoth() restrict(cpu, amp) { tile_static int x; } // error: [C3584]
template <int N> void forKernels() restrict(cpu, amp) { tile_static int x[N]; }
void kernel() restrict(amp) { forKernels<1>(); }
void filled() restrict(amp) { tile_static int x = 1; }  // error: 'x' cannot have an initializer [C3584]
