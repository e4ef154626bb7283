// clang-format off
__global__ void assembled(int* out) {
  asm("mov.u32 %0, %%laneid;" : "=r"(*out)); // error: Reamp does not cover inline assembly, such as PTX
}

__device__ int elsewhere(int);
__global__ void calling(int* out) {
  *out = elsewhere(1); // error: a kernel calls 'elsewhere(int)', which this file does not define
}

__global__ void indirect(int* out, int (*function)()) {
  *out = function(); // error: a kernel cannot call
}

extern __device__ int number;
__global__ void following(int* out) {
  *out = number; // error: a kernel cannot use
}

__global__ void greedy(int* out) { // error: this kernel's shared variables take 80000 bytes, and the limit is 49152
  __shared__ int all[20000];
  all[threadIdx.x] = 1;
  __syncthreads();
  *out = all[*out];
}
