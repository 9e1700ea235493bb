crumple_add_library(jolt contact_recorder.cpp joints.cpp made_bodies.cpp physics.cpp queries.cpp
  roster.cpp shapes.cpp vehicle_link.cpp wheel_tester.cpp)
target_link_libraries(crumple_jolt PUBLIC Jolt::Jolt)
# Jolt is usually built without RTTI, and a class that derives from one of its own must match.
target_compile_options(crumple_jolt PRIVATE ${CRUMPLE_NO_RTTI})
target_compile_definitions(crumple_jolt PRIVATE GLM_FORCE_INLINE)

crumple_install(jolt)
