/* Runs the kernel of a stored module.reamp on the default device. */
#include <reamp/compute.h>

#include <stdio.h>

int main(int count, char** arguments) {
  int numbers[] = {1, 2, 3, 4};
  const size_t size = 4;
  reamp_device* device = NULL;
  reamp_module* module = NULL;
  reamp_function* triple = NULL;
  reamp_buffer* buffer = NULL;
  if (count != 2)
    return 2;
  if (reamp_device_find("default", &device) || reamp_module_load_file(arguments[1], &module) ||
      reamp_function_create(module, "triple", &triple) ||
      reamp_buffer_create(reamp_device_default_queue(device), sizeof numbers, numbers, &buffer) ||
      reamp_bind_buffer(triple, "numbers", buffer) ||
      reamp_dispatch_range(reamp_device_default_queue(device), triple, 1, NULL, &size, NULL) ||
      reamp_buffer_read(buffer, 0, numbers, sizeof numbers)) {
    puts(reamp_last_error());
    return 1;
  }
  printf("%d %d %d %d\n", numbers[0], numbers[1], numbers[2], numbers[3]);
  return 0;
}
