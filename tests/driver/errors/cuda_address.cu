__device__ int number;
__device__ int* address = &number; // error: an address in the initial value of 'address'
