/* The part of the C API that shares objects with a program's own Direct3D 11 code. Only Windows has it.
 *
 * A function that takes an object adds a reference of its own if it keeps the object. One that stores an
 * object gives the caller a reference. A null or unsuitable object, or a queue of another driver than d3d11,
 * gives REAMP_INVALID_ARGUMENT. Other threads must not use the immediate context while the runtime may: see
 * reamp_queue_lock. */
#ifndef REAMP_DIRECT3D_H
#define REAMP_DIRECT3D_H

#include <reamp/runtime.h>

struct IUnknown;

#ifdef __cplusplus
extern "C" {
#endif

/* Lists each GPU through d3d11 and not through cuda, and without a GPU makes Direct3D's emulator the default.
 */
REAMP_API void reamp_direct3d_prefer(void);

/* `device` is an ID3D11Device of feature level 11_0 or above that is not single-threaded. */
REAMP_API reamp_status reamp_direct3d_adopt_device(struct IUnknown* device, reamp_queuing_mode mode,
                                                   reamp_queue** queue);
REAMP_API reamp_status reamp_direct3d_get_device(reamp_queue* queue, struct IUnknown** device);

/* An array in the first `size` bytes of an ID3D11Buffer, which allows raw views. */
REAMP_API reamp_status reamp_direct3d_adopt_buffer(reamp_queue* queue, struct IUnknown* buffer, uint64_t size,
                                                   reamp_source** source);
/* Brings the array's current contents into its ID3D11Buffer. */
REAMP_API reamp_status reamp_direct3d_get_buffer(reamp_source* source, struct IUnknown** buffer);

typedef enum reamp_texel_scalar {
  REAMP_TEXEL_INT,
  REAMP_TEXEL_UINT,
  REAMP_TEXEL_FLOAT,
  REAMP_TEXEL_DOUBLE,
  REAMP_TEXEL_NORM,
  REAMP_TEXEL_UNORM
} reamp_texel_scalar;

typedef struct reamp_texture_shape {
  uint32_t rank;
  reamp_texel_scalar scalar;
  uint32_t components;
  uint32_t bits; /* of one component */
  uint32_t width, height, depth;
  uint32_t levels;
} reamp_texture_shape;

/* Says what a new texture's source holds, before anything uses it. The functions below need that. */
REAMP_API reamp_status reamp_direct3d_describe_texture(reamp_source* source,
                                                       const reamp_texture_shape* shape);

/* Completes a `shape` that has its rank, scalar and components. `view_format` is a DXGI_FORMAT, or 0. */
REAMP_API reamp_status reamp_direct3d_inspect_texture(reamp_queue* queue, struct IUnknown* texture,
                                                      uint32_t view_format, reamp_texture_shape* shape);

/* After either, the texels are copied from Direct3D's texture before each use, and back after each change. */
REAMP_API reamp_status reamp_direct3d_adopt_texture(reamp_source* source, struct IUnknown* texture,
                                                    uint32_t view_format);
REAMP_API reamp_status reamp_direct3d_get_texture(reamp_source* source, struct IUnknown** texture);

/* The numbers are Direct3D's. */
typedef struct reamp_sampler_rules {
  uint32_t filter;
  uint32_t address[3];
  float border[4];
  float lod_bias, least_lod, most_lod;
} reamp_sampler_rules;

/* `sampler` is an ID3D11SamplerState that neither compares nor reduces. */
REAMP_API reamp_status reamp_direct3d_inspect_sampler(struct IUnknown* sampler, reamp_sampler_rules* rules);
/* Gives `known` if that belongs to the queue's device, and otherwise a sampler with those rules. */
REAMP_API reamp_status reamp_direct3d_get_sampler(reamp_queue* queue, struct IUnknown* known,
                                                  const reamp_sampler_rules* rules,
                                                  struct IUnknown** sampler);

/* AddRef and Release, for code that does not include Windows' headers. Both accept NULL. */
REAMP_API void reamp_direct3d_retain(struct IUnknown* object);
REAMP_API void reamp_direct3d_release(struct IUnknown* object);

#ifdef __cplusplus
}
#endif

#endif
