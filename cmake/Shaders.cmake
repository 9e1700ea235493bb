# Writes the shader includes, in GLSL and in HLSL, to the folder CRUMPLE_SHADERS. Without a build:
#   cmake -DCRUMPLE_SHADERS=FOLDER -P cmake/Shaders.cmake
#
# The HLSL is translated from shaders/*.glsl; docs/drawing.md says what that GLSL may use. A GLSL
# matrix's columns become rows. Constructors and indices then stay as they are, and only the order
# in a product turns round.
cmake_policy(VERSION 3.25)

# Replaces `pattern` in `text` where it starts a word. The pattern's own groups begin at \\2.
function(crumple_rewrite pattern replacement)
  # A match takes the character before it, which may be the end of the match before.
  foreach(pass RANGE 1)
    string(REGEX REPLACE "([^A-Za-z0-9_])${pattern}" "\\1${replacement}" text "${text}")
  endforeach()
  set(text "${text}" PARENT_SCOPE)
endfunction()

# HLSL has no constructors, so each struct CrumpleName in `text` gets crumple_make_name.
function(crumple_add_makers)
  string(REGEX MATCHALL "struct Crumple[A-Za-z]+" structs "${text}")
  foreach(struct IN LISTS structs)
    string(REPLACE "struct " "" type "${struct}")
    string(REPLACE "Crumple" "crumple_make_" maker "${type}")
    string(TOLOWER ${maker} maker)
    string(REGEX MATCH "${struct} {([^}]*)};\n" whole "${text}")
    string(REGEX REPLACE " *//[^\n]*" "" members "${CMAKE_MATCH_1}")
    string(REGEX REPLACE "[A-Za-z0-9]+ ([a-z0-9_]+);" "made.\\1 = \\1;" assignments "${members}")
    string(REGEX REPLACE ";\n +" ", " parameters "${members}")
    string(REGEX REPLACE "^\n +|;\n$" "" parameters "${parameters}")
    string(REPLACE "${whole}"
      "${whole}\n${type} ${maker}(${parameters}) {\n  ${type} made;${assignments}  return made;\n}\n"
      text "${text}")
  endforeach()
  string(REGEX MATCHALL "Crumple[A-Za-z]+\\(" calls "${text}")
  foreach(call IN LISTS calls)
    string(REPLACE "Crumple" "crumple_make_" maker "${call}")
    string(TOLOWER "${maker}" maker)
    string(REPLACE "${call}" "${maker}" text "${text}")
  endforeach()
  set(text "${text}" PARENT_SCOPE)
endfunction()

function(crumple_to_hlsl text prelude result)
  string(REPLACE "((a) * (b))" "mul(b, a)" text "${text}")

  # HLSL does not spread one argument over a vector, or along a diagonal, but a cast spreads it.
  crumple_rewrite("mat3\\(1\\.0\\)" "mat3(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0)")
  crumple_rewrite("([iu]?vec[234])\\(([^(),]*(\\([^()]*\\)[^(),]*)*)\\)" "((\\2)(\\3))")
  crumple_rewrite("vec([234])" "float\\2")
  crumple_rewrite("ivec([234])" "int\\2")
  crumple_rewrite("uvec([234])" "uint\\2")
  crumple_rewrite("mat([234]x[234])" "float\\2")
  crumple_rewrite("mat([234])" "float\\2x\\2")

  foreach(pair IN ITEMS mix=lerp fract=frac atan=atan2 dFdx=ddx dFdy=ddy mod=crumple_mod
      greaterThan=crumple_greater texelFetch=crumple_fetch textureSize=crumple_texture_size)
    string(REGEX MATCH "(.*)=(.*)" pair ${pair})
    crumple_rewrite("${CMAKE_MATCH_1}\\(" "${CMAKE_MATCH_2}(")
  endforeach()

  string(REPLACE "sampler2DArray atlas" "Texture2DArray atlas, SamplerState atlas_sampler" text "${text}")
  string(REPLACE "(atlas, slot," "(atlas, atlas_sampler, slot," text "${text}")
  string(REPLACE "textureLod(atlas," "atlas.SampleLevel(atlas_sampler," text "${text}")

  # `line` is a keyword.
  string(REPLACE "float line;" "float line_cover;" text "${text}")
  string(REGEX REPLACE "\\.line([^A-Za-z0-9_])" ".line_cover\\1" text "${text}")
  string(REGEX REPLACE "//[^\n]*" "" code "${text}")
  if(code MATCHES "[^A-Za-z0-9_](line|point|triangle|sample|linear|half|vector|matrix|pass|texture)[^A-Za-z0-9_]")
    message(FATAL_ERROR "A shader include uses the name \"${CMAKE_MATCH_1}\", which HLSL reserves.")
  endif()

  crumple_add_makers()
  string(REPLACE "#define CRUMPLE_COMMON_INCLUDED\n" "#define CRUMPLE_COMMON_INCLUDED\n\n${prelude}" text "${text}")
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

function(crumple_write_shaders from to)
  file(GLOB sources ${from}/*.glsl)
  file(READ ${from}/hlsl_prelude.in prelude)
  file(COPY ${sources} DESTINATION ${to})
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    file(READ ${source} glsl)
    crumple_to_hlsl("${glsl}" "${prelude}" hlsl)
    file(CONFIGURE OUTPUT ${to}/${name}.hlsl @ONLY
      CONTENT "// Generated from @name@.glsl. Multiply by its matrices as mul(vector, matrix).\n@hlsl@")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources} ${from}/hlsl_prelude.in)
endfunction()

if(NOT CMAKE_SCRIPT_MODE_FILE)
  set(CRUMPLE_SHADERS ${PROJECT_BINARY_DIR}/shaders CACHE INTERNAL "The GLSL and HLSL includes")
elseif(NOT CRUMPLE_SHADERS)
  message(FATAL_ERROR "Give the folder to write to, as -DCRUMPLE_SHADERS=FOLDER before -P.")
endif()
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH crumple_root)
crumple_write_shaders(${crumple_root}/shaders ${CRUMPLE_SHADERS})
