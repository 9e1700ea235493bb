# How the Jolt adapter's source is compiled, both in Crumple's own build and in a game's.
function(crumple_configure_jolt_adapter target)
  target_link_libraries(${target} PUBLIC crumple::core Jolt::Jolt)
  # Jolt is usually built without RTTI, and a class that derives from one of its own must match.
  target_compile_options(${target} PRIVATE $<IF:$<CXX_COMPILER_ID:MSVC>,/GR-,-fno-rtti>)
  target_compile_definitions(${target} PRIVATE GLM_FORCE_INLINE)
  # At -O2, GCC leaves Jolt's products of matrices as loops through memory.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-funroll-loops>)
endfunction()
