# Every build compiles the targets, so that the compiler and the linter see them.
# TEASEL_FUZZ links them with libFuzzer.
add_library(fuzz-target OBJECT target.c)
target_link_libraries(fuzz-target PUBLIC teasel-core)
add_custom_target(fuzzers)

file(GLOB sources CONFIGURE_DEPENDS fuzz_*.c)
foreach(source IN LISTS sources)
    get_filename_component(name ${source} NAME_WE)
    if(TEASEL_FUZZ)
        add_executable(${name} ${source})
        target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(${name} OBJECT ${source})
    endif()
    target_link_libraries(${name} PRIVATE fuzz-target)
    add_dependencies(fuzzers ${name})
endforeach()
