// The enumerations of the host API, with the values of their twins in the C API.
#pragma once

#include <reamp/detail/namespace.h>
#include <reamp/runtime.h>

namespace Concurrency {

enum queuing_mode {
  queuing_mode_immediate = REAMP_QUEUING_IMMEDIATE,
  queuing_mode_automatic = REAMP_QUEUING_AUTOMATIC
};

enum access_type {
  access_type_none = REAMP_ACCESS_NONE,
  access_type_read = REAMP_ACCESS_READ,
  access_type_write = REAMP_ACCESS_WRITE,
  access_type_read_write = REAMP_ACCESS_READ_WRITE,
  access_type_auto = REAMP_ACCESS_AUTO
};

} // namespace Concurrency
