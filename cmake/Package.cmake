# What is installed beside the components, and the packages.

include(CMakePackageConfigHelpers)

set(data ${CMAKE_INSTALL_DATADIR}/crumple)
set(documents ${CMAKE_INSTALL_DATADIR}/doc/crumple)
install(DIRECTORY include/ TYPE INCLUDE)
install(DIRECTORY ${CRUMPLE_SHADERS} DESTINATION ${data})
install(DIRECTORY docs examples DESTINATION ${documents})
install(FILES README.md LICENSE DESTINATION ${documents})

file(RELATIVE_PATH to_data ${CMAKE_INSTALL_FULL_LIBDIR}/cmake/crumple ${CMAKE_INSTALL_FULL_DATADIR})
configure_file(cmake/crumple-config.cmake.in crumple-config.cmake @ONLY)
# A program that is written against one release works with every later one.
write_basic_package_version_file(crumple-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/Dependencies.cmake ${PROJECT_BINARY_DIR}/crumple-config.cmake
  ${PROJECT_BINARY_DIR}/crumple-config-version.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/crumple)

# The program's content is compiled into it. A shared Jolt, which no system has, goes with it.
if(TARGET crumple)
  install(TARGETS crumple)
  file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(crumple PROPERTIES
    INSTALL_RPATH "$ORIGIN/${to_libraries}/crumple;$ORIGIN/${to_libraries}")
  if(TARGET crumple::jolt)
    get_target_property(type Jolt::Jolt TYPE)
    if(type STREQUAL "SHARED_LIBRARY")
      install(IMPORTED_RUNTIME_ARTIFACTS Jolt::Jolt LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/crumple)
    endif()
    find_file(CRUMPLE_JOLT_LICENCE share/licenses/jolt-physics/LICENSE DOC "Jolt's licence, to install")
    if(CRUMPLE_JOLT_LICENCE)
      install(FILES ${CRUMPLE_JOLT_LICENCE} DESTINATION ${documents} RENAME LICENSE.jolt)
    endif()
  endif()
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ DEB)
  set(CPACK_PACKAGE_NAME crumple)
  set(CPACK_PACKAGE_VENDOR Crumple)
  set(CPACK_PACKAGE_CONTACT "The Crumple project")
  set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
  set(CPACK_PACKAGE_FILE_NAME crumple-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "The libraries, their headers and shaders, and the crumple program.")
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # OpenGL is loaded as the program runs.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libglm-dev, libhwy-dev, libegl1, libgl1")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libgl1-mesa-dri")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ffmpeg, libbullet-dev, libenet-dev, libepoxy-dev, libopenal-dev, libsodium-dev")
  set(CPACK_STRIP_FILES ON)
  include(CPack)
endif()
