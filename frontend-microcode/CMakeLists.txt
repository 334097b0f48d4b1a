add_library(spvs_xenos STATIC
  src/decode/decode.cpp
)
target_include_directories(spvs_xenos PUBLIC include src)
target_include_directories(spvs_xenos SYSTEM PRIVATE ${SPVS_XXHASH_DIR})
target_link_libraries(spvs_xenos PUBLIC spvs_core)
if(NOT MSVC)
  target_compile_options(spvs_xenos PRIVATE -fno-exceptions -fno-rtti)
endif()
