find_package(Threads REQUIRED)

# Only the headers are needed. The loaders are opened at run time. The links leave out their neighbours, which
# may be those of another system.
find_path(REAMP_OPENCL_HEADERS CL/cl.h PATHS /usr/include REQUIRED)
find_path(REAMP_VULKAN_HEADERS vulkan/vulkan_core.h PATHS /usr/include REQUIRED)
set(driverHeaders "${CMAKE_CURRENT_BINARY_DIR}/driver_headers")
file(MAKE_DIRECTORY "${driverHeaders}")
foreach(folder "${REAMP_OPENCL_HEADERS}/CL" "${REAMP_VULKAN_HEADERS}/vulkan" "${REAMP_VULKAN_HEADERS}/vk_video")
  cmake_path(GET folder FILENAME name)
  file(CREATE_LINK "${folder}" "${driverHeaders}/${name}" SYMBOLIC)
endforeach()

add_library(reamp_runtime_objects OBJECT)
reamp_add_folder(reamp_runtime_objects api
  boundary.cpp compute.cpp devices.cpp events.cpp queues.cpp sources.cpp views.cpp)
reamp_add_folder(reamp_runtime_objects core
  accelerator.cpp argument_block.cpp buffer_pool.cpp byte_copy.cpp cached_copies.cpp coherence.cpp copy.cpp
  data_history.cpp event.cpp fast_variant.cpp grid_launch.cpp host_access.cpp instant.cpp interior.cpp kernel.cpp
  launch.cpp layout.cpp message_format.cpp message_log.cpp pending_uses.cpp queue.cpp references.cpp region.cpp
  registry.cpp source.cpp storage.cpp submission.cpp)
reamp_add_folder(reamp_runtime_objects compute buffer.cpp function.cpp module.cpp ranges.cpp)
reamp_add_folder(reamp_runtime_objects cuda_api
  allocations.cpp copies.cpp devices.cpp errors.cpp events.cpp gpu.cpp kernels.cpp memory.cpp streams.cpp symbols.cpp)
reamp_add_folder(reamp_runtime_objects device
  deferred_fault.cpp dispatch_plan.cpp driver_life.cpp grid.cpp host_device.cpp installed_drivers.cpp
  shader_limits.cpp staged_stream.cpp staging_pool.cpp transfer.cpp)
reamp_add_folder(reamp_runtime_objects devices drivers.cpp)
reamp_add_folder(reamp_runtime_objects devices/checked
  checked_device.cpp fiber.cpp findings.cpp inspector.cpp race_shadow.cpp scheduler.cpp thread_order.cpp
  warp.cpp watched_memory.cpp wording.cpp)
reamp_add_folder(reamp_runtime_objects devices/cuda
  context.cpp cuda_device.cpp cuda_stream.cpp dma.cpp driver_api.cpp resources.cpp)
if(WIN32)
  reamp_add_folder(reamp_runtime_objects devices/d3d11
    adapters.cpp context.cpp d3d11_device.cpp d3d11_stream.cpp downloads.cpp launcher.cpp queries.cpp raw_buffer.cpp
    shaders.cpp texture.cpp texture_formats.cpp)
  reamp_add_folder(reamp_runtime_objects direct3d_api buffers.cpp devices.cpp samplers.cpp textures.cpp)
  # Each projection of a view reads a thread's variable there, and the emulation would take a lock.
  set_source_files_properties(core/references.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                                                             COMPILE_OPTIONS -fno-emulated-tls)
endif()
reamp_add_folder(reamp_runtime_objects devices/opencl
  api.cpp context.cpp opencl_device.cpp opencl_stream.cpp program.cpp resources.cpp transfers.cpp)
reamp_add_folder(reamp_runtime_objects devices/simd counter_copies.cpp grains.cpp simd_device.cpp simd_level.cpp)
reamp_add_folder(reamp_runtime_objects devices/vulkan
  api.cpp context.cpp description.cpp descriptors.cpp float_controls.cpp instance.cpp memory.cpp program.cpp
  timeline.cpp timestamps.cpp unpacker.cpp vulkan_device.cpp vulkan_stream.cpp)
reamp_add_folder(reamp_runtime_objects support
  environment.cpp fork.cpp thread_pool.cpp)
reamp_add_folder(reamp_runtime_objects trace fields.cpp stream_track.cpp trace.cpp trace_file.cpp)
target_link_libraries(reamp_runtime_objects PRIVATE reamp_cache reamp_image)
target_include_directories(reamp_runtime_objects SYSTEM PRIVATE "${driverHeaders}")
target_compile_definitions(reamp_runtime_objects PRIVATE
  REAMP_VERSION_TEXT="${PROJECT_VERSION}"
  REAMP_VERSION_MAJOR=${PROJECT_VERSION_MAJOR}
  REAMP_VERSION_MINOR=${PROJECT_VERSION_MINOR})

set(objects $<TARGET_OBJECTS:reamp_runtime_objects> $<TARGET_OBJECTS:reamp_cache> $<TARGET_OBJECTS:reamp_image>
            $<TARGET_OBJECTS:reamp_os>)

add_library(reamp_static STATIC ${objects})
set_target_properties(reamp_static PROPERTIES OUTPUT_NAME reamp)

add_library(reamp SHARED ${objects})
add_dependencies(reamp reamp_static)
if(WIN32)
  # Marking the exports in the code would have every program that takes the static library export them too.
  set(script "${PROJECT_SOURCE_DIR}/cmake/ListExports.cmake")
  add_custom_command(OUTPUT reamp.def DEPENDS reamp_static "${script}" VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DNM=${CMAKE_NM}" "-DLIBRARY=$<TARGET_FILE:reamp_static>" -P "${script}")
  target_sources(reamp PRIVATE reamp.def)
  set_target_properties(reamp PROPERTIES PREFIX "" IMPORT_PREFIX "" IMPORT_SUFFIX .lib
                                         RUNTIME_OUTPUT_DIRECTORY "${REAMP_LIBRARY_DIR}")
else()
  # The library is never unloaded: its worker threads and exit handlers outlive any dlclose.
  set(exports "${CMAKE_CURRENT_SOURCE_DIR}/api/exports.map")
  target_link_options(reamp PRIVATE "LINKER:--version-script=${exports},-z,nodelete,-Bsymbolic-functions")
  set_target_properties(reamp PROPERTIES LINK_DEPENDS "${exports}")
endif()

foreach(library reamp reamp_static)
  target_include_directories(${library} INTERFACE "${PROJECT_SOURCE_DIR}/include")
  target_link_libraries(${library} PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
endforeach()
