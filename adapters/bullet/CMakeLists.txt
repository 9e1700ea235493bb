crumple_add_library(bullet contact_recorder.cpp joints.cpp made_bodies.cpp object_table.cpp
  physics.cpp queries.cpp shapes.cpp yielding.cpp)
target_link_libraries(crumple_bullet PUBLIC Bullet::Bullet)
crumple_install(bullet REQUIRES bullet)
