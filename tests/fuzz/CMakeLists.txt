function(crumple_add_fuzzer name)
  add_executable(fuzz_${name} ${name}_fuzzer.cpp ${ARGN})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

foreach(name IN ITEMS message save cooked)
  crumple_add_fuzzer(${name})
  target_include_directories(fuzz_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(fuzz_${name} PRIVATE crumple::bullet)
endforeach()

# The readers of files are built from only the sources that they need.
crumple_require(authoring)
set(authoring ${PROJECT_SOURCE_DIR}/authoring)
set(app ${PROJECT_SOURCE_DIR}/app)

set(sources fit/vehicle_settings model/model model/node_names sound/sound_file text/files
  text/impact_file text/output_files text/problems text/quantity text/setting_reading text/surface_file
  text/toml_file text/toml_values text/typed_text text/value_text text/vehicle_file_reader)
list(TRANSFORM sources REPLACE ".+" "${authoring}/\\0.cpp")
add_library(fuzzed_text STATIC no_files.cpp ${sources})
target_compile_definitions(fuzzed_text PRIVATE CRUMPLE_NO_FOLDER="${CMAKE_CURRENT_BINARY_DIR}/absent")
target_include_directories(fuzzed_text PUBLIC ${authoring} ${authoring}/include
  PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(fuzzed_text PUBLIC crumple::core fmt::fmt tomlplusplus::tomlplusplus
  PRIVATE PkgConfig::sndfile)

add_library(word_mutator OBJECT word_mutator.cpp)
target_compile_features(word_mutator PRIVATE cxx_std_20)

crumple_add_fuzzer(quantity)
crumple_add_fuzzer(vehicle)

set(sources gltf_document gltf_draco gltf_import gltf_materials gltf_parsing images mending
  mesh_edits model_folder)
list(TRANSFORM sources REPLACE ".+" "${authoring}/model/\\0.cpp")
crumple_add_fuzzer(gltf ${sources})
target_link_libraries(fuzz_gltf PRIVATE meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json
  PkgConfig::stb PkgConfig::draco PkgConfig::libwebp)

set(sources loading/arguments loading/file_kind effects/effect_set scenario/action_reading
  scenario/names scenario/reading scenario/save_files scenario/scenario scenario/scenery_reading
  scenario/track_reading scenario/vehicle_reading)
list(TRANSFORM sources REPLACE ".+" "${app}/\\0.cpp")
crumple_add_fuzzer(scenario small_models.cpp ${sources})
crumple_embed(fuzz_scenario ${app}/effects/effects.toml)
target_include_directories(fuzz_scenario PRIVATE ${app} ${PROJECT_SOURCE_DIR}/content/include)
target_compile_definitions(fuzz_scenario PRIVATE
  CRUMPLE_SCENARIOS="${PROJECT_SOURCE_DIR}/content/scenarios")

foreach(name IN ITEMS quantity vehicle gltf scenario)
  target_link_libraries(fuzz_${name} PRIVATE fuzzed_text word_mutator)
endforeach()
