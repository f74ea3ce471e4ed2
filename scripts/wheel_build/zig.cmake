# Makes CMake compile with Zig, for the target in the environment's ZIG_TARGET.

# Told the real system, CMake would look for that system's own tools, and pass their flags.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_CXX_COMPILER $ENV{ZIG} c++ -target $ENV{ZIG_TARGET})
set(CMAKE_CXX_ARCHIVE_CREATE "\"$ENV{ZIG}\" ar qcs <TARGET> <OBJECTS>")
set(CMAKE_CXX_ARCHIVE_FINISH "")
set(CMAKE_EXECUTABLE_SUFFIX_CXX $ENV{EXTENSION_SUFFIX})
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
# To link CMake's first probe, Zig would spend minutes on a second copy of its libraries.
set(CMAKE_CXX_COMPILER_ID_FLAGS_ALWAYS -c)
