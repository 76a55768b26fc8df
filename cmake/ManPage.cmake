# A script that fills in the man page. Give it PROGRAM, VERSION, TEMPLATE and PAGE.

execute_process(COMMAND ${PROGRAM} --man OUTPUT_VARIABLE COMMANDS OUTPUT_STRIP_TRAILING_WHITESPACE
                COMMAND_ERROR_IS_FATAL ANY)
configure_file(${TEMPLATE} ${PAGE} @ONLY)
file(TOUCH ${PAGE})
