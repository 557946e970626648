add_library(unit_support STATIC support.c plain.c)
target_link_libraries(unit_support PUBLIC solver PkgConfig::CMOCKA)

foreach(name allocation budget cards generate machine notation threads triangle_deep triangle_near)
  add_executable(unit_${name} ${name}.c)
  target_link_libraries(unit_${name} PRIVATE unit_support)
  add_test(NAME unit.${name} COMMAND unit_${name})
endforeach()

target_link_options(unit_allocation PRIVATE LINKER:--wrap=malloc,--wrap=mmap)
target_link_libraries(unit_machine PRIVATE server)
set_tests_properties(unit.threads PROPERTIES LABELS concurrent)
