include(Glslang)
include(Llvm)

add_library(reamp_backend STATIC)
reamp_add_folder(reamp_backend checked
  areas.cpp checked_code.cpp indices.cpp inlining.cpp instrument.cpp marks.cpp runtime_calls.cpp variables.cpp)
reamp_add_folder(reamp_backend fast
  dispatch.cpp edge_tests.cpp fast_variant.cpp guards.cpp jam.cpp launch_steps.cpp linear_values.cpp loops.cpp
  point_choice.cpp polynomial.cpp remarks.cpp shared_indices.cpp tidy.cpp traits.cpp unroll.cpp untile.cpp)
reamp_add_folder(reamp_backend kernel
  importer.cpp intrinsics.cpp kernel_form.cpp kernel_source.cpp negated_bounds.cpp passes.cpp verifier.cpp)
reamp_add_folder(reamp_backend linking
  device_record.cpp late_kernels.cpp linker_inputs.cpp)
reamp_add_folder(reamp_backend lowering
  block_operations.cpp bound_accesses.cpp builtins.cpp call_graph.cpp debug_functions.cpp describe_kernel.cpp
  edge_cases.cpp element_index.cpp extract_kernel.cpp grid_parameters.cpp hidden_memory.cpp inlining.cpp
  lower_kernel.cpp lowering.cpp math_library.cpp printing.cpp
  resolve_roots.cpp root_table.cpp scalar_code.cpp simplify.cpp unrolling.cpp value_ranges.cpp)
reamp_add_folder(reamp_backend messages
  messages.cpp)
reamp_add_folder(reamp_backend pipeline
  build_kernels.cpp descriptor.cpp stage_log.cpp)
reamp_add_folder(reamp_backend structure
  divergence.cpp statement.cpp stretches.cpp warps.cpp)
reamp_add_folder(reamp_backend targets/cpu
  arithmetic.cpp cpu_target.cpp frame.cpp guesses.cpp kept_values.cpp lane_values.cpp lanes.cpp
  native_math.cpp own_fma.cpp shapes.cpp slow_choices.cpp struct_stores.cpp tile_runner.cpp vector_memory.cpp
  vectorizer.cpp wide_masks.cpp)
reamp_add_folder(reamp_backend targets/ptx
  nvvm_lowering.cpp pointers.cpp ptx_target.cpp)
reamp_add_folder(reamp_backend targets/shader
  atomics.cpp dialect.cpp exact_math.cpp expansions.cpp expressions.cpp fences.cpp folding.cpp launch_values.cpp
  legalize.cpp load_batches.cpp long_integers.cpp plain_flow.cpp printer.cpp rare_operations.cpp shader_form.cpp
  shader_target.cpp spirv.cpp variables.cpp widening.cpp word_memory.cpp
  dxbc/accesses.cpp dxbc/assembler.cpp dxbc/encoder.cpp dxbc/operations.cpp)
target_link_libraries(reamp_backend PUBLIC reamp_image Reamp::llvm PRIVATE reamp_builtins Reamp::glslang)
target_compile_definitions(reamp_backend PRIVATE REAMP_LIBCLC="${REAMP_LIBCLC}")

add_subdirectory(builtins)
add_subdirectory(frontend)
add_subdirectory(driver)
