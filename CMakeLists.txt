cmake_minimum_required(VERSION 4.4)
project(fewest VERSION 1.1.0 LANGUAGES C
        DESCRIPTION "The provably fewest moves for Montana, Gap and the ship triangle")

set(minimum_version.GNU 16)
set(minimum_version.Clang 22)
if(CMAKE_C_COMPILER_VERSION VERSION_LESS "${minimum_version.${CMAKE_C_COMPILER_ID}}")
  message(FATAL_ERROR "fewest needs GCC 16 or Clang 22, and ${CMAKE_C_COMPILER} is version "
                      "${CMAKE_C_COMPILER_VERSION}. scripts/run installs GCC 16.")
endif()

option(BUILD_TESTING "Build the tests and benchmarks (needs cmocka and libcurl)" ON)
option(FEWEST_LTO "Use link-time optimization in a release build with GCC" ON)
set(FEWEST_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wstrict-prototypes -Wmissing-prototypes -Wno-missing-field-initializers
                    -fstack-protector-strong)
add_link_options(LINKER:-z,relro,-z,now,--as-needed)
if(FEWEST_SANITIZE)
  add_compile_options(-fsanitize=${FEWEST_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${FEWEST_SANITIZE})
endif()
# Link-time optimization inlines across the notation's small modules. The objects also hold machine
# code, unlike those of CMAKE_INTERPROCEDURAL_OPTIMIZATION, so that the tests can link without it.
if(FEWEST_LTO)
  set(is_gcc_release $<AND:$<C_COMPILER_ID:GNU>,$<CONFIG:Release>>)
  add_compile_options("$<${is_gcc_release}:-flto=auto;-ffat-lto-objects>")
  add_link_options($<${is_gcc_release}:-flto=auto>)
endif()
include_directories(${PROJECT_SOURCE_DIR})

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET libmicrohttpd>=0.9.71)
pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET libcjson>=1.7.13)

# solver/: libfewest. The program links the same code statically.
file(GLOB_RECURSE solver_sources CONFIGURE_DEPENDS solver/*.c)
add_library(solver_objects OBJECT ${solver_sources})
target_compile_definitions(solver_objects PRIVATE FEWEST_VERSION="${PROJECT_VERSION}")
add_library(solver STATIC $<TARGET_OBJECTS:solver_objects>)
target_link_libraries(solver PUBLIC Threads::Threads m)
add_library(libfewest SHARED $<TARGET_OBJECTS:solver_objects>)
target_link_libraries(libfewest PRIVATE Threads::Threads m)
set(version_script ${PROJECT_SOURCE_DIR}/cmake/libfewest.map)
target_link_options(libfewest PRIVATE LINKER:--no-undefined,--version-script=${version_script})
# The ABI version rises whenever the size or layout of a type in fewest.h changes.
set(abi_version 2)
set_target_properties(libfewest PROPERTIES OUTPUT_NAME fewest SOVERSION ${abi_version}
                                           VERSION ${abi_version}.0.0)

# api/
file(GLOB_RECURSE api_sources CONFIGURE_DEPENDS api/*.c)
add_library(api STATIC ${api_sources})
target_link_libraries(api PUBLIC solver PkgConfig::CJSON)

# server/, with the playground and the OpenAPI document embedded.
include(cmake/assets.cmake)
file(GLOB_RECURSE server_sources CONFIGURE_DEPENDS server/*.c)
add_library(server STATIC ${server_sources} ${PROJECT_BINARY_DIR}/assets.c)
target_link_libraries(server PUBLIC api PkgConfig::MICROHTTPD)

# cli/: the program.
file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(fewest ${cli_sources})
target_link_libraries(fewest PRIVATE server)

include(cmake/install.cmake)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
