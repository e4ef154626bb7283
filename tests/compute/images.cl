#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable

constant sampler_t kClamped = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void shift(read_only image2d_t from, write_only image2d_t to) {
  const int2 place = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(to, place, read_imagef(from, kClamped, place + (int2)(1, 0)));
}

kernel void sample(read_only image2d_t image, sampler_t sampler, global const float2* places, global float* reds) {
  reds[get_global_id(0)] = read_imagef(image, sampler, places[get_global_id(0)]).x;
}

kernel void volumes(read_only image3d_t reals, read_only image3d_t from, write_only image3d_t to, global float* middle) {
  const int4 place = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0);
  write_imagei(to, place, read_imagei(from, place) * 50 + get_image_depth(from) + get_image_dim(to).y);
  if (all(place == 0))
    *middle = read_imagef(reals, CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR, (float4)0.5f).x;
}
