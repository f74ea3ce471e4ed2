cmake_minimum_required(VERSION 3.18...3.30)
project(pegwise LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(PEGWISE_SANITIZE "" CACHE STRING "A sanitizer: undefined, or for the drivers, thread")
option(PEGWISE_DRIVERS "Build only the programs in tests/native, which need no Python")

if(NOT CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  message(FATAL_ERROR "Pegwise needs GCC or Clang. With neither, as on Windows, install a wheel: "
    "see docs/installing.md.")
endif()
# Where a processor can fuse a product and a sum, that rounds differently and could change a hint.
add_compile_options(-ffp-contract=off)
if(PEGWISE_SANITIZE)
  # Any other would have to be preloaded into Python, which can take a virtual machine down.
  if(NOT (PEGWISE_SANITIZE STREQUAL undefined OR (PEGWISE_SANITIZE STREQUAL thread AND PEGWISE_DRIVERS)))
    message(FATAL_ERROR "PEGWISE_SANITIZE may be undefined, or with PEGWISE_DRIVERS, thread.")
  endif()
  add_compile_options(-fsanitize=${PEGWISE_SANITIZE} -fno-sanitize-recover=all -O1 -g1 -D_GLIBCXX_ASSERTIONS -UNDEBUG)
  add_link_options(-fsanitize=${PEGWISE_SANITIZE})
endif()
if(EMSCRIPTEN)
  # As Pyodide itself is built: a module that differs does not load.
  add_compile_options(-msimd128 -fwasm-exceptions -sSUPPORT_LONGJMP=wasm)
  add_link_options(-fwasm-exceptions -sSUPPORT_LONGJMP=wasm -sSIDE_MODULE=2)
  add_link_options(-O1 -Wl,--strip-debug)  # more needs a newer Binaryen than conda-forge pairs it with
  set(CMAKE_EXECUTABLE_SUFFIX .so)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS native/*pp)
set(engine_sources ${sources})
list(FILTER engine_sources EXCLUDE REGEX "/bindings/[^/]*$")
include_directories(native)
add_library(engine STATIC ${engine_sources})
target_compile_options(engine PRIVATE -Wall -Wextra)
set_property(SOURCE native/platform/pages.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)

# The kernels again, for each instruction set that the target may turn out to have.
include(CheckCXXSourceCompiles)
function(add_kernels set target_macro)
  check_cxx_source_compiles("#ifndef ${target_macro}\n#error\n#endif\nint main() {}" TARGETS_${set})
  if(TARGETS_${set})
    add_library(${set}_kernels OBJECT native/simd/kernels.cpp)
    target_compile_options(${set}_kernels PRIVATE -Wall -Wextra ${ARGN})
    target_compile_definitions(${set}_kernels PRIVATE PEGWISE_${set})
    target_compile_definitions(engine PRIVATE PEGWISE_HAS_${set})
    target_sources(engine PRIVATE $<TARGET_OBJECTS:${set}_kernels>)
  endif()
endfunction()
add_kernels(AVX2 __x86_64__ -mavx2 -mpopcnt)
add_kernels(SSSE3 __x86_64__ -mssse3)
add_kernels(NEON __AARCH64EL__)
add_kernels(WASM __wasm__)

if(PEGWISE_DRIVERS)
  find_package(Threads REQUIRED)
  foreach(driver compare_kernels run_threads)
    add_executable(${driver} tests/native/${driver}.cpp)
    target_link_libraries(${driver} PRIVATE engine Threads::Threads)
  endforeach()
  return()
endif()

file(GLOB bindings CONFIGURE_DEPENDS native/bindings/*.cpp)
if(PYTHON_HEADERS)
  # For a Python that cannot run here, and so cannot be asked how to build. The script that builds
  # the site or the wheels gives the two folders, and flags that link a program as a library.
  add_executable(_native ${bindings} ${NANOBIND}/src/nb_combined.cpp)
  target_include_directories(_native PRIVATE
    ${PYTHON_HEADERS} ${NANOBIND}/include ${NANOBIND}/ext/robin_map/include)
  target_compile_options(_native PRIVATE -fno-strict-aliasing)
else()
  find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
  find_package(nanobind CONFIG REQUIRED)
  nanobind_add_module(_native NOMINSIZE ${bindings})
endif()
target_link_libraries(_native PRIVATE engine)

if(EMSCRIPTEN)
  target_link_options(_native PRIVATE -sEXPORTED_FUNCTIONS=_PyInit__native)
  add_executable(compare_kernels EXCLUDE_FROM_ALL tests/native/compare_kernels.cpp)
  target_compile_options(compare_kernels PRIVATE -fvisibility=default)
  target_link_libraries(compare_kernels PRIVATE engine -sEXPORTED_FUNCTIONS=_main)
endif()

# A cluster compares this, since a version number does not tell one commit from the next.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
foreach(source ${sources})
  file(READ ${source} text)  # which, unlike file(SHA256), reads CRLF as LF
  string(SHA256 source_hash "${source_hash}${text}")
endforeach()
set_property(SOURCE native/bindings/module.cpp PROPERTY COMPILE_DEFINITIONS PEGWISE_SOURCE_HASH="${source_hash}")
install(TARGETS _native DESTINATION pegwise)
