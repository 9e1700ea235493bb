crumple_add_library(enet host.cpp)
target_link_libraries(crumple_enet PRIVATE PkgConfig::libenet)
crumple_install(enet REQUIRES libenet)
