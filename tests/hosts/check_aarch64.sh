#!/usr/bin/env bash
# Builds a program for AArch64 in the ways that users do, runs it, and looks at its code.
#
#   check_aarch64.sh BUILD
set -euo pipefail

build=$1
source=$(dirname "$(readlink -f "$0")")/aarch64.cpp
host=aarch64-linux-gnu
onDevice=$build/$host/tests/on_device
"$onDevice" simd-neon "$build/$host/bin/reamp" devices

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# expectText TEXT PATTERN
expectText() {
  grep -qE -- "$2" <<<"$1" || {
    printf 'expected to find /%s/ in:\n%s\n' "$2" "$1" >&2
    exit 1
  }
}

"$build/bin/reamp++" --target=$host -O2 -Wall -Wextra -Werror -mbranch-protection=standard -c "$source" -o program.o

for options in --target=$host "--target=arm64-unknown-linux -static-libreamp" "--target=$host -static"; do
  echo "== $options"
  # shellcheck disable=SC2086 # They are several words.
  "$build/bin/reamp++" $options program.o -o program
  for configuration in simd-neon checked; do
    expectText "$("$onDevice" $configuration ./program)" "^$((999 * 999 / 4)) 255 1 30$"
  done
done

echo "== the kernel works on four lanes, and may be called through a pointer"
code=$($host-objdump -d program.o | awk '/^[0-9a-f]+ </ { inside = /\.neon>:$/ } inside')
expectText "$(sed -n 2p <<<"$code")" 'bti\s+c'
expectText "$code" 'ldu?r\s+q[0-9]+'
expectText "$code" 'fmul\s+v[0-9]+\.4s'
expectText "$code" 'fcvtzs\s+v[0-9]+\.4s'

echo "== without the runtime"
mkdir -p bare/bin
cp "$build/bin/reamp++" bare/bin
ln -s "$build/include" bare/include
refusal() {
  ! bare/bin/reamp++ "$@" 2>&1
}
expectText "$(refusal --target=$host program.o)" "not linked.*bare/lib/$host/libreamp.so; run 'scripts/setup --all'"
expectText "$(refusal --target=$host -nostdinc++ -c "$source")" "run 'scripts/setup --all'"
expectText "$(refusal --target=aarch64-linux-musl program.o)" "no runtime for aarch64-linux-musl"
