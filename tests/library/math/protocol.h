// MPFR exists only for the host that builds. So the tests of another host run here, and have a program of
// that host make the calls. Each request and its arguments go to its standard input, and it prints the
// results.
#pragma once

#include "functions.h"

enum class Question : int { PreciseFloats, PreciseDoubles, FastFloats, Flushes, HasShaderDriver, HasDoubles };

struct Request {
  Question question;
  Function function;
  int calls;
};

/// The results follow if the length is 0, and otherwise an exception's text.
struct Reply {
  int failureLength;
};
