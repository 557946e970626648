# Tests of the real program. Each file beside this one is a test program on one topic.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(e2e_support STATIC ${support_sources})
target_link_libraries(e2e_support PUBLIC PkgConfig::CMOCKA PkgConfig::CURL PkgConfig::CJSON)
string(COMPARE NOTEQUAL "${FEWEST_SANITIZE}" "" sanitized)
target_compile_definitions(e2e_support PUBLIC PROGRAM="$<TARGET_FILE:fewest>"
                                              SANITIZED=${sanitized})
# cmocka hands every test a state, and these keep none.
target_compile_options(e2e_support PUBLIC -Wno-unused-parameter)
add_dependencies(e2e_support fewest)

set(concurrent_topics cli_streaming connections memory observability scheduling shutdown)
file(GLOB topic_sources CONFIGURE_DEPENDS *.c)
foreach(source ${topic_sources})
  get_filename_component(topic ${source} NAME_WE)
  add_executable(e2e_${topic} ${source})
  target_link_libraries(e2e_${topic} PRIVATE e2e_support)
  add_test(NAME e2e_${topic} COMMAND e2e_${topic})
  set_tests_properties(e2e_${topic} PROPERTIES LABELS e2e TIMEOUT 900)
  if(topic IN_LIST concurrent_topics)
    set_property(TEST e2e_${topic} APPEND PROPERTY LABELS concurrent)
  endif()
endforeach()
# The longest starts first.
set_tests_properties(e2e_readiness PROPERTIES COST 100)
