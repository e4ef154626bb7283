// OpenCL's names for the functions of images.cu. An image is a pointer to its ImageArgument, and a sampler its bits.
#include "compiler/builtins/opencl.h"

#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable

uint4 __reamp_read_texel(const void* image, int4 place);
void __reamp_write_texel(const void* image, int4 place, uint4 texel);
uint4 __reamp_sample_texel(const void* image, uint sampler, int4 place);
uint4 __reamp_sample(const void* image, uint sampler, float4 at, int dimensions, int gathered);
int __reamp_query_image(const void* image, int question);

constant void* __translate_sampler_initializer(int bits) { return (constant void*)(size_t)bits; }

#define IMAGE __builtin_astype(image, const void*)
#define SAMPLER (uint)(size_t) __builtin_astype(sampler, constant void*)
#define PLACE1(T) (T##4)(at, 0, 0, 0)
#define PLACE2(T) (T##4)(at, 0, 0)
#define PLACE3(T) at

#define UNSAMPLED(T, letter, Image, dimensions, n)                                                        \
  OVERLOAD T##4 read_image##letter(read_only Image image, int##n at) {                                    \
    return as_##T##4(__reamp_read_texel(IMAGE, PLACE##dimensions(int)));                                  \
  }                                                                                                       \
  OVERLOAD void write_image##letter(write_only Image image, int##n at, T##4 texel) {                      \
    __reamp_write_texel(IMAGE, PLACE##dimensions(int), as_uint4(texel));                                  \
  }
#define SAMPLED(T, letter, Image, dimensions, n)                                                          \
  UNSAMPLED(T, letter, Image, dimensions, n)                                                              \
  OVERLOAD T##4 read_image##letter(read_only Image image, sampler_t sampler, int##n at) {                 \
    return as_##T##4(__reamp_sample_texel(IMAGE, SAMPLER, PLACE##dimensions(int)));                       \
  }                                                                                                       \
  OVERLOAD T##4 read_image##letter(read_only Image image, sampler_t sampler, float##n at) {               \
    return as_##T##4(__reamp_sample(IMAGE, SAMPLER, PLACE##dimensions(float), dimensions, -1));           \
  }
#define ACCESSES(T, letter)                                                                               \
  UNSAMPLED(T, letter, image1d_buffer_t, 1, )                                                             \
  SAMPLED(T, letter, image1d_t, 1, ) SAMPLED(T, letter, image2d_t, 2, 2) SAMPLED(T, letter, image3d_t, 3, 4)
ACCESSES(float, f) ACCESSES(int, i) ACCESSES(uint, ui)

#define QUERY(Image, name, question) \
  OVERLOAD int get_image_##name(Image image) { return __reamp_query_image(IMAGE, question); }
#define QUERIES_OF_ANY(Image) QUERY(Image, width, 0) QUERY(Image, channel_order, 3) QUERY(Image, channel_data_type, 4)
#define QUERIES(access)                                                                                   \
  QUERIES_OF_ANY(access image1d_t) QUERIES_OF_ANY(access image1d_buffer_t)                                \
  QUERIES_OF_ANY(access image2d_t) QUERY(access image2d_t, height, 1)                                     \
  QUERIES_OF_ANY(access image3d_t) QUERY(access image3d_t, height, 1) QUERY(access image3d_t, depth, 2)   \
  OVERLOAD int2 get_image_dim(access image2d_t image) {                                                   \
    return (int2)(get_image_width(image), get_image_height(image));                                       \
  }                                                                                                       \
  OVERLOAD int4 get_image_dim(access image3d_t image) {                                                   \
    return (int4)(get_image_width(image), get_image_height(image), get_image_depth(image), 0);            \
  }
QUERIES(read_only) QUERIES(write_only)
