cmake_minimum_required(VERSION 3.25)
project(Game LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(crumple GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
FetchContent_MakeAvailable(crumple)

add_executable(game ${crumple_SOURCE_DIR}/examples/body_alone.cpp)
target_link_libraries(game PRIVATE crumple::core)
