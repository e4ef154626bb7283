// options: --reamp-remarks
#include <amp.h>

using namespace concurrency;

struct Body {
  float x, y, z, mass;
};

void sound(array_view<const float, 2> in, array_view<float, 2> out) {
  parallel_for_each(out.extent, [=](index<2> i) restrict(amp) { out[i] = in(i[0], i[1] + 1) + in(0, 0); });
}

void transpose(array_view<const float, 2> in, array_view<float, 2> out) {
  parallel_for_each(out.extent, [=](index<2> i) restrict(amp) {
    out[i] = in(i[1], i[0]); // remark: this read of 'in' is uncoalesced: neighbouring threads are a row or more apart
  });
}

void thin(array_view<const float> in, array_view<float> out) {
  parallel_for_each(in.extent, [=](index<1> i) restrict(amp) {
    out[i * 4] = in[i]; // remark: this write of 'out' is uncoalesced: neighbouring threads are 16 bytes apart
  });
}

void lookUp(array_view<const int> keys, array_view<const float> table, array_view<float> out) {
  parallel_for_each(out.extent, [=](index<1> i) restrict(amp) {
    out[i] = table[keys[i]]; // remark: this read of 'table' is a gather // remark: this read of 'table' keeps its bounds guard
  });
}

void weigh(array_view<const Body> bodies, array_view<float> out) {
  parallel_for_each(out.extent, [=](index<1> i) restrict(amp) {
    out[i] = bodies[i].mass; // remark: the kernel uses 4 of the 16 bytes of each struct in 'bodies'
  });
}
