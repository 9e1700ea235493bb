set(CRUMPLE_NO_RTTI $<IF:$<CXX_COMPILER_ID:MSVC>,/GR-,-fno-rtti>)

# The language level and warnings of Crumple's own source. No warning flag reaches a consumer.
function(crumple_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /utf-8 /permissive- $<$<BOOL:${CRUMPLE_STRICT}>:/WX>)
  else()
    # Leaving a member out of a designated initialiser is how these structs are meant to be used.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion
      -Wno-missing-field-initializers $<$<BOOL:${CRUMPLE_STRICT}>:-Werror>)
  endif()
endfunction()

# A static library crumple::NAME whose public headers are in ./include.
function(crumple_add_library name)
  add_library(crumple_${name} STATIC ${ARGN})
  add_library(crumple::${name} ALIAS crumple_${name})
  crumple_configure(crumple_${name})
  target_include_directories(crumple_${name} PUBLIC include)
  target_link_libraries(crumple_${name} PUBLIC crumple::core)
endfunction()

# Lets a target #include "FILE.inc" for the text of each file, as a string literal.
function(crumple_embed target)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/embedded)
  foreach(path IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH path)
    cmake_path(GET path FILENAME name)
    file(READ ${path} text)
    file(CONFIGURE OUTPUT ${folder}/${name}.inc CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  endforeach()
  target_include_directories(${target} PRIVATE ${folder})
endfunction()
