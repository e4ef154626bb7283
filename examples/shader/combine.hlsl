struct Pair {
  int whole;
  float real;
};

cbuffer Settings : register(b0) {
  int offset;
  float factor;
};

StructuredBuffer<Pair> left : register(t0);
StructuredBuffer<Pair> right : register(t1);
RWStructuredBuffer<Pair> sums : register(u0);
RWStructuredBuffer<float> totals : register(u1);

[numthreads(1024, 1, 1)]
void combine(uint3 id : SV_DispatchThreadID) {
  Pair sum;
  sum.whole = left[id.x].whole + right[id.x].whole + offset;
  sum.real = (left[id.x].real + right[id.x].real) * factor;
  sums[id.x] = sum;
  totals[id.x] += sum.real;
}
