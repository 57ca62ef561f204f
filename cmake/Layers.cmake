# tumble_layer(NAME SOURCES ... [USES layer...] [LIBRARIES library...])
#
# Makes the current folder the static library tumble_NAME, whose headers are included as
# "NAME/file.h". Its include path holds a link to this one folder and nothing else, so a layer sees
# only itself and what it USES, and a wrong-way include fails to build. LIBRARIES stay private.
function(tumble_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "SOURCES;USES;LIBRARIES")
  set(headers "${PROJECT_BINARY_DIR}/layers/${name}")
  file(MAKE_DIRECTORY "${headers}")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${headers}/${name}" SYMBOLIC)

  list(TRANSFORM layer_USES PREPEND tumble_)
  add_library(tumble_${name} STATIC ${layer_SOURCES})
  target_include_directories(tumble_${name} PUBLIC "${headers}")
  target_link_libraries(tumble_${name} PUBLIC ${layer_USES} PRIVATE ${layer_LIBRARIES})
  set_property(GLOBAL APPEND PROPERTY TUMBLE_LAYERS tumble_${name})
  set_property(GLOBAL APPEND PROPERTY TUMBLE_LIBRARIES ${layer_LIBRARIES})
endfunction()

# Makes libtumble.a of every layer declared so far, from the objects that they have compiled.
function(tumble_library)
  get_property(layers GLOBAL PROPERTY TUMBLE_LAYERS)
  get_property(libraries GLOBAL PROPERTY TUMBLE_LIBRARIES)
  add_library(libtumble STATIC)
  foreach(layer IN LISTS layers)
    target_sources(libtumble PRIVATE $<TARGET_OBJECTS:${layer}>)
    target_include_directories(libtumble
      INTERFACE $<TARGET_PROPERTY:${layer},INTERFACE_INCLUDE_DIRECTORIES>)
  endforeach()
  target_link_libraries(libtumble PRIVATE ${libraries})
  set_target_properties(libtumble PROPERTIES OUTPUT_NAME tumble LINKER_LANGUAGE C)
endfunction()
