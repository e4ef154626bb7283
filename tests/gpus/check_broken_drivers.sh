#!/usr/bin/env bash
# Checks that `reamp devices` gets past broken OpenCL and Vulkan installations, and says what is wrong.
set -euo pipefail

reamp=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset CPPAMP_DEFAULT_ACCELERATOR REAMP_AS_GPU REAMP_DEVICE_LIMITS REAMP_VULKAN_VALIDATION OCL_ICD_FILENAMES

# expect PATTERN... matches each against the report.
expect() {
  local pattern report
  report=$("$reamp" devices 2>&1)
  for pattern in ' simd ' "$@"; do
    if ! grep -qE -- "$pattern" <<<"$report"; then
      printf 'expected /%s/ in:\n%s\n' "$pattern" "$report"
      exit 1
    fi
  done
}

mkdir "$work"/{drivers,loaders}
echo "$work/libgone.so" >"$work/drivers/gone.icd"
echo "this is no library" >"$work/libcut.so"
printf '{"file_format_version": "1.0.0", "ICD": {"library_path": "%s", "api_version": "1.3.0"}}' \
  "$work/libcut.so" >"$work/drivers/cut.json"
echo '{"ICD": ' >"$work/drivers/half.json"
export OCL_ICD_VENDORS=$work/drivers VK_DRIVER_FILES=$work/drivers
expect 'opencl: the driver .*/libgone.so could not be loaded: .*No such file' \
  'vulkan: the driver .*/libcut.so could not be loaded: .*too short'

cp "$work/libcut.so" "$work/loaders/libOpenCL.so.1"
cp "$work/libcut.so" "$work/loaders/libvulkan.so.1"
LD_LIBRARY_PATH=$work/loaders expect 'opencl: the OpenCL loader could not be loaded' \
  'vulkan: the Vulkan loader could not be loaded'
