// libstdc++'s own file, over the table in hash_table.h.
#pragma once

#include <reamp_msvc/hash_table.h>

#define _Hashtable __reamp_hash_table
#include_next <bits/unordered_set.h>
#undef _Hashtable
