cmake_minimum_required(VERSION 3.18)
project(teasel VERSION 0.1.0 LANGUAGES C)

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
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET glib-2.0>=2.68 inih jansson>=2.13 libelf
                  libpcre2-8 libxxhash libzstd sqlite3)

file(GLOB core_sources CONFIGURE_DEPENDS src/*/*.c)
list(FILTER core_sources EXCLUDE REGEX "/src/(cli|cpu|worker)/[^/]*$")
add_library(teasel-core STATIC ${core_sources})
target_include_directories(teasel-core PUBLIC src)
target_compile_definitions(teasel-core PUBLIC XXH_INLINE_ALL TEASEL_VERSION="${PROJECT_VERSION}")
target_compile_definitions(teasel-core PRIVATE TEASEL_MULTIARCH="${CMAKE_LIBRARY_ARCHITECTURE}")
target_link_libraries(teasel-core PUBLIC PkgConfig::LIBRARIES Threads::Threads m)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
add_executable(teasel ${cli_sources})
target_link_libraries(teasel PRIVATE teasel-core)

include(cmake/Workers.cmake)

# The build tree is laid out like an installation, so that the program runs from either.
# `teasel add` compiles workers from the sources among them.
set(data_folders adapters dialects include isa report src/worker)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/teasel)
foreach(folder IN LISTS data_folders)
    get_filename_component(name ${folder} NAME)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/teasel/${name}
         SYMBOLIC)
endforeach()
install(TARGETS teasel DESTINATION bin)
install(DIRECTORY ${data_folders} DESTINATION share/teasel
        REGEX "/worker/(command|external_main)\\." EXCLUDE)
install(DIRECTORY include/ DESTINATION include)

include(CTest)
if(BUILD_TESTING)
    add_subdirectory(tests)
    add_subdirectory(fuzz)
endif()
