# Each example checks its own result, and so is a test as well.
function(crumple_add_example name)
  add_executable(example_${name} ${name}.cpp)
  crumple_configure(example_${name})
  target_link_libraries(example_${name} PRIVATE ${ARGN})
  add_test(NAME example.${name} COMMAND example_${name})
endfunction()

crumple_add_example(body_alone crumple::core)
if(TARGET crumple::jolt)
  crumple_add_example(add_to_jolt crumple::jolt)
  target_compile_options(example_add_to_jolt PRIVATE ${CRUMPLE_NO_RTTI})
endif()
