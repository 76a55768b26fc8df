# Every build compiles the targets, so that the compiler and the linter see them.
# TEASEL_FUZZ links them with libFuzzer.
add_library(fuzz-target OBJECT target.c)
target_link_libraries(fuzz-target PUBLIC teasel-core)
add_custom_target(fuzzers)

# Instrumenting takes most of the build's time, so code that holds no target's parser is spared.
if(TEASEL_FUZZ)
    get_target_property(spared teasel-core SOURCES)
    list(FILTER spared INCLUDE REGEX
         "/src/(builds|cause|cluster|decode|explore|gate|learn|report|run|store|verdict)/")
    list(FILTER spared EXCLUDE REGEX
         "/(external_reply|mask|answers|baseline|dialect_file|known|pack|record|verdict)\\.c$")
    set_source_files_properties(${spared} TARGET_DIRECTORY teasel-core
                                PROPERTIES COMPILE_OPTIONS "-O0;-g0;-fno-sanitize=all")
endif()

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
