// The slow paths behind the inline functions of reamp/host_access.h.
#pragma once

#include "runtime/core/pending_uses.h"

namespace reamp::runtime {

void accessOnHost(reamp_view_ref view, Access access);
void accessArrayOnHost(reamp_view_ref array, Access access);
void noteProjection(reamp_view_ref parent, Access access);

} // namespace reamp::runtime
