# One worker program for each decoder library that is installed. None is required.

set(worker_folder ${PROJECT_BINARY_DIR}/libexec/teasel)
set(built_workers "")

add_library(teasel-serve OBJECT src/worker/serve.c src/worker/details_line.c)
add_library(teasel-adapter-main OBJECT src/worker/adapter_main.c)
target_include_directories(teasel-serve PUBLIC include)
target_link_libraries(teasel-adapter-main PUBLIC teasel-serve)

# Compiled only so that the compiler and the linter see it.
add_library(example-adapter OBJECT examples/adapter.c)
target_include_directories(example-adapter PRIVATE include)

macro(add_worker name)
    cmake_parse_arguments(worker "" "" "SOURCES;HEADERS;LIBRARIES" ${ARGN})
    add_executable(worker-${name} ${worker_SOURCES})
    target_include_directories(worker-${name} SYSTEM PRIVATE ${worker_HEADERS})
    target_link_libraries(worker-${name} PRIVATE teasel-serve ${worker_LIBRARIES})
    # CMake's own path for a build tree ends in an empty entry, which means the current folder.
    set_target_properties(worker-${name} PROPERTIES OUTPUT_NAME ${name}
                          RUNTIME_OUTPUT_DIRECTORY ${worker_folder}
                          INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
    install(TARGETS worker-${name} DESTINATION libexec/teasel)
    list(APPEND built_workers ${name})
endmacro()

# Looks afresh each time, since packages come and go between builds.
macro(add_packaged_worker name source header)
    unset(header_folder CACHE)
    find_path(header_folder ${header})
    set(missing "")
    set(libraries "")
    if(NOT header_folder)
        list(APPEND missing ${header})
    endif()
    foreach(choices IN ITEMS ${ARGN})
        string(REPLACE "|" ";" names ${choices})
        unset(library CACHE)
        find_library(library NAMES ${names})
        if(NOT library)
            list(APPEND missing "lib${choices}")
        endif()
        list(APPEND libraries ${library})
    endforeach()
    if(missing)
        message(STATUS "No ${name} worker: missing ${missing}")
    else()
        add_worker(${name} SOURCES ${source} HEADERS ${header_folder}
                   LIBRARIES teasel-adapter-main ${libraries})
    endif()
endmacro()

add_worker(external SOURCES src/worker/external_main.c src/worker/command.c LIBRARIES teasel-core)

add_packaged_worker(capstone adapters/capstone.c capstone/capstone.h capstone)
if(TARGET worker-capstone)
    # As `teasel add` does for the key `constants` of adapters.ini.
    set(header ${header_folder}/capstone/capstone.h)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header} adapters/adapters.ini)
    execute_process(COMMAND ${CMAKE_C_COMPILER} -E ${header} OUTPUT_VARIABLE text)
    file(STRINGS adapters/adapters.ini pattern REGEX "^constants = CS_")
    string(REPLACE "constants = " "" pattern "${pattern}")
    string(REGEX MATCHALL "${pattern}" names "${text}")
    list(TRANSFORM names REPLACE ".+" "TEASEL_CONSTANT(\\0)")
    list(JOIN names "" constants)
    target_compile_definitions(worker-capstone PRIVATE "TEASEL_CONSTANTS=${constants}")
endif()
# Zydis 3, which the adapter cannot use, lacks this header.
add_packaged_worker(zydis adapters/zydis.c Zydis/Disassembler.h Zydis Zycore)

# The adapter needs the interface of binutils 2.39, and the library cannot tell its version.
unset(opcodes_header CACHE)
find_file(opcodes_header dis-asm.h)
if(opcodes_header)
    file(STRINGS ${opcodes_header} styled REGEX "fprintf_styled_ftype")
endif()
if(opcodes_header AND NOT styled)
    message(STATUS "No gnu worker: libopcodes is older than 2.39")
else()
    add_packaged_worker(gnu adapters/gnu.c dis-asm.h opcodes-multiarch|opcodes bfd-multiarch|bfd)
endif()
if(TARGET worker-gnu)
    get_filename_component(library_file ${library} REALPATH)
    if(library_file MATCHES "libbfd-([0-9.]*[0-9])")
        target_compile_definitions(worker-gnu PRIVATE TEASEL_LIBRARY_VERSION="${CMAKE_MATCH_1}")
    endif()
endif()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64|AMD64)$")
    foreach(bits 64 32)
        add_packaged_worker(cpu-x86_${bits} src/worker/cpu_x86_64.c seccomp.h seccomp)
        if(TARGET worker-cpu-x86_${bits})
            target_include_directories(worker-cpu-x86_${bits} PRIVATE src)
            target_compile_definitions(worker-cpu-x86_${bits} PRIVATE MODE_BITS=${bits})
        endif()
    endforeach()
endif()

unset(seccomp_header CACHE)
unset(seccomp_library CACHE)
find_path(seccomp_header seccomp.h)
find_library(seccomp_library seccomp)
if(seccomp_header AND seccomp_library)
    add_worker(sandbox SOURCES src/worker/sandbox_main.c HEADERS ${seccomp_header}
               LIBRARIES ${seccomp_library})
endif()

set(TEASEL_LLVM_CONFIGS "/usr/bin/llvm-config*;/usr/local/bin/llvm-config*" CACHE STRING
    "Patterns for the llvm-config of each LLVM to build a worker for")
file(GLOB llvm_configs CONFIGURE_DEPENDS ${TEASEL_LLVM_CONFIGS})
include(CheckLanguage)
check_language(CXX)
if(CMAKE_CXX_COMPILER)
    enable_language(CXX)
else()
    message(STATUS "No llvm worker: there is no C++ compiler")
    set(llvm_configs "")
endif()
foreach(config IN LISTS llvm_configs)
    execute_process(COMMAND ${config} --version --includedir --libdir OUTPUT_VARIABLE answers
                    RESULT_VARIABLE failed ERROR_QUIET)
    if(failed OR NOT answers MATCHES "^([0-9]+)[^\n]*\n([^\n]+)\n([^\n]+)")
        continue()
    endif()
    set(name llvm-${CMAKE_MATCH_1})
    set(header_folder ${CMAKE_MATCH_2})
    set(llvm_library ${CMAKE_MATCH_3}/libLLVM.so)
    if(NOT TARGET worker-${name} AND EXISTS ${header_folder}/llvm/MC/TargetRegistry.h
       AND EXISTS ${llvm_library})
        add_worker(${name} SOURCES adapters/llvm.c adapters/llvm_mc.cpp
                   HEADERS ${header_folder}
                   LIBRARIES teasel-adapter-main ${llvm_library})
        target_compile_options(worker-${name} PRIVATE
                               "$<$<COMPILE_LANGUAGE:CXX>:-std=c++17;-fno-rtti;-g0>")
    endif()
endforeach()

# A worker whose library is gone must not stay behind and be listed.
file(GLOB old_workers RELATIVE ${worker_folder} ${worker_folder}/*)
foreach(name IN LISTS old_workers)
    if(NOT name IN_LIST built_workers)
        file(REMOVE ${worker_folder}/${name})
    endif()
endforeach()
