// The source of module.reamp, which is never built again:
//   reamp compile module.cl --reamp-targets=sse2,checked,ptx,opencl,spirv
kernel void triple(global int* numbers) {
  numbers[get_global_id(0)] *= 3;
}
