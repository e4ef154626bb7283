#include <cublas_v2.h> // error: 'cublas_v2.h' belongs to NVIDIA's libraries
