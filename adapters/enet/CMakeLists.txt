crumple_add_library(enet cryptography.cpp host.cpp)
target_link_libraries(crumple_enet PRIVATE PkgConfig::libenet PkgConfig::libsodium)
crumple_install(enet REQUIRES libenet libsodium)
