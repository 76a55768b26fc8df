cmake_minimum_required(VERSION 3.19)
project(teasel VERSION 0.2.0 LANGUAGES C)

option(TEASEL_WERROR "Treat warnings as errors" OFF)
option(TEASEL_SANITIZE "Build with ASan and UBSan" OFF)
option(TEASEL_FUZZ "Link the targets in fuzz/ with libFuzzer; needs clang" OFF)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wshadow -Wformat=2 -Wno-format-nonliteral
                    -Wno-missing-field-initializers $<$<BOOL:${TEASEL_WERROR}>:-Werror>)
if(TEASEL_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
    add_link_options(-fsanitize=address,undefined)
endif()
if(TEASEL_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET glib-2.0>=2.68 jansson>=2.13 libelf
                  libpcre2-8 libxxhash libzstd sqlite3)

file(GLOB core_sources CONFIGURE_DEPENDS src/*/*.c)
list(FILTER core_sources EXCLUDE REGEX "/src/(cli|worker)/[^/]*$")
# The parsers of replies are here so that their tests and their fuzzer can link them.
add_library(teasel-core STATIC ${core_sources} src/worker/external_reply.c
            src/worker/external_details.c src/worker/details_line.c)
target_include_directories(teasel-core PUBLIC src include)
# By default xxHash 0.8.3 reads through a cast, and GCC then drops the stores to a hashed struct.
target_compile_definitions(teasel-core PUBLIC XXH_INLINE_ALL XXH_FORCE_MEMORY_ACCESS=0
                                              TEASEL_VERSION="${PROJECT_VERSION}")
target_compile_definitions(teasel-core PRIVATE TEASEL_MULTIARCH="${CMAKE_LIBRARY_ARCHITECTURE}")
target_link_libraries(teasel-core PUBLIC PkgConfig::LIBRARIES Threads::Threads m)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
add_executable(teasel ${cli_sources})
target_link_libraries(teasel PRIVATE teasel-core)

include(cmake/Workers.cmake)
include(cmake/Install.cmake)
include(cmake/Debian.cmake)

include(CTest)
if(BUILD_TESTING)
    add_subdirectory(tests)
    add_subdirectory(fuzz)
    add_subdirectory(bench)
endif()
