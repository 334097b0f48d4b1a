find_program(SPVS_GLSLANG glslangValidator REQUIRED)
find_program(SPVS_SPIRV_OPT spirv-opt REQUIRED)
find_program(SPVS_SPIRV_CROSS spirv-cross)

# Each GLSL shader in six forms: with no, OpLine or NonSemantic debug information; optimized or not.
set(debug_options_lines -g)
set(debug_options_nonsemantic -gV)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/glsl)
foreach(shader layers.frag loops.comp machine.comp skin.vert together.comp)
  foreach(debug plain lines nonsemantic)
    set(stem ${CMAKE_CURRENT_BINARY_DIR}/glsl/${shader}.${debug})
    add_custom_command(
      OUTPUT ${stem}.spv ${stem}.optimized.spv
      COMMAND ${SPVS_GLSLANG} --quiet --target-env vulkan1.1 ${debug_options_${debug}} -o ${stem}.spv
              ${CMAKE_CURRENT_SOURCE_DIR}/glsl/${shader}
      COMMAND ${SPVS_SPIRV_OPT} -O ${stem}.spv -o ${stem}.optimized.spv
      DEPENDS glsl/${shader}
      VERBATIM)
    list(APPEND compiled_shaders ${stem}.spv)
  endforeach()
endforeach()

spvs_add_test(rewrite_test
  SOURCES
    case.cpp
    cases_test.cpp
    control_flow_faults_test.cpp
    existing_structure_test.cpp
    fallbacks_test.cpp
    glsl_test.cpp
    interpreter.cpp
    mutation_test.cpp
    new_validator.cpp
    newer_modules_test.cpp
    outline.cpp
    random_test.cpp
    real_modules_test.cpp
    register_pressure_test.cpp
    rewriter_property_test.cpp
    scalarizing_test.cpp
    scale_test.cpp
    switch_variables_test.cpp
    unusual_values_test.cpp
    value_faults_test.cpp
    values_test.cpp
    whole_modules_test.cpp
    ${compiled_shaders}
  LIBRARIES spvs_gpu spvs_probe spvs_test_shaders)
target_compile_definitions(rewrite_test PRIVATE SPVS_SCRATCH_DIR="${CMAKE_CURRENT_BINARY_DIR}"
                                              SPVS_SPIRV_CROSS="${SPVS_SPIRV_CROSS}")
