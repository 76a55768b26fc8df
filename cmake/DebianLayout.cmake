# CPack runs this on the staged files, where Debian's layout differs from the usual one.

set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
execute_process(COMMAND gzip -9n ${share}/man/man1/teasel.1 COMMAND_ERROR_IS_FATAL ANY)
