/* The command line of Fleece, the paper's tool, as a translation onto `run` and `export`. */
#pragma once

/* `arguments` ends with NULL, and starts after the program's name. */
int original_main(char **arguments);
