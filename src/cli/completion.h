/* Answers the completion scripts in packaging/. */
#pragma once

/* `words` follow the program's name, up to the one being typed, and end with NULL.
 *
 * The first line printed is `words`, `files` or `folders`: what the shell should offer. The second
 * is the start of the last word that stays as it is, such as `--blame=gnu,`. Each later line is a
 * candidate for the rest, perhaps with a tab and its help. Returns the exit status. */
int completion_print(char **words);
