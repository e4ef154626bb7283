#pragma once

#include <gtest/gtest.h>
#include <reamp/runtime.h>

inline bool defaultDeviceHasDoubles() {
  reamp_device* device = nullptr;
  return reamp_device_find("default", &device) != REAMP_OK ||
         reamp_device_get_info(device)->supports_limited_double_precision != 0;
}

#define SKIP_WITHOUT_DOUBLES()                                                                               \
  if (!defaultDeviceHasDoubles())                                                                            \
  GTEST_SKIP() << "the device has no doubles"
