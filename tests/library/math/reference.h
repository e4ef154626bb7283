// The true values of the math functions, from MPFR.
#pragma once

#include "functions.h"

template <class T>
struct TrueValue {
  long double value = 0; ///< To a small fraction of a double's ulp.
  T nearest = 0;
};

template <class T>
struct TrueResults {
  TrueValue<T> first, second;
  int whole = 0;
};

template <class T>
TrueResults<T> trueResults(Function function, Arguments<T> in);
