#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void scale(global const float* from, global float* to, float factor) {
  const size_t i = get_global_id(0);
  to[i] = from[i] * factor + BONUS;
}

kernel void places(global uint* out) {
  size_t number = 0;
  for (int axis = get_work_dim() - 1; axis >= 0; --axis)
    number = number * get_global_size(axis) + get_global_id(axis) - get_global_offset(axis);
  for (int axis = 0; axis < 4; ++axis)
    vstore4((uint4)(get_global_id(axis), get_local_id(axis), get_group_id(axis), get_num_groups(axis) * 100 + get_local_size(axis)), number * 4 + axis, out);
}

kernel void scan(global int* values, local int* first, local int* second, local uchar* marks) {
  local int last;
  const uint i = get_local_id(0);
  first[i] = values[get_global_id(0)];
  marks[i] = i;
  for (uint step = 1; step < get_local_size(0); step *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    second[i] = first[i] + (i >= step ? first[i - step] : 0);
    local int* kept = first;
    first = second;
    second = kept;
  }
  if (i == get_local_size(0) - 1)
    last = first[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  values[get_global_id(0)] = first[i] + last + marks[get_local_size(0) - 1 - i];
}

typedef struct {
  char tag;
  float3 position;
  short pair[2];
  double mass;
} Body;

constant int kPrimes[] = {2, 3, 5, 7};

kernel void move(global Body* bodies, Body change, constant float* steps, uchar2 small) {
  Body body = bodies[get_global_id(0)];
  body.tag += change.tag + small.y;
  body.position += change.position.zyx * steps[get_global_id(0) % 2];
  body.pair[1] = kPrimes[body.pair[0] & 3] * change.pair[1];
  body.mass *= change.mass;
  bodies[get_global_id(0)] = body;
}

kernel void vectors(global float* reals, global int* integers, float4 v, int8 n) {
  float4 w = v.wzyx;
  w.odd = v.lo * 10;
  vstore4(w, 0, reals);
  vstore3(cross(v.xyz, (float3)(0, 0, 1)), 0, reals + 4);
  vstore4((float4)(dot(v, v), length(v.zw), mix(v.x, v.z, 0.25f), smoothstep(0, 4, v.y)), 0, reals + 7);
  vstore4(select(v, -v, v > 2), 0, reals + 11);
  vstore_half2(v.zw / 8, 0, (global half*)(reals + 15));
  reals[15] = vload_half(1, (global half*)(reals + 15));
  vstore4(convert_int4(convert_uchar4_sat(n.even * 100 - 150)), 0, integers);
  vstore4(shuffle(n, (uint4)(7, 0, 9, 3)), 1, integers);
  vstore4((int4)(any(n > 7), all(n > 1), as_int(convert_uchar4(n.hi)), rotate(n.s1, 31)), 2, integers);
  vstore4((int4)(mul_hi(n.s7 << 27, 64), convert_int_rte(v.x * 2.5f), clz(n.s3), add_sat(n.s0, INT_MAX)), 3, integers);
}

kernel void math(global const float* points, global float* out) {
  const float x = points[get_global_id(0)];
  float whole, cosine;
  const float part = fract(x * 5, &whole), sine = sincos(x, &cosine);
  vstore16((float16)(sin(x), exp(x), log(x), pow(x, 2.5f), atan2(x, 2), rsqrt(x), part + 2 * whole, sine * cosine, (float)cos((double)x), pown(x, 3),
                     native_sin(x), native_exp(x), native_log2(x), native_divide(1, x), half_sqrt(x), native_powr(x, 2)), get_global_id(0), out);
}

kernel void histogram(global const uchar* bytes, global uint* bins, volatile global int* others) {
  local uint own[16];
  if (get_local_id(0) < 16)
    own[get_local_id(0)] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  const int byte = bytes[get_global_id(0)];
  atomic_inc(&own[byte % 16]);
  atomic_max(&others[0], byte);
  atom_sub(&others[1], byte);
  if (atomic_cmpxchg(&others[2], 0, 9) == 0)
    atomic_dec(&others[3]);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) < 16)
    atomic_add(&bins[get_local_id(0)], own[get_local_id(0)]);
}

kernel __attribute__((reqd_work_group_size(8, 4, 1))) void required(global int* out) {
  local int tile[32];
  const size_t group = get_group_id(0) * 32;
  event_t copy = async_work_group_copy(tile, out + group, 32, 0);
  wait_group_events(1, &copy);
  out[group + get_local_id(1) * 8 + get_local_id(0)] = tile[get_local_id(0) * 4 + get_local_id(1)];
}

kernel __attribute__((work_group_size_hint(6, 1, 1))) __attribute__((vec_type_hint(float4))) void hinted(global int* out) {
  out[get_global_id(0)] = get_local_size(0);
}

kernel void say(int2 pair) {
  printf("%d: %v2d %s\n", (int)get_global_id(0), pair, "done");
}
