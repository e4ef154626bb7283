// clang-format off
__global__ void child() {}

__global__ void parent() {
  child<<<1, 1>>>(); // error: Reamp does not cover a launch from a kernel
}

void graphs() {
  cudaGraph_t graph; // error: cudaGraph_t // note: if 'cudaGraph_t' is a part of CUDA, Reamp does not cover it
}

__global__ void allocating(int** out) {
  *out = static_cast<int*>(malloc(4)); // error: Reamp does not cover memory allocation in a kernel
}
