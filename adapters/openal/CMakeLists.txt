crumple_add_library(openal device.cpp mixer.cpp recording.cpp voices.cpp)
target_link_libraries(crumple_openal PRIVATE PkgConfig::openal)
crumple_install(openal REQUIRES openal)
