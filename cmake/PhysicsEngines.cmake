# Finds the physics engines. A game's own Jolt::Jolt target is used as it is.

if(NOT TARGET Jolt::Jolt)
  find_package(Jolt CONFIG QUIET)
  if(TARGET Jolt::Jolt)
    # A package built only as Distribution, as conda-forge's is, still announces the debug
    # renderer and the profiler to Debug and Release consumers, which then fail to link.
    get_target_property(configurations Jolt::Jolt IMPORTED_CONFIGURATIONS)
    if(configurations STREQUAL "DISTRIBUTION")
      get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
      list(FILTER definitions EXCLUDE REGEX "JPH_DEBUG_RENDERER|JPH_PROFILE_ENABLED")
      list(APPEND definitions JPH_NO_DEBUG)
      set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions}")
    endif()
  endif()
endif()

if(NOT BULLET_FOUND)
  find_package(Bullet MODULE QUIET)
endif()
