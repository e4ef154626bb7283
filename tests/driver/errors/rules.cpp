// clang-format off
#include <typeinfo>

int onHost();
int onDevice() restrict(amp);
inline int unusedOnDevice() restrict(cpu, amp) { return onHost(); }  // error: 'onHost' is restrict(cpu), so it cannot be called from 'unusedOnDevice', which is restrict(cpu, amp) [C3930]
inline int unusedOnHost() restrict(cpu, amp) { return onDevice(); }  // error: 'onDevice' is restrict(amp)

struct Base { virtual int get() const; };
struct Derived : Base {};
struct Flags { bool a, b; };
struct Bits { int low : 3; };
struct Node { int* next; };
enum class Small : short {};
int counter;                                 // note: 'counter' is declared here
const int kSize = 4;
const int kLate = onHost();
template <class T> inline void statements(T* object) restrict(cpu, amp) { // error: 'Base' has a virtual function
  goto end;                                  // error: [C3593]
end:                                         // error: [C3598]
  asm("");                                   // error: [C3592]
  try {} catch (...) {}                      // error: [C3594]
  dynamic_cast<Derived*>(object);            // error: [C3587]
  typeid(int);                               // error: [C3591]
  object->get();                             // error: the virtual function 'Base::get' // error: [C3930]
  ++counter;                                 // error: 'counter'; only the values of constants are allowed [C3586]
  int late = kLate;                          // error: [C3586]
}
inline void instantiate() { statements<Base>(nullptr); } // note: 'statements' is instantiated here

void types(int* p, bool* flag) restrict(amp) {
  char c;                                    // error: 'c' has a type that amp code cannot use: 'char' is not one of
  long long wide;                            // error: [C3581]
  long double precise;                       // error: [C3581]
  Small small;                               // error: 'Small' is based on 'short'
  volatile int shared;                       // error: is volatile
  int** twice;                               // error: pointer to a pointer
  int* several[2];                           // error: 'int *' is a pointer
  bool truths[4];                            // error: do not start at a multiple of 4 bytes
  Flags flags;                               // error: the member 'b' of 'Flags' does not start at a multiple of 4 bytes
  Bits bits;                                 // error: is a bit-field
  Node node;                                 // error: in the member 'next' of 'Node', 'int *' is a pointer
  int (*function)() = nullptr;               // error: refers to a function
  function();                                // error: through a function pointer
  *p = (short)*p;                            // error: this cast has a type
  *p = (long)p;                              // error: [C3588]
  *p = "text"[*p];                           // error: [C3589]
  ++flag;                                    // error: [C3599]
  *p = (int)0x2ffffffffLL;                   // error: [C3595]
  *p = 1e39f;                                // error: too large for 'float' [C2177]
  *p = *&kSize;                              // error: variable 'kSize'
  (int*&)*p = p;                             // error: [C3588]
  Flags();                                   // error: this temporary has a type
  static int kept;                           // error: [C3585]
  tile_static int* address;                  // error: 'address' cannot have this type: 'int *' is a pointer [C3584]

  int*& legal = p;
  int Bits::* member = nullptr;
  unsigned long size = sizeof(char) + 'a' + 1LL + 0xffffffffLL + 0x2ffffffffL + kSize;
}

struct Declarators {
  virtual void dynamic() restrict(amp);      // error: cannot be virtual [C3581]
  void shared() volatile restrict(amp);      // error: cannot be volatile
  void old() restrict(amp) throw();          // error: cannot have a throw(...) specification
  short narrow() restrict(amp);              // error: the result of 'Declarators::narrow'
  Declarators() restrict(cpu, amp);
  ~Declarators();                            // error: [C3933]
};
int variadic(int, ...) restrict(amp);        // error: cannot take '...' [C3581]
extern "C" void both() restrict(cpu, amp);   // error: [C3938]
int main() restrict(cpu, amp) {}             // error: [C3934]
void (*pointer)() restrict(amp);             // error: [C3939]
int object(5) restrict(amp);                 // error: restrict(...) belongs after a function's parameters

void aliases() {
  constexpr int* alias = &counter;
  auto read = []() restrict(cpu, amp) { return *alias; };// error: 'counter'
}
