/* Keeps the workers of registered builds in step with their libraries. */
#pragma once

#include "base/ini_file.h"
#include "builds/recipe.h"

/* Says whether a new worker is fit to be registered. */
typedef bool (*WorkerTrial)(const char *worker, void *context, GError **error);

/* Builds and tries a worker, and only then replaces what was registered under the name. */
bool registry_add(const Recipe *recipe, const IniSection *adapter, WorkerTrial trial, void *context,
                  GError **error);

/* Builds the worker again if any file that went into it has changed. */
bool registry_refresh(const Recipe *recipe, const IniSection *adapter, GError **error);

bool registry_remove(const char *name, GError **error);
