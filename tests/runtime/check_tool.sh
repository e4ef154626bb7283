#!/usr/bin/env bash
# Runs `reamp` as a user would, with the mock driver in place of NVIDIA's.
set -euo pipefail

reamp=$1
export LD_LIBRARY_PATH=$2
export OCL_ICD_VENDORS=/dev/null VK_DRIVER_FILES=/dev/null
unset CPPAMP_DEFAULT_ACCELERATOR REAMP_AS_GPU REAMP_SIMD_LEVEL REAMP_SEPARATE_MEMORY REAMP_THREADS

# expect STATUS PATTERN COMMAND...
expect() {
  local wanted=$1 pattern=$2 status=0 output
  shift 2
  output=$("$@" 2>&1) || status=$?
  if [[ $status != "$wanted" || ! $output =~ $pattern ]]; then
    printf '%s\nexpected status %s and /%s/, but got %s and:\n%s\n' "$*" "$wanted" "$pattern" "$status" "$output"
    exit 1
  fi
}

expect 0 $'^cuda:0\ncuda:1\nsimd\nchecked$' "$reamp" devices --paths
expect 0 'cuda:1 +GPU +2\.0 GiB +yes +Mock GPU 1' "$reamp" devices
expect 0 '\* checked' env CPPAMP_DEFAULT_ACCELERATOR=checked "$reamp" devices
expect 0 ', 5 threads' env REAMP_THREADS=5 "$reamp" devices
expect 1 "REAMP_THREADS is '0', but must be a number from 1" env REAMP_AS_GPU=simd REAMP_THREADS=0 "$reamp" devices
expect 0 "simd: REAMP_SIMD_LEVEL is 'mmx'" env REAMP_AS_GPU=checked REAMP_SIMD_LEVEL=mmx "$reamp" devices
expect 1 "is 'gpu'.*the devices are cuda:0, cuda:1, simd" env CPPAMP_DEFAULT_ACCELERATOR=gpu "$reamp" devices
expect 0 '^reamp [0-9]+\.[0-9]+\.[0-9]+$' "$reamp" --version
expect 0 '^usage: reamp' "$reamp" --help
expect 2 "no command 'device'" "$reamp" device
expect 2 "no option '--all'" "$reamp" devices --all
expect 2 'a command is missing' "$reamp"
