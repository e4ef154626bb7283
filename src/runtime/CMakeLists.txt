find_package(Threads REQUIRED)

# Only the headers are needed. The loaders are opened at run time.
find_path(REAMP_OPENCL_HEADERS CL/cl.h REQUIRED)
find_path(REAMP_VULKAN_HEADERS vulkan/vulkan_core.h REQUIRED)

set(opencl_sources api.cpp context.cpp opencl_device.cpp opencl_stream.cpp program.cpp resources.cpp transfers.cpp)
set(vulkan_sources api.cpp context.cpp description.cpp descriptors.cpp float_controls.cpp instance.cpp memory.cpp
                   program.cpp timeline.cpp unpacker.cpp vulkan_device.cpp vulkan_stream.cpp)
# Each of the two is one translation unit, since its headers take longer to compile than its code.
foreach(device opencl vulkan)
  list(TRANSFORM ${device}_sources PREPEND devices/${device}/)
  set_source_files_properties(${${device}_sources} PROPERTIES UNITY_GROUP ${device})
endforeach()

add_library(reamp_runtime_objects OBJECT
  ${opencl_sources}
  ${vulkan_sources}
  api/boundary.cpp
  api/devices.cpp
  api/events.cpp
  api/queues.cpp
  api/sources.cpp
  api/views.cpp
  core/accelerator.cpp
  core/argument_block.cpp
  core/buffer_pool.cpp
  core/coherence.cpp
  core/copy.cpp
  core/event.cpp
  core/exit_rescue.cpp
  core/host_access.cpp
  core/kernel.cpp
  core/launch.cpp
  core/layout.cpp
  core/pending_uses.cpp
  core/queue.cpp
  core/references.cpp
  core/region.cpp
  core/registry.cpp
  core/source.cpp
  core/storage.cpp
  device/dispatch_plan.cpp
  device/driver_life.cpp
  device/grid.cpp
  device/host_device.cpp
  device/shader_limits.cpp
  device/staged_stream.cpp
  device/staging_pool.cpp
  device/transfer.cpp
  devices/checked/checked_device.cpp
  devices/cuda/context.cpp
  devices/cuda/cuda_device.cpp
  devices/cuda/cuda_stream.cpp
  devices/cuda/dma.cpp
  devices/cuda/driver_api.cpp
  devices/cuda/resources.cpp
  devices/drivers.cpp
  devices/installed_drivers.cpp
  devices/simd/simd_device.cpp
  devices/simd/simd_level.cpp
  support/cpu_budget.cpp
  support/disk_cache.cpp
  support/environment.cpp
  support/fork.cpp
  support/thread_pool.cpp)
set_target_properties(reamp_runtime_objects PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP
  UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
target_link_libraries(reamp_runtime_objects PRIVATE reamp_image)
target_include_directories(reamp_runtime_objects SYSTEM PRIVATE "${REAMP_OPENCL_HEADERS}" "${REAMP_VULKAN_HEADERS}")
target_compile_definitions(reamp_runtime_objects PRIVATE
  REAMP_VERSION_TEXT="${PROJECT_VERSION}"
  REAMP_VERSION_MAJOR=${PROJECT_VERSION_MAJOR}
  REAMP_VERSION_MINOR=${PROJECT_VERSION_MINOR})

set(objects $<TARGET_OBJECTS:reamp_runtime_objects> $<TARGET_OBJECTS:reamp_image>)

add_library(reamp_static STATIC ${objects})
set_target_properties(reamp_static PROPERTIES OUTPUT_NAME reamp)

add_library(reamp SHARED ${objects})
add_dependencies(reamp reamp_static)
# The library is never unloaded: its worker threads and exit handlers outlive any dlclose.
set(exports "${CMAKE_CURRENT_SOURCE_DIR}/api/exports.map")
target_link_options(reamp PRIVATE "LINKER:--version-script=${exports},-z,nodelete,-Bsymbolic-functions")
set_target_properties(reamp PROPERTIES LINK_DEPENDS "${exports}")

foreach(library reamp reamp_static)
  target_include_directories(${library} INTERFACE "${PROJECT_SOURCE_DIR}/include")
  target_link_libraries(${library} PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
endforeach()
