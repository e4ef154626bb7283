// Programs rely on what Microsoft's AMP headers happen to include.
#pragma once

#include_next <amprt.h>

#include <cassert>
#include <map>
#include <ostream>
#include <ppl.h>
#include <ppltasks.h>
#include <set>
#include <sstream>
#include <typeinfo>
#include <unordered_map>
#include <unordered_set>
#include <windows.h>
