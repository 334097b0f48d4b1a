add_library(spvs_test_xenos_variants STATIC variants.cpp)
target_include_directories(spvs_test_xenos_variants
  PUBLIC ${PROJECT_SOURCE_DIR}/tests
  PRIVATE ${PROJECT_SOURCE_DIR}/frontend-microcode)
target_link_libraries(spvs_test_xenos_variants PUBLIC spvs_xenos)

spvs_add_test(xenos_translator_test
  SOURCES c_api_structs_test.cpp names_test.cpp
          c_api_test.cpp code_shape_test.cpp host_test.cpp key_test.cpp known_fetches_test.cpp pixel_state_test.cpp random_program_test.cpp
          reflection_test.cpp refusal_test.cpp texture_test.cpp translation.cpp vertex_data_test.cpp
          geometry_test.cpp other_languages_test.cpp random_variant_test.cpp value_range_test.cpp
  LIBRARIES spvs_assembler spvs_io spvs_test_file_writers spvs_test_xenos_reference spvs_test_xenos_variants
            spvs_xenos)

find_program(SPVS_GLSLANG glslangValidator REQUIRED)
find_program(SPVS_SPIRV_CROSS spirv-cross)
set_source_files_properties(other_languages_test.cpp PROPERTIES
  COMPILE_DEFINITIONS "SPVS_GLSLANG=\"${SPVS_GLSLANG}\";SPVS_SPIRV_CROSS=\"${SPVS_SPIRV_CROSS}\"")
