cmake_minimum_required(VERSION 3.25)
project(Adapter LANGUAGES CXX)

find_package(crumple 0.1 REQUIRED COMPONENTS bullet conformance ${MORE})
find_package(GTest CONFIG REQUIRED)
add_executable(adapter_tests rig.cpp)
set_target_properties(adapter_tests PROPERTIES UNITY_BUILD ON)
target_link_libraries(adapter_tests PRIVATE crumple::bullet crumple::conformance GTest::gtest_main)
