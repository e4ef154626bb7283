/* A C99 program that uses the shared library. */
#include <reamp/runtime.h>

#include <stdio.h>
#include <string.h>

#define EXPECT(condition)                                                                                    \
  if (!(condition))                                                                                          \
  return fprintf(stderr, "line %d: %s; last error: %s\n", __LINE__, #condition, reamp_last_error()), 1

struct Vector {
  reamp_view head;
  int32_t extent;
};

int main(void) {
  const int values[] = {1, 2, 3};
  struct Vector vector = {{{0}, NULL, 0, 0}, 3};
  const reamp_view_ref ref = {&vector.head, 1, sizeof(int)};
  reamp_device* device = NULL;
  int accepted = 0;

  EXPECT(reamp_api_version() == REAMP_API_VERSION);
  EXPECT(reamp_device_find("nonesuch", &device) == REAMP_INVALID_ARGUMENT &&
         strstr(reamp_last_error(), "simd"));
  EXPECT(reamp_source_create_homeless(0, &vector.head.source) == REAMP_INVALID_ARGUMENT);
  EXPECT(reamp_source_create_homeless(UINT64_MAX, &vector.head.source) == REAMP_OUT_OF_MEMORY);
  EXPECT(reamp_view_refresh(ref) == REAMP_INVALID_ARGUMENT);

  EXPECT(!reamp_device_get_info(NULL) && !reamp_device_default_cpu_access(NULL) &&
         !reamp_device_default_queue(NULL) && strstr(reamp_last_error(), "'device' is a null pointer"));
  EXPECT(!reamp_queue_device(NULL) && !reamp_queue_mode(NULL) && !reamp_queue_is_timeout_disabled(NULL) &&
         !reamp_queue_try_lock(NULL) && strstr(reamp_last_error(), "'queue' is a null pointer"));
  reamp_source_make_texture(NULL, 1);
  EXPECT(strstr(reamp_last_error(), "'source' is a null pointer") && !reamp_source_queue(NULL) &&
         !reamp_source_associated_queue(NULL) && !reamp_source_cpu_access(NULL));

  EXPECT(reamp_device_set_default("checked", &accepted) == REAMP_OK && accepted);
  EXPECT(reamp_source_create_array(NULL, sizeof values, REAMP_ACCESS_AUTO, &vector.head.source) == REAMP_OK);
  device = reamp_queue_device(reamp_source_queue(vector.head.source));
  EXPECT(strcmp(reamp_device_get_info(device)->amp_path, "direct3d\\ref") == 0);
  EXPECT(reamp_copy_from_host(values, 3, ref, NULL) == REAMP_OK);

  reamp_source_borrow(vector.head.source);
  reamp_source_release(vector.head.source);
  EXPECT(!reamp_view_is_on_host(&vector.head, 0));
  EXPECT(reamp_view_access_host(ref, 0) == REAMP_OK && reamp_view_is_on_host(&vector.head, 0));
  EXPECT(memcmp(reamp_view_host_origin(&vector.head), values, sizeof values) == 0);
  reamp_source_drop(vector.head.source);

  EXPECT(reamp_uninitialize() == REAMP_OK);
  EXPECT(reamp_device_set_default("simd", &accepted) == REAMP_OK && accepted);
  return 0;
}
