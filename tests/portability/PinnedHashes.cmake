add_executable(pinned_hashes ${CMAKE_CURRENT_LIST_DIR}/pinned_hashes.cpp)
target_include_directories(pinned_hashes PRIVATE ${CMAKE_CURRENT_LIST_DIR}/.. ${CMAKE_CURRENT_LIST_DIR}/../../src)
target_link_libraries(pinned_hashes PRIVATE crumple::core hwy::hwy)
add_test(NAME Portability.EverySimdTargetGivesThePinnedHashes COMMAND pinned_hashes)
