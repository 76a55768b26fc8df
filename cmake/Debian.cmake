# `make deb`. dpkg-shlibdeps finds the libraries; the programs that Teasel starts are added here.

function(packages_matching pattern result)
    file(STRINGS scripts/packages.txt lines REGEX "${pattern}")
    list(TRANSFORM lines REPLACE "^[a-z]+ +([^ ]+) .*" "\\1")
    list(JOIN lines ", " packages)
    set(${result} ${packages} PARENT_SCOPE)
endfunction()

packages_matching("^witness +binutils-.*-linux-" assemblers)
# Not every release has each of these.
packages_matching("^as " CPACK_DEBIAN_PACKAGE_RECOMMENDS)

# Debian's llvm-N has llvm-mc, and Teasel takes the newest.
set(newest_llvm ${built_workers})
list(FILTER newest_llvm INCLUDE REGEX "^llvm-")
list(SORT newest_llvm COMPARE NATURAL)
list(POP_BACK newest_llvm llvm_tools)

set(for_add "gcc | c-compiler" "libc6-dev | libc-dev")
string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS ${assemblers} ${llvm_tools} ${for_add})
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "g++, libiberty-dev, slurm-client")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_PACKAGE_CONTACT "The Teasel authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "finder of bugs in instruction decoders")
set(CPACK_PACKAGE_DESCRIPTION
"Teasel tests Capstone, LLVM, libopcodes, Zydis or your own decoder against
each other and against assemblers, and groups what it finds into causes.")
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE
    GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/DebianLayout.cmake)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
