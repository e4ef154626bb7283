/* Runs a compute shader from C99:
 *
 *     reamp compile combine.hlsl --c-array combine_module -o combine_module.h
 *     cc -std=c99 combine.c $(pkg-config --cflags --libs reamp) -o combine */
#include "combine_module.h"

#include <reamp/compute.h>

#include <stdio.h>
#include <stdlib.h>

enum { Groups = 2, Count = Groups * 1024, Rounds = 2 };

typedef struct {
  int whole;
  float real;
} Pair;

static void check(reamp_status status) {
  if (status != REAMP_OK) {
    fprintf(stderr, "combine: %s\n", reamp_last_error());
    exit(1);
  }
}

static reamp_buffer* bound(reamp_function* shader, const char* name, const void* data, size_t size) {
  reamp_buffer* buffer = NULL;
  check(reamp_buffer_create(NULL, size, data, &buffer));
  check(reamp_bind_buffer(shader, name, buffer));
  return buffer;
}

static double dispatchInMicroseconds(reamp_function* shader) {
  reamp_timestamp *start = NULL, *end = NULL;
  int64_t nanoseconds = 0;
  check(reamp_timestamp_create(NULL, &start));
  check(reamp_dispatch(NULL, shader, Groups, 1, 1));
  check(reamp_timestamp_create(NULL, &end));
  check(reamp_timestamp_elapsed(start, end, &nanoseconds));
  reamp_timestamp_release(start);
  reamp_timestamp_release(end);
  return (double)nanoseconds / 1000;
}

int main(void) {
  static Pair left[Count], right[Count], sums[Count];
  static float totals[Count];
  const Pair settings = {100, 0.5F};
  for (int i = 0; i < Count; ++i) {
    left[i] = (Pair){i, (float)i};
    right[i] = (Pair){2 * i, 1};
    totals[i] = 7;
  }

  reamp_device* device = NULL;
  reamp_module* module = NULL;
  reamp_function* shader = NULL;
  check(reamp_device_find("default", &device));
  check(reamp_module_load(combine_module, sizeof combine_module, &module));
  check(reamp_function_create(module, "combine", &shader));
  reamp_buffer_release(bound(shader, "t0", left, sizeof left));
  reamp_buffer_release(bound(shader, "t1", right, sizeof right));
  reamp_buffer* sumsBuffer = bound(shader, "sums", NULL, sizeof sums);
  reamp_buffer* totalsBuffer = bound(shader, "totals", totals, sizeof totals);
  check(reamp_bind_value(shader, "b0", &settings, sizeof settings));

  /* The first dispatch also loads the shader. */
  double microseconds = 0;
  for (int round = 0; round < Rounds; ++round)
    microseconds = dispatchInMicroseconds(shader);
  check(reamp_buffer_read(sumsBuffer, 0, sums, sizeof sums));
  check(reamp_buffer_read(totalsBuffer, 0, totals, sizeof totals));
  reamp_buffer_release(sumsBuffer);
  reamp_buffer_release(totalsBuffer);
  reamp_function_release(shader);

  int wrong = 0;
  for (int i = 0; i < Count; ++i)
    wrong +=
        sums[i].whole != 3 * i + 100 || sums[i].real != (float)(i + 1) / 2 || totals[i] != (float)(i + 8);
  printf("The last sum is {%d, %g}, after %.1f microseconds on %s: %s\n", sums[Count - 1].whole,
         sums[Count - 1].real, microseconds, reamp_device_get_info(device)->description,
         wrong == 0 ? "correct" : "WRONG");
  return wrong == 0 ? 0 : 1;
}
