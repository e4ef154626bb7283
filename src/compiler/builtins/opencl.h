// What the files of OpenCL C here share.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define OVERLOAD __attribute__((overloadable))

// Calls X for each length of vector, with the lengths and the swizzles of two parts that make it up.
#define EACH_LENGTH(X, A, B)                                                                                 \
  X(A, B, 2, , , x, y)                                                                                       \
  X(A, B, 3, 2, , xy, z) X(A, B, 4, 2, 2, lo, hi) X(A, B, 8, 4, 4, lo, hi) X(A, B, 16, 8, 8, lo, hi)
