include(Llvm)

add_library(reamp_backend STATIC
  kernel/importer.cpp
  kernel/intrinsics.cpp
  kernel/kernel_form.cpp
  kernel/passes.cpp
  kernel/verifier.cpp
  lowering/block_operations.cpp
  lowering/bound_accesses.cpp
  lowering/builtins.cpp
  lowering/call_graph.cpp
  lowering/describe_kernel.cpp
  lowering/edge_cases.cpp
  lowering/extract_kernel.cpp
  lowering/hidden_memory.cpp
  lowering/inlining.cpp
  lowering/lower_kernel.cpp
  lowering/lowering.cpp
  lowering/math_library.cpp
  lowering/resolve_roots.cpp
  lowering/root_table.cpp
  lowering/scalar_code.cpp
  lowering/simplify.cpp
  lowering/unrolling.cpp
  lowering/value_ranges.cpp
  pipeline/build_kernels.cpp
  pipeline/descriptor.cpp
  pipeline/stage_log.cpp
  structure/divergence.cpp
  structure/statement.cpp
  structure/stretches.cpp
  targets/cpu/arithmetic.cpp
  targets/cpu/cpu_target.cpp
  targets/cpu/frame.cpp
  targets/cpu/guesses.cpp
  targets/cpu/kept_values.cpp
  targets/cpu/lane_values.cpp
  targets/cpu/lanes.cpp
  targets/cpu/native_math.cpp
  targets/cpu/shapes.cpp
  targets/cpu/tile_runner.cpp
  targets/cpu/vector_memory.cpp
  targets/cpu/vectorizer.cpp
  targets/cpu/wide_masks.cpp
  targets/ptx/nvvm_lowering.cpp
  targets/ptx/ptx_target.cpp)
target_link_libraries(reamp_backend PUBLIC reamp_image Reamp::llvm)
target_compile_definitions(reamp_backend PRIVATE REAMP_LIBCLC="${REAMP_LIBCLC}")

add_subdirectory(frontend)
add_subdirectory(driver)
