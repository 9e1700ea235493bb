crumple_add_library(bullet contact_recorder.cpp joints.cpp made_bodies.cpp object_table.cpp
  physics.cpp queries.cpp shapes.cpp yielding.cpp)
target_include_directories(crumple_bullet SYSTEM PUBLIC ${BULLET_INCLUDE_DIRS})
target_link_libraries(crumple_bullet PUBLIC ${BULLET_LIBRARIES})
