/* Gives an adapter its settings outside a worker. */
#ifndef BENCH_SETTINGS_H
#define BENCH_SETTINGS_H

/* Opens the adapter with these KEY=VALUE words, ended by NULL. Exits if it cannot. */
void open_adapter(char **words);

#endif
