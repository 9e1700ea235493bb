add_executable(crumple_bench main.cpp body_benchmarks.cpp derby.cpp derby_benchmarks.cpp
  driving_benchmarks.cpp scenery_benchmarks.cpp
  fit_benchmarks.cpp memory_benchmarks.cpp size_benchmarks.cpp soak.cpp wreck.cpp)
# The size of a body's place in a world is not in the public API.
target_include_directories(crumple_bench PRIVATE ${PROJECT_SOURCE_DIR}/src)
crumple_configure(crumple_bench)
target_link_libraries(crumple_bench PRIVATE crumple_app)
set_target_properties(crumple_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Jolt's target imposes its instruction set, so the reference is a library of its own.
if(TARGET crumple::jolt)
  add_library(crumple_soft_body STATIC soft_body_reference.cpp)
  crumple_configure(crumple_soft_body)
  target_link_libraries(crumple_soft_body PRIVATE crumple::jolt)
  target_compile_options(crumple_soft_body PRIVATE ${CRUMPLE_NO_RTTI})
  target_sources(crumple_bench PRIVATE crash_benchmarks.cpp)
  target_link_libraries(crumple_bench PRIVATE crumple_soft_body)
  target_compile_definitions(crumple_bench PRIVATE CRUMPLE_HAS_JOLT)
endif()
