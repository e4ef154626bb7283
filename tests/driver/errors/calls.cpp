// clang-format off
int onHost(int);                       // note: call to restrict(cpu) function from restrict(amp) function
int onDevice(int) restrict(amp);
struct Host {
  Host();
  int method();
};

int fromAmp() restrict(amp) {
  return onHost(1);                    // error: 'onHost' is restrict(cpu), so it cannot be called from 'fromAmp', which is restrict(amp) [C3930]
}
int fromCpu() {
  return onDevice(1);                  // error: 'onDevice' is restrict(amp), so it cannot be called from 'fromCpu', which is restrict(cpu) [C3930]
}
void inLambda() {
  auto lambda = [](Host& host) restrict(amp) {
    Host other;                        // error: 'Host::Host' is restrict(cpu), so it cannot be called from the lambda in 'inLambda'
  };
  auto plain = [] { onDevice(1); };    // error: from the lambda in 'inLambda', which is restrict(cpu)
}
int method(Host& host) restrict(amp) {
  return host.method();                // error: 'Host::method' is restrict(cpu), so it cannot be called from 'method'
}

int overloaded(int*) restrict(amp);
int overloaded(float) restrict(cpu);
int mismatch() restrict(amp) {
  return overloaded(1.0);              // error: no matching function
}

int counter;
int global() restrict(amp) {
  return ++counter;                    // error: global or static variable 'counter'
}
void throws() restrict(amp) {
  throw 1;                             // error: [C3594]
}
int throughConversion() restrict(amp) {
  return []() restrict(cpu) { return 1; }(); // error: is restrict(cpu), so it cannot be called from
}
void staticLocal() {
  static const int table[] = {1, 2};   // note: the variable is declared here
  auto read = [](int i) restrict(amp) { return table[i]; }; // error: variable 'table'
}
