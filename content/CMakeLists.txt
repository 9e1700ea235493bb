file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
crumple_add_library(content ${sources})
target_link_libraries(crumple_content PUBLIC crumple::authoring)
target_include_directories(crumple_content PRIVATE .)
