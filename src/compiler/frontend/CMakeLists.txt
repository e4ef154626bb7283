add_library(reamp_frontend STATIC
  compile_job.cpp
  amp/amp_dialect.cpp
  amp/barrier_rules.cpp
  amp/call_graph.cpp
  amp/call_rules.cpp
  amp/clauses.cpp
  amp/declaration_rules.cpp
  amp/function_rules.cpp
  amp/kernels.cpp
  amp/launch_rules.cpp
  amp/library_prefix.cpp
  amp/name_clashes.cpp
  amp/parse_context.cpp
  amp/parse_watcher.cpp
  amp/property_operands.cpp
  amp/restriction.cpp
  amp/rewording.cpp
  amp/saved_state.cpp
  amp/sema_hooks.cpp
  amp/special_members.cpp
  amp/token_rewrites.cpp
  amp/type_rules.cpp
  amp/unit_check.cpp
  common/diagnostic_log.cpp
  common/edge_constants.cpp
  common/evaluated_code.cpp
  common/report.cpp
  common/tokens.cpp
  cuda/cuda_dialect.cpp
  cuda/global_functions.cpp
  msvc/deduced_numbers.cpp
  msvc/loose_tokens.cpp
  msvc/packing.cpp
  msvc/preprocessing.cpp
  msvc/repairs.cpp
  msvc/source_files.cpp
  opencl/opencl_source.cpp
  passes/backend_diagnostics.cpp
  passes/cuda_registration.cpp
  passes/device_pass.cpp
  passes/header_cache.cpp
  passes/host_pass.cpp
  passes/kernel_linking.cpp
  passes/pass.cpp
  passes/precompile.cpp
  passes/precompiled_header.cpp)
target_link_libraries(reamp_frontend PUBLIC reamp_backend reamp_cache reamp_text Reamp::clang)

# Nearly all the time goes into Clang's headers, so read them once.
set_target_properties(reamp_frontend PROPERTIES
  UNITY_BUILD ON
  UNITY_BUILD_BATCH_SIZE 0
  UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
target_compile_definitions(reamp_frontend PRIVATE REAMP_CLANG_RESOURCES="${REAMP_CLANG_RESOURCES}")

add_subdirectory(hlsl)
