add_executable(crumple_bench main.cpp body_benchmarks.cpp driving_benchmarks.cpp scenery_benchmarks.cpp
  size_benchmarks.cpp)
crumple_configure(crumple_bench)
target_link_libraries(crumple_bench PRIVATE crumple_app)
set_target_properties(crumple_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
