# The program finds its files from its own place, so the folders under the prefix are fixed, and an
# installation can be moved. The build tree has the same layout.

# `teasel add` compiles workers from the sources among these.
set(data_folders adapters dialects include isa report src/worker)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/teasel)
foreach(folder IN LISTS data_folders)
    get_filename_component(name ${folder} NAME)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/teasel/${name}
         SYMBOLIC)
endforeach()

set(man_page ${PROJECT_BINARY_DIR}/teasel.1)
add_custom_command(OUTPUT ${man_page} DEPENDS teasel packaging/teasel.1.in VERBATIM
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:teasel> -DVERSION=${PROJECT_VERSION}
            -DTEMPLATE=${PROJECT_SOURCE_DIR}/packaging/teasel.1.in -DPAGE=${man_page}
            -P ${PROJECT_SOURCE_DIR}/cmake/ManPage.cmake)
add_custom_target(man ALL DEPENDS ${man_page})

file(READ LICENSE licence)
string(REGEX MATCH "Copyright \\(c\\) ([^\n]*)\n\n(.*)\n$" terms "${licence}")
set(holder "${CMAKE_MATCH_1}")
string(REPLACE "\n\n" "\n.\n" terms "${CMAKE_MATCH_2}")
string(REPLACE "\n" "\n " terms " ${terms}")
configure_file(packaging/copyright.in copyright @ONLY)

install(TARGETS teasel DESTINATION bin)
install(DIRECTORY ${data_folders} DESTINATION share/teasel
        REGEX "/worker/(command|external_main|external_reply|external_details|sandbox_.*)\\." EXCLUDE)
install(DIRECTORY include/ DESTINATION include)
install(FILES ${man_page} DESTINATION share/man/man1)
install(FILES packaging/teasel.bash DESTINATION share/bash-completion/completions RENAME teasel)
install(FILES packaging/teasel.zsh DESTINATION share/zsh/site-functions RENAME _teasel)
install(FILES README.md LICENSE ${PROJECT_BINARY_DIR}/copyright DESTINATION share/doc/teasel)
install(DIRECTORY docs examples DESTINATION share/doc/teasel
        REGEX "/examples/(lint\\.sh|.*/node_modules)$" EXCLUDE)
