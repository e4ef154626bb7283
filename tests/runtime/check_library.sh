#!/usr/bin/env bash
# Checks that the library exports exactly the symbols in exported_symbols.txt, and needs only the system's
# own libraries. Programs built against a release must find all of them in every later one.
set -euo pipefail

library=$1
nm -D --defined-only --format=just-symbols "$library" | LC_ALL=C sort | diff "$(dirname "$0")/exported_symbols.txt" -

needed=$(objdump -p "$library" | awk '$1 == "NEEDED" { print $2 }')
if grep -Ev '^(libstdc\+\+|libgcc_s|libm|libc|libdl|libpthread|ld-linux[^.]*)\.so' <<<"$needed"; then
  echo "$library must not need the libraries above" >&2
  exit 1
fi
