add_library(spvs_xenos STATIC
  src/decode/decode.cpp
  src/files/bare_microcode.cpp
  src/files/bytes.cpp
  src/files/container.cpp
  src/files/container_tables.cpp
  src/files/file_name.cpp
  src/files/shader_file.cpp
  src/files/storage.cpp
  src/listing/list_instruction.cpp
  src/listing/listing.cpp
)
target_include_directories(spvs_xenos PUBLIC include src)
target_include_directories(spvs_xenos SYSTEM PRIVATE ${SPVS_XXHASH_DIR})
target_link_libraries(spvs_xenos PUBLIC spvs_core)
if(NOT MSVC)
  target_compile_options(spvs_xenos PRIVATE -fno-exceptions -fno-rtti)
endif()
