cmake_minimum_required(VERSION 3.18...3.30)
project(pegwise LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(PEGWISE_SANITIZE "" CACHE STRING "A sanitizer: undefined, or for the drivers, thread")
option(PEGWISE_DRIVERS "Build only the programs in tests/native, which need no Python")

if(NOT CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  message(FATAL_ERROR "Pegwise needs GCC or Clang.")
endif()
if(PEGWISE_SANITIZE)
  # Any other would have to be preloaded into Python, which can take a virtual machine down.
  if(NOT (PEGWISE_SANITIZE STREQUAL undefined OR (PEGWISE_SANITIZE STREQUAL thread AND PEGWISE_DRIVERS)))
    message(FATAL_ERROR "PEGWISE_SANITIZE may be undefined, or with PEGWISE_DRIVERS, thread.")
  endif()
  add_compile_options(-fsanitize=${PEGWISE_SANITIZE} -fno-sanitize-recover=all -O1 -g1 -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${PEGWISE_SANITIZE})
endif()

add_library(engine STATIC
  native/dispatch.cpp native/game.cpp native/greedy.cpp native/kernels.cpp native/lookahead.cpp
  native/ranking.cpp native/search.cpp native/sieve.cpp native/survey.cpp native/symmetry.cpp
  native/widening.cpp)
target_compile_options(engine PRIVATE -Wall -Wextra)

# The kernels again, for each instruction set that the target may turn out to have.
include(CheckCXXSourceCompiles)
function(add_kernels set target_macro)
  check_cxx_source_compiles("#ifndef ${target_macro}\n#error\n#endif\nint main() {}" TARGETS_${set})
  if(TARGETS_${set})
    add_library(${set}_kernels OBJECT native/kernels.cpp)
    target_compile_options(${set}_kernels PRIVATE -Wall -Wextra ${ARGN})
    target_compile_definitions(${set}_kernels PRIVATE PEGWISE_${set})
    target_compile_definitions(engine PRIVATE PEGWISE_HAS_${set})
    target_sources(engine PRIVATE $<TARGET_OBJECTS:${set}_kernels>)
  endif()
endfunction()
add_kernels(AVX2 __x86_64__ -mavx2 -mpopcnt)
add_kernels(NEON __AARCH64EL__)

if(PEGWISE_DRIVERS)
  find_package(Threads REQUIRED)
  foreach(driver compare_kernels run_threads)
    add_executable(${driver} tests/native/${driver}.cpp)
    target_include_directories(${driver} PRIVATE native)
    target_link_libraries(${driver} PRIVATE engine Threads::Threads)
  endforeach()
  return()
endif()

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)
nanobind_add_module(_native NOMINSIZE native/bindings.cpp)
target_link_libraries(_native PRIVATE engine)

# A cluster compares this, since a version number does not tell one commit from the next.
file(GLOB sources native/*pp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
foreach(source ${sources})
  file(SHA256 ${source} own)
  string(SHA256 source_hash "${source_hash}${own}")
endforeach()
target_compile_definitions(_native PRIVATE PEGWISE_SOURCE_HASH="${source_hash}")
install(TARGETS _native LIBRARY DESTINATION pegwise)
