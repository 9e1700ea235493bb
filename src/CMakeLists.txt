file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
file(GLOB c_sources c/*.cpp)
list(REMOVE_ITEM sources ${c_sources})
add_library(crumple_core ${sources})
add_library(crumple::core ALIAS crumple_core)
crumple_configure(crumple_core)
target_include_directories(crumple_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE .)
target_link_libraries(crumple_core PUBLIC glm::glm PRIVATE hwy::hwy)
# Every target is compiled, the scalar one included, so that all can be tested against one hash.
target_compile_definitions(crumple_core PRIVATE HWY_COMPILE_ALL_ATTAINABLE)

# At -O2, GCC leaves GLM's products as calls.
target_compile_definitions(crumple_core PRIVATE GLM_FORCE_INLINE)

# These include themselves once for each target, which a unity build would break.
file(GLOB kernels */*_kernel*.cpp)
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# They keep vectors in structs, which those of no fixed size cannot be.
set_source_files_properties(${kernels} PROPERTIES COMPILE_DEFINITIONS
  "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

if(BUILD_SHARED_LIBS)
  target_compile_definitions(crumple_core PUBLIC CRUMPLE_SHARED PRIVATE CRUMPLE_BUILDING_CORE)
  set_target_properties(crumple_core PROPERTIES CXX_VISIBILITY_PRESET hidden)
endif()

# Applying a command must give the same bits everywhere, so nothing may be fused.
if(MSVC)
  target_compile_options(crumple_core PRIVATE /fp:precise /GR-)
else()
  target_compile_options(crumple_core PRIVATE
    -ffp-contract=off -fno-math-errno -fno-exceptions -fno-rtti)
endif()
# GCC does not align the stack to 32 bytes on Windows, and still spills vectors as if it did.
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  target_compile_options(crumple_core PRIVATE -Wa,-muse-unaligned-vector-move)
endif()

crumple_install(core REQUIRES glm libhwy)

if(CRUMPLE_C)
  # The core goes into a shared library. Calls inside it stay direct, and are still inlined.
  set_target_properties(crumple_core PROPERTIES POSITION_INDEPENDENT_CODE ON)
  if(NOT WIN32 AND NOT APPLE)
    target_compile_options(crumple_core PRIVATE -fno-semantic-interposition)
  endif()
  add_subdirectory(c)
endif()
