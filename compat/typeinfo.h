// The old name of <typeinfo>.
#pragma once

#include <typeinfo>

using std::bad_cast;
using std::bad_typeid;
