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
if(TARGET crumple::bullet)
  crumple_add_example(break_a_fence crumple::bullet)
endif()

# This one is given a file, which the program cooks first.
add_executable(example_load_cooked load_cooked.cpp)
crumple_configure(example_load_cooked)
target_link_libraries(example_load_cooked PRIVATE crumple::core)
if(TARGET crumple)
  add_test(NAME example.cook COMMAND crumple cook sedan --out sedan.cooked)
  add_test(NAME example.load_cooked COMMAND example_load_cooked sedan.cooked)
  set_tests_properties(example.cook PROPERTIES FIXTURES_SETUP cooked_sedan)
  set_tests_properties(example.load_cooked PROPERTIES FIXTURES_REQUIRED cooked_sedan)
endif()

if(TARGET crumple::c)
  add_executable(example_plain_c plain_c.c)
  set_target_properties(example_plain_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
  target_link_libraries(example_plain_c PRIVATE crumple::c)
  add_test(NAME example.plain_c COMMAND example_plain_c)

  # Python cannot load a library that was built with a sanitizer.
  find_package(Python3 QUIET COMPONENTS Interpreter)
  if(Python3_FOUND AND NOT "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_RELEASE}" MATCHES "-fsanitize")
    add_test(NAME example.with_ctypes
      COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/with_ctypes.py $<TARGET_FILE:crumple_c>)
  endif()
endif()
