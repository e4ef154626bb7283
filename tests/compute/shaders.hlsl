struct Particle {
  float3 position;
  uint kind;
  float2 speed;
};

cbuffer Settings : register(b1) {
  float pace;
  float3 gravity;
  float2 pair;
  float3 pushed;
  float weights[2];
  int last;
  float2x2 turn;
  row_major float2x2 rows;
};

StructuredBuffer<Particle> before : register(t3);
RWStructuredBuffer<Particle> after : register(u2);
RWStructuredBuffer<float> reals : register(u0);
RWStructuredBuffer<uint> words : register(u1);

[numthreads(4, 1, 1)]
void advance(uint3 id : SV_DispatchThreadID) {
  Particle particle = before[id.x];
  particle.position += gravity * pace;
  particle.speed = particle.speed.yx;
  uint count, stride;
  before.GetDimensions(count, stride);
  particle.kind += count * 100 + stride;
  after[id.x] = particle;
}

[numthreads(1, 1, 1)]
void unpack() {
  const float2 turned = mul(turn, float2(1, 0)), byRows = mul(rows, float2(1, 0));
  const float found[] = {pace, gravity.z, pair.y, pushed.x, weights[0], weights[words[0]], asfloat(last), turned.x, turned.y, byRows.x, byRows.y};
  for (int i = 0; i < 11; ++i)
    reals[i] = found[i];
}

[numthreads(3, 2, 2)]
void places(uint3 id : SV_DispatchThreadID, uint3 group : SV_GroupID, uint3 thread : SV_GroupThreadID, uint index : SV_GroupIndex) {
  words[(id.z * 4 + id.y) * 6 + id.x] = dot(group, uint3(1, 2, 4)) * 10000 + dot(thread, uint3(1, 3, 6)) * 100 + index;
}

groupshared uint partial[1024];
groupshared uint largest;

[numthreads(1024, 1, 1)]
void reduce(uint id : SV_DispatchThreadID, uint index : SV_GroupIndex, uint3 group : SV_GroupID) {
  if (index == 0)
    largest = 0;
  partial[index] = id;
  GroupMemoryBarrierWithGroupSync();
  InterlockedMax(largest, id * 7 % 1000 + group.x);
  [unroll] for (uint span = 512; span > 0; span >>= 1) {
    if (index < span)
      partial[index] += partial[index + span];
    GroupMemoryBarrierWithGroupSync();
  }
  if (index == 0) {
    uint previous;
    InterlockedAdd(words[0], partial[0]);
    InterlockedOr(words[1], 1 << group.x);
    InterlockedExchange(words[2 + group.x], largest, previous);
    InterlockedCompareExchange(words[4], 0, previous + 5, previous);
  }
}

groupshared uint4 halves[2];

[numthreads(2, 1, 1)]
void swizzles(uint index : SV_GroupIndex) {
  halves[index].xy = uint2(index, 5);
  GroupMemoryBarrierWithGroupSync();
  halves[index].zw = halves[1 - index].yx;
  words[index] = dot(halves[index], uint4(1000, 100, 10, 1));
}

ByteAddressBuffer raw : register(t0);
RWByteAddressBuffer rawOut : register(u3);
Buffer<float4> colours : register(t1);
RWBuffer<int> typed : register(u4);

[numthreads(2, 1, 1)]
void buffers(uint id : SV_DispatchThreadID) {
  uint size, old;
  raw.GetDimensions(size);
  rawOut.Store3(id * 12, raw.Load3(id * 4).zyx + size);
  rawOut.InterlockedAdd(24, 21, old);
  typed[id] = -colours[id].g * 255 - colours.Load(5).a;
  InterlockedMin(typed[2], -5 - (int)id);
}

AppendStructuredBuffer<uint> kept : register(u5);

[numthreads(64, 1, 1)]
void keepOdd(uint id : SV_DispatchThreadID) {
  if (id & 1)
    kept.Append(id);
}

Texture2D<float> picture : register(t2);
SamplerState smooth : register(s0);
RWTexture2D<float2> target : register(u6);

[numthreads(2, 2, 1)]
void filter(uint2 id : SV_DispatchThreadID) {
  uint width, height;
  picture.GetDimensions(width, height);
  target[id] = float2(picture[id] + picture.Load(int3(9, 0, 0)), picture.SampleLevel(smooth, (id + 1.0) / float2(width, height), 0));
}

[numthreads(1, 1, 1)]
void intrinsics() {
  const float x = reals[0];
  const uint n = words[0];
  const float3 v = float3(x, 2, 2) * float3(2, 1, 1);
  float sine, cosine;
  sincos(x, sine, cosine);
  const float found[] = {saturate(x * 3), lerp(2, 4, x), frac(-x / 2), rsqrt(x / 2), length(v), normalize(v).y, cross(v, float3(0, 0, 1)).y,
                       sine * cosine, pow(x, 3), exp2(x * 6), smoothstep(0, 1, x), fmod(-7 * x, 2), sign(-x), round(x * 5), atan2(x, x),
                       determinant(float2x2(x, 1, 2, 8)), f16tof32(f32tof16(x)), reflect(v, float3(0, 1, 0)).y, mad(x, 4, 1), (float)((double)x / 4)};
  for (int i = 0; i < 20; ++i)
    reals[i] = found[i];
  asuint(asdouble(n, 0x3ff00000u) * 2, words[8], words[9]);
  const uint bits[] = {countbits(n), firstbithigh(n), firstbitlow(n), reversebits(n), asuint(x), n / (n - 40), n << 33, (uint)any(v > 1)};
  for (i -= 20; i < 8; ++i) // fxc keeps a loop's variable.
    words[i] = bits[i];
}
