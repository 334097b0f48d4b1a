spvs_add_test(xenos_translator_test
  SOURCES c_api_test.cpp code_shape_test.cpp host_test.cpp key_test.cpp pixel_state_test.cpp random_program_test.cpp
          reflection_test.cpp refusal_test.cpp texture_test.cpp translation.cpp vertex_data_test.cpp
          geometry_test.cpp
  LIBRARIES spvs_assembler spvs_io spvs_xenos)
