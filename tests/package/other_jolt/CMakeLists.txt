# A game whose target Jolt::Jolt has one define other than its library has, which the linker cannot see.
cmake_minimum_required(VERSION 3.25)
project(OtherJolt LANGUAGES CXX)

find_package(Jolt CONFIG REQUIRED)
get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
if(JPH_CROSS_PLATFORM_DETERMINISTIC IN_LIST definitions)
  string(REPLACE ";JPH_CROSS_PLATFORM_DETERMINISTIC" "" definitions "${definitions}")
else()
  string(APPEND definitions ";JPH_CROSS_PLATFORM_DETERMINISTIC")
endif()
set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions}")

# The game's warnings do not reach the adapter's source, and it may look for the package twice.
add_compile_options(-Werror -Wmissing-field-initializers)
find_package(crumple REQUIRED COMPONENTS jolt)
find_package(crumple REQUIRED COMPONENTS jolt)

add_library(engine INTERFACE)
target_link_libraries(engine INTERFACE crumple::jolt)
install(TARGETS engine EXPORT engine)
install(EXPORT engine DESTINATION cmake)

add_executable(start start.cpp)
target_link_libraries(start PRIVATE engine)
