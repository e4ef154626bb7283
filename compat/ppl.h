// The Parallel Patterns Library.
#pragma once

#include <concrt.h>
#include <reamp_msvc/ppl/combinable.h>
#include <reamp_msvc/ppl/loops.h>
#include <reamp_msvc/ppl/sorts.h>
#include <reamp_msvc/ppl/task_group.h>
