# scripts/fuzz links these targets with libFuzzer. Any other build runs them once on their seeds.
option(FEWEST_FUZZ "Link the fuzz targets with libFuzzer (needs clang)" OFF)

foreach(target request text)
  add_executable(fuzz_${target} ${target}.c)
  target_link_libraries(fuzz_${target} PRIVATE api)
  if(FEWEST_FUZZ)
    target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(fuzz_${target} PRIVATE replay.c)
    file(GLOB seeds CONFIGURE_DEPENDS seeds/${target}/*)
    add_test(NAME fuzz_${target}_seeds COMMAND fuzz_${target} ${seeds})
  endif()
endforeach()
