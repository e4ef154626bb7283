// clang-format off
struct OnCpu { int i; OnCpu() restrict(cpu); };
struct OnAmp { int i; OnAmp() restrict(amp); };
struct Neither { OnCpu first; OnAmp second; };
struct EndsOnCpu { ~EndsOnCpu() restrict(cpu); };
struct Derived : EndsOnCpu {};                     // error: 'EndsOnCpu::~EndsOnCpu' is restrict(cpu)

OnAmp several[2];                                  // error: cannot make the elements of an array in this code, which is restrict(cpu) [C3931]
void both() restrict(cpu, amp) {
  OnCpu elements[2];                               // error: [C3931]
}
void onAmp() restrict(amp) {
  Neither neither;                                 // error: the implicit constructor of 'Neither' has no restriction that all its parts support
  Derived derived;                                 // error: 'Derived::~Derived' is restrict(cpu), so it cannot be called from 'onAmp'
}

struct EndsOnAmp { int i; ~EndsOnAmp() restrict(amp); };
struct Endless : EndsOnCpu, EndsOnAmp {};
void end(Endless& endless) { endless.~Endless(); } // error: the implicit destructor of 'Endless' has no restriction
struct Pointing {
  Pointing(int& target) restrict(amp) : p(&target) {} // error: the object that 'Pointing::Pointing' makes has a type
  int* p;
};
struct TwoEnds {
  ~TwoEnds() restrict(cpu);
  ~TwoEnds() restrict(amp);                        // error: 'TwoEnds' can have only one destructor, whatever its restriction [C2535]
};
struct NarrowEnd {
  NarrowEnd();
  ~NarrowEnd() restrict(amp);                      // error: is restrict(amp), which does not cover a constructor that is restrict(cpu) [C3933]
};
extern "C" void plain() restrict(cpu);
extern "C" void plain() restrict(amp);             // error: cannot be overloaded by restriction [C2733]

int split() restrict(cpu);
float split() restrict(amp);
void takesDefault(int = split()) restrict(amp);    // error: [C3930]
void usesDefault() restrict(amp) { takesDefault(); } // error: 'split' is restrict(cpu), so it cannot give a default argument in 'usesDefault', which is restrict(amp) [C3931]
void mixed() restrict(cpu, amp) { split(); }       // error: 'split' returns 'int' for restrict(cpu) and 'float' for restrict(amp), and 'mixed' is both [C2785]

int ampOnly() restrict(amp);
auto onCpu() -> decltype(ampOnly());               // error: 'ampOnly' is restrict(amp), so it cannot be called from this code, which is restrict(cpu) [C3930]
