/* Finds a library's files in an installation, or in a build tree that was never installed. */
#pragma once

#include "base/ini_file.h"
#include "builds/recipe.h"

typedef struct {
    GPtrArray *header_folders;
    GPtrArray *library_folders;
    GPtrArray *libraries; /* paths */
} Installation;

/* `adapter` says what to look for. If it is NULL, the prefix's usual folders are taken. */
bool installation_locate(const Recipe *recipe, const IniSection *adapter, Installation *found,
                         GError **error);

void installation_clear(Installation *installation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Installation, installation_clear)
