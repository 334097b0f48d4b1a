# The library that hosts link: the structurizer and the frontend in one, static unless BUILD_SHARED_LIBS is on.
# They are one library because the frontend uses the structurizer's internals, which a shared build hides.

set(parts spvs_core spvs_xenos)
set(public_headers ${PROJECT_SOURCE_DIR}/structurizer/include ${PROJECT_SOURCE_DIR}/frontend-microcode/include)

set_target_properties(${parts} PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

add_library(spvs_library $<TARGET_OBJECTS:spvs_core> $<TARGET_OBJECTS:spvs_xenos>)
add_library(spv-structurize::spv-structurize ALIAS spvs_library)
set_target_properties(spvs_library PROPERTIES
  OUTPUT_NAME spv-structurize EXPORT_NAME spv-structurize LINKER_LANGUAGE CXX
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_include_directories(spvs_library PUBLIC "$<BUILD_INTERFACE:${public_headers}>")

if(BUILD_SHARED_LIBS)
  target_compile_definitions(spvs_library INTERFACE SPVS_SHARED)
  foreach(part ${parts})
    target_compile_definitions(${part} PRIVATE SPVS_SHARED SPVS_BUILDING)
  endforeach()
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
    target_link_options(spvs_library PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map")
  endif()
else()
  # A host written in C must be told of the C++ runtime.
  set(SPVS_CXX_RUNTIME ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER SPVS_CXX_RUNTIME INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
  foreach(runtime ${SPVS_CXX_RUNTIME})
    target_link_libraries(spvs_library INTERFACE $<$<LINK_LANGUAGE:C>:${runtime}>)
  endforeach()
endif()
