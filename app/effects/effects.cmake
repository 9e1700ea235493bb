# Adds the particle effects, and the file that defines the shipped ones, to crumple_app.
target_sources(crumple_app PRIVATE
  ${CMAKE_CURRENT_LIST_DIR}/effect_set.cpp
  ${CMAKE_CURRENT_LIST_DIR}/particle.cpp
  ${CMAKE_CURRENT_LIST_DIR}/particles.cpp)
crumple_embed(crumple_app ${CMAKE_CURRENT_LIST_DIR}/effects.toml)
