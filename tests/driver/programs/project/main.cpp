// Plain C++, which g++ can compile.
#include <cstdio>

int first(int value);
int second(int value);

int main() {
  std::printf("%d %d\n", first(1), second(2));
}
