# The scripts link these against the decoders that they measure. Here they are only compiled, so
# that the warnings and the linter see them.
file(GLOB sources CONFIGURE_DEPENDS tools/*.c faults/*.c)
if(NOT TARGET worker-gnu)
    list(FILTER sources EXCLUDE REGEX "/faults/adapter")
endif()
add_library(bench-sources OBJECT ${sources})
target_include_directories(bench-sources PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(bench-sources PRIVATE teasel-core)

# It finds the data and the workers as the unit tests do.
add_executable(bench-execute EXCLUDE_FROM_ALL tools/execute.c)
target_link_libraries(bench-execute PRIVATE teasel-core)
