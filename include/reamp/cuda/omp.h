/* Device code is parsed without OpenMP, so there omp.h must not use the directives of version 5. */
#if defined(__CUDA_ARCH__) && defined(_OPENMP)
#pragma push_macro("_OPENMP")
#undef _OPENMP
#include_next <omp.h>
#pragma pop_macro("_OPENMP")
#else
#include_next <omp.h>
#endif
