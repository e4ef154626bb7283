#!/usr/bin/env bash
# Builds the runtime and its tests with -fsanitize=$1 in a subfolder of $2, and runs them.
set -euo pipefail

source=$(dirname "$(readlink -f "$0")")/../..
build=$2/sanitized-${1%%,*}
if ! clang++-22 "-fsanitize=$1" -x c++ - -o /dev/null <<<'int main() {}' 2>/dev/null; then
  echo "skipped: the sanitizers' libraries are not installed (libclang-rt-22-dev)"
  exit 77
fi
cmake -G Ninja -S "$source" -B "$build" --log-level=WARNING "-DREAMP_SANITIZE=$1"
cmake --build "$build" --target runtime_tests
# Some tests ask for more memory than there is, and some start threads in the child of a fork.
export ASAN_OPTIONS=allocator_may_return_null=1:detect_stack_use_after_return=1
export TSAN_OPTIONS=allocator_may_return_null=1:die_after_fork=0:halt_on_error=1
# A fork holds the locks of every device, and ThreadSanitizer can follow 64. The tests of faults make more devices.
for tests in '-Faults.*' 'Faults.*'; do
  "$build/tests/runtime/runtime_tests" --gtest_brief=1 "--gtest_filter=$tests"
done
